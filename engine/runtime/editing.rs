//! Changing a match between ticks: reloads, restarts, loads, the console and the profile.

use super::cause::{Cause, Start};
use super::pacing::hash_before_change;
use super::revision::Revision;
use super::session::Session;
use crate::fault::Fault;
use crate::format::{Snapshot, json};
use crate::packs::Sources;
use crate::script::{Effect, Match, Profile, Rules};
use std::sync::Arc;

impl Session {
    /// Makes rules for a reload. They share the files that have not changed, so that a long run of
    /// reloads costs little memory. Fails if the sources are at fault.
    pub fn prepare(&self, mut sources: Sources) -> Result<Arc<Rules>, Fault> {
        for (new, old) in sources.packs.iter_mut().zip(&self.latest.sources.packs) {
            for (path, bytes) in &mut new.files {
                if let Some(old_bytes) = old.files.get(path)
                    && old_bytes == bytes
                {
                    *bytes = old_bytes.clone();
                }
            }
        }
        Rules::new(sources)
    }

    /// Moves the match to new rules, or on any error leaves it as it is. Input that is recorded
    /// after this moment is kept, and plays under the new rules.
    pub fn reload(&mut self, rules: Arc<Rules>) -> Result<(), Fault> {
        let game = Match::new(rules, self.options)?;
        let before = match self.snapshot() {
            Ok(snapshot) => snapshot,
            // The match has gone back to before it held what cannot be stored, and the new rules
            // may be the mend for that.
            Err(_) => self.snapshot()?,
        };
        game.take_board(&self.current);
        let applied = game
            .restore(&before)
            .and_then(|()| Cause::Reload.apply(&game));
        let keyframe = match applied {
            Ok(applied) => applied.keyframe,
            Err(fault) => return Err(self.undo(&before, fault)),
        };

        let rest = self.history.split_off(self.segment, self.position);
        let hash_before = self.drop_empty_segment(hash_before_change(&before));
        self.adopt(game);
        self.begin_segment(Cause::Reload, hash_before, keyframe);
        self.history.append_under(rest, &self.revision);
        self.serve_slots();
        Ok(())
    }

    /// Drops the last segment if a reload at this moment makes it needless, so that editing while
    /// paused leaves one segment. Returns the hash of the match at the end of the one that is then
    /// last, given its hash now.
    fn drop_empty_segment(&mut self, hash: Option<u64>) -> Option<u64> {
        let last = self.history.last();
        if self.segment == 0 || last.position != self.position {
            return hash;
        }
        let hash_before = match last.cause {
            Cause::Time => hash,
            Cause::Reload => last.hash_before,
            _ => return hash,
        };
        self.history.segments.pop_back();
        self.segment -= 1;
        hash_before
    }

    /// Starts or loads another match, which rewinding can take back. On an error nothing changes.
    pub fn restart(&mut self, rules: Arc<Rules>, mut start: Start) -> Result<(), Fault> {
        if let Start::New { profile, .. } | Start::SavedWithProfile { profile, .. } = &mut start {
            self.list_slots_in(profile);
        }
        let game = Match::new(rules, self.options)?;
        let cause = Cause::of(start)?;
        let keyframe = cause.apply(&game)?.keyframe;

        // A match that cannot be stored can still be left. It only has no last hash to check.
        let mut hash_before = None;
        if !self.needs_rebuild {
            let old = self.current.snapshot().ok();
            self.needs_rebuild = old.is_none();
            hash_before = old.as_ref().and_then(hash_before_change);
        }
        self.history.split_off(self.segment, self.position);
        self.committed_until = self.position;
        self.adopt(game);
        self.begin_segment(cause, hash_before, keyframe);
        self.serve_slots();
        self.update_slot_list()
    }

    /// Makes a VM the current one, and its rules the newest.
    fn adopt(&mut self, game: Match) {
        let has_latest_rules =
            Arc::ptr_eq(game.rules(), self.rules()) && Arc::ptr_eq(&self.revision, &self.latest);
        if !has_latest_rules {
            self.latest = Revision::of(game.rules());
        }
        for effect in game.take_effects() {
            self.keep_effect(effect);
        }
        self.swap_in(self.latest.clone(), game);
        self.reported_until = self.position;
        self.failure = None;
    }

    /// Runs a line of Lua, and returns its values as text. If it changes the match, that is
    /// recorded, and the input after it is kept. If it fails, none of it happens.
    pub fn evaluate(&mut self, code: &str) -> Result<String, Fault> {
        let answer = self.edit(Cause::Console(code.into()))?;
        self.serve_slots();
        Ok(answer)
    }

    /// Gives the match another profile. That is recorded, and the input after it is kept. It costs
    /// little if the match has that profile already, and on an error nothing changes.
    ///
    /// A match that is to go on from the past needs today's profile, or its next write would erase
    /// newer progress. Call this before [`Self::take_over`], which may run `migrate` handlers.
    pub fn set_profile(&mut self, mut profile: Profile) -> Result<(), Fault> {
        self.rebuild_if_needed()?;
        self.list_slots_in(&mut profile);
        if self.current.status().profile != profile {
            self.edit(Cause::Profile(json::write_object(&profile)))?;
        }
        Ok(())
    }

    /// Makes a cause happen in the current VM, and returns its answer.
    pub(super) fn edit(&mut self, cause: Cause) -> Result<String, Fault> {
        let before = self.snapshot()?;
        let result = cause.apply(&self.current);
        for effect in self.current.take_effects() {
            if result.is_ok() || matches!(effect, Effect::Print(_)) {
                self.keep_effect(effect);
            }
        }
        let applied = match result {
            Ok(applied) => applied,
            Err(fault) => return Err(self.undo(&before, fault)),
        };

        if !applied.keyframe.is_same_match(&before) {
            let rest = self.history.split_off(self.segment, self.position);
            self.begin_segment(cause, hash_before_change(&before), applied.keyframe);
            self.history.append_under(rest, &self.revision);
            self.reported_until = self.position;
            self.failure = None;
        }
        Ok(applied.answer)
    }

    /// Replaces the VM that has given a fault by one that holds the match from before it.
    pub(super) fn undo(&mut self, before: &Snapshot, fault: Fault) -> Fault {
        match self.fresh_vm(before) {
            Ok(game) => {
                self.current = game;
                fault
            }
            Err(_) => self.rebuild_after(fault),
        }
    }
}
