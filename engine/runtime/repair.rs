//! Getting a match back after an error.
//!
//! A VM that has failed may hold half a tick or all the memory, or refuse every call. So it is
//! replaced by a fresh one, which plays from the last keyframe.

use super::session::Session;
use crate::fault::Fault;
use crate::format::{DAMAGED, Snapshot};
use crate::script::{Effect, Match};

/// A fresh VM that has played the current segment again.
struct Rerun {
    game: Match,
    /// Where it was before the tick at which it stopped, if it did not get to the end.
    stopped_at: Option<u64>,
}

/// The tick that first put into the match what cannot be stored.
struct Culprit {
    /// The position before that tick.
    position: u64,
    fault: Fault,
}

/// Why a snapshot could not be taken.
struct SnapshotFailure {
    fault: Fault,
    /// The position before the tick that is to blame, if one is.
    blamed_position: Option<u64>,
}

impl Session {
    /// Returns the match as plain data. If a tick has put into it what cannot be stored, that
    /// tick fails now, and the match goes back to before it. Any other error leaves it in place.
    pub fn snapshot(&mut self) -> Result<Snapshot, Fault> {
        let failure = match self.try_snapshot() {
            Ok(snapshot) => return Ok(snapshot),
            Err(failure) => failure,
        };
        let Some(position) = failure.blamed_position else {
            return Err(failure.fault);
        };
        self.position = position;
        Err(self.fail(failure.fault))
    }

    /// Returns the hash of the match. Fails as [`Self::snapshot`] does.
    pub fn hash(&mut self) -> Result<u64, Fault> {
        Ok(self.snapshot()?.hash())
    }

    /// Returns the match as plain data, and never moves it. Saving must not: the next attempt
    /// would put the earlier match in the place of a good save.
    pub(super) fn snapshot_in_place(&mut self) -> Result<Snapshot, Fault> {
        self.try_snapshot().map_err(|failure| failure.fault)
    }

    fn try_snapshot(&mut self) -> Result<Snapshot, SnapshotFailure> {
        let blameless = |fault| SnapshotFailure {
            fault,
            blamed_position: None,
        };
        self.rebuild_if_needed().map_err(blameless)?;
        let fault = match self.current.snapshot() {
            Ok(snapshot) => return Ok(snapshot),
            Err(fault) => fault,
        };

        // If the match cannot be played again to here, the old VM is the only copy of it.
        let Some(fresh) = self.rerun_to_here() else {
            return Err(blameless(fault));
        };
        if let Ok(snapshot) = fresh.snapshot() {
            self.current = fresh;
            let note = "the last ticks were played again, and this did not happen a second time";
            self.effects
                .push(Effect::Warning(fault.note(note).warning()));
            return Ok(snapshot);
        }

        // That VM has now failed as well.
        drop(fresh);
        if let Some(fresh) = self.rerun_to_here() {
            self.current = fresh;
        }
        Err(match self.find_culprit() {
            Some(culprit) => SnapshotFailure {
                fault: culprit.fault,
                blamed_position: Some(culprit.position),
            },
            None => blameless(fault),
        })
    }

    fn find_culprit(&self) -> Option<Culprit> {
        let mut found = None;
        let rerun = self.rerun(|game| {
            found = game.unstorable();
            found.is_none()
        });
        let Rerun { game, stopped_at } = rerun.ok()?;
        let note = format!("in tick {}", game.world().tick);
        Some(Culprit {
            position: stopped_at?,
            fault: game.place_by_name(&found?).note(note),
        })
    }

    /// Works this moment out again from the last keyframe, in a fresh VM. Fails if none can be
    /// made, and then the next call that needs the match tries again.
    pub fn rebuild(&mut self) -> Result<(), Fault> {
        self.needs_rebuild = true;
        loop {
            let rerun = self.rerun(|_| true)?;
            // With state hidden in a local, an earlier tick can fail this time round.
            if let Some(position) = rerun.stopped_at {
                self.position = position;
                continue;
            }
            self.current = rerun.game;
            self.needs_rebuild = false;
            return Ok(());
        }
    }

    /// Makes sure that no error has left the match spoiled.
    pub(super) fn rebuild_if_needed(&mut self) -> Result<(), Fault> {
        if self.needs_rebuild {
            self.rebuild()?;
        }
        Ok(())
    }

    /// Replaces the VM that has given a fault, and returns the fault.
    pub(super) fn rebuild_after(&mut self, fault: Fault) -> Fault {
        match self.rebuild() {
            Ok(()) => fault,
            Err(cause) => fault.note(format!("the match is not back yet: {}", cause.message())),
        }
    }

    /// Takes back whatever has happened since `position`, and waits there with a fault.
    pub(super) fn fail(&mut self, fault: Fault) -> Fault {
        let fault = self.rebuild_after(fault);
        self.failure = Some(fault.clone());
        fault
    }

    /// Makes a VM under the current rules that holds a snapshot.
    pub(super) fn fresh_vm(&self, snapshot: &Snapshot) -> Result<Match, Fault> {
        let game = Match::new(self.rules().clone(), self.options)?;
        game.restore(snapshot)?;
        game.take_effects();
        Ok(game)
    }

    fn rerun_to_here(&self) -> Option<Match> {
        let rerun = self.rerun(|_| true).ok()?;
        rerun.stopped_at.is_none().then_some(rerun.game)
    }

    /// Plays from the current segment's keyframe to `position` in a fresh VM. It stops early at a
    /// tick that fails, or after which `is_good` does not hold.
    fn rerun(&self, mut is_good: impl FnMut(&Match) -> bool) -> Result<Rerun, Fault> {
        let segment = &self.history.segments[self.segment];
        let keyframe = segment
            .keyframe
            .as_ref()
            .ok_or_else(|| Fault::new(DAMAGED))?;
        let game = self.fresh_vm(keyframe)?;
        let inputs = segment.tape.inputs(0..self.position - segment.position);

        let mut stopped_at = None;
        game.set_replaying(true);
        for (position, input) in (segment.position..).zip(inputs) {
            let has_passed = game.tick(&input).is_ok() && is_good(&game);
            game.take_effects();
            if !has_passed {
                stopped_at = Some(position);
                break;
            }
        }
        game.set_replaying(false);
        Ok(Rerun { game, stopped_at })
    }
}

#[cfg(test)]
mod tests {
    use crate::packs::{Project, Selection};
    use crate::runtime::{Driver, Session, Start};
    use crate::script::host::{Lua, Observer};
    use crate::script::{Profile, Rules, VmOptions};
    use crate::sim::{Event, Input};
    use std::rc::Rc;

    /// Calls a binding that panics, when the event `bug` is delivered.
    struct Buggy;

    impl Observer for Buggy {
        fn before_event(&self, lua: &mut Lua, event: &Event) {
            if lua.host().world.borrow().events.names.name(event.name) == "bug" {
                let [] = lua.call(lua.new_function(c"", |_| panic!("oh dear")), &[]);
            }
        }
    }

    #[test]
    fn a_panic_in_a_binding_is_a_fault_and_the_match_plays_on() {
        let main = "on('start', function() state.count = 0 end)
            on('tick', function()
                state.count += 1
                if state.count == 3 and not state.is_mended then emit('bug') end
            end)";
        let files = [
            ("content/t/game.ron", "(title: \"T\")"),
            ("scripts/t/main.lua", main),
        ];
        let project = Project::from_files(files.map(|(path, text)| (path, text.as_bytes())));
        let rules = Rules::new(project.load(&Selection::new("t")).unwrap()).unwrap();
        let options = VmOptions {
            observer: Some(|| Rc::new(Buggy)),
            ..VmOptions::default()
        };
        let start = Start::New {
            seed: 1,
            profile: Profile::new(),
            input: Input::default(),
        };
        let mut session = Session::new(rules, start, options).unwrap();

        session.step(Driver::People).unwrap();
        session.step(Driver::People).unwrap();
        let fault = session.step(Driver::People).unwrap_err().to_string();
        assert!(
            fault.contains("oh dear") && fault.contains("main.lua:2"),
            "{fault}"
        );
        assert_eq!(session.evaluate("state.count").unwrap(), "2");
        session.evaluate("state.is_mended = true").unwrap();
        session.step(Driver::People).unwrap();
        assert_eq!(session.evaluate("state.count").unwrap(), "3");
    }
}
