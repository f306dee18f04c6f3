//! A packed game is its author's, and a game can take Escape.

use super::desk::{CONSOLE_KEY, Desk, SCRIPT};
use crate::support::{GAME, GAME_RON, Output, Sandbox, assert_says};
use std::process::Command;

/// The desk finds a window by the word Gridwright in its title.
const FINISHED: &str = r#"gridwright: "0.2", title: "Not_Gridwright",
    players_may: (quick_save: false, add_mods: false)"#;

fn finished_game() -> Sandbox {
    let game = GAME
        .replace(r#"title: "T""#, FINISHED)
        .replace(r#"["Space"]"#, r#"["Space", "Escape"]"#);
    Sandbox::new(SCRIPT, &[(GAME_RON, &game)])
}

fn packed_program(sandbox: &Sandbox) -> Command {
    let mut command = Command::new(sandbox.root.join("t"));
    command
        .env("XDG_DATA_HOME", sandbox.data())
        .env_remove("GRIDWRIGHT_DATA");
    command
}

#[test]
fn a_packed_game_has_its_own_title_and_data_and_only_what_it_allows() {
    let sandbox = finished_game();
    sandbox.ok("pack t");
    let refused = Output::of(packed_program(&sandbox).args(["--mod", "hounds"]));
    assert_says(refused.err, &["Not_Gridwright takes no mods"]);

    let Some(mut desk) = Desk::open(packed_program(&sandbox), "F10: menu") else {
        return;
    };
    desk.xdotool("search --name ^Not_Gridwright$");
    // An open console would take the space, and the window's menu would take Escape.
    desk.press(&format!("F5 {CONSOLE_KEY} space"), "score\t1");
    desk.game.wait_for("let go");
    desk.press("Escape", "score\t2");
    desk.xdotool("mousemove 600 400 click 1");
    desk.game.wait_for("click");
    desk.close();
    let data = sandbox.data().join("gridwright-t");
    assert!(data.join("profiles/t.json").exists());
    assert!(!data.join("saves").exists());
    assert!(!sandbox.data().join("gridwright").exists());
}

#[test]
fn a_game_that_is_packed_with_the_workbench_allows_everything() {
    let sandbox = finished_game();
    sandbox.ok("pack t --workbench");
    let Some(mut desk) = Desk::open(packed_program(&sandbox), "alive") else {
        return;
    };
    desk.press("F5", "saved at tick");
    assert_eq!(desk.ask("state.score"), "0");
}
