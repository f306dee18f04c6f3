//! The list of keys.

use super::{labels::Labels, shell::Shell};
use crate::{
    content::{Rect, keys},
    script::Rules,
    shell::gfx::{
        Ui,
        theme::{FAINT, INK},
    },
};

/// A row of a table of keys.
#[derive(Default)]
pub struct KeyRow {
    purpose: String,
    keys: String,
}

/// Returns the name of the key that opens the window's menu over a game.
pub fn menu_key(rules: &Rules) -> &'static str {
    if rules.content.game.takes_escape() {
        "F10"
    } else {
        "Esc"
    }
}

fn window_keys(shell: &Shell, rules: &Rules) -> Vec<KeyRow> {
    let (has_workbench, may) = (shell.has_workbench(), shell.permissions(rules));
    let rows = [
        ("help.menu", menu_key(rules), true),
        ("help.list", "F1", true),
        ("help.restart", "F2", true),
        ("help.inspector", "F3", has_workbench),
        ("help.rewind", "F4", may.rewind),
        ("help.quick_save", "F5, F9", may.quick_save),
        ("help.mark", "F6", has_workbench),
        ("help.test", "F7", has_workbench),
        ("help.mute", "F8", true),
        ("help.full_screen", "F11", true),
        ("help.console", "`", has_workbench),
    ];
    let mut working = Vec::new();
    for (purpose, keys, works) in rows {
        if works {
            working.push(KeyRow {
                purpose: shell.words.say(purpose),
                keys: keys.into(),
            });
        }
    }
    working
}

/// Returns the numbers of a game's actions, in the order in which `game.ron` lists them.
pub fn actions_in_order(rules: &Rules) -> Vec<usize> {
    let game = rules.content.tree.root.field("game");
    let Some(written) = game.and_then(|game| game.field("actions")) else {
        return Vec::new();
    };
    let actions = &rules.content.game.actions;
    written
        .entries()
        .filter_map(|(name, _)| actions.find(name.to_string().as_bytes()))
        .map(|action| action as usize)
        .collect()
}

/// Returns a row for each action that a player has keys for.
pub fn player_keys(shell: &Shell, rules: &Rules, player: usize) -> Vec<KeyRow> {
    let (bindings, labels) = (shell.bindings(rules), Labels::of(shell, rules));
    let mut rows = Vec::new();
    for action in actions_in_order(rules) {
        let mut names = bindings.names(player, action);
        names.retain(|name| !keys::is_pad(name));
        if !names.is_empty() {
            rows.push(KeyRow {
                purpose: shell.words.action(rules, action),
                keys: labels.of_keys(&names),
            });
        }
    }
    rows
}

/// Draws as many rows as fit, in one column or else in two.
pub fn show_table(ui: &mut Ui, mut area: Rect, rows: &[KeyRow]) {
    let room = ui.lines_in(area).max(1);
    if rows.len() <= room {
        show_column(ui, area, rows);
        return;
    }
    let depth = rows.len().div_ceil(2).min(room);
    let right = area.cut_right(area.width / 2.0);
    for (column, rows) in [area, right].into_iter().zip(rows.chunks(depth)) {
        show_column(ui, column, rows);
    }
}

fn show_column(ui: &mut Ui, mut area: Rect, rows: &[KeyRow]) {
    let widest = rows
        .iter()
        .map(|row| ui.width_of(&row.purpose))
        .fold(0.0, f32::max);
    let indent = widest.min(area.width * 0.7) + ui.line;
    let keys_width = area.width - indent - ui.line / 2.0;
    for row in rows {
        let place = area.cut_top(ui.line);
        ui.label(&row.purpose, (place.x, place.y), indent, FAINT);
        ui.label(&row.keys, (place.x + indent, place.y), keys_width, INK);
    }
}

/// Draws a dialog with every player's keys, and the window's.
pub fn show(shell: &mut Shell, rules: &Rules) {
    let mut game_rows = Vec::new();
    for player in 0..rules.content.game.players {
        let own = player_keys(shell, rules, player);
        if player > 0 && !own.is_empty() {
            game_rows.push(KeyRow::default());
            game_rows.push(KeyRow {
                purpose: shell.words.player(player),
                keys: String::new(),
            });
        }
        game_rows.extend(own);
    }
    let window_rows = window_keys(shell, rules);
    let lines = game_rows.len().max(window_rows.len()) as f32 + 0.1;
    let mut area = shell.ui.dialog(&shell.words.say("help.title"), 46.0, lines);
    let right = area.cut_right(19.0 * shell.ui.line);
    show_table(&mut shell.ui, area, &game_rows);
    show_table(&mut shell.ui, right, &window_rows);
}
