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
            BACK, Choice, Menu, Row,
            theme::{ACCENT, ALARM, FAINT, INK},
        },
        screens::{
            extensions::LauncherEntry,
            notices::ColoredLine,
            screen::{Next, Screen},
            shell::Shell,
            text_dialog::{self, game_with_mods},
            words::Words,
        },
    },
};

/// The rows that can be typed into, while there is no lobby yet.
const ADDRESS_ROW: usize = 0;
const PASSWORD_ROW: usize = 1;

/// The launcher's rows for network play.
pub static LAUNCHER_ENTRIES: [LauncherEntry; 2] = [
    LauncherEntry {
        label: "launcher.host",
        open: |selection| Box::new(LobbyScreen::for_hosting(selection)),
    },
    LauncherEntry {
        label: "launcher.join",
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

fn describe_seat(words: &Words, number: usize, occupant: &Occupant) -> ColoredLine {
    let (who, color) = match occupant {
        Occupant::You(Some(address)) => (
            words.say_with("lobby.you_hosting", &[("address", address)]),
            ACCENT,
        ),
        Occupant::You(None) => (words.say("lobby.you"), ACCENT),
        Occupant::Other(who) => (who.clone(), INK),
        Occupant::Bot => (words.say("lobby.bot"), FAINT),
    };
    let seat = words.say_with("lobby.seat", &[("number", &number)]);
    ColoredLine::new(format!("  {seat}   {who}"), color)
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

    fn paragraphs(&self, words: &Words) -> Vec<ColoredLine> {
        let mut paragraphs = Vec::new();
        if let Some(fault) = &self.fault {
            paragraphs.push(ColoredLine::new(fault.message(), ALARM));
        }
        let Some(lobby) = &self.lobby else {
            return paragraphs;
        };
        if let Some(rules) = lobby.rules() {
            let game = game_with_mods(&words.title(rules), rules.sources.mods());
            paragraphs.push(ColoredLine::new(game, INK));
        }
        for (index, occupant) in lobby.seats().iter().enumerate() {
            paragraphs.push(describe_seat(words, index + 1, occupant));
        }
        if !self.is_host {
            let status = match lobby.rules() {
                Some(_) => "lobby.waiting",
                None => "lobby.calling",
            };
            paragraphs.push(ColoredLine::new(words.say(status), FAINT));
        }
        paragraphs
    }

    /// Returns a row to type into, with a cursor while it has the focus.
    fn field(&self, index: usize, label: String, text: &str) -> Row<LobbyItem> {
        let cursor = if self.menu.focus() == index {
            "▌"
        } else {
            " "
        };
        Row::new(LobbyItem::Connect, label, format!("{text}{cursor}"))
    }

    fn form_rows(&self, words: &Words) -> Vec<Row<LobbyItem>> {
        let address = self.field(ADDRESS_ROW, words.say("lobby.address"), &self.address);
        let masked = "•".repeat(self.password.chars().count());
        let password = self.field(PASSWORD_ROW, words.say("lobby.password"), &masked);
        if self.is_host {
            vec![
                address.hint(words.say("lobby.host_address_hint")),
                password.hint(words.say("lobby.host_password_hint")),
                Row::new(LobbyItem::Connect, words.say("lobby.open"), ""),
            ]
        } else {
            vec![
                address.hint(words.say("lobby.join_address_hint")),
                password.hint(words.say("lobby.join_password_hint")),
                Row::new(LobbyItem::Connect, words.say("lobby.join"), ""),
            ]
        }
    }

    fn guest_rows(words: &Words, lobby: &dyn Lobby) -> Vec<Row<LobbyItem>> {
        let mut rows = Vec::new();
        for (seat, occupant) in lobby.seats().iter().enumerate() {
            if let Occupant::Other(_) = occupant {
                let label = words.say_with("lobby.turn_away", &[("number", &(seat + 1))]);
                let row = Row::new(LobbyItem::TurnAway(seat), label, "");
                rows.push(row.hint(words.say("lobby.turn_away_hint")));
            }
        }
        rows
    }

    fn rows(&self, words: &Words) -> Vec<Row<LobbyItem>> {
        let mut rows = Vec::new();
        if self.lobby.is_none() {
            rows = self.form_rows(words);
        } else if self.is_host {
            let start = Row::new(LobbyItem::Start, words.say("lobby.start"), "");
            rows.push(start.hint(words.say("lobby.start_hint")));
        }
        let delay = Row::dial(
            LobbyItem::Delay,
            words.say("lobby.delay"),
            words.say_with("lobby.ticks", &[("count", &self.terms.delay)]),
        );
        rows.push(delay.hint(words.say("lobby.delay_hint")));
        if let Some(lobby) = &self.lobby
            && self.is_host
        {
            rows.extend(Self::guest_rows(words, lobby.as_ref()));
        }
        rows.push(Row::new(LobbyItem::Leave, words.say("lobby.leave"), "Esc"));
        rows
    }

    fn show(&mut self, shell: &mut Shell) -> Option<Choice<LobbyItem>> {
        let (ui, words) = (&mut shell.ui, &shell.words);
        let paragraphs = self.paragraphs(words);
        let rows = self.rows(words);
        let title = if self.is_host {
            "lobby.host_title"
        } else {
            "lobby.join_title"
        };
        let area = text_dialog::show(ui, &words.say(title), &paragraphs, rows.len());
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
        match self.show(shell) {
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
