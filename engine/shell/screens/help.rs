//! The list of keys.

use super::{
    gif_maker::{CAN_MAKE_GIFS, GIF_KEY},
    labels::Labels,
    shell::Shell,
};
use crate::{
    content::{Rect, keys},
    script::Rules,
    shell::gfx::{
        Ui,
        theme::{FAINT, INK},
    },
};

/// The actions that steer, in the order in which people name their keys: W, A, S, D.
const DIRECTIONS: [&str; 4] = ["up", "left", "down", "right"];
const ARROW_KEYS: [&str; 4] = ["Up", "Left", "Down", "Right"];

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
        ("help.gif", GIF_KEY, CAN_MAKE_GIFS),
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

/// Returns the names of an action's keys, without a gamepad's buttons.
fn key_names<'a>(shell: &'a Shell, rules: &'a Rules, player: usize, action: usize) -> Vec<&'a str> {
    let mut names = shell.bindings(rules).names(player, action);
    names.retain(|name| !keys::is_pad(name));
    names
}

/// Returns some choices as a person would say them: "Tab, E or Space".
fn either(shell: &Shell, mut choices: Vec<String>) -> String {
    let last = choices.pop().unwrap_or_default();
    if choices.is_empty() {
        return last;
    }
    let others = choices.join(", ");
    (shell.words).say_with("help.either", &[("others", &others), ("last", &last)])
}

/// Returns one row for the four directions, such as "Arrow keys or W A S D". There is none unless
/// the game has all four by their usual names, and the player has whole sets of keys for them.
fn steering_row(shell: &Shell, rules: &Rules, player: usize) -> Option<KeyRow> {
    let mut lists = Vec::new();
    for name in DIRECTIONS {
        let action = rules.content.game.actions.find(name.as_bytes())? as usize;
        if shell.words.action(rules, action) != shell.words.usual_action(name) {
            return None;
        }
        lists.push(key_names(shell, rules, player, action));
    }
    let count = lists[0].len();
    if count == 0 || lists.iter().any(|list| list.len() != count) {
        return None;
    }
    let labels = Labels::of(shell, rules);
    let mut sets = Vec::new();
    for index in 0..count {
        let set = Vec::from_iter(lists.iter().map(|list| list[index]));
        if set == ARROW_KEYS {
            sets.push(shell.words.say("keys.arrows"));
        } else {
            sets.push(Vec::from_iter(set.iter().map(|name| labels.of_key(name))).join(" "));
        }
    }
    Some(KeyRow {
        purpose: shell.words.say("help.move"),
        keys: either(shell, sets),
    })
}

/// Returns a row for each thing that a player has keys for.
pub fn player_keys(shell: &Shell, rules: &Rules, player: usize) -> Vec<KeyRow> {
    let (bindings, labels) = (shell.bindings(rules), Labels::of(shell, rules));
    let mut rows = Vec::from_iter(steering_row(shell, rules, player));
    let has_steering = !rows.is_empty();
    for action in actions_in_order(rules) {
        let names = key_names(shell, rules, player, action);
        let is_told = has_steering && DIRECTIONS.contains(&bindings.action_name(action));
        if !names.is_empty() && !is_told {
            rows.push(KeyRow {
                purpose: shell.words.action(rules, action),
                keys: either(
                    shell,
                    names.iter().map(|name| labels.of_key(name)).collect(),
                ),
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

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        packs::{Project, Selection},
        runtime::{DataFolder, Settings},
        shell::{platform::Places, screens::notices::Notices},
    };

    /// Returns the launcher's table for a bundled game, with some keys changed.
    fn table(game: &str, language: &str, changed: &[(&str, &str)]) -> Vec<String> {
        let project = Project::new(env!("CARGO_MANIFEST_DIR"));
        let rules = Rules::new(project.load(&Selection::new(game)).unwrap()).unwrap();
        let mut settings = Settings {
            language: Some(language.into()),
            ..Settings::default()
        };
        let choices = settings.games.entry(game.into()).or_default();
        let keys = changed
            .iter()
            .map(|&(action, key)| (action.into(), vec![key.into()]));
        choices.keys.insert(1, keys.collect());
        let places = Places {
            project,
            root: Default::default(),
            data: DataFolder(Default::default()),
        };
        let shell = Shell::new(places, settings, Notices::default(), None);
        let rows = player_keys(&shell, &rules, 0);
        rows.iter()
            .map(|row| format!("{}: {}", row.purpose, row.keys))
            .collect()
    }

    #[test]
    fn the_launcher_describes_controls_in_a_players_words() {
        let expected = [
            "move: Arrow keys",
            "drop bomb: Space, Right Shift or Right Click",
            "detonate: M or Middle Click",
        ];
        assert_eq!(table("bomberman", "en", &[])[..3], expected);
        assert_eq!(
            table("pacman", "de", &[])[0],
            "bewegen: Pfeiltasten oder W A S D"
        );
        assert_eq!(table("bridge", "en", &[])[2], "jump left: Left or A");
    }

    #[test]
    fn directions_whose_keys_make_no_whole_sets_are_listed_one_by_one() {
        let rows = table("pacman", "en", &[("up", "I")]);
        assert_eq!(rows[..2], ["up: I", "down: Down or S"]);
    }
}
