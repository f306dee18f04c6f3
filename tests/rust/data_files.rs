//! JSON, text and CSV as content, and the corners of RON's grammar.

use crate::support::{GAME_RON, assert_says, fault_of, play, rules, run};

const GAME: (&str, &str) = (
    GAME_RON,
    r#"(gridwright: "0.2", title: "T", legend: {'#': ["wall"]})"#,
);
const MOD: (&str, &str) = ("mods/m/mod.ron", r#"Mod(gridwright: "0.2")"#);

/// Returns the values of some Lua expressions in a game that has the version line.
#[track_caller]
fn values(lua: &str, files: &[(&str, &str)]) -> String {
    let main = format!("on('start', function() print({lua}) end)");
    let mut session = play(&main, &[&[GAME], files].concat()).unwrap();
    run(&mut session, 0).unwrap().concat().replace('\t', " ")
}

#[track_caller]
fn assert_refused(name: &str, text: &str, place: &str, cause: &str) {
    let fault = fault_of("", &[GAME, (&format!("content/t/{name}"), text)]);
    assert_says(fault, &[&format!("content/t/{name}:{place}\n"), cause]);
}

#[track_caller]
fn rows(csv: &str) -> String {
    let lua = "(function()
        local rows = {}
        for _, row in content.a do table.insert(rows, table.concat(row, '|')) end
        return table.concat(rows, '/')
    end)()";
    values(lua, &[("content/t/a.csv", csv)])
}

fn warnings(main: &str, files: &[(&str, &str)]) -> Vec<String> {
    let rules = rules(main, files).unwrap();
    rules.warnings.iter().map(ToString::to_string).collect()
}

#[test]
fn json_is_content_and_null_is_no_entry() {
    let json =
        "\u{feff}{\"a\": [1, -2.5e1, true], \"b\": null,\r\n\"c\": \"\\u00e9\\ud83d\\ude00\\/\"}";
    let lua = "content.f.x.a[2], content.f.x.a[3], content.f.x.b, content.f.x.c";
    assert_eq!(
        values(lua, &[("content/t/f/x.JSON", json)]),
        "-25 true nil é😀/"
    );
}

#[test]
fn a_mistake_in_json_is_named_at_its_line_and_column() {
    let refused = |text, place, cause| assert_refused("a.json", text, place, cause);
    refused("{\n\"é\": 1,\n}", "2:7", "no comma after the last item");
    refused("[1\n 2]", "2:2", "expected a comma or ]");
    refused("[1, // one\n2]", "1:5", "JSON has no comments");
    refused("{'a': 1}", "1:2", "straight double quotes");
    refused("{a: 1}", "1:2", "a key in double quotes");
    refused("[NaN]", "1:2", "NaN is no JSON value");
    refused("[\"a\nb\"]", "1:2", "not closed on its line");
    refused("[\"c:\\games\"]", "1:6", "invalid escape");
    refused("{\"a\": 1,\n\"a\": 2}", "2:1", "it is also on line 1");
    refused("[9007199254740993]", "1:2", "put it in quotes");
    refused("{} {}", "1:4", "JSON holds one value");
    refused(&"[".repeat(100), "1:66", "past the limit of 64 levels");
}

#[test]
fn a_mistake_far_along_one_line_is_quoted() {
    let json = format!("[{}oops]", "1,".repeat(1000));
    let fault = fault_of("", &[GAME, ("content/t/a.json", &json)]);
    assert_says(fault, &["at column 2002, before: oops]"]);
}

#[test]
fn a_wrong_value_in_json_is_blamed_on_its_line() {
    let json = "{\"coin\": {\n\"sheet\": \"none.png\"}}";
    assert_refused("sprites.json", json, "2:1", "none.png");
}

#[test]
fn mods_merge_into_json_with_json_or_ron() {
    let game = (
        "content/t/a.json",
        r#"{"list": [1], "t": {"x": 1, "y": 2, "z": 3}}"#,
    );
    let lua = "#content.a.list, content.a.t.x, content.a.t.y, content.a.t.z";
    let json = (
        "mods/m/content/a.json",
        r#"{"list": [1, 2], "t": {"x": 5, "y": null}}"#,
    );
    let ron = (
        "mods/m/content/a.ron",
        "(list: Append([2]), t: (x: 5, y: Remove))",
    );
    for patch in [json, ron] {
        assert_eq!(values(lua, &[game, MOD, patch]), "2 5 nil 3");
    }
}

#[test]
fn a_text_is_a_string_with_plain_line_ends_and_a_mod_replaces_it() {
    let game = ("content/t/a.txt", "\u{feff}#\r\n ##\r\n");
    assert_eq!(values("content.a", &[game]), "#\n ##\n");
    let loaded = "(function() world.load(content.a) return world.width(), world.height() end)()";
    assert_eq!(values(loaded, &[game]), "3 2");
    assert_eq!(
        values("content.a", &[game, MOD, ("mods/m/content/a.txt", "x")]),
        "x"
    );
}

#[test]
fn csv_is_rows_of_text_however_it_was_saved() {
    for csv in [
        "name,price\nsword,007\n\"a, \"\"b\"\"\",\n",
        "\u{feff}name;price\r\nsword;007\r\n\"a, \"\"b\"\"\";",
        "name\tprice\rsword\t007\r\r\"a, \"\"b\"\"\"\t\r",
        "sep=|\nname | price\n  \nsword | 007\n\"a, \"\"b\"\"\"|\n",
    ] {
        assert_eq!(rows(csv), "name|price/sword|007/a, \"b\"|", "{csv:?}");
    }
    assert_eq!(rows("a;b\n1,5;2,5\n"), "a|b/1,5|2,5");
    assert_eq!(rows("one\ntwo; three\nfour\n"), "one/two; three/four");
    assert_eq!(rows("\"a\nb\",\" c\"\n,\n"), "a\nb| c/|");
    assert_eq!(rows(""), "");
}

#[test]
fn csv_that_could_be_misread_is_refused() {
    assert_refused("a.csv", "a,b\n1,\"x\n2,y\n", "2:3", "quotes are wrong");
    assert_refused("a.csv", "a,b\n1,\"x\" y\n", "2:3", "quotes are wrong");
    assert_refused("a.csv", "a,b\n1, \"x,y\"\n", "2:3", "quotes are wrong");
    assert_refused("a.csv", "1,5;2\n3,5;4\n", "1:1", "such as sep=,");
}

#[test]
fn two_files_of_one_game_cannot_be_the_same_value() {
    let files = [GAME, ("content/t/a.json", "{}"), ("content/t/a.ron", "{}")];
    assert_says(
        fault_of("", &files),
        &["a.json", "a.ron", "both be content.a"],
    );
}

#[test]
fn a_licence_may_lie_among_the_sounds_and_sprites() {
    let files = [
        ("content/t/sounds/LICENSE.txt", "CC0"),
        ("content/t/sprites/by.csv", "a,b"),
    ];
    assert_eq!(values("content.sounds.LICENSE", &files), "CC0");
}

#[test]
fn without_the_version_line_only_ron_is_content_and_a_warning_names_the_line() {
    let main = "on('start', function() print(content.a, content.b) end)";
    let files = [("content/t/a.json", "broken"), ("content/t/b.txt", "")];
    assert_eq!(
        run(&mut play(main, &files).unwrap(), 0).unwrap(),
        ["nil\tnil"]
    );
    let line = "game.ron has the line gridwright: \"0.2\"";
    assert_says(warnings(main, &files).concat(), &["a.json", "b.txt", line]);
    assert_eq!(warnings("", &[("content/t/LICENSE.txt", "")]), [""; 0]);

    let old_mod = [
        GAME,
        ("mods/m/mod.ron", "Mod()"),
        ("mods/m/content/a.csv", ""),
    ];
    assert_says(
        warnings("", &old_mod).concat(),
        &["a.csv", "mod.ron has the line"],
    );
}

#[test]
fn ranges_bytes_and_continued_strings_are_read() {
    let ron = "[1..=5, -1.5..2, ..3, 4.., b'a', b\"a\\xff\", \"one \\\n   line\", Some(1,)]";
    let file = [("content/t/a.ron", ron)];
    let range = |at| {
        let lua = format!("content.a[{at}].from, content.a[{at}].to, content.a[{at}].inclusive");
        values(&lua, &file)
    };
    let ranges = ["1 5 true", "-1.5 2 false", "nil 3 false", "4 nil false"];
    assert_eq!([1, 2, 3, 4].map(range), ranges);
    let lua = "content.a[5], table.concat(content.a[6], '+'), content.a[7], content.a[8]";
    assert_eq!(values(lua, &file), "97 97+255 one line 1");
}

#[test]
fn raw_names_and_escaped_bytes_mean_what_ron_says_only_with_the_version_line() {
    let file = [("content/t/a.ron", r#"(r#a-b: r#C, text: "\xc3\xa9")"#)];
    assert_eq!(values("content.a['a-b'], content.a.text", &file), "C é");
    let main = "on('start', function() print(content.a['r#a-b'], content.a.text) end)";
    assert_eq!(
        run(&mut play(main, &file).unwrap(), 0).unwrap(),
        ["r#C\tÃ©"]
    );
}

#[test]
fn an_emoji_of_two_characters_in_single_quotes_is_explained() {
    assert_refused(
        "a.ron",
        "{'é': 1, '❤\u{fe0f}': 2}",
        "1:10",
        "this is 2 characters",
    );
}

#[cfg(unix)]
#[test]
fn a_mod_may_link_to_a_licence_outside_its_folder() {
    let sandbox = crate::support::Sandbox::new("", &[MOD, ("LICENSE.txt", "MIT")]);
    let link = sandbox.root.join("mods/m/LICENSE.txt");
    std::os::unix::fs::symlink(sandbox.root.join("LICENSE.txt"), link).unwrap();
    assert_says(sandbox.ok("run t --mod m --ticks 1"), &["tick 1"]);
}

#[test]
fn a_file_that_is_not_read_is_no_change_to_a_game() {
    let fingerprints = |files| rules("", files).unwrap().sources.fingerprints();
    assert_eq!(fingerprints(&[("content/t/a.txt", "")]), fingerprints(&[]));
}
