//! Files as people save them.

use crate::support::*;

const MANIFEST: &str = "mods/мой mod/mod.ron";
const FILES: [(&str, &str); 4] = [
    (
        MAIN,
        "on('start', function()\n    state.text = [[\nпервая\n]] .. content['мой текст'].word\nend)\n",
    ),
    (
        "content/t/мой текст.ron",
        "// Café\n(\n    word: \"déjà\nвидел\",\n)\n",
    ),
    (
        MANIFEST,
        "Mod(\n    settings: { \"name\": (default: \"Ёж\") },\n)\n",
    ),
    (
        "mods/мой mod/scripts/main.lua",
        "on('start', function()\n    print(state.text, settings.name)\nend)\n",
    ),
];

fn run_with_mod(sandbox: &Sandbox) -> Output {
    Output::of(
        sandbox
            .command("run t --ticks 1")
            .args(["--mod", "мой mod"]),
    )
}

#[test]
fn encodings_line_ends_and_tabs_change_nothing() {
    let utf16 = |text: &str, mark: &str, bytes: fn(u16) -> [u8; 2]| {
        mark.encode_utf16()
            .chain(text.encode_utf16())
            .flat_map(bytes)
            .collect()
    };
    type Way<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let ways: [Way; 8] = [
        &|text| format!("\u{feff}{text}").into(),
        &|text| utf16(text, "\u{feff}", u16::to_le_bytes),
        &|text| utf16(text, "\u{feff}", u16::to_be_bytes),
        &|text| utf16(text, "", u16::to_le_bytes),
        &|text| text.replace('\n', "\r\n").into(),
        &|text| text.replace('\n', "\r").into(),
        &|text| text.replace("    ", "\t").into(),
        &|text| text.trim_end().into(),
    ];
    let sandbox = Sandbox::new("", &FILES);
    let clean = run_with_mod(&sandbox).out;
    assert!(clean.starts_with("первая\ndéjà\nвидел\tЁж\n"), "{clean}");
    for (number, way) in ways.iter().enumerate() {
        FILES
            .iter()
            .for_each(|(path, text)| sandbox.write(path, way(text)));
        let Output { out, err, .. } = run_with_mod(&sandbox);
        assert_eq!((&out, &*err), (&clean, ""), "way {number}");
    }
}

#[test]
fn a_slip_gets_its_file_line_column_and_cause() {
    let ron: [(&[u8], &str, &str); 6] = [
        (b"(\ntitle: \"caf\xe9\")", "2:12", "UTF-8"),
        (b"(title: \"a\"\ndescription: \"b\")", "", "comma"),
        (b"(\ntitle: 0,5)", "2:", "0.5"),
        (b"(\ntitle: 1/8)", "2:", "0.125"),
        ("(\ntitle: “a”)".as_bytes(), "2:8", "curly"),
        (b"(title: \"a\",\ntitle: \"b\")", "2:", "title"),
    ];
    let lua: [(&[u8], &str, &str); 3] = [
        (b"\nprint('caf\xe9')", "2:11", "UTF-8"),
        ("\nprint(“a”)".as_bytes(), "2:7", "curly"),
        (b"\nlocal t = { a = 1 b = 2 }", "2:19", "','"),
    ];
    let cases = ["content/t/other.ron", MANIFEST]
        .into_iter()
        .flat_map(|path| ron.map(|case| (path, case)));
    for (path, (bytes, place, cause)) in cases.chain(lua.map(|case| (MAIN, case))) {
        let sandbox = Sandbox::new("", &FILES);
        sandbox.write(path, bytes);
        let Output { status, err, .. } = run_with_mod(&sandbox);
        assert_says(
            format!("{status} {err}"),
            &["1 error", &format!("{path}:{place}"), cause, "^"],
        );
    }
}

#[test]
fn an_unknown_legend_character_is_shown_in_its_level() {
    let level = ("content/t/level.ron", "[\n    \"#@\",\n    \"#é?\",\n]");
    assert_says(
        fault_of(
            "on('start', function() world.load(content.level) end)",
            &[level],
        ),
        &["level.ron:3:7", "the legend has no 'é'"],
    );
}

#[test]
fn a_misspelt_field_is_named_with_the_right_one() {
    let warning = &rules(
        "",
        &[(KINDS_RON, &KINDS.replace("blocked_by", "blocked_bye"))],
    )
    .unwrap()
    .warnings[0];
    assert_says(warning, &["kinds.ron:3:", "did you mean \"blocked_by\"?"]);
    assert_says(
        fault_of("", &[("mods/m/mod.ron", "Mod(\n    verison: \"1.0\")")]),
        &["mod.ron:2:", "did you mean \"version\"?"],
    );
    assert_says(
        fault_of(
            "",
            &[(
                KINDS_RON,
                &KINDS.replace("[\"solid\"], power", "[\"sold\"], power"),
            )],
        ),
        &["kinds.ron:3:", "\"solid\"?"],
    );
}

#[test]
fn letter_case_counts_on_every_system() {
    assert_says(
        fault_of("require('Rules')", &[("scripts/t/rules.lua", "")]),
        &["letter case counts", "\"rules\""],
    );
    assert_says(
        fault_of("", &[("content/t/a.ron", "1"), ("content/t/A.ron", "2")]),
        &["only in letter case"],
    );
    assert_says(
        fault_of(
            "",
            &[("mods/m/mod.ron", "Mod()"), ("mods/m/scripts/Main.lua", "")],
        ),
        &["Main.lua", "letter case counts"],
    );
    assert_says(
        Sandbox::new("", &[]).fails("run T --ticks 1"),
        &["letter case counts"],
    );
}

#[test]
fn a_message_without_a_source_line_has_no_empty_margin() {
    let text = gridwright::Fault::new("cause").note("advice").to_string();
    assert_eq!(
        Vec::from_iter(text.lines().map(str::trim)),
        ["error: cause", "= advice"]
    );
}
