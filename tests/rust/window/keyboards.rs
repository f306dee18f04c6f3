//! Keyboard layouts and focus. Keys are pressed by their X11 codes, which name places.

use super::desk::{CONSOLE_KEY, Desk, SCRIPT};
use crate::support::{GAME_RON, Sandbox};

const GAME: &str = r#"Game(
    title: "T",
    actions: {
        "up": ["W"], "left": ["A"], "down": ["S"], "right": ["D"],
        "undo": ["Z"], "drop": ["Q"], "map": ["M"], "first": ["1"], "report": ["Enter"],
    },
)"#;

/// Each Enter prints the actions and the text that have come since the last.
const REPORTER: &str = "\
on('start', function() state.actions = '' state.text = '' end)
on('tick', function()
    if world.tick() == 5 then print('alive') end
    for _, action in ipairs({ 'up', 'left', 'down', 'right', 'undo', 'drop', 'map', 'first' }) do
        if input.pressed(action) then state.actions = state.actions .. action end
    end
    state.text = state.text .. input.text()
    if input.pressed('report') then
        print('got ' .. state.actions .. '/' .. state.text)
        state.actions = ''
        state.text = ''
    end
end)";

fn desk_with_layout(sandbox: &Sandbox, layout: &str) -> Option<Desk> {
    let desk = Desk::open(sandbox.command("play t"), "alive")?;
    // Xvfb takes a layout for the keyboard that was last used, so xdotool's must come first.
    desk.xdotool("key Shift_L");
    desk.run("setxkbmap", [layout]);
    Some(desk)
}

/// Checks what each key does, as its action and its text with a slash between them.
#[track_caller]
fn assert_keys_give(desk: &mut Desk, keys: &[(&str, &str)]) {
    for (codes, expected) in keys {
        assert_eq!(
            desk.press(&format!("{codes} Return"), "got "),
            *expected,
            "keys {codes}"
        );
    }
}

/// `letters` are on the keys in the places of W, A, S and D.
fn check_layout(layout: &str, letters: [char; 4], other_keys: &[(&str, &str)]) {
    let sandbox = Sandbox::new(REPORTER, &[(GAME_RON, GAME)]);
    let Some(mut desk) = desk_with_layout(&sandbox, layout) else {
        return;
    };
    let steering = [
        ("25", "up"),
        ("38", "left"),
        ("39", "down"),
        ("40", "right"),
    ];
    for ((code, action), letter) in steering.into_iter().zip(letters) {
        assert_keys_give(&mut desk, &[(code, &format!("{action}/{letter}"))]);
    }
    assert_keys_give(&mut desk, other_keys);

    // Were the console's key to type as well, the second line would not be the number 7.
    let seven = if layout == "fr" { "50+16" } else { "16" };
    for _ in 0..2 {
        desk.xdotool(&format!("key {CONSOLE_KEY} {seven} Return {CONSOLE_KEY}"));
        assert_eq!(desk.game.wait_for(""), "7");
    }
    assert_keys_give(&mut desk, &[("39", &format!("down/{}", letters[2]))]);
}

#[test]
fn a_german_keyboard_steers_types_and_opens_the_console() {
    let other_keys = [
        ("29", "undo/z"),
        ("47", "/ö"),
        ("21", "/"),
        ("21 58", "map/m"),
    ];
    check_layout("de", ['w', 'a', 's', 'd'], &other_keys);
}

#[test]
fn a_french_keyboard_steers_types_and_opens_the_console() {
    let other_keys = [
        ("52", "undo/w"),
        ("24", "drop/a"),
        ("47", "map/m"),
        ("10", "first/&"),
        ("34", "/"),
        ("108+16", "/`"),
    ];
    check_layout("fr", ['z', 'q', 's', 'd'], &other_keys);
}

#[test]
fn a_spanish_keyboard_steers_types_and_opens_the_console() {
    let other_keys = [("47", "/ñ"), ("34 48", "/"), ("108+49", "/\\")];
    check_layout("es", ['w', 'a', 's', 'd'], &other_keys);
}

#[test]
fn a_russian_keyboard_steers_types_and_opens_the_console() {
    let other_keys = [("52", "undo/я"), ("58", "map/ь"), ("50+49", "/Ё")];
    check_layout("ru", ['ц', 'ф', 'ы', 'в'], &other_keys);
}

#[test]
fn keys_that_a_french_player_chose_in_release_0_1_work_as_they_did() {
    let sandbox = Sandbox::new(REPORTER, &[(GAME_RON, GAME)]);
    let settings = r#"(format: 1, games: { "t": (keys: { 1: {
        "up": ["Z"], "left": ["Q"], "undo": ["W"], "drop": ["A"], "map": ["Comma"],
    } }) })"#;
    std::fs::create_dir_all(sandbox.data()).unwrap();
    std::fs::write(sandbox.data().join("settings.ron"), settings).unwrap();
    let Some(mut desk) = desk_with_layout(&sandbox, "fr") else {
        return;
    };
    let keys = [
        ("25", "up/z"),
        ("38", "left/q"),
        ("52", "undo/w"),
        ("24", "drop/a"),
        ("58", "map/,"),
    ];
    assert_keys_give(&mut desk, &keys);
}

#[test]
fn the_first_press_after_a_change_of_focus_counts() {
    let sandbox = Sandbox::new(SCRIPT, &[]);
    let Some(mut desk) = Desk::open(sandbox.command("play t"), "alive") else {
        return;
    };
    desk.xdotool("keydown space");
    desk.game.wait_for("score\t1");
    desk.xdotool("search --name Gridwright windowunmap --sync");
    desk.game.wait_for("let go");
    desk.xdotool("keyup space");
    desk.xdotool("search --name Gridwright windowmap --sync");
    desk.focus();
    desk.press("space", "score\t2");
}

#[test]
fn labels_follow_the_layout_and_the_players_choice_and_the_wheel_reaches_the_game() {
    let main = "on('tick', function()
        if world.tick() == 5 then print('alive') end
        if input.wheel() ~= 0 then print('wheel', input.wheel()) end
    end)
    on('draw', function()
        local line = 'labels'
        for _, action in { 'up', 'undo', 'map', 'first', 'report' } do
            line ..= ' ' .. input.label(action)
        end
        if world.tick() % 10 == 0 then print(line) end
    end)";
    let sandbox = Sandbox::new(main, &[(GAME_RON, GAME)]);
    let settings = r#"(format: 1, games: { "t": (keys: { 1: { "report": ["PageUp"] } }) })"#;
    std::fs::create_dir_all(sandbox.data()).unwrap();
    std::fs::write(sandbox.data().join("settings.ron"), settings).unwrap();
    let Some(mut desk) = desk_with_layout(&sandbox, "fr") else {
        return;
    };
    desk.game.wait_for("labels Z W M 1 Page Up");
    desk.run("setxkbmap", ["ru"]);
    desk.game.wait_for("labels W Z M 1 Page Up");
    desk.xdotool("click 4");
    desk.game.wait_for("wheel\t1");
    desk.xdotool("click 5");
    desk.game.wait_for("wheel\t-1");
}
