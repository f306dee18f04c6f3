//! Choosing keys and buttons.

use super::{
    bindings::Bindings,
    help::actions_in_order,
    key_list,
    labels::Labels,
    screen::{Next, Screen},
    shell::Shell,
};
use crate::{
    content::keys,
    script::Rules,
    shell::{
        gfx::{BACK, Choice, LEFT, Menu, RIGHT, ROW_HEIGHT, Row, Ui, step_around},
        platform::{Button, DeviceEvent},
    },
};
use std::sync::Arc;

/// The keys and the button that take the chosen key away from an action.
const REMOVE: &[&str] = &["Delete", "Backspace", "PadX"];
/// So many rows follow those of the actions.
const LAST_ROWS: usize = 2;
/// The width of the dialog, and its room for a hint, in lines.
const WIDTH: f32 = 44.0;
const HINT_LINES: f32 = 3.5;

enum RebindItem {
    Player,
    /// A gamepad, by its place among those that are plugged in.
    Pad(usize),
    Action(usize),
    Reset,
    Back,
}

/// The screen of a game's controls.
pub struct RebindScreen {
    rules: Arc<Rules>,
    menu: Menu,
    /// Whose keys are shown, from 0.
    player: usize,
    /// The action that the next press is for.
    asking: Option<usize>,
    /// The place of the chosen key, among those of the action that has the focus.
    chosen_key: usize,
}

fn take_press(ui: &mut Ui) -> Option<Button> {
    let is_press = |event: &mut DeviceEvent| matches!(event, DeviceEvent::Down(_));
    match ui.events.extract_if(.., is_press).next() {
        Some(DeviceEvent::Down(button)) => Some(button),
        _ => None,
    }
}

/// Returns the name to store for a button, if a game may use it. The player reads the label.
fn bindable_name(button: &Button) -> Option<&'static str> {
    let label = button.label.as_deref().and_then(keys::find);
    label.or_else(|| keys::find(&button.name))
}

impl RebindScreen {
    /// Returns the screen for the game that the rules are for.
    pub fn new(rules: Arc<Rules>) -> Self {
        Self {
            rules,
            menu: Menu::default(),
            player: 0,
            asking: None,
            chosen_key: 0,
        }
    }

    fn listen(&mut self, shell: &mut Shell, action: usize) {
        let Some(button) = take_press(&mut shell.ui) else {
            return;
        };
        self.asking = None;
        if let Some(name) = bindable_name(&button) {
            self.edit_keys(shell, action, |names| {
                key_list::rebind(names, self.chosen_key, name);
            });
            self.tell_other_uses(shell, action, name);
        }
    }

    /// Changes the list of an action's keys and buttons, and stores it.
    fn edit_keys(&self, shell: &mut Shell, action: usize, edit: impl Fn(&mut Vec<&str>)) {
        shell.change_settings(|settings| {
            let bindings = Bindings::of(&self.rules, settings);
            let action_name = bindings.action_name(action).to_owned();
            let mut names = bindings.names(self.player, action);
            edit(&mut names);
            let names = names.into_iter().map(String::from).collect();

            let choices = settings
                .games
                .entry(self.rules.sources.game().into())
                .or_default();
            let own = choices.keys.entry(self.player + 1).or_default();
            own.insert(action_name, names);
        });
    }

    fn tell_other_uses(&self, shell: &mut Shell, action: usize, name: &str) {
        for (player, other) in shell.bindings(&self.rules).uses_of(name) {
            // All share one keyboard, but each has a gamepad of their own.
            let clashes = if player == self.player {
                other != action
            } else {
                !keys::is_pad(name)
            };
            if clashes {
                let key = Labels::of(shell, &self.rules).of_keys(&[name]);
                let other = shell.words.action(&self.rules, other);
                shell.tell(
                    "controls.clash",
                    &[("key", &key), ("number", &(player + 1)), ("action", &other)],
                );
            }
        }
    }

    /// Returns the action of the row that has the focus.
    fn focused_action(&self, row_count: usize) -> Option<usize> {
        let actions = actions_in_order(&self.rules);
        let first_row = row_count - LAST_ROWS - actions.len();
        actions
            .get(self.menu.focus().checked_sub(first_row)?)
            .copied()
    }

    fn entries(&self, shell: &Shell, action: usize, chosen: Option<usize>) -> Vec<String> {
        let labels = Labels::of(shell, &self.rules);
        let names = shell.bindings(&self.rules).names(self.player, action);
        let labels = names.iter().map(|name| labels.of_keys(&[name])).collect();
        key_list::entries(labels, chosen)
    }

    /// Lets the pointer and the arrows choose among an action's keys, and removes one if asked.
    fn choose_key(&mut self, shell: &mut Shell, action: usize) {
        let entries = self.entries(shell, action, None);
        if let Some(letter) = self.menu.pointed_letter() {
            self.chosen_key = key_list::entry_at(&entries, letter).unwrap_or(0);
        }
        let steps = shell.ui.axis(LEFT, RIGHT);
        self.chosen_key = step_around(self.chosen_key, steps, entries.len());
        if shell.ui.pressed(REMOVE) {
            self.edit_keys(shell, action, |names| {
                if self.chosen_key < names.len() {
                    names.remove(self.chosen_key);
                }
            });
        }
    }

    fn rows(&self, shell: &Shell) -> Vec<Row<RebindItem>> {
        let bindings = shell.bindings(&self.rules);
        let words = &shell.words;
        let mut rows = Vec::new();
        if bindings.game.players > 1 {
            for (index, seated) in shell.devices.pads.iter().enumerate() {
                let label = words.say_with("controls.gamepad", &[("number", &(index + 1))]);
                let owner = words.player(seated.player);
                rows.push(Row::dial(RebindItem::Pad(index), label, owner));
            }
            let player = words.player(self.player);
            rows.push(Row::dial(
                RebindItem::Player,
                words.say("controls.keys_of"),
                player,
            ));
        }
        for action in actions_in_order(&self.rules) {
            let label = words.action(&self.rules, action);
            let value = if self.asking == Some(action) {
                words.say("controls.press")
            } else {
                let has_focus = self.menu.focus() == rows.len();
                let chosen = has_focus.then_some(self.chosen_key);
                self.entries(shell, action, chosen).concat()
            };
            let row = Row::new(RebindItem::Action(action), label, value);
            rows.push(row.hint(words.say("controls.hint")));
        }
        rows.push(Row::new(RebindItem::Reset, words.say("controls.reset"), ""));
        rows.push(Row::new(
            RebindItem::Back,
            words.say("controls.done"),
            "Esc",
        ));
        rows
    }

    fn act(&mut self, shell: &mut Shell, Choice { item, change }: Choice<RebindItem>) -> Next {
        let players = self.rules.content.game.players;
        match item {
            RebindItem::Player => self.player = step_around(self.player, change, players),
            RebindItem::Pad(index) => {
                let seated = &mut shell.devices.pads[index];
                seated.player = step_around(seated.player, change, players);
            }
            RebindItem::Action(action) => self.asking = Some(action),
            RebindItem::Reset => shell.change_settings(|settings| {
                if let Some(choices) = settings.games.get_mut(self.rules.sources.game()) {
                    choices.keys.clear();
                }
            }),
            RebindItem::Back => return Next::Leave,
        }
        Next::Stay
    }
}

impl Screen for RebindScreen {
    fn frame(&mut self, shell: &mut Shell) -> Next {
        if let Some(action) = self.asking {
            self.listen(shell, action);
        }
        let rows = self.rows(shell);
        let game = shell.words.title(&self.rules);
        let title = shell.words.say_with("controls.title", &[("game", &game)]);
        let (row_count, last_focus) = (rows.len(), self.menu.focus());
        let height = row_count as f32 * ROW_HEIGHT + HINT_LINES;
        let area = shell.ui.dialog(&title, WIDTH, height);
        let choice = self.menu.show(&mut shell.ui, area, rows);
        if self.asking.is_none() {
            if self.menu.focus() != last_focus {
                self.chosen_key = 0;
            }
            if let Some(action) = self.focused_action(row_count) {
                self.choose_key(shell, action);
            }
        }
        match choice {
            Some(choice) => self.act(shell, choice),
            None if shell.ui.pressed(BACK) => Next::Leave,
            None => Next::Stay,
        }
    }
}
