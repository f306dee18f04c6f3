//! Choosing keys and buttons.

use super::{
    Next, Screen, Shell,
    devices::bindings,
    events::Event,
    help::actions_in_order,
    menu::{Menu, ROW_HEIGHT, Row},
    ui::BACK,
};
use crate::{content::keys, script::Rules};
use std::sync::Arc;

enum Item {
    Player,
    Pad(usize),
    Action(usize),
    Reset,
    Back,
}

pub struct Rebind {
    rules: Arc<Rules>,
    menu: Menu,
    player: usize,
    /// The action that the next press is for.
    asking: Option<usize>,
}

impl Rebind {
    pub fn new(rules: Arc<Rules>) -> Self {
        Self {
            rules,
            menu: Menu::default(),
            player: 0,
            asking: None,
        }
    }

    /// A key takes the place of the action's keys, and a pad's button that of its buttons.
    fn bind(&self, shell: &mut Shell, action: usize, name: &str) {
        let (game, title) = (&self.rules.content.game, self.rules.sources.game());
        shell.change_settings(|settings| {
            let choices = settings.games.entry(title.into()).or_default();
            let kept = bindings(game, choices, self.player, action)
                .into_iter()
                .filter(|old| keys::is_pad(old) != keys::is_pad(name));
            let mut names: Vec<_> = kept.chain([name]).map(str::to_owned).collect();
            names.sort_by_key(|name| keys::is_pad(name));
            choices
                .keys
                .entry(self.player + 1)
                .or_default()
                .insert(game.actions.name(action as u32).into(), names);
        });
    }

    fn listen(&mut self, shell: &mut Shell, action: usize) {
        let is_press = |event: &Event| matches!(event, Event::Down(_));
        let Some(Event::Down(button)) = shell
            .ui
            .events
            .iter()
            .position(is_press)
            .map(|at| shell.ui.events.remove(at))
        else {
            return;
        };
        self.asking = None;
        let Some(name) = keys::find(&button.name) else {
            return;
        };
        self.bind(shell, action, name);
        let (game, choices) = (
            &self.rules.content.game,
            &shell.settings.games[self.rules.sources.game()],
        );
        let players =
            (0..game.players).filter(|&player| player == self.player || !keys::is_pad(name));
        for (player, other) in
            players.flat_map(|player| (0..game.actions.len()).map(move |other| (player, other)))
        {
            if (player, other) != (self.player, action)
                && bindings(game, choices, player, other).contains(&name)
            {
                shell.notices.tell(format!(
                    "{name} is also player {}'s {}",
                    player + 1,
                    game.actions.name(other as u32)
                ));
            }
        }
    }
}

impl Screen for Rebind {
    fn frame(&mut self, shell: &mut Shell) -> Next {
        if let Some(action) = self.asking {
            self.listen(shell, action);
        }
        let (game, name) = (&self.rules.content.game, self.rules.sources.game());
        let choices = shell.settings.games.get(name).cloned().unwrap_or_default();
        let mut rows = Vec::new();
        if game.players > 1 {
            let pad = |(index, pad): (usize, &(usize, usize))| {
                Row::dial(
                    Item::Pad(index),
                    format!("Gamepad {}", index + 1),
                    format!("player {}", pad.1 + 1),
                )
            };
            rows.extend(shell.devices.pads.iter().enumerate().map(pad));
            rows.push(Row::dial(
                Item::Player,
                "Keys of",
                format!("player {}", self.player + 1),
            ));
        }
        for action in actions_in_order(&self.rules) {
            let names = bindings(game, &choices, self.player, action).join(", ");
            let value = if self.asking == Some(action) {
                "press a key or button".into()
            } else {
                names
            };
            rows.push(Row::new(
                Item::Action(action),
                game.actions.name(action as u32).replace('_', " "),
                value,
            ));
        }
        rows.extend([
            Row::new(Item::Reset, "Back to the game's own keys", ""),
            Row::new(Item::Back, "Done", "Esc"),
        ]);
        let area = shell.ui.dialog(
            &format!("{}: controls", game.title),
            34.0,
            rows.len() as f32 * ROW_HEIGHT,
        );
        let turn = |player: usize, change: i32| {
            (player as i32 + change).rem_euclid(game.players as i32) as usize
        };
        match self.menu.show(&mut shell.ui, area, rows) {
            Some((Item::Player, change)) => self.player = turn(self.player, change),
            Some((Item::Pad(index), change)) => {
                shell.devices.pads[index].1 = turn(shell.devices.pads[index].1, change)
            }
            Some((Item::Action(action), _)) => self.asking = Some(action),
            Some((Item::Reset, _)) => shell.change_settings(|settings| {
                settings.games.entry(name.into()).or_default().keys.clear()
            }),
            Some((Item::Back, _)) => return Next::Leave,
            None => {}
        }
        if shell.ui.pressed(BACK) {
            Next::Leave
        } else {
            Next::Stay
        }
    }
}
