//! A network match in the window.

use crate::{
    Fault,
    content::Rect,
    net::Peer,
    runtime::{Driver, Replay},
    shell::{
        gfx::{
            BACK, Menu, ROW_HEIGHT, Row,
            theme::{ACCENT, FAINT},
        },
        platform::{CONSOLE_KEY, DeviceEvent},
        screens::{
            clock::Clock,
            help,
            notices::show_fault,
            screen::{Next, Screen},
            shell::Shell,
            stage::{Motion, Stage},
            watching::ProjectWatch,
        },
    },
    sim::Input,
};

/// The keys of what would change the match for one player alone.
const KEYS_THAT_ARE_OFF: &[&str] = &["F2", "F3", "F4", "F5", "F6", "F7", "F9", CONSOLE_KEY];
const WHAT_IS_OFF: &str =
    "hot reload, restart, saves, rewind, the inspector and the console are off in a network match";

enum NetPlayItem {
    Resume,
    Leave,
}

/// The screen of a match that is shared with other windows.
pub struct NetPlayScreen {
    peer: Peer,
    driver: Driver,
    stage: Stage,
    clock: Clock,
    /// What the devices gave last, before any delay.
    last_input: Input,
    has_changed: ProjectWatch,
    menu: Option<Menu>,
    shows_help: bool,
    /// The position by which the game had closed itself, which may rest on a guess.
    closed_at: Option<u64>,
    /// What stopped the match.
    fault: Option<Fault>,
}

impl NetPlayScreen {
    /// Returns the screen for a match that has just begun.
    pub fn new(shell: &Shell, peer: Peer, driver: Driver) -> Self {
        let mut stage = Stage::new(&peer.session);
        stage.is_networked = true;
        Self {
            stage,
            peer,
            driver,
            clock: Clock::default(),
            last_input: Input::default(),
            has_changed: shell.watch_project(),
            menu: None,
            shows_help: false,
            closed_at: None,
            fault: None,
        }
    }

    fn take_keys(&mut self, shell: &mut Shell) {
        let have_files_changed = (self.has_changed)();
        let ui = &mut shell.ui;
        if ui.pressed(KEYS_THAT_ARE_OFF) || have_files_changed {
            shell.notices.tell(WHAT_IS_OFF);
        }
        if ui.pressed(&["F1"]) || (self.shows_help && ui.pressed(BACK)) {
            self.shows_help = !self.shows_help;
        } else if ui.pressed(BACK) || ui.pressed(&["F10"]) {
            self.menu = match self.menu {
                Some(_) => None,
                None => Some(Menu::default()),
            };
        }
    }

    fn run_ticks(&mut self, shell: &mut Shell) -> Result<(), Fault> {
        self.peer.poll()?;
        let seat = self.peer.seat();
        for _ in 0..self
            .clock
            .ticks_due(shell.seconds, self.peer.ticks_per_second())
        {
            self.peer.tick(|session| {
                if self.driver != Driver::People {
                    return self.driver.input(session.current()).of(seat).clone();
                }
                self.last_input = self.stage.input(shell, session, &self.last_input, 1);
                self.last_input.of(0).clone()
            })?;
        }
        match &self.stage.fault {
            Some(fault) => Err(fault.clone()),
            None => Ok(()),
        }
    }

    fn stop(&mut self, shell: &mut Shell, fault: Fault) {
        self.peer.leave();
        let replay = Replay::of(&mut self.peer.session);
        let game = self.peer.session.rules().sources.game();
        let fault = shell.places.data.keep_failure(fault, game, &replay);
        shell.notices.record(&fault);
        self.fault = Some(fault);
    }

    fn is_still(&self) -> bool {
        self.fault.is_some() || self.peer.is_waiting()
    }

    fn show_match(&mut self, shell: &mut Shell, room: Rect) {
        let motion = if self.is_still() {
            Motion::Still
        } else {
            let fraction = self.clock.fraction;
            Motion::Running {
                pace: 1.0,
                fraction,
            }
        };
        self.stage.carry_out(shell, &mut self.peer.session, false);
        self.stage.show(shell, &mut self.peer.session, room, motion);
    }

    fn show_status(&self, shell: &mut Shell, area: Rect) {
        let (peer, words) = (&self.peer, &shell.words);
        let ticks = words.say_with("lobby.ticks", &[("count", &peer.terms.delay)]);
        let mut parts = vec![
            words.player(peer.seat()),
            words.say_with("network.people", &[("count", &peer.people())]),
            words.say_with("network.delay", &[("ticks", &ticks)]),
        ];
        if let Some(ping) = peer.ping() {
            parts.push(words.say_with("network.ping", &[("milliseconds", &ping)]));
        }
        if peer.is_waiting() {
            parts.push(words.say("network.waiting"));
        }
        let status = format!(" {}", parts.join("   "));
        (shell.ui).label_in(&status, area, if self.is_still() { ACCENT } else { FAINT });
    }

    fn show_dialog(&mut self, shell: &mut Shell) -> Option<NetPlayItem> {
        if self.shows_help {
            help::show(shell, self.peer.session.rules());
            return None;
        }
        let menu = self.menu.as_mut()?;
        let rows = vec![
            Row::new(
                NetPlayItem::Resume,
                shell.words.say("network.resume"),
                "Esc",
            ),
            Row::new(NetPlayItem::Leave, shell.words.say("network.leave"), ""),
        ];
        let area = shell.ui.dialog(
            &shell.words.say("network.title"),
            20.0,
            rows.len() as f32 * ROW_HEIGHT,
        );
        Some(menu.show(&mut shell.ui, area, rows)?.item)
    }

    /// A rollback can take the game's closing back, until that tick is confirmed.
    fn note_closing(&mut self) {
        let session = &self.peer.session;
        if !session.current().status().is_closed {
            self.closed_at = None;
        } else if self.closed_at.is_none() {
            self.closed_at = Some(session.position());
        }
    }

    fn is_over(&self) -> bool {
        let is_confirmed = |position| position <= self.peer.confirmed;
        self.peer.is_finished() || self.closed_at.is_some_and(is_confirmed)
    }

    fn confirmed_hash(&mut self) -> Result<u64, Fault> {
        self.peer.session.seek(self.peer.confirmed)?;
        self.peer.session.hash()
    }
}

impl Screen for NetPlayScreen {
    fn is_for_game(&self, _: &DeviceEvent) -> bool {
        self.menu.is_none() && !self.shows_help
    }

    fn takes_escape(&self) -> bool {
        self.peer.session.rules().content.game.takes_escape()
    }

    fn frame(&mut self, shell: &mut Shell) -> Next {
        self.take_keys(shell);
        if self.fault.is_none()
            && let Err(fault) = self.run_ticks(shell)
        {
            self.stop(shell, fault);
        }
        for line in self.peer.take_news() {
            shell.notices.tell(line);
        }
        self.note_closing();

        let mut room = shell.ui.canvas.area;
        let bar = room
            .cut_bottom(1.2 * shell.ui.line)
            .shrunk(0.1 * shell.ui.line);
        self.show_match(shell, room);
        self.show_status(shell, bar);
        if let Some(fault) = &self.fault {
            room = show_fault(&mut shell.ui, fault, room);
        }
        shell.notices.room = Some(room);
        match self.show_dialog(shell) {
            Some(NetPlayItem::Leave) => return Next::Leave,
            Some(NetPlayItem::Resume) => self.menu = None,
            None => {}
        }
        if self.is_over() {
            Next::Leave
        } else {
            Next::Stay
        }
    }

    fn leave(&mut self, shell: &mut Shell) {
        self.peer.leave();
        // A match that a fault has stopped may have no hash, and that fault has been reported.
        if let Ok(hash) = self.confirmed_hash() {
            let tick = self.peer.confirmed;
            shell
                .notices
                .print(&format!("left the match at tick {tick}, hash {hash:016x}"));
        }
    }
}
