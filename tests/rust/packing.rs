//! What `pack` and the fields of a finished game refuse. `tools/web/tests` plays packed pages.

use crate::support::*;

fn game_with(fields: &str) -> String {
    GAME.replace("players: 2", fields)
}

#[test]
fn a_name_that_promises_another_sort_of_file_is_refused() {
    let sandbox = Sandbox::new("", &[("mods/m/mod.ron", "Mod()")]);
    for (words, advice) in [
        #[cfg(not(windows))]
        ("pack t -o game.exe", "--target windows"),
        ("pack t --target linux -o game.exe", "--target windows"),
        ("pack t --target windows -o game", "end in .exe"),
        ("pack t --target macos -o game", "end in .app"),
        ("pack --launcher --target windows", "--target web"),
        ("pack t -o game.HTML", "--target web"),
        ("pack t --target web -o game", "ends in .html"),
        (
            "pack t --target web --workbench",
            "cannot have the workbench",
        ),
        (
            "pack --launcher --target web --workbench",
            "cannot have the workbench",
        ),
        ("pack m --target web", "pack GAME --mod m"),
    ] {
        assert_says(sandbox.fails(words), &[advice]);
    }
    assert!(!sandbox.root.join("game.exe").exists());
}

#[test]
fn a_missing_or_outdated_runtime_is_named_with_the_way_to_get_it() {
    let sandbox = Sandbox::new("", &[("old/web/version", "0.0.1")]);
    for folder in ["nowhere", "old"] {
        let mut command = sandbox.command("pack t --target web");
        let output = Output::of(command.env("GRIDWRIGHT_RUNTIMES", folder));
        assert_eq!((output.status, output.err.lines().count()), (1, 1));
        assert_says(output.err, &["no web runtime", "tools/runtimes"]);
    }
}

#[test]
fn a_player_of_another_version_is_not_taken() {
    let old_player = [(
        "runtimes/windows/gridwright-player.exe",
        "Gridwright 0.0.1 player",
    )];
    let sandbox = Sandbox::new("", &old_player);
    let mut command = sandbox.command("pack t --target windows");
    let output = Output::of(command.env("GRIDWRIGHT_RUNTIMES", "runtimes"));
    if cfg!(windows) {
        assert_eq!(output.status, 0, "the one beside the command is taken");
        return;
    }
    assert_eq!((output.status, output.err.lines().count()), (1, 1));
    assert_says(output.err, &["no Windows runtime", "tools/runtimes"]);
}

#[cfg(target_os = "linux")]
#[test]
fn a_finished_game_holds_none_of_ours_unless_the_player_is_missing() {
    let mut sandbox = Sandbox::new("", &[(GAME_RON, &game_with(r#"gridwright: "0.2""#))]);
    let a_bundled_script = include_bytes!("../../scripts/bomberman/main.lua");
    let packed = sandbox.root.join("t");
    let holds_ours = || {
        let bytes = std::fs::read(&packed).unwrap();
        memchr::memmem::find(&bytes, a_bundled_script).is_some()
    };
    sandbox.ok("pack t");
    assert!(!holds_ours());

    // Another test's process could hold a copy of our making open, and then it would not run.
    let alone = sandbox.folder.path().join("gridwright");
    Output::of(std::process::Command::new("cp").arg(BINARY).arg(&alone));
    sandbox.program = vec![alone.display().to_string()];
    let output = Output::of(&mut sandbox.command("pack t"));
    assert_eq!(output.status, 0);
    assert_says(
        output.err,
        &["warning", "gridwright-player", "bundled games"],
    );
    assert!(holds_ours());
}

#[test]
fn a_mistake_in_a_finished_games_fields_is_refused_at_its_line() {
    for (field, cause) in [
        (r#"icon: "nothing""#, "sprite"),
        ("players_may: (rewnd: false)", "did you mean \"rewind\"?"),
        ("players_may: (rewind: 0)", "true or false"),
        (r#"touch_buttons: ["fier"]"#, "did you mean \"fire\"?"),
    ] {
        let game = game_with(&format!(r#"gridwright: "0.2", {field}"#));
        assert_says(fault_of("", &[(GAME_RON, &game)]), &[cause, "game.ron:3"]);
    }
}

#[test]
fn without_the_version_line_those_fields_are_the_games_own() {
    let game = game_with("icon: 7");
    let warnings_with = |main, patch| {
        let files = [
            (GAME_RON, &*game),
            ("mods/m/mod.ron", "Mod()"),
            ("mods/m/content/game.ron", patch),
        ];
        rules(main, &files).unwrap().warnings.clone()
    };
    assert_says(
        &warnings_with("", "()")[0],
        &["icon", "gridwright: \"0.2\"", "game.ron:3"],
    );
    let reads_it = "print(content.game.icon)";
    assert_eq!(warnings_with(reads_it, "()"), []);
    let of_mod = warnings_with(reads_it, r#"(gridwright: "0.2")"#);
    assert_says(&of_mod[0], &["does not change which engine"]);

    let takes_escape = GAME.replace("Space", "Escape");
    assert_says(
        fault_of("", &[(GAME_RON, &takes_escape)]),
        &["belongs to the window", "gridwright: \"0.2\"", "game.ron:4"],
    );
}
