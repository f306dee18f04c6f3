//! `check` finds each fault that it claims to.

use crate::support::{GAMES, Output, REPOSITORY, Sandbox, assert_says, mods_of};

const SCRIPT: &str = "mods/m/scripts/main.lua";
const KINDS_OF_M: &str = "mods/m/content/kinds.ron";
const KINDS_OF_N: &str = "mods/n/content/kinds.ron";
const CHECK: &str = "check t --mod m --mod n --seeds 1..2 --ticks 400";

/// A game that is won at tick 200, with the mods `m` and `n`.
fn project(files: &[(&str, &str)]) -> Sandbox {
    let main = "on('start', function() world.load({ '@ ' }) state.n = 0 end)
        on('tick', 'hero', function(hero)
            emit('walked', hero)
            if hero.power * world.tick() >= 600 then world.finish('win') end
        end)";
    let manifests = [("mods/m/mod.ron", "Mod()"), ("mods/n/mod.ron", "Mod()")];
    Sandbox::new(main, &[&manifests, files].concat())
}

/// Asserts that `check` ends with status 0, and says some things.
#[track_caller]
fn assert_passes(files: &[(&str, &str)], phrases: &[&str]) {
    let Output { status, out, err } = Output::of(&mut project(files).command(CHECK));
    assert_eq!(status, 0, "{out}{err}");
    assert_says(out + &err, phrases);
}

/// Asserts that `check` ends with status 1, and says some things.
#[track_caller]
fn assert_fails(files: &[(&str, &str)], phrases: &[&str]) {
    assert_says(project(files).fails(CHECK), phrases);
}

#[test]
fn outcomes_times_and_unrun_lines_are_reported() {
    let script = "on('tick', function()
        if world.tick() < 0 then
            print('never')
        end
    end)";
    let files = [
        (SCRIPT, script),
        (KINDS_OF_M, r#"{ "hero": (power: 1) }"#),
        ("mods/m/scripts/spare.lua", ""),
    ];
    let phrases = [
        "with the mods: 2 unfinished",
        "without them: 2 win",
        "script time a tick without them",
        "main.lua: 3\n",
        "spare.lua: never loaded",
        "passed: 0 errors, 0 warnings",
    ];
    assert_passes(&files, &phrases);
}

#[test]
fn bad_content_is_an_error() {
    let files = [(KINDS_OF_M, r#"{ "hero": (speed: -1) }"#)];
    assert_fails(&files, &["mods/m/content/kinds.ron:1", "from 0"]);
}

#[test]
fn a_misspelt_patch_is_a_warning() {
    let field = [(KINDS_OF_M, r#"{ "hero": (pwoer: 9) }"#)];
    assert_passes(&field, &["kinds.hero.pwoer", "\"power\"?", ", 1 warnings"]);

    let kind = [(KINDS_OF_M, r#"{ "herro": (power: 9) }"#)];
    assert_passes(&kind, &["kinds.herro", "\"hero\"?"]);

    let file = [("mods/m/content/kind.ron", r#"{ "hero": (power: 9) }"#)];
    assert_passes(&file, &["kind.ron", "\"kinds\"?"]);
}

#[test]
fn a_number_made_text_is_a_warning() {
    let files = [(KINDS_OF_M, r#"{ "hero": (power: "9") }"#)];
    let phrases = ["makes kinds.hero.power text", "mods/m/content/kinds.ron:1"];
    assert_passes(&files, &phrases);
}

#[test]
fn a_misspelt_main_script_is_a_warning() {
    let files = [("mods/m/scripts/mian.lua", "")];
    assert_passes(&files, &["mian.lua", "begin at scripts/main.lua"]);
}

#[test]
fn two_mods_that_set_one_value_are_a_warning_unless_one_knows_the_other() {
    let first = (KINDS_OF_M, r#"{ "hero": (power: 8) }"#);
    let second = (KINDS_OF_N, r#"{ "hero": (power: 9) }"#);
    let phrases = [
        "m and n both set kinds.hero.power, and n wins",
        "mods/m/content/kinds.ron:1",
    ];
    assert_passes(&[first, second], &phrases);

    let dependency = ("mods/n/mod.ron", r#"Mod(dependencies: ["m"])"#);
    assert_passes(&[first, second, dependency], &[", 0 warnings"]);
}

#[test]
fn a_handler_for_an_event_that_nothing_emits_is_a_warning() {
    let message = r#"nothing emits the event "wakled"; did you mean "walked"?"#;
    let files = [(SCRIPT, "\non('wakled', print)")];
    assert_passes(&files, &[message, "main.lua:2"]);
}

#[test]
fn a_failing_test_is_an_error() {
    let test = "it('adds', function() assert.equal(3, 1 + 1) end)";
    let files = [("mods/m/tests/a_test.lua", test)];
    assert_fails(&files, &["FAILED: adds", ", 1 failed"]);
}

/// `counter` is an expression that `declaration`, on line 2, makes available.
#[track_caller]
fn assert_hidden_state_is_named(declaration: &str, counter: &str, variable: &str, place: &str) {
    let script = format!(
        "\n{declaration}\non('tick', function() {counter} = {counter} + 1 state.n = {counter} end)"
    );
    let module = ("mods/m/scripts/x.lua", "return { count = 0 }");
    let phrases = [
        &format!("the variable {variable} changes"),
        place,
        "state.n is",
        "a replay of it",
        "FAILED: 1 errors",
    ];
    assert_fails(&[(SCRIPT, &script), module], &phrases);
}

#[test]
fn state_in_a_local_or_in_a_module_is_named() {
    assert_hidden_state_is_named("local count = 0", "count", "count", "main.lua:2");
    let table = "local memory = { count = 0 }";
    assert_hidden_state_is_named(table, "memory.count", "memory", "main.lua:2");
    assert_hidden_state_is_named("local m = require('x')", "m.count", "count", "x.lua:1");
}

#[test]
fn a_variable_that_drawing_changes_and_a_tick_reads_is_named_with_the_difference() {
    let script = "local frames = 0
        on('draw', function() frames = frames + 1 end)
        on('tick', function() state.n = frames end)";
    let phrases = ["the variable frames changes", "state.n is 0, not 1"];
    assert_fails(&[(SCRIPT, script)], &phrases);
}

#[test]
fn a_long_string_is_shown_where_it_differs() {
    let script = "local count = 0
        on('tick', function()
            count = count + 1
            state.text = ('a'):rep(200) .. 'count=' .. count .. ('z'):rep(200)
        end)";
    // The first reload comes in the second stride of 13 ticks.
    assert_fails(&[(SCRIPT, script)], &["state.text", "count=26z"]);
}

#[test]
fn a_variable_that_changes_no_match_is_only_a_warning() {
    let script = "local calls = 0 on('tick', function() calls = calls + 1 end)";
    let phrases = ["the variable calls changes", "no match went differently"];
    assert_passes(&[(SCRIPT, script)], &phrases);
}

#[test]
fn a_modules_table_that_is_kept_in_state_and_compared_is_named() {
    let script = "local IDLE = {}
        on('start', function() state.bag, state.guard = { 1 }, { mode = IDLE } end)
        on('tick', function() if state.guard.mode == IDLE then state.n = state.n + 1 end end)";
    let phrases = [
        "state.guard.mode is a table that the module's variable IDLE also holds",
        "mods/m/scripts/main.lua:1",
        "state.n is",
        "FAILED: 1 errors",
    ];
    assert_fails(&[(SCRIPT, script)], &phrases);
}

#[test]
fn a_modules_table_in_an_entitys_field_is_named() {
    let script = "local moods = { calm = { pace = 1 } }
        on('start', function() world.first('hero').mood = moods.calm end)
        on('tick', 'hero', function(hero) hero.is_calm = hero.mood == moods.calm end)";
    let cause = "(hero #1).mood is a table that the module's variable moods also holds";
    assert_fails(&[(SCRIPT, script)], &[cause, "FAILED: 1 errors"]);
}

#[test]
fn a_list_with_holes_whose_length_is_taken_is_named_and_a_sparse_table_is_not() {
    let script = "on('start', function()
            state.by_id = { [7] = true, [40] = true }
            state.queue = { 1, 2, 3, 4, 5, 6, 7, 8 }
            for place = 2, 7 do state.queue[place] = nil end
        end)
        on('tick', function() state.n = #state.queue end)";
    let phrases = [
        "the list state.queue has a hole at [2]",
        "mods/m/scripts/main.lua:6",
        "state.n is",
        "FAILED: 1 errors",
    ];
    assert_fails(&[(SCRIPT, script)], &phrases);
}

#[test]
fn a_draw_handler_that_changes_the_match_is_an_error() {
    let files = [(SCRIPT, "\non('draw', function() state.n = state.n + 1 end)")];
    assert_fails(&files, &["state.n is 1, not 0", "main.lua:2"]);
}

#[test]
fn an_error_that_only_input_reaches_comes_with_its_replay() {
    let script = "on('tick', function() assert(not input.held('fire', 2), 'jammed') end)";
    let sandbox = project(&[(SCRIPT, script)]);
    let report = sandbox.fails(CHECK);
    let (_, rest) = report.split_once("a replay of it is in ").unwrap();
    let path = rest.lines().next().unwrap();
    let replayed = sandbox.fails(&format!("replay {path} --headless"));
    assert_says(replayed, &["jammed"]);
}

#[test]
fn all_the_sample_mods_of_each_game_pass_together() {
    for game in GAMES {
        let mods = mods_of(game);
        assert!(!mods.is_empty(), "{game} has no mod");
        let mods = mods.join(" --mod ");
        let words = format!("check {game} --root {REPOSITORY} --seeds 1..2 --mod {mods}");
        let report = Sandbox::empty().ok(&words);
        assert_says(report, &["passed: 0 errors, 0 warnings"]);
    }
}
