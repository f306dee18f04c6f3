//! The line of `game.ron` and `mod.ron` that says which engine they were written for.

use crate::support::*;
use gridwright::Fault;
use gridwright::internal::{Files, Project, zip};

const MOD_RON: &str = "mods/m/mod.ron";
const NEWER: &str = "written for Gridwright 0.10, which is newer than this engine";

/// Returns a file that suits both a game and a mod, with a value on its second line.
fn with_line(value: &str) -> String {
    format!("(\n    gridwright: {value},\n    title: \"T\",\n)")
}

fn version_of_game(file: &str) -> Result<String, Fault> {
    let game = Project::from_files([(GAME_RON, file.as_bytes())]).game("t")?;
    Ok(game.engine_version()?.to_string())
}

fn version_of_mod(file: &str) -> Result<String, Fault> {
    let found = Project::from_files([(MOD_RON, file.as_bytes())]).find_mod("m")?;
    Ok(found.engine_version()?.to_string())
}

#[test]
fn the_line_gives_the_version_and_no_line_means_the_first_release() {
    for (file, expected) in [
        ("(title: \"T\")".to_owned(), "0.1"),
        (with_line("\"0.1\""), "0.1"),
        (with_line("\"0.1.7\""), "0.1.7"),
        (with_line("\"0.2\""), "0.2"),
        (with_line("\"0.2.0\""), "0.2"),
    ] {
        assert_eq!(version_of_game(&file).unwrap(), expected);
        assert_eq!(version_of_mod(&file).unwrap(), expected);
        let loaded = rules("", &[(GAME_RON, &file), (MOD_RON, &file)]).unwrap();
        assert_eq!(loaded.warnings, []);
    }
}

#[test]
fn a_malformed_version_is_refused_at_its_line() {
    let texts = [
        "v0.2", "0.2.x", "0,2", "2", "0.2.0.0", ">=0.2", "0.+2", "0.0",
    ];
    let quoted = texts.map(|text| format!("{text:?}"));
    for value in quoted.iter().map(String::as_str).chain(["0.2"]) {
        for path in [GAME_RON, MOD_RON] {
            let fault = fault_of("", &[(path, &with_line(value))]);
            let place = format!("{path}:2:5");
            assert_says(fault, &[&place, "in quotes, such as \"0.2\"", value]);
        }
    }
}

#[test]
fn a_value_that_is_plainly_no_version_is_a_games_own_field() {
    for value in [
        "true",
        "3",
        "\"my engine\"",
        "\"3 cheers\"",
        "(fan: true)",
        "[0, 2]",
    ] {
        let file = with_line(value);
        assert_eq!(version_of_game(&file).unwrap(), "0.1");
        assert_says(version_of_mod(&file).unwrap_err(), &["mod.ron:2:5"]);

        let read = rules("local _ = content.game.gridwright", &[(GAME_RON, &file)]).unwrap();
        assert_eq!(read.warnings, []);
        let unread = rules("", &[(GAME_RON, &file)]).unwrap();
        assert_says(&unread.warnings[0], &["game.ron:2:5", "no version"]);
    }
}

#[test]
fn a_newer_version_is_refused_before_unknown_fields_and_other_files() {
    let newer = "(\n    gridwright: \"0.10\",\n    title: (en: \"T\"), novelty: 1,\n)";
    let broken_game = [
        (GAME_RON, newer),
        ("content/t/a.ron", "new syntax"),
        (MOD_RON, "Mod(novelty: 1)"),
    ];
    assert_says(fault_of("(", &broken_game), &["game.ron:2:5", NEWER]);
    let broken_mod = [(MOD_RON, newer), ("mods/m/content/a.ron", "new syntax")];
    assert_says(fault_of("", &broken_mod), &["mod.ron:2:5", NEWER]);
}

#[test]
fn a_newer_version_is_refused_before_a_file_that_is_past_a_limit() {
    let newer = with_line("\"0.10\"");
    let large = vec![b' '; 65 << 20];
    let sandbox = Sandbox::new("", &[(MOD_RON, &newer)]);
    sandbox.write("mods/m/content/large.ron", &large);
    let archived = Files::from([
        ("z/content/large.ron".into(), large.as_slice().into()),
        ("z/mod.ron".into(), newer.as_bytes().into()),
    ]);
    sandbox.write("mods/z.zip", zip(&archived).unwrap());
    for name in ["m", "z"] {
        let complaint = sandbox.fails(&format!("run t --ticks 0 --mod {name}"));
        assert_says(complaint, &[&format!("{name}/mod.ron:2:5"), NEWER]);
    }

    sandbox.write(GAME_RON, &newer);
    sandbox.write("content/t/large.ron", &large);
    assert_says(sandbox.fails("run t --ticks 0"), &["game.ron:2:5", NEWER]);
}

#[test]
fn a_mod_cannot_change_the_version_of_the_game_and_is_told_so() {
    let patch = "mods/m/content/game.ron";
    let script = "mods/m/scripts/content.lua";
    for (path, text) in [
        (patch, "(gridwright: \"0.2\")"),
        (patch, "Replace((title: \"T\", gridwright: \"9.0\"))"),
        (script, "content.game.gridwright = '0.2'"),
    ] {
        let loaded = rules("", &[(MOD_RON, "Mod()"), (path, text)]).unwrap();
        let version = loaded.sources.packs[1].engine_version().unwrap();
        assert_eq!(version.to_string(), "0.1");
        assert_says(&loaded.warnings[0], &[path, "does not change which engine"]);
    }
}

#[test]
fn a_mod_that_replaces_all_of_game_ron_leaves_the_version_and_gets_no_warning() {
    let game = with_line("\"0.2\"");
    let patch = ("mods/m/content/game.ron", "Replace((title: \"U\"))");
    let loaded = rules("", &[(GAME_RON, &game), (MOD_RON, "Mod()"), patch]).unwrap();
    let version = loaded.sources.packs[1].engine_version().unwrap();
    assert_eq!(version.to_string(), "0.2");
    assert_eq!(loaded.warnings, []);
}

#[test]
fn setting_the_version_on_the_command_line_gets_a_warning() {
    let sandbox = Sandbox::new("", &[]);
    let mut command = sandbox.command("run t --ticks 0 --set game.gridwright=\"0.2\"");
    let Output { status, err, .. } = Output::of(&mut command);
    assert_eq!(status, 0);
    assert_says(err, &["--set game.gridwright", "does not change which"]);
}

#[test]
fn new_and_bundled_games_and_mods_have_the_line() {
    let sandbox = Sandbox::empty();
    sandbox.ok("new game fresh");
    sandbox.ok("new mod extra --game fresh");
    let mut packs = Vec::new();
    let project = Project::new(&sandbox.root).or(Project::new(REPOSITORY));
    for name in project.games() {
        packs.push(project.game(&name).unwrap());
    }
    for name in project.mods() {
        packs.push(project.find_mod(&name).unwrap());
    }
    assert!(packs.len() > GAMES.len() + 2);
    for pack in packs {
        let version = pack.engine_version().unwrap();
        assert_eq!(version.to_string(), "0.2", "{}", pack.name);
    }
}
