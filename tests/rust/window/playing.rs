//! The launcher, and playing a game.

use super::desk::{BLUE, Desk, GREEN, SCRIPT};
use crate::support::{GAME_RON, Sandbox};
use gridwright::internal::DataFolder;
use std::process::Command;

#[test]
fn saves_the_console_the_pointer_and_focus_work() {
    let sandbox = Sandbox::new(SCRIPT, &[]);
    let Some(mut desk) = Desk::open(sandbox.command("play t --save s"), "alive") else {
        return;
    };
    desk.press("space", "score\t1");
    desk.press("F5", "saved at tick");
    assert_eq!(desk.ask("world.spawn('hero', 3, 0).x"), "3");
    desk.see_cell(3, GREEN);
    desk.press("F9", "loaded tick");
    assert_eq!(desk.ask("state.score, world.count('hero')"), "1\t1");

    desk.xdotool("mousemove 1087 679 click 1");
    desk.game.wait_for("click\t15\t9");
    desk.xdotool("search --name Gridwright windowsize --sync 512 700");
    desk.wait_to_see(|screen| screen.pixel(1, 191) == GREEN && screen.pixel(32, 191) != GREEN);
    desk.xdotool("mousemove 100 260 click 1");
    desk.game.wait_for("click\t3\t2");

    desk.xdotool("keydown space");
    desk.game.wait_for("score\t2");
    desk.xdotool("search --name Gridwright windowunmap --sync");
    desk.game.wait_for("let go");
    desk.close();
    let profile = DataFolder(sandbox.data()).profile("t").unwrap();
    assert_eq!(profile["clicked"], true);
    sandbox.ok("run t --load s --ticks 1");
}

#[test]
fn the_launcher_keeps_mods_keys_and_volume_and_a_game_returns_to_it() {
    let manifest = r#"Mod(game: "t", settings: { "n": (default: 1) })"#;
    let script = "on('start', function() print('mod', settings.n) end)";
    let files = [
        ("mods/m/mod.ron", manifest),
        ("mods/m/scripts/main.lua", script),
    ];
    let sandbox = Sandbox::new(SCRIPT, &files);
    let Some(mut desk) = Desk::open(sandbox.command(""), "") else {
        return;
    };
    desk.see_launcher();
    // Past Play, Watch, Host and Join: switch the mod on, and turn its setting up.
    desk.xdotool("key Down Down Down Down Return Down Right");
    // Give the first action another key, and turn the volume down.
    desk.xdotool("key Down Return Down Return j Escape Down Left");
    // Turn the music and the effects down too, and go round to Play.
    desk.xdotool("key Down Left Down Left Left");
    desk.press("Down Down Down Down Return", "mod\t2");
    desk.press("space j", "score\t");
    assert_eq!(desk.ask("state.score"), "1");
    // Open the menu by its corner, leave the game, and quit.
    desk.xdotool("mousemove 1140 10 click 1 key Up Return Up Return");
    assert_eq!(desk.game.finish().0, 0);

    let settings = DataFolder(sandbox.data()).settings().unwrap();
    assert_eq!(settings.volume, 5);
    assert_eq!((settings.music_volume, settings.effects_volume), (9, 8));
    assert_eq!(settings.games["t"].mods, ["m"]);
    assert_eq!(settings.games["t"].keys[&1]["fire"][0], "J");
}

#[test]
fn a_window_reaches_the_same_hash_as_run() {
    let sandbox = Sandbox::empty();
    let command = sandbox.command("play bomberman --bots --seed 7");
    let Some(mut desk) = Desk::open(command, "F1: keys") else {
        return;
    };
    desk.xdotool("key F4 Up Up Up space");
    while desk.ask("world.tick()").parse::<u64>().unwrap() < 300 {}
    let log = desk.close();
    let closing_line = log.lines().find(|line| line.starts_with("seed 7")).unwrap();
    let ticks = closing_line.split([' ', ',']).nth(4).unwrap();
    let output = sandbox.ok(&format!(
        "run bomberman --bots --seed 7 --play-on --ticks {ticks}"
    ));
    assert_eq!(output.trim(), closing_line);
}

#[test]
fn a_packed_game_runs_with_nothing_else() {
    let blue_hero = r##"{ "hero": (color: "#0000ff") }"##;
    let files = [
        ("mods/m/mod.ron", "Mod()"),
        ("mods/m/content/kinds.ron", blue_hero),
    ];
    let author = Sandbox::new(SCRIPT, &files);
    let friend = Sandbox::empty();
    author.ok("pack t --mod m");
    std::fs::rename(author.root.join("t"), friend.root.join("t")).unwrap();
    drop(author);
    let mut command = Command::new(friend.root.join("t"));
    command
        .current_dir(&friend.root)
        .env("GRIDWRIGHT_DATA", friend.data());
    let Some(desk) = Desk::open(command, "alive") else {
        return;
    };
    desk.see_cell(0, BLUE);
}

#[test]
fn the_game_and_the_menus_are_in_the_systems_language_until_the_player_chooses_one() {
    let main = "on('tick', function()
        if world.tick() % 10 == 0 then print(language.text('hello')) end
    end)";
    let files = [
        (GAME_RON, r#"Game(gridwright: "0.2", title: "T")"#),
        ("content/t/languages/en.ron", r#"{ "hello": "Hello" }"#),
        ("content/t/languages/de.ron", r#"{ "hello": "Hallo" }"#),
    ];
    let sandbox = Sandbox::new(main, &files);
    let mut command = sandbox.command("play t");
    command.env("LANGUAGE", "de_AT");
    let Some(mut desk) = Desk::open(command, "Hallo") else {
        return;
    };
    desk.press("F8", "Ton aus");
    // The dial goes back from the system's language to the last, which the game lacks.
    desk.press("Escape Up Up Up Left Escape", "Hello");
    desk.press("F8", "звук включён");
    let settings = DataFolder(sandbox.data()).settings().unwrap();
    assert_eq!(settings.language.as_deref(), Some("ru"));
}
