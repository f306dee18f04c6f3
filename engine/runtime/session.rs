//! A match with its history. No error leaves it without a match to go on with.

use super::history::{Cause, Edition, History, LONGEST_SEGMENT, Segment};
use crate::{
    Fault,
    packs::Sources,
    script::{Effect, Match, Profile, Rules, Snapshot, VmOptions},
    sim::Input,
    view::Frame,
};
use std::{
    sync::Arc,
    time::{Duration, Instant},
};

#[derive(Clone)]
pub enum Start {
    New {
        seed: u64,
        profile: Profile,
        input: Input,
    },
    Saved(Snapshot),
}

impl From<Start> for Cause {
    fn from(start: Start) -> Self {
        match start {
            Start::New {
                seed,
                profile,
                input,
            } => Self::Start {
                seed,
                profile: crate::format::json::write_object(&profile),
                input,
            },
            Start::Saved(snapshot) => Self::Load(snapshot),
        }
    }
}

pub struct Session {
    pub(super) game: Match,
    pub(super) edition: Arc<Edition>,
    /// The newest sources that the match has accepted. Live play goes on under them.
    pub(super) latest: Arc<Edition>,
    /// VMs of other editions, most recently used last.
    pub(super) spares: Vec<(Arc<Edition>, Match)>,
    pub(super) build: VmOptions,
    pub(crate) history: History,
    pub(crate) segment: usize,
    pub(super) position: u64,
    pub(crate) failure: Option<Fault>,
    effects: Vec<Effect>,
    /// Up to here, profile writes have been handed out.
    pub(super) settled: u64,
    /// Up to here, ticks have run under the editions that the history now has.
    pub(super) proven: u64,
    /// How much longer ticks have to run before another keyframe is worth what the last one took.
    keyframe_debt: Duration,
    /// The fewest ticks between keyframes.
    pub keyframe_ticks: u64,
    /// Otherwise history that is over an hour old is forgotten.
    pub keeps_everything: bool,
}

/// Does what a cause says to a match, and returns the match afterwards.
pub(super) fn apply(game: &Match, cause: &Cause) -> Result<(Snapshot, String), Fault> {
    let mut answer = String::new();
    match cause {
        Cause::Time => {}
        Cause::Start {
            seed,
            profile,
            input,
        } => game.start(
            *seed,
            serde_json::from_str(profile).unwrap_or_default(),
            input.clone(),
        )?,
        Cause::Load(snapshot) => game.restore(snapshot).and_then(|()| game.migrate())?,
        Cause::Reload => game.migrate()?,
        Cause::Console(code) => answer = game.evaluate(code)?,
    }
    Ok((game.snapshot()?, answer))
}

impl Session {
    pub fn new(rules: Arc<Rules>, start: Start, build: VmOptions) -> Result<Self, Fault> {
        let (edition, game, cause) = (Edition::of(&rules), Match::new(rules, build)?, start.into());
        let (keyframe, _) = apply(&game, &cause)?;
        let mut session = Self::resume(
            game,
            History([Segment::new(0, cause, edition, Some(keyframe))].into()),
            build,
        );
        session.effects = session.game.take_effects();
        Ok(session)
    }

    /// The match must be at the history's first keyframe.
    pub(super) fn resume(game: Match, history: History, build: VmOptions) -> Self {
        Self {
            game,
            edition: history.0[0].edition.clone(),
            latest: history.0[history.0.len() - 1].edition.clone(),
            spares: Vec::new(),
            build,
            segment: 0,
            position: history.start(),
            failure: None,
            effects: Vec::new(),
            settled: history.end(),
            proven: history.start(),
            history,
            keyframe_debt: Duration::ZERO,
            keyframe_ticks: 120,
            keeps_everything: false,
        }
    }

    pub fn current(&self) -> &Match {
        &self.game
    }

    pub fn rules(&self) -> &Arc<Rules> {
        self.game.rules()
    }

    /// The match's own count of ticks.
    pub fn tick_count(&self) -> u64 {
        self.game.world().tick
    }

    /// The error of the next tick, which has been taken back. It waits for a reload or a seek.
    pub fn failure(&self) -> Option<&Fault> {
        self.failure.as_ref()
    }

    pub fn take_effects(&mut self) -> Vec<Effect> {
        std::mem::take(&mut self.effects)
    }

    /// Runs a live tick. Whatever was recorded after this moment is forgotten.
    pub fn tick(&mut self, input: &Input) -> Result<(), Fault> {
        if !self.is_at_end() || !Arc::ptr_eq(&self.edition, &self.latest) {
            self.take_over()?;
        }
        self.history.0[self.segment].tape.push(input);
        let began = (!self.keyframe_debt.is_zero()).then(Instant::now);
        self.play(input)?;
        self.keyframe_debt = began.map_or(Duration::ZERO, |began| {
            self.keyframe_debt.saturating_sub(began.elapsed())
        });
        let (segment, is_paid) = (&self.history.0[self.segment], self.keyframe_debt.is_zero());
        // A large match keeps keyframes further apart, so that its history grows no faster.
        let spacing = (segment.keyframe.as_ref().map_or(0, Snapshot::bytes) as u64 / 400).max(120);
        if segment.tape.len() >= LONGEST_SEGMENT
            || (is_paid && segment.tape.len() >= spacing * self.keyframe_ticks / 120)
        {
            let (began, keyframe) = (Instant::now(), self.snapshot()?);
            self.keyframe_debt = began.elapsed() * self.keyframe_ticks as u32 / 12;
            self.begin_segment(Cause::Time, keyframe);
            self.forget_the_old();
        }
        Ok(())
    }

    /// Runs the tick after `position`, and keeps the effects that are due.
    pub(crate) fn play(&mut self, input: &Input) -> Result<(), Fault> {
        self.game.set_replaying(
            self.position < self.proven.max(self.settled)
                && self.history.0[self.segment].hash.is_some(),
        );
        let (result, effects) = (self.game.tick(input), self.game.take_effects());
        let is_due = |effect: &Effect| match effect {
            Effect::Print(_) | Effect::Warning(_) => self.position >= self.proven,
            Effect::Profile(_) | Effect::Quit => result.is_ok() && self.position >= self.settled,
            _ => result.is_ok(),
        };
        self.effects.extend(effects.into_iter().filter(is_due));
        self.game.set_replaying(false);
        if let Err(fault) = result {
            let fault = fault.note(format!("in tick {}", self.tick_count()));
            return Err(self.fail(fault));
        }
        self.position += 1;
        (self.proven, self.settled) = (
            self.proven.max(self.position),
            self.settled.max(self.position),
        );
        Ok(())
    }

    /// Runs `act` and drops the effects that it has.
    pub fn quietly<T>(&mut self, act: impl FnOnce(&mut Self) -> T) -> T {
        let effects = self.take_effects();
        let result = act(self);
        self.effects = effects;
        result
    }

    fn forget_the_old(&mut self) {
        if self.history.0.len().is_multiple_of(64) {
            let minutes = |count: u64| {
                self.position.saturating_sub(
                    count * 60 * u64::from(self.rules().content.game.ticks_per_second),
                )
            };
            let (oldest, recent) = (
                if self.keeps_everything {
                    0
                } else {
                    minutes(60)
                },
                minutes(11),
            );
            self.segment -= self.history.thin(oldest, recent, 1200);
        }
    }

    fn begin_segment(&mut self, cause: Cause, keyframe: Snapshot) {
        self.history.0.push_back(Segment::new(
            self.position,
            cause,
            self.edition.clone(),
            Some(keyframe),
        ));
        self.segment = self.history.0.len() - 1;
    }

    /// If the match holds what cannot be stored, it goes back to before the tick that did that.
    pub fn snapshot(&mut self) -> Result<Snapshot, Fault> {
        self.game
            .snapshot()
            .map_err(|fault| self.find_unstorable(fault))
    }

    pub fn hash(&mut self) -> Result<u64, Fault> {
        Ok(self.snapshot()?.hash())
    }

    /// Makes the recorded input after this moment play under the newest sources, or forgets it.
    pub fn take_over(&mut self) -> Result<(), Fault> {
        if !Arc::ptr_eq(&self.edition, &self.latest) {
            self.reload(Rules::new(self.latest.sources.clone())?)?;
        }
        self.history.split_off(self.segment, self.position);
        (self.settled, self.proven, self.failure) = (self.position, self.position, None);
        Ok(())
    }

    /// Shares the files that have not changed, so that a long run of reloads costs little memory.
    pub fn prepare(&self, mut sources: Sources) -> Result<Arc<Rules>, Fault> {
        for (new, old) in sources.packs.iter_mut().zip(&self.latest.sources.packs) {
            for (path, bytes) in &mut new.files {
                old.files
                    .get(path)
                    .filter(|old| *old == bytes)
                    .inspect(|old| *bytes = Arc::clone(old));
            }
        }
        Rules::new(sources)
    }

    /// Moves the match to new rules, or on any error leaves it as it is. Input that is recorded
    /// after this moment is kept, and plays under the new rules.
    pub fn reload(&mut self, rules: Arc<Rules>) -> Result<(), Fault> {
        let game = Match::new(rules, self.build)?;
        // The new rules may be the mend for what cannot be stored.
        game.restore(&self.snapshot().or_else(|_| self.snapshot())?)?;
        let (keyframe, _) = apply(&game, &Cause::Reload)?;
        let rest = self.history.split_off(self.segment, self.position);
        let last = &self.history.0[self.segment];
        if self.segment > 0
            && last.position == self.position
            && matches!(last.cause, Cause::Reload | Cause::Time)
        {
            self.history.0.pop_back();
        }
        self.adopt(game, Cause::Reload, keyframe);
        self.history.append_under(rest, &self.edition);
        Ok(())
    }

    /// Starts or loads another match, which rewinding can take back. On an error nothing changes.
    pub fn restart(&mut self, rules: Arc<Rules>, start: Start) -> Result<(), Fault> {
        let (game, cause) = (Match::new(rules, self.build)?, start.into());
        let (keyframe, _) = apply(&game, &cause)?;
        self.history.split_off(self.segment, self.position);
        self.settled = self.position;
        self.adopt(game, cause, keyframe);
        Ok(())
    }

    fn adopt(&mut self, game: Match, cause: Cause, keyframe: Snapshot) {
        if !Arc::ptr_eq(game.rules(), self.rules()) || !Arc::ptr_eq(&self.edition, &self.latest) {
            self.latest = Edition::of(game.rules());
        }
        self.effects.extend(game.take_effects());
        self.swap_in(self.latest.clone(), game);
        self.begin_segment(cause, keyframe);
        (self.proven, self.failure) = (self.position, None);
    }

    pub(super) fn swap_in(&mut self, edition: Arc<Edition>, game: Match) {
        self.spares.push((
            std::mem::replace(&mut self.edition, edition),
            std::mem::replace(&mut self.game, game),
        ));
        self.spares
            .retain(|spare| !Arc::ptr_eq(&spare.0, &self.edition));
        self.spares.drain(..self.spares.len().saturating_sub(3));
    }

    /// Runs a line of Lua. If it changes the match, that is recorded, and the input after it kept.
    pub fn evaluate(&mut self, code: &str) -> Result<String, Fault> {
        let (before, cause) = (self.snapshot()?, Cause::Console(code.into()));
        let result = apply(&self.game, &cause);
        self.effects.extend(
            self.game
                .take_effects()
                .into_iter()
                .filter(|effect| result.is_ok() || matches!(effect, Effect::Print(_))),
        );
        let (keyframe, answer) = match result {
            Ok(done) => done,
            Err(fault) => {
                return Err(self
                    .replace_vm()
                    .and_then(|()| self.game.restore(&before))
                    .err()
                    .unwrap_or(fault));
            }
        };
        if keyframe.hash() != before.hash() {
            let rest = self.history.split_off(self.segment, self.position);
            self.begin_segment(cause, keyframe);
            self.history.append_under(rest, &self.edition);
            (self.proven, self.failure) = (self.position, None);
        }
        Ok(answer)
    }

    /// After an error, the old one may hold half a tick or all the memory.
    pub(super) fn replace_vm(&mut self) -> Result<(), Fault> {
        self.game = Match::new(self.rules().clone(), self.build)?;
        self.game.take_effects();
        Ok(())
    }

    pub fn draw(&mut self, fraction: f32) -> Result<Frame, Fault> {
        let frame = self.game.draw(fraction);
        self.effects.extend(self.game.take_effects());
        frame
    }

    /// Draws, and undoes and names whatever that changed.
    pub fn draw_checked(&mut self, fraction: f32) -> Result<(Frame, Option<Fault>), Fault> {
        let before = self.snapshot()?;
        let (frame, after) = (self.draw(fraction), self.game.snapshot());
        let change = match after {
            Ok(after) if after.hash() == before.hash() => return Ok((frame?, None)),
            Ok(after) => after
                .listing()
                .differences(&before.listing())
                .into_iter()
                .next()
                .unwrap_or_default(),
            Err(fault) => fault.message().to_owned(),
        };
        self.game.restore(&before)?;
        let message = format!("a draw handler changed the match, which is undone: {change}");
        let fault = self
            .game
            .blame_draw(&before)
            .map_or(Fault::new(&message), |place| {
                self.rules()
                    .sources
                    .fault_at(&place.file, place.line, &message)
            });
        Ok((frame?, Some(fault.warning())))
    }
}
