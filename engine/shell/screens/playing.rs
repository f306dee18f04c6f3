//! A match that is being played in the window, and what can be done to it.

use super::{
    plan::{Plan, saved_start},
    progress::{ProgressKeeper, todays_profile},
    shell::Shell,
    stage::Stage,
    timeline::Timeline,
    watching::GameFiles,
};
use crate::{
    Fault,
    packs::Sources,
    runtime::{Driver, Save, Session, Start, fresh_seed},
    script::{Rules, list_slots},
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
    /// Whether the game has asked to be closed.
    pub is_closing: bool,
    /// Only a person's match has one, and so only that writes the profile and slots to disk.
    keeper: Option<ProgressKeeper>,
}

/// Returns the start of a new match, with the profile, the slots and the gamepads as they are now.
pub fn new_start(shell: &mut Shell, plan: &Plan, rules: &Rules) -> Start {
    let game = rules.sources.game();
    let mut profile = todays_profile(shell, game).unwrap_or_default();
    let mut input = plan.driver.seating().input(&rules.content.game);
    if plan.driver == Driver::People {
        list_slots(&mut profile, shell.places.data.slots(game));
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
    /// Begins to play a session.
    pub fn new(
        shell: &mut Shell,
        plan: Plan,
        files: Box<dyn GameFiles>,
        mut session: Session,
        keeper: Option<ProgressKeeper>,
    ) -> Self {
        session.keeps_everything |= plan.keeps_everything;
        if keeper.is_some()
            && let Err(fault) = session.keep_slots_in(shell.places.data.clone())
        {
            shell.notices.report(&fault);
        }
        let playing = Self {
            stage: Stage::new(&session),
            timeline: Timeline::default(),
            refusal: None,
            is_closing: false,
            plan,
            files,
            session,
            keeper,
        };
        shell.devices.flush();
        playing.report_warnings(shell);
        shell.words.game = Some(playing.session.rules().clone());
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
        let earlier = self.session.rules().clone();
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
        let changes = self
            .session
            .rules()
            .sources
            .describe_changes(&earlier.sources);
        let news = format!("reloaded at tick {tick} in {milliseconds} ms: {changes}");
        shell.notices.tell(news);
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
        shell.tell("news.restarted", &[]);
        Ok(())
    }

    /// Writes the match to the game's quick save.
    pub fn quick_save(&mut self, shell: &mut Shell) {
        shell.notices.forget();
        // A failure can take the match back a long way, and always leaves it unable to go on.
        if self.session.failure().is_some() && shell.places.has_quick_save(self.game()) {
            let news = "the match has failed, so the old quick save stays; rewind to replace it";
            shell.notices.tell(news);
            return;
        }
        let path = shell.places.data.quick_save(self.game());
        match Save::of(&mut self.session).and_then(|save| save.write(&path)) {
            Ok(()) => shell.tell("news.saved", &[("tick", &self.session.tick_count())]),
            Err(fault) => shell.notices.report(&fault),
        }
    }

    /// Goes on from the game's quick save.
    pub fn quick_load(&mut self, shell: &mut Shell) {
        if shell.places.has_quick_save(self.game()) {
            self.replace_match(shell, Self::quick_load_under);
        } else {
            shell.tell("news.no_save", &[]);
        }
    }

    fn quick_load_under(&mut self, shell: &mut Shell, rules: Arc<Rules>) -> Result<(), Fault> {
        let path = shell.places.data.quick_save(self.game());
        let mut profile = None;
        if self.keeper.is_some() {
            profile = todays_profile(shell, self.game());
        }
        let ((), warning) = Save::open(&path, &rules.sources, |snapshot| {
            self.session
                .restart(rules.clone(), saved_start(snapshot, profile))
        })?;
        shell.tell("news.loaded", &[("tick", &self.session.tick_count())]);
        if let Some(warning) = warning {
            shell.notices.report(&warning);
        }
        Ok(())
    }

    /// Goes on playing from this moment of the timeline, and forgets what came after.
    pub fn take_over(&mut self, shell: &mut Shell) {
        self.note_past();
        let result = self.catch_up_on_profile(shell);
        match result.and_then(|()| self.session.take_over()) {
            Ok(()) => self.timeline.close_at_same_speed(),
            Err(fault) => shell.notices.report(&fault),
        }
    }

    /// Returns the fault that the match waits on, if there is one.
    pub fn failure(&self) -> Option<&Fault> {
        self.session.failure().or(self.stage.fault.as_ref())
    }

    fn catch_up_on_profile(&mut self, shell: &mut Shell) -> Result<(), Fault> {
        if !self
            .keeper
            .as_ref()
            .is_some_and(|keeper| keeper.may_be_behind)
        {
            return Ok(());
        }
        // The match's own writes must be on disk before the profile is read from there.
        self.carry_out(shell);
        match &mut self.keeper {
            Some(keeper) => keeper.catch_up(shell, &mut self.session),
            None => Ok(()),
        }
    }

    /// Runs the next recorded tick, or else a live one.
    pub fn step(&mut self, shell: &mut Shell) {
        let result = if self.plan.driver == Driver::People && self.session.is_at_end() {
            self.tick_from_devices(shell)
        } else {
            self.note_past();
            self.session.step(self.plan.driver)
        };
        // The failure of a tick stays on the session, and is shown from there.
        if let Err(fault) = result
            && self.session.failure().is_none()
        {
            shell.notices.report(&fault);
        }
    }

    fn note_past(&mut self) {
        if let Some(keeper) = &mut self.keeper {
            keeper.may_be_behind = true;
        }
    }

    fn tick_from_devices(&mut self, shell: &mut Shell) -> Result<(), Fault> {
        self.catch_up_on_profile(shell)?;
        let last = self.session.current().status().input.clone();
        let seats = self.session.rules().content.game.players;
        let input = self.stage.input(shell, &self.session, &last, seats);
        self.session.tick(&input)
    }

    /// Keeps a person's match safe from a crash. Call it at the start of each frame.
    pub fn keep_progress(&mut self, shell: &mut Shell) {
        if let Some(keeper) = &mut self.keeper {
            keeper.update(shell, &self.session);
        }
    }

    /// Carries out the effects that are due.
    pub fn carry_out(&mut self, shell: &mut Shell) {
        let keeps_profile = self.keeper.is_some();
        self.is_closing |= self
            .stage
            .carry_out(shell, &mut self.session, keeps_profile);
    }

    /// Lets a person's game save itself. Returns whether the game has taken that up.
    fn announce_closing(&mut self, shell: &mut Shell) -> bool {
        let is_wanted = self.keeper.is_some()
            && self.session.failure().is_none()
            && self.session.current().handles_closing();
        if !is_wanted {
            return false;
        }
        let result = self.close_at_end(shell);
        if let Err(fault) = &result {
            shell.notices.report(fault);
        }
        result.is_ok()
    }

    fn close_at_end(&mut self, shell: &mut Shell) -> Result<(), Fault> {
        // Someone who is only looking back would not want to lose what they have played since.
        self.session.seek(*self.session.span().end())?;
        self.stage.refresh();
        self.catch_up_on_profile(shell)?;
        self.session.announce_closing()
    }

    /// Lets the game save itself as its web page is hidden. The match goes on if that is shown.
    pub fn hide(&mut self, shell: &mut Shell) {
        // The next visit is then the game's to greet, with its own way to go on.
        let has_saved_itself = self.announce_closing(shell);
        let is_over = self.session.is_at_end() && self.session.current().status().outcome.is_some();
        if (has_saved_itself || is_over)
            && let Some(keeper) = &mut self.keeper
        {
            keeper.stand_back(shell);
        }
        self.carry_out(shell);
    }

    /// Ends the match, and hands it to whoever asked for it on leaving.
    pub fn leave(&mut self, shell: &mut Shell) {
        self.announce_closing(shell);
        self.carry_out(shell);
        if let Some(farewell) = self.plan.on_leaving.take() {
            farewell(&mut self.session);
        }
        if let Some(keeper) = self.keeper.take() {
            keeper.finish(shell);
        }
    }
}
