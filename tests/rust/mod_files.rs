//! Mods as people name and pass them on, and files that are there in vain.

use crate::support::*;
use gridwright::internal::{Files, Project, Selection, zip};
use std::fs;

const HELLO: &str = "on('start', function() print('on') end)";

fn zipped(files: &[(&str, &str)]) -> Vec<u8> {
    let entry = |&(path, text): &(&str, &str)| (path.to_owned(), text.as_bytes().into());
    zip(&files.iter().map(entry).collect::<Files>()).unwrap()
}

/// Returns both outputs of a run with a mod, which must succeed.
#[track_caller]
fn run_with(project: &Sandbox, name: &str) -> String {
    let command = format!("run t --ticks 1 --mod {name}");
    let Output { status, out, err } = Output::of(&mut project.command(&command));
    assert_eq!(status, 0, "{err}");
    out + &err
}

fn warnings_of(files: &[(&str, &str)]) -> String {
    let files = [&[("mods/m/mod.ron", "Mod()")], files].concat();
    let rules = rules("", &files).unwrap();
    rules.warnings.iter().map(ToString::to_string).collect()
}

#[test]
fn a_packed_mod_keeps_its_name_and_fingerprint_under_any_file_name() {
    let files = [
        ("mods/fast/mod.ron", "// Fast (very)\nMod(game: \"t\")"),
        ("mods/fast/scripts/main.lua", "require('fast.rules')"),
        ("mods/fast/scripts/rules.lua", HELLO),
    ];
    let author = Sandbox::new("", &files);
    author.ok("pack fast");
    let player = Sandbox::new("", &[]);
    let archive = fs::read(author.root.join("fast.zip")).unwrap();
    player.write("mods/fast (1).ZIP", archive);
    assert!(run_with(&player, "fast").starts_with("on\n"));

    let fingerprints = |sandbox: &Sandbox| {
        let sources = Project::new(&sandbox.root).load(&Selection::new("t").with_mod("fast"));
        sources.unwrap().fingerprints()
    };
    assert_eq!(fingerprints(&player), fingerprints(&author));
}

#[test]
fn a_new_mod_keeps_its_name_in_a_renamed_or_nested_folder() {
    let project = Sandbox::new("", &[]);
    project.ok("new mod watch --game t");
    let mods = project.root.join("mods");
    fs::create_dir(mods.join("download")).unwrap();
    fs::rename(mods.join("watch"), mods.join("download/watch-main")).unwrap();
    assert!(!run_with(&project, "watch").contains("warning"));
    let tested = project.ok("test mods/download/watch-main/tests");
    assert!(
        !tested.starts_with("0 passed") && !tested.contains("\n0 passed"),
        "{tested}"
    );
    assert_says(
        project.fails("run t --ticks 1 --mod download"),
        &["name is watch"],
    );
}

#[test]
fn of_two_copies_the_higher_version_is_used_and_the_other_is_named() {
    let project = Sandbox::new("", &[]);
    for (file, version) in [("fast", "1.9"), ("fast (1)", "1.10")] {
        let manifest = format!("Mod(name: \"fast\", version: \"{version}\")");
        let script = format!("print('version {version}')");
        let files = [("mod.ron", &*manifest), ("scripts/main.lua", &*script)];
        project.write(&format!("mods/{file}.zip"), zipped(&files));
    }
    let phrases = ["version 1.10", "mods/fast.zip", "is ignored"];
    assert_says(run_with(&project, "fast"), &phrases);
}

#[test]
fn a_name_may_have_dots_and_an_archive_a_file_with_a_colon() {
    let project = Sandbox::new("", &[]);
    let files = [
        ("mod.ron", "Mod()"),
        ("scripts/main.lua", "require('fast-1.2.0.rules')"),
        ("scripts/rules.lua", HELLO),
        ("Shot 10:15.png", ""),
    ];
    project.write("mods/fast-1.2.0.zip", zipped(&files));
    let output = run_with(&project, "fast-1.2.0");
    assert!(output.starts_with("on\n") && !output.contains("warning"));
}

#[test]
fn a_name_that_no_folder_could_have_is_refused() {
    for name in ["", "../x", "a/b", ".hidden"] {
        let manifest = format!("Mod(name: {name:?})");
        let fault = fault_of("", &[("mods/m/mod.ron", &manifest)]);
        assert_says(fault, &["mods/m/mod.ron:1", "a name that a folder"]);
    }
}

#[test]
fn a_file_that_is_there_in_vain_is_named_with_what_to_do() {
    for (path, advice) in [
        ("mods/m/main.lua", "mods/m/scripts/main.lua"),
        ("mods/m/Scripts/main.lua", "mods/m/scripts/main.lua"),
        ("mods/m/scripts/init.lua", "scripts/main.lua"),
        ("mods/m/scripts/rules.lua", "scripts/main.lua"),
        ("mods/m/scripts/main.lua.txt", "must end in .lua"),
        ("mods/m/kinds.ron", "mods/m/content/"),
        ("content/t/rules.lua", "scripts/t/"),
        ("content/t/hero.psd", "png"),
        ("scripts/t/hero.png", "content/t/"),
        ("scripts/t/t/main.lua", "require(\"t.t.main\")"),
        ("scripts/t/main/init.lua", "hides this file"),
    ] {
        assert_says(warnings_of(&[(path, "")]), &[path, advice]);
    }
    let hidden = [("scripts/lib/grid.lua", ""), ("scripts/t/lib/grid.lua", "")];
    let phrases = ["scripts/t/lib/grid.lua", "loads scripts/lib/grid.lua"];
    assert_says(warnings_of(&hidden), &phrases);
}

#[test]
fn notes_litter_and_a_librarys_files_give_no_warning() {
    let paths = [
        "mods/m/README.md",
        "mods/m/LICENSE",
        "mods/m/screenshot.png",
        "mods/m/.git/hooks/x.lua",
        "content/t/Thumbs.db",
        "content/t/.art/hero.psd",
        "scripts/t/main.lua~",
        "scripts/t/vendor/x/x.rockspec",
    ];
    assert_eq!(warnings_of(&paths.map(|path| (path, ""))), "");
}

#[test]
fn a_games_scripts_in_the_wrong_folder_are_named() {
    for path in ["scripts/main.lua", "scripts/T/main.lua"] {
        let project = Project::from_files([(GAME_RON, GAME.as_bytes()), (path, b"")]);
        let warnings = project.game("t").unwrap().warnings();
        assert_says(&warnings[0], &[path, "scripts/t/main.lua"]);
    }
}

#[test]
fn an_error_never_calls_a_file_missing_that_is_there() {
    for (written, path, advice) in [
        ("hero.psd", "content/t/hero.psd", ".psd file"),
        ("hero.png", "mods/m/hero.png", "belongs in mods/m/content/"),
        ("#1.png", "content/t/#1.png", "rename it"),
        (
            "hero.png",
            "content/t/art/hero.png",
            "write \"art/hero.png\"",
        ),
        (
            "content/t/hero.png",
            "content/t/hero.png",
            "write \"hero.png\"",
        ),
    ] {
        let sprites = format!("{{ \"hero\": (sheet: {written:?}) }}");
        let files = [
            ("content/t/sprites.ron", sprites.as_str()),
            ("mods/m/mod.ron", "Mod()"),
            (path, "x"),
        ];
        let fault = fault_of("", &files);
        assert_says(&fault, &["sprites.ron:1", advice]);
        assert!(!fault.contains("no file"), "{fault}");
    }
    let sounds = ("content/t/sounds.ron", r#"{ "hit": (file: "hit.aiff") }"#);
    let fault = fault_of("", &[sounds, ("content/t/hit.aiff", "x")]);
    assert_says(fault, &["does not read .aiff", "wav"]);
    let fault = fault_of("require('rules')", &[("scripts/t/rules.luau", "")]);
    assert_says(fault, &["rules.luau cannot be used"]);

    let project = Sandbox::new("", &[("mods/packed.rar", "Rar!")]);
    project.write("mods/cased.zip", zipped(&[("Mod.ron", "Mod()")]));
    assert_says(
        project.fails("run t --ticks 1 --mod packed"),
        &["packed.rar", "unpack"],
    );
    assert_says(
        project.fails("run t --ticks 1 --mod cased"),
        &["its Mod.ron"],
    );
}

#[test]
fn a_path_matches_however_its_accents_and_slashes_are_written() {
    let picture = fs::read(format!(
        "{REPOSITORY}/tests/fixtures/lab/content/lab/hero.png"
    ));
    let sprites = r#"{ "a": (sheet: "art/héros.png"), "b": (sheet: ".\\art\\héros.png") }"#;
    let files = [
        ("content/t/sprites.ron", sprites),
        ("scripts/t/re\u{300}gles.lua", HELLO),
    ];
    let project = Sandbox::new("require('règles')", &files);
    project.write("content/t/art/he\u{301}ros.png", picture.unwrap());
    assert!(project.ok("run t --ticks 1").starts_with("on\n"));
}
