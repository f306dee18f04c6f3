//! A match in the window, with hot reload.

use super::{
    Next, Plan, Screen, Shell,
    clock::Clock,
    console::Console,
    events::{Event, POINTER},
    help,
    inspector::Inspector,
    menu::{Menu, ROW_HEIGHT, Row},
    notices::show_fault,
    options::{self, Mods},
    stage::Stage,
    timeline::Timeline,
    ui::BACK,
};
use crate::{
    Fault,
    dev::{Reloader, write_test},
    packs::Sources,
    runtime::{Driver, Replay, Save, Session, Start},
    script::Rules,
};
use std::{
    sync::Arc,
    time::{Duration, Instant},
};

#[derive(Clone)]
enum Item {
    Resume,
    Restart,
    Save,
    Load,
    Rewind,
    Help,
    Option(options::Item),
    Leave,
}

pub struct Play {
    plan: Plan,
    reloader: Reloader,
    session: Session,
    stage: Stage,
    clock: Clock,
    timeline: Timeline,
    inspector: Inspector,
    console: Console,
    menu: Option<(Menu, Mods)>,
    shows_help: bool,
    keeps_profile: bool,
    /// Why the files as they are now are not in force.
    refusal: Option<Fault>,
    /// What the match waits on, and the same as it is shown.
    failure: Option<(Fault, Fault)>,
}

impl Play {
    pub fn new(shell: &mut Shell, plan: Plan, reloader: Reloader, mut session: Session) -> Self {
        let is_replay = !session.is_at_end();
        session.keeps_everything |= plan.keeps_everything;
        shell.notices.forget();
        shell.devices.flush();
        session
            .rules()
            .warnings
            .iter()
            .for_each(|warning| shell.notices.report(warning));
        shell.notices.tell("Esc: menu   F1: keys");
        Self {
            keeps_profile: plan.driver == Driver::People && !is_replay,
            stage: Stage::new(&session),
            clock: Clock::default(),
            timeline: Timeline::new(is_replay),
            inspector: Inspector::default(),
            console: Console::default(),
            menu: None,
            shows_help: false,
            refusal: None,
            failure: None,
            plan,
            reloader,
            session,
        }
    }

    fn reload(&mut self, shell: &mut Shell, sources: Result<Sources, Fault>) {
        let (began, home) = (Instant::now(), self.session.position());
        let result = sources
            .and_then(|sources| self.session.prepare(sources))
            .and_then(|rules| {
                self.timeline
                    .mark
                    .as_ref()
                    .map(|mark| self.session.seek(mark.start));
                self.session.reload(rules)
            });
        shell.notices.forget();
        self.refusal = result.err().map(|fault| {
            fault.note("the old rules play on; F2 restarts under the new ones if they load")
        });
        if let Some(fault) = &self.refusal {
            shell.notices.record(fault);
            self.timeline.mark.as_ref().map(|_| self.session.seek(home));
            return;
        }
        self.stage.refresh();
        self.timeline.play_mark();
        shell.notices.tell(format!(
            "reloaded at tick {} in {} ms",
            self.session.tick_count(),
            began.elapsed().as_millis()
        ));
        self.session
            .rules()
            .warnings
            .iter()
            .for_each(|warning| shell.notices.report(warning));
    }

    /// Begins another match, under the files as they are now if they load.
    fn replace_match(
        &mut self,
        shell: &mut Shell,
        begin: impl Fn(&mut Self, &mut Shell, Arc<Rules>) -> Result<(), Fault>,
    ) {
        shell.notices.forget();
        let newest = self
            .reloader
            .load()
            .and_then(|sources| self.session.prepare(sources));
        let result = match newest.and_then(|rules| begin(self, shell, rules)) {
            Ok(()) => {
                self.refusal = None;
                Ok(())
            }
            Err(_) if self.refusal.is_some() => begin(self, shell, self.session.rules().clone()),
            Err(fault) => Err(fault),
        };
        match result {
            Ok(()) => self.timeline = Timeline::new(false),
            Err(fault) => shell.notices.report(&fault),
        }
        self.stage.refresh();
    }

    fn act(&mut self, shell: &mut Shell, item: Item, change: i32) -> Next {
        let quick_save = shell
            .places
            .data
            .quick_save(self.session.rules().sources.game());
        let menu = self.menu.take();
        match item {
            Item::Resume => {}
            Item::Restart => self.replace_match(shell, |play, shell, rules| {
                let start = play.plan.start(shell, &rules);
                play.session
                    .restart(rules, start)
                    .map(|()| shell.notices.tell("restarted"))
            }),
            Item::Save => {
                shell.notices.forget();
                match Save::of(&mut self.session).and_then(|save| save.write(&quick_save)) {
                    Ok(()) => shell
                        .notices
                        .tell(format!("saved at tick {}", self.session.tick_count())),
                    Err(fault) => shell.notices.report(&fault),
                }
            }
            Item::Load if !quick_save.exists() => shell
                .notices
                .tell("there is no quick save yet; F5 makes one"),
            Item::Load => self.replace_match(shell, |play, shell, rules| {
                let ((), warning) = Save::open(&quick_save, &rules.sources, |saved| {
                    play.session.restart(rules.clone(), Start::Saved(saved))
                })?;
                shell
                    .notices
                    .tell(format!("loaded tick {}", play.session.tick_count()));
                warning.inspect(|warning| shell.notices.report(warning));
                Ok(())
            }),
            Item::Rewind => self.timeline.toggle(&mut self.session),
            Item::Help => self.shows_help = !self.shows_help,
            Item::Option(item) => {
                self.menu = menu;
                return self.change_option(shell, item, change);
            }
            Item::Leave => return Next::Leave,
        }
        Next::Stay
    }

    fn change_option(&mut self, shell: &mut Shell, item: options::Item, change: i32) -> Next {
        let before = self.reloader.selection.clone();
        let Some((_, mods)) = &self.menu else {
            return Next::Stay;
        };
        let next = options::apply(
            shell,
            mods,
            &mut self.reloader.selection,
            self.session.rules(),
            item,
            change,
        );
        if self.reloader.selection != before {
            let sources = self.reloader.load();
            let do_load = sources.is_ok();
            self.reload(shell, sources);
            if self
                .refusal
                .take_if(|fault| do_load && fault.file().is_none())
                .is_some()
            {
                shell.notices.tell(
                    "this match holds things of that mod, so the change waits for a restart (F2)",
                );
            }
            if self.plan.remembers_mods {
                options::remember(shell, &self.reloader.selection);
            }
        }
        next
    }

    fn take_keys(&mut self, shell: &mut Shell) -> Option<Item> {
        let ui = &mut shell.ui;
        if self.menu.is_some() && ui.pressed(BACK) {
            return Some(Item::Resume);
        } else if self.shows_help
            && ui.pressed(&[
                "Escape", "Enter", "Space", "PadA", "PadB", "PadStart", POINTER,
            ])
        {
            return Some(Item::Help);
        } else if ui.pressed(&["GraveAccent"]) || (self.console.is_open && ui.pressed(&["Escape"]))
        {
            self.console.is_open = !self.console.is_open;
        } else if ui.pressed(&["Escape", "PadStart"]) {
            self.menu = Some((
                Menu::default(),
                Mods::find(&shell.places.project, &self.reloader.selection.game),
            ));
        } else if ui.pressed(&["F3"]) {
            self.inspector.is_open = !self.inspector.is_open;
        } else if ui.pressed(&["F6"]) {
            self.timeline
                .change_mark(&mut shell.notices, &mut self.session);
        } else if ui.pressed(&["F7"]) {
            self.make_test(shell);
        }
        let keys = [
            ("F1", Item::Help),
            ("F2", Item::Restart),
            ("F4", Item::Rewind),
            ("F5", Item::Save),
            ("F9", Item::Load),
        ];
        keys.into_iter()
            .find(|(key, _)| shell.ui.pressed(&[key]))
            .map(|(_, item)| item)
    }

    fn make_test(&mut self, shell: &mut Shell) {
        let (end, ticks) = (
            self.session.position(),
            10 * u64::from(self.session.rules().content.game.ticks_per_second),
        );
        let stretch = self
            .timeline
            .mark
            .clone()
            .unwrap_or(end.saturating_sub(ticks)..end);
        shell.notices.forget();
        match write_test(&mut self.session, stretch, &shell.places.root, None) {
            Ok(path) => shell.notices.tell(format!(
                "wrote {}",
                path.strip_prefix(&shell.places.root)
                    .unwrap_or(&path)
                    .display()
            )),
            Err(fault) => shell.notices.report(&fault),
        }
    }

    fn is_waiting(&self) -> bool {
        self.menu.is_some()
            || self.shows_help
            || self.stage.fault.is_some()
            || self.session.failure().is_some()
    }

    /// Runs the next recorded tick, or else a live one. A failure is found on the session afterwards.
    fn step(&mut self, shell: &mut Shell) {
        let session = &mut self.session;
        let result = match self.plan.driver {
            Driver::People if session.is_at_end() => {
                let input = self.stage.input(
                    shell,
                    session,
                    &session.current().status().input,
                    session.rules().content.game.players,
                );
                session.tick(&input)
            }
            driver => session.step(driver),
        };
        if let Some(fault) = result.err().filter(|_| session.failure().is_none()) {
            shell.notices.report(&fault);
        }
    }

    /// Returns the pace at which the match is running.
    fn run_ticks(&mut self, shell: &mut Shell) -> f32 {
        let began = Instant::now();
        if std::mem::take(&mut self.timeline.wants_step) && !self.is_waiting() {
            self.step(shell);
        }
        if self.is_waiting() || self.timeline.is_paused {
            shell.devices.flush();
            return 0.0;
        }
        let rate = self.session.rules().content.game.ticks_per_second as f32 * self.timeline.pace();
        for _ in 0..self.clock.ticks_due(shell.seconds, rate) {
            let was_recorded = !self.session.is_at_end();
            self.step(shell);
            self.timeline.stop_if_due(&self.session, was_recorded);
            self.inspector.overlays.listen(&self.session);
            if self.is_waiting()
                || self.timeline.is_paused
                || began.elapsed() > Duration::from_millis(100)
            {
                break;
            }
        }
        self.timeline.pace()
    }

    fn note_failure(&mut self, shell: &mut Shell) {
        let fault = self
            .session
            .failure()
            .or(self.stage.fault.as_ref())
            .cloned();
        if fault.as_ref() != self.failure.as_ref().map(|failure| &failure.0) {
            self.failure = fault.map(|fault| {
                let replay = Replay::of(&mut self.session);
                let shown = shell.places.data.keep_failure(
                    fault.clone(),
                    self.session.rules().sources.game(),
                    &replay,
                );
                let shown = shown.note(
                    "the match waits, and goes on once this is mended; F4 rewinds and F2 restarts",
                );
                shell.notices.record(&shown);
                (fault, shown)
            });
        }
    }

    fn show_menu(&mut self, shell: &mut Shell) -> Option<(Item, i32)> {
        let (menu, mods) = self.menu.as_mut()?;
        let mut rows = vec![
            Row::new(Item::Resume, "Resume", "Esc"),
            Row::new(Item::Restart, "Restart", "F2"),
            Row::new(Item::Save, "Quick save", "F5"),
            Row::new(Item::Load, "Quick load", "F9"),
            Row::new(Item::Rewind, "Rewind", "F4"),
        ];
        rows.extend(options::rows(
            shell,
            mods,
            &self.reloader.selection,
            Item::Option,
        ));
        rows.extend([
            Row::new(Item::Help, "All keys", "F1"),
            Row::new(Item::Leave, "Leave the game", ""),
        ]);
        let area = shell.ui.dialog(
            &self.session.rules().content.game.title,
            26.0,
            rows.len() as f32 * ROW_HEIGHT + 3.5,
        );
        menu.show(&mut shell.ui, area, rows)
    }
}

impl Screen for Play {
    fn is_for_game(&self, event: &Event) -> bool {
        let is_pointing = matches!(event, Event::Move(_))
            || matches!(event, Event::Down(button) if button.name == POINTER);
        let is_covered =
            self.menu.is_some() || self.shows_help || self.timeline.is_open || self.console.is_open;
        !(is_covered || is_pointing && self.inspector.is_open)
    }

    fn frame(&mut self, shell: &mut Shell) -> Next {
        self.reloader
            .watcher
            .take_notice()
            .inspect(|notice| shell.notices.report(notice));
        if let Some(sources) = self.reloader.poll() {
            self.reload(shell, sources);
        }
        let mut next = self
            .take_keys(shell)
            .map_or(Next::Stay, |item| self.act(shell, item, 1));
        self.inspector.prepare(&self.session);
        let pace = self.run_ticks(shell);
        if self
            .stage
            .carry_out(shell, &mut self.session, self.keeps_profile)
        {
            next = Next::Leave;
        }

        let (mut room, line) = (shell.ui.canvas.area, shell.ui.line);
        let bar = room.cut_bottom(if self.timeline.is_open {
            Timeline::LINES * line
        } else {
            0.0
        });
        let side = room.cut_right(if self.inspector.is_open {
            (Inspector::LINES * line).min(room.width / 2.0)
        } else {
            0.0
        });
        let log = room.cut_bottom(if self.console.is_open {
            room.height * 0.3
        } else {
            0.0
        });
        self.stage.show(
            shell,
            &mut self.session,
            room,
            if pace == 0.0 {
                0.999
            } else {
                self.clock.fraction
            },
            pace,
        );
        self.note_failure(shell);
        shell.notices.room = Some(room);

        // Whatever is on top has the events first.
        let is_modal = self.menu.is_some() || self.shows_help;
        let events = if is_modal {
            std::mem::take(&mut shell.ui.events)
        } else {
            Vec::new()
        };
        let before = (self.session.position(), self.session.landmarks().count());
        self.console.show(shell, &mut self.session, log);
        self.inspector
            .show(shell, &mut self.session, &self.stage, side);
        if self.timeline.show(shell, &mut self.session, bar) {
            self.make_test(shell);
        }
        if before != (self.session.position(), self.session.landmarks().count()) {
            self.stage.refresh();
        }
        shell.ui.events.extend(events);
        if self.shows_help {
            help::show(shell, self.session.rules());
        } else if let Some((item, change)) = self.show_menu(shell) {
            next = self.act(shell, item, change);
        }
        if let Some(fault) = self
            .refusal
            .as_ref()
            .or(self.failure.as_ref().map(|failure| &failure.1))
        {
            shell.notices.room = Some(show_fault(&mut shell.ui, fault, room));
        }
        next
    }

    fn leave(&mut self, _: &mut Shell) {
        self.plan
            .on_leaving
            .take()
            .into_iter()
            .for_each(|farewell| farewell(&mut self.session));
    }
}
