//! Finding, ordering, merging and packing mods.

use crate::support::*;
#[cfg(unix)]
use gridwright::internal::{Files, zip};

/// Makes a mod for each name, with those fields in its manifest, that prints its name.
fn with_manifests(manifests: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new("", &[]);
    for (name, fields) in manifests {
        sandbox.write(&format!("mods/{name}/mod.ron"), format!("Mod({fields})"));
        sandbox.write(
            &format!("mods/{name}/scripts/main.lua"),
            format!("on('start', function() print('{name}') end)"),
        );
    }
    sandbox
}

#[test]
fn load_order_follows_dependencies_and_then_names_however_mods_are_listed() {
    let sandbox = with_manifests(&[
        ("a", "dependencies: [\"c\"]"),
        ("b", "optional_dependencies: [\"a\", \"z\"]"),
        ("c", ""),
        ("d", ""),
    ]);
    for flags in [
        "--mod a --mod b --mod d",
        "--mod d --mod c --mod b --mod a --mod d",
    ] {
        let printed = sandbox.ok(&format!("run t --ticks 0 {flags}"));
        assert!(printed.starts_with("c\na\nb\nd\nseed"), "{printed}");
    }
}

#[test]
fn mods_that_do_not_go_together_are_explained() {
    for (first, words) in [
        (
            "dependencies: [\"zed\"]",
            "needs the mod zed, which is not installed",
        ),
        (
            "dependencies: { \"b\": \">=2\" }",
            "needs b >=2, but version 1.5.0 is installed",
        ),
        ("dependencies: [\"b\"]", "a → b → a"),
        ("conflicts: [\"b\"]", "conflicts with the mod b"),
        ("game: \"other\"", "is for the game other"),
    ] {
        let sandbox = with_manifests(&[
            ("a", first),
            ("b", "version: \"1.5\", optional_dependencies: [\"a\"]"),
        ]);
        assert_says(
            sandbox.fails("run t --ticks 0 --mod a --mod b"),
            &[words, "/mod.ron:1"],
        );
    }
}

#[test]
fn a_mod_sees_only_its_declared_dependencies() {
    let files = [
        ("mods/a/mod.ron", "Mod()"),
        ("mods/a/scripts/x.lua", ""),
        ("mods/b/mod.ron", "Mod()"),
        ("mods/b/scripts/main.lua", "require('a.x')"),
    ];
    assert_says(fault_of("", &files), &["the mod b cannot see a"]);
}

#[test]
fn content_merges_appends_removes_and_is_computed() {
    let original = "(
        list: [1], other: [1], deep: (kept: 1, gone: 2, set: 3), whole: (a: 1),
        drop: Drop(chance: 0.5), some: Some(Word),
    )";
    let patch = "(
        list: Append([2]), other: [5], deep: (gone: Remove, set: 4), whole: Replace((b: 2)),
    )";
    let script = "content.x.deep.set = content.x.deep.set * 10";
    let files = [
        ("content/t/x.ron", original),
        ("mods/a/mod.ron", "Mod()"),
        ("mods/a/content/x.ron", patch),
        ("mods/a/scripts/content.lua", script),
    ];
    let mut session = play("", &files).unwrap();
    for (field, expected) in [
        ("list", "{ 1 = 1, 2 = 2 }"),
        ("other", "{ 1 = 5 }"),
        ("deep", "{ kept = 1, set = 40 }"),
        ("whole", "{ b = 2 }"),
        ("drop", r#"{ chance = 0.5, type = "Drop" }"#),
        ("some", r#""Word""#),
    ] {
        let value = session.evaluate(&format!("content.x.{field}")).unwrap();
        assert_eq!(value, expected);
    }
}

/// A rule of the game, and two mods that each change it and the hero's power.
const STACK: [(&str, &str); 7] = [
    (
        "scripts/t/rule.lua",
        "local m = {}
        function m.say() print('game') end
        on('ring', m.say)
        on('tick', function() emit('ring') end)
        return m",
    ),
    ("mods/a/mod.ron", "Mod()"),
    ("mods/a/content/kinds.ron", "{\n\"hero\": (power: 4) }"),
    (
        "mods/a/scripts/main.lua",
        "override('t.rule', 'say', function(say) print('a') say() end)
        on('ring', function() print('on') end)",
    ),
    ("mods/b/mod.ron", "Mod()"),
    (
        "mods/b/scripts/content.lua",
        "\n\ncontent.kinds.hero.power = 5",
    ),
    (
        "mods/b/scripts/main.lua",
        "override('t.rule', 'say', function(say) print('b') say() end)
        before('ring', function() return world.tick() == 1 end)",
    ),
];

#[test]
fn later_mods_wrap_earlier_ones_and_before_can_veto() {
    let mut session = play("require('rule')", &STACK).unwrap();
    assert_eq!(run(&mut session, 2).unwrap(), ["b", "a", "game", "on"]);
}

#[test]
fn a_mod_can_drop_the_handlers_of_a_module() {
    let [rule, manifest, ..] = STACK;
    let script = ("mods/a/scripts/main.lua", "off('t.rule', 'ring')");
    let mut session = play("require('rule')", &[rule, manifest, script]).unwrap();
    assert_eq!(run(&mut session, 2).unwrap(), [""; 0]);
}

fn with_single_spaces(line: &str) -> String {
    let words: Vec<&str> = line.split_whitespace().collect();
    words.join(" ")
}

#[test]
fn why_lists_each_file_and_line_in_order() {
    let sandbox = Sandbox::new("require('rule')", &STACK);
    let why = |name| -> Vec<String> {
        let answer = sandbox.ok(&format!("why t {name} --mod b --mod a"));
        answer.lines().skip(1).map(with_single_spaces).collect()
    };
    assert_eq!(
        why("kinds.hero.power"),
        [
            "content/t/kinds.ron:3 3",
            "mods/a/content/kinds.ron:2 4",
            "mods/b/scripts/content.lua:3 5"
        ]
    );
    assert_eq!(
        why("ring"),
        [
            r#"mods/b/scripts/main.lua:2 before("ring")"#,
            r#"scripts/t/rule.lua:3 on("ring")"#,
            r#"mods/a/scripts/main.lua:2 on("ring")"#
        ]
    );
    assert_eq!(
        why("t.rule.say"),
        [
            "mods/b/scripts/main.lua:1 an override",
            "mods/a/scripts/main.lua:1 an override",
            "scripts/t/rule.lua:2 the original"
        ]
    );
    let whole = why("kinds.hero");
    assert_says(&whole[0], &["content/t/kinds.ron:3", "power: 3"]);
    assert_eq!(
        whole[1..],
        [
            "mods/a/content/kinds.ron:2 (power: 4)",
            "mods/b/scripts/content.lua:3 (power: 5)"
        ]
    );
    assert_says(
        sandbox.fails("why t kinds.hreo.power"),
        &["did you mean \"kinds.hero.power\"?"],
    );
}

#[test]
fn a_mod_can_be_switched_on_and_off_during_a_match() {
    let files = [
        ("mods/m/mod.ron", "Mod()"),
        (
            "mods/m/scripts/main.lua",
            "on('tick', function() state.mods.m.n = (state.mods.m.n or 0) + 1 end)",
        ),
    ];
    let mut session = play("", &[]).unwrap();
    for files in [&files[..], &[], &files] {
        session.reload(rules("", files).unwrap()).unwrap();
        run(&mut session, 2).unwrap();
    }
    assert_eq!(
        session.evaluate("state.mods.m.n, world.tick()").unwrap(),
        "4, 6"
    );
}

#[test]
fn a_setting_is_checked_against_its_range() {
    let sandbox = with_manifests(&[("a", "settings: { \"n\": (default: 2, min: 1, max: 3) }")]);
    sandbox.write(
        "mods/a/scripts/main.lua",
        "on('start', function() print(settings.n) end)",
    );
    let printed = sandbox.ok("run t --ticks 0 --mod a --set mods.a.n=3");
    assert!(printed.starts_with("3\n"), "{printed}");
    assert_says(
        sandbox.fails("run t --ticks 0 --mod a --set mods.a.n=4"),
        &["from 1 to 3"],
    );
}

#[test]
fn a_packed_mod_loads_from_another_users_data_folder() {
    let author = Sandbox::empty();
    let friend = Sandbox::empty();
    author.ok("new mod watch --game bridge");
    author.ok("pack watch");
    friend.write(
        "../data/mods/watch.zip",
        std::fs::read(author.root.join("watch.zip")).unwrap(),
    );
    assert_says(friend.ok("test watch"), &["1 passed"]);
    assert_eq!(
        friend.ok("run bridge --mod watch --ticks 9"),
        author.ok("run bridge --mod watch --ticks 9")
    );
    author.write("watch.zip", "a letter");
    assert_says(author.fails("pack watch"), &["watch.zip", "--out"]);
}

#[cfg(unix)]
#[test]
fn a_link_or_an_archive_entry_that_leaves_the_mod_is_refused() {
    let sandbox = with_manifests(&[("a", "")]);
    sandbox.write("secret.lua", "return 1");
    std::os::unix::fs::symlink(
        sandbox.root.join("secret.lua"),
        sandbox.root.join("mods/a/scripts/x.lua"),
    )
    .unwrap();
    assert_says(
        sandbox.fails("run t --ticks 0 --mod a"),
        &["mods/a/scripts/x.lua", "leads out"],
    );
    let files = Files::from([
        ("mod.ron".into(), b"Mod()"[..].into()),
        ("../x.lua".into(), b""[..].into()),
    ]);
    sandbox.write("mods/b.zip", zip(&files).unwrap());
    assert_says(
        sandbox.fails("run t --ticks 0 --mod b"),
        &["mods/b.zip", "leads out"],
    );
}

#[test]
fn a_mods_new_keys_are_not_taken_for_misspellings_of_one_another() {
    let files = [
        ("content/t/items.ron", "(sword: 1)"),
        ("mods/m/mod.ron", "Mod()"),
        ("mods/m/content/items.ron", "(ring1: 1, ring2: 2, swrod: 3)"),
    ];
    let warnings = rules("", &files).unwrap().warnings.clone();
    assert_eq!(warnings.len(), 1, "{warnings:?}");
    assert_says(&warnings[0], &["swrod", "did you mean \"sword\"?"]);
}
