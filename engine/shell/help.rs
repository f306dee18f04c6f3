//! The list of keys.

use super::{
    Shell,
    devices::bindings,
    ui::{FAINT, INK, Ui},
};
use crate::{
    content::{Rect, keys},
    script::Rules,
};

const WINDOW_KEYS: [(&str, &str); 11] = [
    ("menu, mods and controls", "Esc"),
    ("this list", "F1"),
    ("restart", "F2"),
    ("inspector", "F3"),
    ("pause and rewind", "F4"),
    ("quick save, load", "F5, F9"),
    ("mark a stretch to edit", "F6"),
    ("turn play into a test", "F7"),
    ("mute", "F8"),
    ("full screen", "F11"),
    ("log and Lua console", "`"),
];

/// As `game.ron` lists them.
pub fn actions_in_order(rules: &Rules) -> Vec<usize> {
    let written = rules
        .content
        .tree
        .root
        .field("game")
        .and_then(|game| game.field("actions"))
        .into_iter()
        .flat_map(|actions| actions.entries());
    written
        .filter_map(|(name, _)| {
            Some(
                rules
                    .content
                    .game
                    .actions
                    .find(name.to_string().as_bytes())? as usize,
            )
        })
        .collect()
}

/// Each action of a player that has keys, with them.
pub fn controls(shell: &Shell, rules: &Rules, player: usize) -> Vec<(String, String)> {
    let (game, choices) = (
        &rules.content.game,
        shell
            .settings
            .games
            .get(rules.sources.game())
            .cloned()
            .unwrap_or_default(),
    );
    let row = |action: usize| {
        let names = bindings(game, &choices, player, action)
            .into_iter()
            .filter(|name| !keys::is_pad(name));
        (
            game.actions.name(action as u32).replace('_', " "),
            names.collect::<Vec<_>>().join(", "),
        )
    };
    actions_in_order(rules)
        .into_iter()
        .map(row)
        .filter(|row| !row.1.is_empty())
        .collect()
}

/// As many rows as fit, in one column or else in two.
pub fn table(ui: &mut Ui, area: Rect, rows: &[(impl AsRef<str>, impl AsRef<str>)]) {
    let room = ((area.height / ui.line) as usize).max(1);
    let (depth, width) = if rows.len() > room {
        (rows.len().div_ceil(2).min(room), area.width / 2.0)
    } else {
        (room, area.width)
    };
    for (column, rows) in (0u8..2).zip(rows.chunks(depth)) {
        let indent = rows
            .iter()
            .map(|row| ui.width_of(row.0.as_ref()))
            .fold(0.0, f32::max)
            .min(width * 0.7)
            + ui.line;
        for (number, (name, value)) in (0u16..).zip(rows) {
            let (x, y) = (
                area.x + f32::from(column) * width,
                area.y + f32::from(number) * ui.line,
            );
            ui.label(name.as_ref(), (x, y), indent, FAINT);
            ui.label(
                value.as_ref(),
                (x + indent, y),
                width - indent - ui.line / 2.0,
                INK,
            );
        }
    }
}

pub fn show(shell: &mut Shell, rules: &Rules) {
    let mut rows = Vec::new();
    for player in 0..rules.content.game.players {
        let own = controls(shell, rules, player);
        rows.extend(
            (player > 0 && !own.is_empty())
                .then(|| {
                    [
                        Default::default(),
                        (format!("player {}", player + 1), String::new()),
                    ]
                })
                .into_iter()
                .flatten(),
        );
        rows.extend(own);
    }
    let mut area = shell
        .ui
        .dialog("Keys", 44.0, rows.len().max(WINDOW_KEYS.len()) as f32 + 0.1);
    let right = area.cut_right(17.0 * shell.ui.line);
    table(&mut shell.ui, area, &rows);
    table(&mut shell.ui, right, &WINDOW_KEYS);
}
