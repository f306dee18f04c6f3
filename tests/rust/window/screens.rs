//! The player's own screens: menus, notices and controls.

use super::desk::{Desk, SCRIPT, Screenshot};
use crate::support::{GAME_RON, MAIN, Sandbox, assert_says};
use gridwright::internal::DataFolder;

const ACCENT: [u8; 3] = [0xff, 0xc4, 0x4d];
const NOTICE_STRIPE: [u8; 3] = [0x62, 0xd0, 0xff];
const BUTTON_FACE: [u8; 3] = [0x2a, 0x2e, 0x48];
const YELLOW: [u8; 3] = [255, 255, 0];

/// A menu's row is so many pixels high.
const ROW: usize = 30;

fn find(screen: &Screenshot, color: [u8; 3]) -> Option<(usize, usize)> {
    let mut places = (0..720).flat_map(|y| (0..1152).map(move |x| (x, y)));
    places.find(|&(x, y)| screen.pixel(x, y) == color)
}

/// Returns the top of the lit row of a menu that reaches across some column.
fn lit_row(screen: &Screenshot, x: usize) -> Option<usize> {
    (0..720 - ROW).find(|&top| (top..top + ROW).all(|y| screen.pixel(x, y) == ACCENT))
}

/// The mod `z` has a setting, and brings `a`, which is listed above it and has two.
fn game_with_mods() -> Sandbox {
    let needed = r#"Mod(game: "t", version: "1.0.0",
        settings: { "one": (default: 1), "two": (default: 2) })"#;
    let needing = r#"Mod(game: "t", dependencies: { "a": "*" }, settings: { "n": (default: 1) })"#;
    let files = [("mods/a/mod.ron", needed), ("mods/z/mod.ron", needing)];
    Sandbox::new(SCRIPT, &files)
}

/// Clicks one place four times: on the row of `z`, which is so many below the lit one.
fn switch_by_clicks(desk: &Desk, sandbox: &Sandbox, x: usize, rows_down: usize) {
    desk.wait_to_see(|screen| lit_row(screen, x).is_some());
    let top = lit_row(&desk.screenshot(), x).unwrap() + rows_down * ROW;
    desk.xdotool(&format!("mousemove {x} {}", top + ROW / 2));
    let choices = || {
        DataFolder(sandbox.data())
            .settings()
            .unwrap()
            .games
            .remove("t")
    };
    for mods in [vec!["z"], vec![], vec!["z"], vec![]] {
        desk.xdotool("click 1");
        desk.wait_until("the switch", || choices().is_some_and(|it| it.mods == mods));
        desk.wait_to_see(|screen| lit_row(screen, x) == Some(top));
    }
    assert!(choices().unwrap().values.is_empty());
}

#[test]
fn a_mods_row_stays_under_the_pointer_as_settings_come_and_go() {
    let sandbox = game_with_mods();
    let Some(mut desk) = Desk::open(sandbox.command(""), "") else {
        return;
    };
    desk.see_launcher();
    // Past Play, Watch, Host, Join and `a`.
    switch_by_clicks(&desk, &sandbox, 681, 5);

    desk.xdotool("mousemove 3 700");
    desk.press("Up Up Up Up Up Return", "alive");
    desk.xdotool("key Escape");
    desk.wait_to_see(|screen| lit_row(screen, 318).is_some());
    // Past five commands, and `a`.
    switch_by_clicks(&desk, &sandbox, 318, 6);
}

#[test]
fn notices_and_the_menu_button_keep_clear_of_what_a_game_draws_over_its_board() {
    // The game fills the window, and has a gauge in each of its right corners.
    let game = r#"Game(gridwright: "0.2", title: "T", screen: (384, 240))"#;
    let script = "on('tick', function() if world.tick() % 20 == 0 then print('alive') end end)
        on('draw', function()
            draw.rect(324, 0, 60, 20, '#ffff00')
            draw.rect(324, 210, 60, 30, '#ffff00')
        end)";
    let sandbox = Sandbox::new(script, &[(GAME_RON, game)]);
    let Some(mut desk) = Desk::open(sandbox.command("play t"), "alive") else {
        return;
    };
    let mut seen = None;
    desk.wait_until("a notice and the button", || {
        desk.xdotool("mousemove 5 700 mousemove 3 700 key F8");
        let screen = desk.screenshot();
        let has_both = find(&screen, NOTICE_STRIPE).and(find(&screen, BUTTON_FACE));
        seen = Some(screen);
        has_both.is_some()
    });
    let screen = seen.unwrap();
    for y in (0..60).chain(630..720) {
        assert!((972..1152).all(|x| screen.pixel(x, y) == YELLOW), "row {y}");
    }

    // The button still opens the menu, whose last row leaves.
    desk.xdotool("mousemove 1137 80 click 1 key Up Return");
    assert_eq!(desk.game.finish().0, 0);
}

#[test]
fn a_reload_names_the_file_that_has_changed() {
    let sandbox = Sandbox::new(SCRIPT, &[]);
    let Some(mut desk) = Desk::open(sandbox.command("play t"), "alive") else {
        return;
    };
    sandbox.replace(MAIN, "let go", "released");
    let news = desk.game.wait_for("reloaded at tick");
    assert!(news.ends_with("ms: scripts/t/main.lua changed"), "{news}");
    sandbox.write("content/t/more.ron", "(n: 1)");
    let news = desk.game.wait_for("reloaded at tick");
    assert_says(news, &["ms: content/t/more.ron was added"]);
}

#[test]
fn changing_adding_or_removing_one_key_keeps_an_actions_others() {
    let game = r#"Game(title: "T", actions: { "fire": ["Space", "F", "PadA"], "right": ["D"] })"#;
    let sandbox = Sandbox::new(SCRIPT, &[(GAME_RON, game)]);
    let Some(mut desk) = Desk::open(sandbox.command(""), "") else {
        return;
    };
    desk.see_launcher();
    let has_keys = |expected: &[&str]| {
        let choices = DataFolder(sandbox.data())
            .settings()
            .unwrap()
            .games
            .remove("t");
        choices.is_some_and(|choices| choices.keys[&1]["fire"] == expected)
    };
    for (keys, expected) in [
        // Past Play and Watch to the controls, where the first key is the chosen one.
        ("Down Down Return Return j", vec!["J", "F", "PadA"]),
        ("Right Return k", vec!["J", "K", "PadA"]),
        ("Right Right Return l", vec!["J", "K", "L", "PadA"]),
        ("Down Up Right Delete", vec!["J", "L", "PadA"]),
    ] {
        desk.xdotool(&format!("key {keys}"));
        desk.wait_until(keys, || has_keys(&expected));
    }
    desk.press("Escape Up Up Return", "alive");
    desk.press("space f k j", "score\t1");
    desk.press("l", "score\t2");
}
