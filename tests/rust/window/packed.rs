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

/// No Mac is at hand, so the player for Linux stands in for macOS's.
#[test]
fn an_app_folder_has_what_macos_reads_and_its_program_finds_the_game() {
    let sandbox = finished_game();
    sandbox.replace(
        GAME_RON,
        "Not_Gridwright\"",
        "Gridwright & <me>\", icon: \"dot\"",
    );
    let sprites = r##"{ "dot": (rows: ["x"], palette: { 'x': "#ff0000" }) }"##;
    sandbox.write("content/t/sprites.ron", sprites);
    let player = std::fs::read(env!("CARGO_BIN_EXE_gridwright-player")).unwrap();
    sandbox.write("runtimes/macos/gridwright-player", player);
    for _ in 0..2 {
        let mut command = sandbox.command("pack t --target macos");
        let output = Output::of(command.env("GRIDWRIGHT_RUNTIMES", "runtimes"));
        assert_eq!(output.status, 0, "{}", output.err);
    }

    let properties = [
        "<key>CFBundleExecutable</key><string>game</string>",
        "<key>CFBundleName</key><string>Gridwright &amp; &lt;me&gt;</string>",
        "<key>CFBundleIconFile</key><string>icon.icns</string>",
    ];
    assert_says(sandbox.read("t.app/Contents/Info.plist"), &properties);
    let icon = std::fs::read(sandbox.root.join("t.app/Contents/Resources/icon.icns")).unwrap();
    assert_eq!(
        icon[..8],
        [*b"icns", (icon.len() as u32).to_be_bytes()].concat()
    );
    let picture = image::load_from_memory(&icon[16..]).unwrap().into_rgba8();
    assert_eq!(picture.get_pixel(511, 511).0, [255, 0, 0, 255]);

    let mut command = Command::new(sandbox.root.join("t.app/Contents/MacOS/game"));
    command.env("GRIDWRIGHT_DATA", sandbox.data());
    let Some(mut desk) = Desk::open(command, "alive") else {
        return;
    };
    desk.press("space", "score\t1");
}
