//! A network match in the window.

use super::{
    Next, Screen, Shell,
    clock::Clock,
    events::Event,
    help,
    menu::{Menu, ROW_HEIGHT, Row},
    notices::show_fault,
    stage::Stage,
    ui::{ACCENT, BACK, FAINT},
};
use crate::{
    Fault,
    dev::Watcher,
    net::Peer,
    runtime::{Driver, Replay},
    sim::Input,
};

pub struct NetPlay {
    peer: Peer,
    driver: Driver,
    stage: Stage,
    clock: Clock,
    /// What the devices gave last, before any delay.
    last: Input,
    watcher: Option<Watcher>,
    menu: Option<Menu>,
    shows_help: bool,
    /// The tick by which the game had closed itself, which may rest on a guess.
    closed_at: Option<u64>,
    /// What stopped the match.
    fault: Option<Fault>,
}

impl NetPlay {
    pub fn new(peer: Peer, driver: Driver) -> Self {
        let (stage, (clock, last)) = (Stage::new(&peer.session), Default::default());
        Self {
            peer,
            driver,
            stage,
            clock,
            last,
            watcher: None,
            menu: None,
            shows_help: false,
            closed_at: None,
            fault: None,
        }
    }

    fn run_ticks(&mut self, shell: &mut Shell) -> Result<(), Fault> {
        self.peer.poll()?;
        let seat = self.peer.seat();
        for _ in 0..self
            .clock
            .ticks_due(shell.seconds, self.peer.ticks_per_second())
        {
            self.peer.tick(|session| match self.driver {
                Driver::People => {
                    self.last = self.stage.input(shell, session, &self.last, 1);
                    self.last.of(0).clone()
                }
                driver => driver.input(session.current()).of(seat).clone(),
            })?;
        }
        self.stage.fault.clone().map_or(Ok(()), Err)
    }

    fn take_keys(&mut self, shell: &mut Shell) {
        let has_changed = self
            .watcher
            .get_or_insert_with(|| Watcher::new(&shell.places.project))
            .has_changed();
        if shell
            .ui
            .pressed(&["F2", "F3", "F4", "F5", "F6", "F7", "F9", "GraveAccent"])
            || has_changed
        {
            shell
                .notices
                .tell("hot reload, restart, saves, rewind, the inspector and the console are off in a network match");
        } else if shell.ui.pressed(&["F1"]) || (self.shows_help && shell.ui.pressed(BACK)) {
            self.shows_help = !self.shows_help;
        } else if shell.ui.pressed(BACK) {
            self.menu = self.menu.is_none().then(Menu::default);
        }
    }
}

impl Screen for NetPlay {
    fn is_for_game(&self, _: &Event) -> bool {
        self.menu.is_none() && !self.shows_help
    }

    fn frame(&mut self, shell: &mut Shell) -> Next {
        self.take_keys(shell);
        if let Some(fault) = self
            .fault
            .is_none()
            .then(|| self.run_ticks(shell).err())
            .flatten()
        {
            self.peer.leave();
            let replay = Replay::of(&mut self.peer.session);
            shell
                .notices
                .record(self.fault.insert(shell.places.data.keep_failure(
                    fault,
                    self.peer.session.rules().sources.game(),
                    &replay,
                )));
        }
        self.peer
            .take_news()
            .into_iter()
            .for_each(|line| shell.notices.tell(line));
        let (mut room, is_still) = (
            shell.ui.canvas.area,
            self.fault.is_some() || self.peer.is_waiting(),
        );
        let bar = room
            .cut_bottom(1.2 * shell.ui.line)
            .shrunk(0.1 * shell.ui.line);
        let session = &mut self.peer.session;
        self.stage.carry_out(shell, session, false);
        self.stage.show(
            shell,
            session,
            room,
            if is_still { 0.999 } else { self.clock.fraction },
            if is_still { 0.0 } else { 1.0 },
        );
        self.closed_at = session
            .current()
            .status()
            .is_closed
            .then(|| self.closed_at.unwrap_or(session.position()));

        let ping = self
            .peer
            .ping()
            .map(|ping| format!("   ping {ping} ms"))
            .unwrap_or_default();
        let waiting = if self.peer.is_waiting() {
            "   waiting for the others…"
        } else {
            ""
        };
        let status = format!(
            " player {}   {} playing   delay {} ticks{ping}{waiting}",
            self.peer.seat() + 1,
            self.peer.people(),
            self.peer.terms.delay
        );
        shell.ui.label(
            &status,
            (bar.x, bar.y),
            bar.width,
            if is_still { ACCENT } else { FAINT },
        );
        shell.notices.room = Some(
            self.fault
                .as_ref()
                .map_or(room, |fault| show_fault(&mut shell.ui, fault, room)),
        );
        if self.shows_help {
            help::show(shell, self.peer.session.rules());
        } else if let Some(menu) = &mut self.menu {
            let area = shell.ui.dialog("The match goes on", 20.0, 2.0 * ROW_HEIGHT);
            match menu.show(
                &mut shell.ui,
                area,
                vec![
                    Row::new(false, "Back to it", "Esc"),
                    Row::new(true, "Leave the match", ""),
                ],
            ) {
                Some((true, _)) => return Next::Leave,
                Some(_) => self.menu = None,
                None => {}
            }
        }
        let is_over = self.peer.is_finished()
            || self
                .closed_at
                .is_some_and(|tick| tick <= self.peer.confirmed);
        if is_over { Next::Leave } else { Next::Stay }
    }

    fn leave(&mut self, shell: &mut Shell) {
        self.peer.leave();
        if let Ok(hash) = self
            .peer
            .session
            .seek(self.peer.confirmed)
            .and_then(|()| self.peer.session.hash())
        {
            shell.notices.print(&format!(
                "left the match at tick {}, hash {hash:016x}",
                self.peer.confirmed
            ));
        }
    }
}
