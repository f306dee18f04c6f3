//! `check` finds each fault that it claims to.

use crate::support::*;

const SCRIPT: &str = "mods/m/scripts/main.lua";

/// Returns its exit status and all that it wrote.
fn check(files: &[(&str, &str)]) -> (i32, String, Sandbox) {
    let main = "on('start', function() world.load({ '@ ' }) state.n = 0 end)
        on('tick', 'hero', function(e) emit('walked', e) if e.power * world.tick() >= 600 then world.finish('win') end end)";
    let sandbox = Sandbox::new(
        main,
        &[
            &[("mods/m/mod.ron", "Mod()"), ("mods/n/mod.ron", "Mod()")],
            files,
        ]
        .concat(),
    );
    let Output { status, out, err } =
        Output::of(&mut sandbox.command("check t --mod m --mod n --seeds 1..2 --ticks 400"));
    (status, out + &err, sandbox)
}

#[track_caller]
fn assert_finds(files: &[(&str, &str)], status: i32, words: &[&str]) {
    let found = check(files);
    assert_says(&found.1, words);
    assert_eq!(found.0, status, "{}", found.1);
}

#[test]
fn outcomes_times_and_unrun_lines_are_reported() {
    let script = "on('tick', function()\n    if world.tick() < 0 then\n        print('never')\n    end\nend)";
    let files = [
        (SCRIPT, script),
        ("mods/m/content/kinds.ron", "{ \"hero\": (power: 1) }"),
        ("mods/m/scripts/spare.lua", ""),
    ];
    let outcomes = [
        "with the mods: 2 unfinished",
        "without them: 2 win",
        "script time a tick without them",
    ];
    assert_finds(
        &files,
        0,
        &[
            &outcomes[..],
            &[
                "main.lua: 3\n",
                "spare.lua: never loaded",
                "0 errors, 0 warnings",
            ],
        ]
        .concat(),
    );
}

#[test]
fn bad_content_is_an_error() {
    assert_finds(
        &[("mods/m/content/kinds.ron", "{ \"hero\": (speed: -1) }")],
        1,
        &["mods/m/content/kinds.ron:1", "from 0"],
    );
}

#[test]
fn a_misspelt_patch_is_a_warning() {
    assert_finds(
        &[("mods/m/content/kinds.ron", "{ \"hero\": (pwoer: 9) }")],
        0,
        &["kinds.hero.pwoer", "\"power\"?", "1 warnings"],
    );
    assert_finds(
        &[("mods/m/content/kinds.ron", "{ \"herro\": (power: 9) }")],
        0,
        &["kinds.herro", "\"hero\"?"],
    );
    assert_finds(
        &[("mods/m/content/kind.ron", "{ \"hero\": (power: 9) }")],
        0,
        &["kind.ron", "\"kinds\"?"],
    );
}

#[test]
fn a_number_made_text_and_a_misspelt_entry_are_warnings() {
    assert_finds(
        &[("mods/m/content/kinds.ron", "{ \"hero\": (power: \"9\") }")],
        0,
        &["makes kinds.hero.power text", "mods/m/content/kinds.ron:1"],
    );
    assert_finds(
        &[("mods/m/scripts/mian.lua", "")],
        0,
        &["mian.lua", "begin at main.lua"],
    );
}

#[test]
fn two_mods_that_set_one_value_are_a_warning_unless_one_knows_the_other() {
    let files = [
        ("mods/m/content/kinds.ron", "{ \"hero\": (power: 8) }"),
        ("mods/n/content/kinds.ron", "{ \"hero\": (power: 9) }"),
    ];
    assert_finds(
        &files,
        0,
        &[
            "m and n both set kinds.hero.power, and n wins",
            "mods/m/content/kinds.ron:1",
        ],
    );
    assert_finds(
        &[
            files[0],
            files[1],
            ("mods/n/mod.ron", "Mod(dependencies: [\"m\"])"),
        ],
        0,
        &["0 warnings"],
    );
}

#[test]
fn a_handler_for_an_event_that_nothing_emits_is_a_warning() {
    assert_finds(
        &[(SCRIPT, "\non('wakled', print)")],
        0,
        &[
            "nothing emits the event \"wakled\"; did you mean \"walked\"?",
            "main.lua:2",
        ],
    );
}

#[test]
fn a_failing_test_is_an_error() {
    assert_finds(
        &[(
            "mods/m/tests/a_test.lua",
            "it('adds', function() assert.equal(3, 1 + 1) end)",
        )],
        1,
        &["FAILED: adds", "1 failed"],
    );
}

#[test]
fn state_in_a_local_or_in_a_module_is_named() {
    for (declaration, name) in [
        ("local count = 0", "count"),
        ("local memory = { count = 0 }", "memory.count"),
        ("local m = require('x')", "m.count"),
    ] {
        let script = format!(
            "\n{declaration}\non('tick', function() {name} = {name} + 1 state.n = {name} end)"
        );
        let (variable, place) = if name == "m.count" {
            ("count", "x.lua:1")
        } else {
            (name.split('.').next().unwrap(), "main.lua:2")
        };
        let files = [
            (SCRIPT, &*script),
            ("mods/m/scripts/x.lua", "return { count = 0 }"),
        ];
        assert_finds(
            &files,
            1,
            &[
                &format!("the variable {variable} changes"),
                place,
                "state.n is",
                "a replay of it",
                "1 errors",
            ],
        );
    }
}

#[test]
fn a_draw_handler_that_changes_the_match_is_an_error() {
    assert_finds(
        &[(SCRIPT, "\non('draw', function() state.n = state.n + 1 end)")],
        1,
        &["state.n is 1, not 0", "main.lua:2"],
    );
}

#[test]
fn an_error_that_only_input_reaches_comes_with_its_replay() {
    let (status, report, sandbox) = check(&[(
        SCRIPT,
        "on('tick', function() assert(not input.held('fire', 2), 'jammed') end)",
    )]);
    let path = report
        .split("a replay of it is in ")
        .nth(1)
        .unwrap()
        .lines()
        .next()
        .unwrap();
    assert_eq!(status, 1);
    assert_says(
        sandbox.fails(&format!("replay {path} --headless")),
        &["jammed"],
    );
}

#[test]
fn all_the_sample_mods_of_each_game_pass_together() {
    for game in GAMES {
        let flags: String = mods_of(game)
            .iter()
            .map(|name| format!(" --mod {name}"))
            .collect();
        assert!(!flags.is_empty(), "{game} has no mod");
        let Output { out, err, .. } = Output::of(&mut Sandbox::empty().command(&format!(
            "check {game} --root {REPOSITORY} --seeds 1..2{flags}"
        )));
        assert_says(out + &err, &["passed: 0 errors, 0 warnings"]);
    }
}
