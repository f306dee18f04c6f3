//! Files as people save them.

use crate::support::*;

const MANIFEST: &str = "mods/мой mod/mod.ron";
const TEXT_RON: &str = "content/t/мой текст.ron";
const FILES: [(&str, &str); 4] = [
    (
        MAIN,
        "on('start', function()\n    \
            state.text = [[\nпервая\n]] .. content['мой текст'].word\n\
        end)\n",
    ),
    (TEXT_RON, "// Café\n(\n    word: \"déjà\nвидел\",\n)\n"),
    (
        MANIFEST,
        "Mod(\n    settings: { \"name\": (default: \"Ёж\") },\n)\n",
    ),
    (
        "mods/мой mod/scripts/main.lua",
        "on('start', function()\n    print(state.text, settings.name)\nend)\n",
    ),
];

const BYTE_ORDER_MARK: char = '\u{feff}';

fn run_with_mod(sandbox: &Sandbox) -> Output {
    let mut command = sandbox.command("run t --ticks 1");
    Output::of(command.args(["--mod", "мой mod"]))
}

fn utf16(text: &str, bytes_of: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes_of).collect()
}

fn marked(text: &str) -> String {
    format!("{BYTE_ORDER_MARK}{text}")
}

/// Replaces one file, and returns the complaint of the run that must then fail.
#[track_caller]
fn complaint_about(path: &str, bytes: &[u8]) -> String {
    let sandbox = Sandbox::new("", &FILES);
    sandbox.write(path, bytes);
    let Output { status, err, .. } = run_with_mod(&sandbox);
    assert_eq!(status, 1, "{err}");
    assert!(err.starts_with("error"), "{err}");
    err
}

#[test]
fn encodings_line_ends_and_tabs_change_nothing() {
    let ways: [fn(&str) -> Vec<u8>; 7] = [
        |text| marked(text).into(),
        |text| utf16(&marked(text), u16::to_le_bytes),
        |text| utf16(&marked(text), u16::to_be_bytes),
        |text| text.replace('\n', "\r\n").into(),
        |text| text.replace('\n', "\r").into(),
        |text| text.replace("    ", "\t").into(),
        |text| text.trim_end().into(),
    ];
    let sandbox = Sandbox::new("", &FILES);
    let clean = run_with_mod(&sandbox).out;
    assert!(clean.starts_with("первая\ndéjà\nвидел\tЁж\n"), "{clean}");
    for (number, way) in ways.iter().enumerate() {
        for (path, text) in FILES {
            sandbox.write(path, way(text));
        }
        let Output { out, err, .. } = run_with_mod(&sandbox);
        assert_eq!(out, clean, "way {number}");
        assert_eq!(err, "", "way {number}");
    }
}

#[test]
fn utf16_without_a_byte_order_mark_is_refused_with_the_remedy() {
    for (path, text) in FILES {
        for bytes_of in [u16::to_le_bytes, u16::to_be_bytes] {
            let complaint = complaint_about(path, &utf16(text, bytes_of));
            assert_says(complaint, &[path, "no byte order mark", "as UTF-8"]);
        }
    }
}

#[test]
fn an_invalid_byte_is_found_after_a_replacement_character_that_was_meant() {
    let before = "// \u{fffd}\r\n\"é";
    let in_utf8 = [before.as_bytes(), b"\xff\""].concat();
    let lone_surrogate = [0x00, 0xd8, b'"', 0x00];
    let in_utf16 = [
        &utf16(&marked(before), u16::to_le_bytes)[..],
        &lone_surrogate,
    ]
    .concat();
    for bytes in [in_utf8, in_utf16] {
        let complaint = complaint_about(TEXT_RON, &bytes);
        assert_says(complaint, &["текст.ron:2:3", "not UTF-8 or UTF-16"]);
    }
}

#[test]
fn a_mistake_in_ron_gets_its_file_line_column_and_cause() {
    let cases: [(&[u8], &str, &str); 6] = [
        (b"(\ntitle: \"caf\xe9\")", "2:12", "UTF-8"),
        (b"(title: \"a\"\ndescription: \"b\")", "2:1", "comma"),
        (b"(\ntitle: 0,5)", "2:10", "0.5"),
        (b"(\ntitle: 1/8)", "2:9", "0.125"),
        ("(\ntitle: “a”)".as_bytes(), "2:8", "curly"),
        (b"(title: \"a\",\ntitle: \"b\")", "2:1", "title"),
    ];
    for path in ["content/t/other.ron", MANIFEST] {
        for (bytes, place, cause) in cases {
            let complaint = complaint_about(path, bytes);
            assert_says(complaint, &[&format!("{path}:{place}"), cause, "^"]);
        }
    }
}

#[test]
fn a_mistake_in_lua_gets_its_file_line_column_and_cause() {
    let cases: [(&[u8], &str, &str); 3] = [
        (b"\nprint('caf\xe9')", "2:11", "UTF-8"),
        ("\nprint(“a”)".as_bytes(), "2:7", "curly"),
        (b"\nlocal t = { a = 1 b = 2 }", "2:19", "','"),
    ];
    for (bytes, place, cause) in cases {
        let complaint = complaint_about(MAIN, bytes);
        assert_says(complaint, &[&format!("{MAIN}:{place}"), cause, "^"]);
    }
}

const CUT_BY_A_ZERO: &str = "print('before')\n-- a comment\0\nprint('after')";

#[test]
fn a_zero_byte_in_a_script_or_a_test_is_an_error_at_its_line() {
    let test = "tests/t/cut_test.lua";
    for (path, command) in [(MAIN, "run t --ticks 1"), (test, "test t")] {
        let sandbox = Sandbox::new("", &[(GAME_RON, r#"(gridwright: "0.2", title: "T")"#)]);
        sandbox.write(path, CUT_BY_A_ZERO.as_bytes());
        let Output { status, out, err } = Output::of(&mut sandbox.command(command));
        assert_eq!(status, 1, "{err}");
        assert_says(out + &err, &[&format!("{path}:2"), "zero byte"]);
    }
}

#[test]
fn a_script_for_the_first_release_runs_up_to_a_zero_byte_with_a_warning() {
    let sandbox = Sandbox::new(CUT_BY_A_ZERO, &[]);
    let Output { status, out, err } = Output::of(&mut sandbox.command("run t --ticks 1"));
    assert_eq!(status, 0, "{err}");
    assert!(out.contains("before") && !out.contains("after"), "{out}");
    assert_says(err, &["warning", &format!("{MAIN}:2"), "zero byte"]);
}

#[test]
fn an_unknown_legend_character_is_shown_in_its_level() {
    let main = "on('start', function() world.load(content.level) end)";
    let level = ("content/t/level.ron", "[\n    \"#@\",\n    \"#é?\",\n]");
    let fault = fault_of(main, &[level]);
    assert_says(fault, &["level.ron:3:7", "the legend has no 'é'"]);
}

#[test]
fn a_misspelt_field_or_tag_is_named_with_the_right_one() {
    let kinds = KINDS.replace("blocked_by", "blocked_bye");
    let warning = &rules("", &[(KINDS_RON, &kinds)]).unwrap().warnings[0];
    assert_says(warning, &["kinds.ron:3:", "did you mean \"blocked_by\"?"]);

    let fault = fault_of("", &[("mods/m/mod.ron", "Mod(\n    verison: \"1.0\")")]);
    assert_says(fault, &["mod.ron:2:", "did you mean \"version\"?"]);

    let kinds = KINDS.replace("[\"solid\"], power", "[\"sold\"], power");
    let fault = fault_of("", &[(KINDS_RON, &kinds)]);
    assert_says(fault, &["kinds.ron:3:", "\"solid\"?"]);
}

#[test]
fn letter_case_counts_on_every_system() {
    let fault = fault_of("require('Rules')", &[("scripts/t/rules.lua", "")]);
    assert_says(fault, &["letter case counts", "\"rules\""]);

    let fault = fault_of("", &[("content/t/a.ron", "1"), ("content/t/A.ron", "2")]);
    assert_says(fault, &["only in letter case"]);

    let files = [("mods/m/mod.ron", "Mod()"), ("mods/m/scripts/Main.lua", "")];
    assert_says(fault_of("", &files), &["Main.lua", "letter case counts"]);

    let complaint = Sandbox::new("", &[]).fails("run T --ticks 1");
    assert_says(complaint, &["letter case counts"]);
}

#[test]
fn a_message_without_a_source_line_has_no_empty_margin() {
    let text = gridwright::Fault::new("cause").note("advice").to_string();
    let lines: Vec<&str> = text.lines().map(str::trim).collect();
    assert_eq!(lines, ["error: cause", "= advice"]);
}
