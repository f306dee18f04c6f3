//! Choosing an address, and waiting for a network match.

use super::netplay::NetPlayScreen;
use crate::{
    Fault,
    net::{GuestLobby, HostLobby, Lobby, MOST_DELAY, Occupant, PORT, Peer, Terms},
    packs::Selection,
    runtime::{Driver, fresh_seed},
    script::Rules,
    shell::{
        gfx::{
            BACK, Choice, Menu, Row, Ui,
            theme::{ACCENT, ALARM, FAINT, INK},
        },
        screens::{
            extensions::LauncherEntry,
            notices::ColoredLine,
            screen::{Next, Screen},
            shell::Shell,
            text_dialog::{self, game_with_mods},
        },
    },
};

/// The rows that can be typed into, while there is no lobby yet.
const ADDRESS_ROW: usize = 0;
const PASSWORD_ROW: usize = 1;

/// The launcher's rows for network play.
pub static LAUNCHER_ENTRIES: [LauncherEntry; 2] = [
    LauncherEntry {
        label: "Host a network match",
        open: |selection| Box::new(LobbyScreen::for_hosting(selection)),
    },
    LauncherEntry {
        label: "Join a network match",
        open: |_| Box::new(LobbyScreen::default()),
    },
];

enum LobbyItem {
    Connect,
    Start,
    Delay,
    /// The guest in a seat, from 0.
    TurnAway(usize),
    Leave,
}

/// The screen before a network match. Nothing is sent or listened for until the player says so.
/// By default it asks which host to join.
#[derive(Default)]
pub struct LobbyScreen {
    is_host: bool,
    /// What a host is to offer.
    selection: Selection,
    address: String,
    /// With none, the lobby is open.
    password: String,
    lobby: Option<Box<dyn Lobby>>,
    terms: Terms,
    driver: Driver,
    /// Why the last lobby ended, or did not open.
    fault: Option<Fault>,
    menu: Menu,
}

fn describe_seat(number: usize, occupant: &Occupant) -> ColoredLine {
    let (who, color) = match occupant {
        Occupant::You(Some(address)) => (format!("you, hosting on {address}"), ACCENT),
        Occupant::You(None) => ("you".into(), ACCENT),
        Occupant::Other(who) => (who.clone(), INK),
        Occupant::Bot => ("a bot, unless somebody joins".into(), FAINT),
    };
    ColoredLine::new(format!("  Player {number}   {who}"), color)
}

impl LobbyScreen {
    fn for_hosting(selection: &Selection) -> Self {
        Self {
            is_host: true,
            selection: selection.clone(),
            address: format!("0.0.0.0:{PORT}"),
            ..Self::default()
        }
    }

    /// Returns the screen for a lobby that is already open.
    pub fn inside(lobby: Box<dyn Lobby>, terms: Terms, driver: Driver) -> Self {
        Self {
            is_host: matches!(lobby.seats().first(), Some(Occupant::You(_))),
            lobby: Some(lobby),
            terms,
            driver,
            ..Self::default()
        }
    }

    fn open_lobby(&self, shell: &Shell) -> Result<Box<dyn Lobby>, Fault> {
        let address = GuestLobby::resolve(self.address.trim())?;
        let places = &shell.places;
        if !self.is_host {
            let lobby = GuestLobby::call(address, places.project.clone(), Vec::new())?;
            return Ok(Box::new(lobby.with_password(&self.password)));
        }
        let rules = Rules::new(places.project.load(&self.selection)?)?;
        let profile = places.data.profile(&self.selection.game)?;
        let lobby = HostLobby::open(address, rules, fresh_seed(), profile, None)?;
        Ok(Box::new(lobby.with_password(&self.password)))
    }

    fn connect(&mut self, shell: &mut Shell) {
        match self.open_lobby(shell) {
            Ok(lobby) => {
                self.lobby = Some(lobby);
                self.fault = None;
                self.menu = Menu::default();
            }
            Err(fault) => self.fail(shell, fault),
        }
    }

    fn fail(&mut self, shell: &mut Shell, fault: Fault) {
        shell.notices.record(&fault);
        if self.lobby.take().is_some() {
            self.menu = Menu::default();
        }
        self.fault = Some(fault);
    }

    /// Returns the match, once it has begun.
    fn poll(&mut self, shell: &mut Shell) -> Option<Peer> {
        let lobby = self.lobby.as_mut()?;
        let result = lobby.poll(self.terms);
        for line in lobby.take_news() {
            shell.notices.tell(line);
        }
        result.unwrap_or_else(|fault| {
            self.fail(shell, fault);
            None
        })
    }

    fn paragraphs(&self) -> Vec<ColoredLine> {
        let mut paragraphs = Vec::new();
        if let Some(fault) = &self.fault {
            paragraphs.push(ColoredLine::new(fault.message(), ALARM));
        }
        let Some(lobby) = &self.lobby else {
            return paragraphs;
        };
        if let Some(rules) = lobby.rules() {
            let game = game_with_mods(&rules.content.game.title, rules.sources.mods());
            paragraphs.push(ColoredLine::new(game, INK));
        }
        for (index, occupant) in lobby.seats().iter().enumerate() {
            paragraphs.push(describe_seat(index + 1, occupant));
        }
        if !self.is_host {
            let status = match lobby.rules() {
                Some(_) => "Waiting for the host to start…",
                None => "Calling the host…",
            };
            paragraphs.push(ColoredLine::new(status, FAINT));
        }
        paragraphs
    }

    /// Returns a row to type into, with a cursor while it has the focus.
    fn field(&self, index: usize, label: &str, text: &str) -> Row<LobbyItem> {
        let cursor = if self.menu.focus() == index {
            "▌"
        } else {
            " "
        };
        Row::new(LobbyItem::Connect, label, format!("{text}{cursor}"))
    }

    fn form_rows(&self) -> Vec<Row<LobbyItem>> {
        let address = self.field(ADDRESS_ROW, "Address", &self.address);
        let masked = "•".repeat(self.password.chars().count());
        let password = self.field(PASSWORD_ROW, "Password", &masked);
        if self.is_host {
            vec![
                address.hint("0.0.0.0 listens on every network that this machine is on."),
                password.hint("With none, anybody who can reach this machine can join."),
                Row::new(LobbyItem::Connect, "Open the lobby", ""),
            ]
        } else {
            vec![
                address.hint("Type the host's address, such as 192.168.1.20."),
                password.hint("Leave it empty unless the host has set one."),
                Row::new(LobbyItem::Connect, "Join", ""),
            ]
        }
    }

    fn guest_rows(lobby: &dyn Lobby) -> Vec<Row<LobbyItem>> {
        let mut rows = Vec::new();
        for (seat, occupant) in lobby.seats().iter().enumerate() {
            if let Occupant::Other(_) = occupant {
                let label = format!("Turn player {} away", seat + 1);
                let row = Row::new(LobbyItem::TurnAway(seat), label, "");
                rows.push(row.hint("Nobody can join this lobby from that machine again."));
            }
        }
        rows
    }

    fn rows(&self) -> Vec<Row<LobbyItem>> {
        let mut rows = Vec::new();
        if self.lobby.is_none() {
            rows = self.form_rows();
        } else if self.is_host {
            let start = Row::new(LobbyItem::Start, "Start the match", "");
            rows.push(start.hint("Bots take the seats that are left."));
        }
        let delay = Row::dial(
            LobbyItem::Delay,
            "Input delay",
            format!("{} ticks", self.terms.delay),
        );
        rows.push(delay.hint("More of it means fewer corrections."));
        if let Some(lobby) = &self.lobby
            && self.is_host
        {
            rows.extend(Self::guest_rows(lobby.as_ref()));
        }
        rows.push(Row::new(LobbyItem::Leave, "Leave", "Esc"));
        rows
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Choice<LobbyItem>> {
        let paragraphs = self.paragraphs();
        let rows = self.rows();
        let title = if self.is_host {
            "Host a match"
        } else {
            "Join a match"
        };
        let area = text_dialog::show(ui, title, &paragraphs, rows.len());
        self.menu.show(ui, area, rows)
    }

    fn act(&mut self, shell: &mut Shell, Choice { item, change }: Choice<LobbyItem>) -> Next {
        match item {
            LobbyItem::Connect => self.connect(shell),
            LobbyItem::Start => {
                if let Some(lobby) = &mut self.lobby {
                    lobby.ask_to_start();
                }
            }
            LobbyItem::Delay => {
                self.terms.delay = self
                    .terms
                    .delay
                    .saturating_add_signed(change)
                    .min(MOST_DELAY);
            }
            LobbyItem::TurnAway(seat) => {
                if let Some(lobby) = &mut self.lobby {
                    lobby.turn_away(seat);
                }
            }
            LobbyItem::Leave => return Next::Leave,
        }
        Next::Stay
    }
}

impl Screen for LobbyScreen {
    fn frame(&mut self, shell: &mut Shell) -> Next {
        if let Some(peer) = self.poll(shell) {
            return Next::Become(Box::new(NetPlayScreen::new(shell, peer, self.driver)));
        }
        if self.lobby.is_none() {
            match self.menu.focus() {
                ADDRESS_ROW => shell.ui.edit(&mut self.address),
                PASSWORD_ROW => shell.ui.edit(&mut self.password),
                _ => {}
            }
        }
        match self.show(&mut shell.ui) {
            Some(choice) => self.act(shell, choice),
            None if shell.ui.pressed(BACK) => Next::Leave,
            None => Next::Stay,
        }
    }

    fn leave(&mut self, _: &mut Shell) {
        if let Some(lobby) = &mut self.lobby {
            lobby.leave();
        }
    }
}
