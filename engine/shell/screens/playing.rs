//! A match that is being played in the window, and what can be done to it.

use super::{plan::Plan, shell::Shell, stage::Stage, timeline::Timeline, watching::GameFiles};
use crate::{
    Fault,
    packs::Sources,
    runtime::{Driver, Save, Session, Start, fresh_seed},
    script::{Profile, Rules},
};
use std::{sync::Arc, time::Instant};

/// A session, with the plan that it follows and the files that it was read from.
pub struct Playing {
    /// Its selection follows the pause menu.
    pub plan: Plan,
    pub session: Session,
    pub stage: Stage,
    pub timeline: Timeline,
    pub files: Box<dyn GameFiles>,
    /// Why the files as they are now are not in force.
    pub refusal: Option<Fault>,
    /// Whether what the game stores is written to disk. That of bots and replays is not.
    pub keeps_profile: bool,
}

/// Returns the start of a new match, with the profile and the gamepads as they are now.
pub fn new_start(shell: &mut Shell, plan: &Plan, rules: &Rules) -> Start {
    let profile = shell.places.data.profile(rules.sources.game());
    let profile = profile.unwrap_or_else(|fault| {
        shell.notices.report(&fault);
        Profile::default()
    });
    let mut input = plan.driver.seating().input(&rules.content.game);
    if plan.driver == Driver::People {
        shell
            .devices
            .seat_pads(&mut input, rules.content.game.players);
    }
    Start::New {
        seed: plan.seed.unwrap_or_else(fresh_seed),
        profile,
        input,
    }
}

impl Playing {
    /// Begins to play a session. One that has recorded ticks ahead of it is shown as a replay.
    pub fn new(
        shell: &mut Shell,
        plan: Plan,
        files: Box<dyn GameFiles>,
        mut session: Session,
    ) -> Self {
        let is_replay = !session.is_at_end();
        session.keeps_everything |= plan.keeps_everything;
        let playing = Self {
            keeps_profile: plan.driver == Driver::People && !is_replay,
            stage: Stage::new(&session),
            timeline: if is_replay {
                Timeline::running()
            } else {
                Timeline::default()
            },

            refusal: None,
            plan,
            files,
            session,
        };
        shell.devices.flush();
        shell.notices.forget();
        playing.report_warnings(shell);
        shell.notices.tell("Esc: menu   F1: keys");
        playing
    }

    /// Returns the name of the game.
    pub fn game(&self) -> &str {
        self.session.rules().sources.game()
    }

    fn report_warnings(&self, shell: &mut Shell) {
        for warning in &self.session.rules().warnings {
            shell.notices.report(warning);
        }
    }

    /// Reads the files of the game and its mods as they are now.
    pub fn read_files(&mut self) -> Result<Sources, Fault> {
        self.files.read(&self.plan.selection)
    }

    /// Moves the match to other files, or else sets `refusal`. If a stretch is marked, that
    /// happens at its start, and the stretch plays again.
    pub fn reload(&mut self, shell: &mut Shell, sources: Result<Sources, Fault>) {
        let began = Instant::now();
        let rules = sources.and_then(|sources| self.session.prepare(sources));
        let result = rules.and_then(|rules| self.move_to(rules));
        shell.notices.forget();
        if let Err(fault) = result {
            let advice = "the old rules play on; F2 restarts under the new ones if they load";
            let fault = fault.note(advice);
            shell.notices.record(&fault);
            self.refusal = Some(fault);
            return;
        }
        self.refusal = None;
        self.stage.refresh();
        if self.timeline.mark.is_some() {
            self.timeline.is_paused = false;
        }
        let tick = self.session.tick_count();
        let milliseconds = began.elapsed().as_millis();
        shell
            .notices
            .tell(format!("reloaded at tick {tick} in {milliseconds} ms"));
        self.report_warnings(shell);
    }

    fn move_to(&mut self, rules: Arc<Rules>) -> Result<(), Fault> {
        let Some(mark) = &self.timeline.mark else {
            return self.session.reload(rules);
        };
        let home = self.session.position();
        // A tick that fails on the way stays on the session as its failure.
        self.session.seek(mark.start).ok();
        let result = self.session.reload(rules);
        if result.is_err() {
            self.session.seek(home).ok();
        }
        result
    }

    /// Begins another match, under the files as they are now. If those are already known to be
    /// refused, and fail here too, it begins under the rules in force.
    fn replace_match(
        &mut self,
        shell: &mut Shell,
        begin: fn(&mut Self, &mut Shell, Arc<Rules>) -> Result<(), Fault>,
    ) {
        shell.notices.forget();
        let newest = self
            .read_files()
            .and_then(|sources| self.session.prepare(sources));
        let mut result = newest.and_then(|rules| begin(self, shell, rules));
        if result.is_ok() {
            self.refusal = None;
        } else if self.refusal.is_some() {
            result = begin(self, shell, self.session.rules().clone());
        }
        match result {
            Ok(()) => self.timeline = Timeline::default(),
            Err(fault) => shell.notices.report(&fault),
        }
        self.stage.refresh();
    }

    /// Starts a new match.
    pub fn restart(&mut self, shell: &mut Shell) {
        self.replace_match(shell, Self::restart_under);
    }

    fn restart_under(&mut self, shell: &mut Shell, rules: Arc<Rules>) -> Result<(), Fault> {
        let start = new_start(shell, &self.plan, &rules);
        self.session.restart(rules, start)?;
        shell.notices.tell("restarted");
        Ok(())
    }

    /// Writes the match to the game's quick save.
    pub fn quick_save(&mut self, shell: &mut Shell) {
        shell.notices.forget();
        let path = shell.places.data.quick_save(self.game());
        match Save::of(&mut self.session).and_then(|save| save.write(&path)) {
            Ok(()) => shell
                .notices
                .tell(format!("saved at tick {}", self.session.tick_count())),
            Err(fault) => shell.notices.report(&fault),
        }
    }

    /// Goes on from the game's quick save.
    pub fn quick_load(&mut self, shell: &mut Shell) {
        if shell.places.has_quick_save(self.game()) {
            self.replace_match(shell, Self::quick_load_under);
        } else {
            shell
                .notices
                .tell("there is no quick save yet; F5 makes one");
        }
    }

    fn quick_load_under(&mut self, shell: &mut Shell, rules: Arc<Rules>) -> Result<(), Fault> {
        let path = shell.places.data.quick_save(self.game());
        let ((), warning) = Save::open(&path, &rules.sources, |saved| {
            self.session.restart(rules.clone(), Start::Saved(saved))
        })?;
        shell
            .notices
            .tell(format!("loaded tick {}", self.session.tick_count()));
        if let Some(warning) = warning {
            shell.notices.report(&warning);
        }
        Ok(())
    }

    /// Goes on playing from this moment of the timeline, and forgets what came after.
    pub fn take_over(&mut self, shell: &mut Shell) {
        match self.session.take_over() {
            Ok(()) => self.timeline.close_at_same_speed(),
            Err(fault) => shell.notices.report(&fault),
        }
    }

    /// Returns the fault that the match waits on, if there is one.
    pub fn failure(&self) -> Option<&Fault> {
        self.session.failure().or(self.stage.fault.as_ref())
    }

    /// Runs the next recorded tick, or else a live one.
    pub fn step(&mut self, shell: &mut Shell) {
        let session = &mut self.session;
        let result = if self.plan.driver == Driver::People && session.is_at_end() {
            let last = session.current().status().input.clone();
            let seats = session.rules().content.game.players;
            let input = self.stage.input(shell, session, &last, seats);
            session.tick(&input)
        } else {
            session.step(self.plan.driver)
        };
        // The failure of a tick stays on the session, and is shown from there.
        if let Err(fault) = result
            && session.failure().is_none()
        {
            shell.notices.report(&fault);
        }
    }

    /// Hands the match to whoever asked for it on leaving.
    pub fn leave(&mut self) {
        if let Some(farewell) = self.plan.on_leaving.take() {
            farewell(&mut self.session);
        }
    }
}
