//! Choosing an address, and waiting for a network match.

use super::{
    Next, Screen, Shell,
    menu::{Menu, ROW_HEIGHT, Row},
    netplay::NetPlay,
    ui::{ACCENT, ALARM, BACK, FAINT, INK},
};
use crate::{
    Fault,
    net::{GuestLobby, HostLobby, Lobby, MOST_DELAY, Occupant, PORT, Terms},
    packs::Selection,
    runtime::{Driver, fresh_seed},
    script::Rules,
};

enum Item {
    Address,
    Delay,
    Go,
    Leave,
}

pub struct Meeting {
    /// What to host. With none, it joins.
    selection: Option<Selection>,
    address: String,
    lobby: Option<Box<dyn Lobby>>,
    is_host: bool,
    terms: Terms,
    driver: Driver,
    fault: Option<Fault>,
    menu: Menu,
}

impl Meeting {
    /// Nothing is sent or listened for until the player says so.
    pub fn ask(selection: Option<Selection>) -> Self {
        let (is_host, terms, menu) = (selection.is_some(), Terms::default(), Menu::default());
        let address = if is_host {
            format!("0.0.0.0:{PORT}")
        } else {
            String::new()
        };
        Self {
            selection,
            address,
            lobby: None,
            is_host,
            terms,
            driver: Driver::People,
            fault: None,
            menu,
        }
    }

    pub fn in_lobby(lobby: Box<dyn Lobby>, terms: Terms, driver: Driver) -> Self {
        Self {
            is_host: matches!(lobby.seats().first(), Some(Occupant::You(_))),
            lobby: Some(lobby),
            terms,
            driver,
            ..Self::ask(None)
        }
    }

    fn connect(&self, shell: &Shell) -> Result<Box<dyn Lobby>, Fault> {
        let (address, places) = (GuestLobby::resolve(self.address.trim())?, &shell.places);
        let Some(selection) = &self.selection else {
            return Ok(Box::new(GuestLobby::call(
                address,
                places.project.clone(),
                Vec::new(),
            )?));
        };
        let (rules, profile) = (
            Rules::new(places.project.load(selection)?)?,
            places.data.profile(&selection.game)?,
        );
        Ok(Box::new(HostLobby::open(
            address,
            rules,
            fresh_seed(),
            profile,
            None,
        )?))
    }

    fn fail(&mut self, shell: &mut Shell, fault: Fault) {
        shell.notices.record(&fault);
        (self.lobby, self.fault) = (None, Some(fault));
    }

    fn rows(&self) -> Vec<Row<Item>> {
        let hint = if self.is_host {
            "0.0.0.0 lets anybody in who can reach this machine."
        } else {
            "Type the host's address, such as 192.168.1.20."
        };
        let delay = Row::dial(
            Item::Delay,
            "Input delay",
            format!("{} ticks", self.terms.delay),
        )
        .hint("More of it means fewer corrections.");
        let mut rows = match (&self.lobby, self.is_host) {
            (None, is_host) => {
                let address =
                    Row::new(Item::Address, "Address", format!("{}▌", self.address)).hint(hint);
                vec![
                    address,
                    Row::new(
                        Item::Go,
                        if is_host { "Open the lobby" } else { "Join" },
                        "",
                    ),
                ]
            }
            (Some(_), true) => {
                vec![
                    Row::new(Item::Go, "Start the match", "")
                        .hint("Bots take the seats that are left."),
                ]
            }
            (Some(_), false) => Vec::new(),
        };
        rows.extend([delay, Row::new(Item::Leave, "Leave", "Esc")]);
        rows
    }
}

impl Screen for Meeting {
    fn frame(&mut self, shell: &mut Shell) -> Next {
        if let Some(lobby) = &mut self.lobby {
            let result = lobby.poll(self.terms);
            lobby
                .take_news()
                .into_iter()
                .for_each(|line| shell.notices.tell(line));
            match result {
                Ok(Some(peer)) => return Next::Become(Box::new(NetPlay::new(peer, self.driver))),
                Ok(None) => {}
                Err(fault) => self.fail(shell, fault),
            }
        } else {
            shell.ui.edit(&mut self.address);
        }
        let (ui, rows) = (&mut shell.ui, self.rows());
        let (rules, seats) = (
            self.lobby.as_ref().and_then(|lobby| lobby.rules()),
            self.lobby.iter().flat_map(|lobby| lobby.seats()),
        );
        let mut lines = Vec::from_iter(
            self.fault
                .as_ref()
                .map(|fault| (fault.message().to_owned(), ALARM)),
        );
        if let Some(rules) = rules {
            let mods: String = rules
                .sources
                .mods()
                .map(|name| format!(" + {name}"))
                .collect();
            lines.push((format!("{}{mods}", rules.content.game.title), INK));
        }
        lines.extend((1..).zip(seats).map(|(number, occupant)| match occupant {
            Occupant::You(Some(address)) => (
                format!("  Player {number}   you, hosting on {address}"),
                ACCENT,
            ),
            Occupant::You(None) => (format!("  Player {number}   you"), ACCENT),
            Occupant::Other(who) => (format!("  Player {number}   {who}"), INK),
            Occupant::Bot => (
                format!("  Player {number}   a bot, unless somebody joins"),
                FAINT,
            ),
        }));
        if self.lobby.is_some() && !self.is_host {
            lines.push((
                if rules.is_some() {
                    "Waiting for the host to start…"
                } else {
                    "Calling the host…"
                }
                .into(),
                FAINT,
            ));
        }
        let (line, width) = (ui.line, 30.0);
        let height: f32 = lines
            .iter()
            .map(|(text, _)| ui.height_of(text, width * line) / line + 0.3)
            .sum();
        let mut area = ui.dialog(
            if self.is_host {
                "Host a match"
            } else {
                "Join a match"
            },
            width,
            height + rows.len() as f32 * ROW_HEIGHT + 4.0,
        );
        for (text, color) in lines {
            area.cut_top(ui.paragraph(&text, (area.x, area.y), area.width, color) + 0.3 * line);
        }
        area.cut_top(0.5 * line);
        match (self.menu.show(ui, area, rows), &mut self.lobby) {
            (Some((Item::Delay, change)), _) => {
                self.terms.delay = self
                    .terms
                    .delay
                    .saturating_add_signed(change as isize)
                    .min(MOST_DELAY)
            }
            (Some((Item::Leave, _)), _) => return Next::Leave,
            (Some(_), Some(lobby)) => lobby.ask_to_start(),
            (Some(_), None) => match self.connect(shell) {
                Ok(lobby) => {
                    (self.lobby, self.fault, self.menu) = (Some(lobby), None, Menu::default())
                }
                Err(fault) => self.fail(shell, fault),
            },
            (None, _) => {}
        }
        if shell.ui.pressed(BACK) {
            Next::Leave
        } else {
            Next::Stay
        }
    }

    fn leave(&mut self, _: &mut Shell) {
        self.lobby.iter_mut().for_each(|lobby| lobby.leave());
    }
}
