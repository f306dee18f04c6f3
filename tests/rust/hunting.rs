//! `check` finds planted bugs, cuts their input down, and writes tests that show them.

use crate::support::{GAME_RON, MAIN, Output, Sandbox, assert_says};

const INVARIANTS: &str = "tests/t/invariants_test.lua";
const FOUND: &str = "tests/t/found_1_test.lua";
const NO_DEBT: &str = "invariant('no debt', function() return state.gold >= 0 end)";
const ENFORCE: &str = r#"sim.enforce("invariants_test.lua", "no debt")"#;
const QUICK_CHECK: &str = "check t --seeds 1..2 --ticks 300";

/// A game whose actions are the first letters of the alphabet. Its rules can use `ACTIONS`, and
/// `pressed()`, which gives the action that the first player has just pressed.
fn game(actions: usize, rules: &str) -> Sandbox {
    let letters = || ('a'..='z').take(actions);
    let keys = letters().map(|it| format!("\"{it}\": [\"{}\"],", it.to_ascii_uppercase()));
    let config = format!(
        "Game(title: \"T\", actions: {{ {} }})",
        String::from_iter(keys)
    );
    let names = String::from_iter(letters().map(|it| format!("'{it}', ")));
    let main = format!(
        "local ACTIONS = {{ {names} }}
        local function pressed()
            for _, action in ipairs(ACTIONS) do
                if input.pressed(action) then return action end
            end
        end
        on('start', function() state.gold, state.keys, state.screen = 0, '', 'title' end)
        {rules}"
    );
    Sandbox::new(&main, &[(GAME_RON, &config), (INVARIANTS, NO_DEBT)])
}

/// Keeps the last three presses in a string, and runs the same lines whatever they are.
const COMBO: &str = "local PRICES = { ecg = 1 }
    local function play(action)
        state.keys = (state.keys .. action):sub(-3)
        state.gold = state.gold - (PRICES[state.keys] or 0)
    end";
const PLAY_AT_ONCE: &str = "on('tick', function() if pressed() then play(pressed()) end end)";

/// Returns the lines of the function of the test that `check` has written.
fn calls_in(sandbox: &Sandbox, path: &str) -> Vec<String> {
    let text = sandbox.read(path);
    let body = text.lines().filter(|line| line.starts_with(' '));
    body.map(|line| line.trim().to_owned()).collect()
}

fn taps(actions: &str) -> Vec<String> {
    let tap = |action| format!("sim.tap(\"{action}\")");
    actions.chars().map(tap).collect()
}

/// Asserts that the written test fails for a reason, and passes after a change to the rules.
#[track_caller]
fn assert_test_follows_the_bug(sandbox: &Sandbox, reason: &str, bug: &str, mend: &str) {
    assert_says(sandbox.fails("test t"), &[reason, "0 passed, 1 failed"]);
    sandbox.replace(MAIN, bug, mend);
    assert_says(sandbox.ok("test t"), &["1 passed, 0 failed"]);
}

#[test]
fn three_presses_among_many_actions_that_run_no_new_line_are_found_and_nothing_else_is_kept() {
    let sandbox = game(20, &format!("{COMBO} {PLAY_AT_ONCE}"));
    let reason = "the invariant \"no debt\" is broken: it returned false";
    let phrases = [
        reason,
        "invariants_test.lua:1",
        "found_1_test.lua",
        "1 errors",
    ];
    assert_says(sandbox.fails("check t"), &phrases);
    let calls = calls_in(&sandbox, FOUND);
    assert_eq!((&*calls[0], &calls[1..]), (ENFORCE, &*taps("ecg")));
    assert_test_follows_the_bug(&sandbox, reason, "ecg = 1", "");
}

#[test]
fn three_presses_behind_a_menu_are_found_with_just_the_way_through_it() {
    let menu = "on('tick', function()
            local action = pressed()
            if state.screen == 'title' then
                if action == 'a' then state.screen, state.item = 'menu', 1 end
            elseif action == 'h' then
                state.screen, state.keys = 'title', ''
            elseif state.screen == 'menu' then
                if action == 'b' then state.item = state.item % 4 + 1 end
                if action == 'a' then
                    state.screen = ({ 'help', 'credits', 'game', 'title' })[state.item]
                end
            elseif state.screen == 'game' and action then
                play(action)
            end
        end)";
    let sandbox = game(10, &format!("{COMBO} {menu}"));
    sandbox.fails("check t");
    assert_eq!(calls_in(&sandbox, FOUND)[1..], taps("abbaecg"));
}

#[test]
fn a_long_code_is_found_by_its_progress_and_an_error_is_shrunk_as_a_breach_is() {
    let rules = "local CODE = 'aabbcdcdfe'
        on('tick', function()
            local action, done = pressed(), state.done or 0
            if action then state.done = CODE:sub(done + 1, done + 1) == action and done + 1 or 0 end
            if state.done == #CODE then state.gold = state.gold + state.bonus end
        end)";
    let sandbox = game(6, rules);
    assert_says(sandbox.fails("check t"), &["main.lua:12", "a replay of it"]);
    assert_eq!(calls_in(&sandbox, FOUND), taps("aabbcdcdfe"));
    assert_test_follows_the_bug(&sandbox, "arithmetic", "state.bonus", "1");
}

#[test]
fn the_wait_that_a_bug_needs_is_kept_to_the_tick() {
    let rules = "on('tick', function()
            if pressed() == 'b' and not state.due then state.due = world.tick() + 25 end
            if world.tick() == state.due then state.gold = -1 end
        end)";
    let sandbox = game(3, rules);
    sandbox.fails(QUICK_CHECK);
    let expected = [ENFORCE, "sim.tap(\"b\")", "sim.tick(25)"];
    assert_eq!(calls_in(&sandbox, FOUND), expected);
}

#[test]
fn a_seed_is_kept_where_the_bug_needs_it() {
    let sandbox = game(1, "on('start', function() state.roll = random(1e9) end)");
    let print = "it('rolls', function() sim.restart({ seed = 2 }) print(state.roll) end)";
    sandbox.write(INVARIANTS, print);
    let roll = sandbox.ok("test t").lines().next().unwrap().to_owned();
    sandbox.write(INVARIANTS, "");
    sandbox.replace(
        MAIN,
        "state.roll = random(1e9)",
        &format!("assert(random(1e9) ~= {roll})"),
    );
    sandbox.fails(QUICK_CHECK);
    let calls = calls_in(&sandbox, FOUND);
    assert_eq!(calls, ["sim.restart({ seed = 2 })"]);
}

#[test]
fn a_button_on_the_screen_is_clicked() {
    let rules = "on('draw', function() draw.text('Go', 40, 20) end)
        on('tick', function()
            local at = input.pointer()
            if at and at.pressed and at.x // 12 == 3 and at.y // 10 == 2 then state.gold = -1 end
        end)";
    let sandbox = game(1, rules);
    sandbox.replace(GAME_RON, "title:", "screen: (640, 480), title:");
    sandbox.fails(QUICK_CHECK);
    let calls = calls_in(&sandbox, FOUND);
    assert_eq!(calls.len(), 2, "{calls:?}");
    assert_says(&calls[1], &["sim.click("]);
}

#[test]
fn a_match_that_does_not_repeat_is_shrunk_to_the_presses_that_hide_state() {
    let rules = "local hidden = {}
        on('tick', function()
            state.keys = (state.keys .. (pressed() or '')):sub(-3)
            if state.keys == 'cab' then
                hidden.bonus, state.keys = 1, ''
            end
            state.gold = hidden.bonus or 0
        end)";
    let sandbox = game(4, rules);
    assert_says(sandbox.fails(QUICK_CHECK), &["the variable hidden changes"]);
    let mut calls = calls_in(&sandbox, FOUND);
    assert!(calls.len() <= 6, "{calls:?}");
    calls.retain(|call| call.starts_with("sim.tap"));
    assert_eq!(calls, taps("cab"));
    let reason = "the match does not repeat after a";
    assert_test_follows_the_bug(&sandbox, reason, "hidden.bonus", "state.bonus");
}

#[test]
fn a_local_that_only_a_reload_loses_gets_a_test_too() {
    let rules = "local own = {}
        on('start', function() own.bag = { size = 1 } end)
        on('tick', function() state.gold = own.bag.size end)";
    let sandbox = game(1, rules);
    sandbox.fails(QUICK_CHECK);
    let expected = ["sim.repeats(function()", "sim.tick()", "end)"];
    assert_eq!(calls_in(&sandbox, FOUND), expected);
    assert_test_follows_the_bug(&sandbox, "after a reload", "own.bag", "state.bag");
}

#[test]
fn faults_of_drawing_get_tests_too() {
    let screen = "on('tick', function() if pressed() == 'b' then state.screen = 'shop' end end)";
    for (bug, reason) in [
        ("error('no shop')", "no shop"),
        (
            "state.gold = state.gold + 1",
            "drawing has changed the match",
        ),
    ] {
        let draw = format!("on('draw', function() if state.screen == 'shop' then {bug} end end)");
        let sandbox = game(3, &format!("{screen} {draw}"));
        sandbox.fails(QUICK_CHECK);
        assert_eq!(calls_in(&sandbox, FOUND)[..1], taps("b"));
        assert_test_follows_the_bug(&sandbox, reason, bug, "");
    }
}

#[test]
fn a_users_file_is_left_alone_and_a_second_check_writes_nothing_new() {
    let sandbox = game(2, "on('tick', function() assert(pressed() ~= 'b') end)");
    sandbox.write(FOUND, "-- Mine");
    for _ in 0..2 {
        assert_says(sandbox.fails(QUICK_CHECK), &["found_2_test.lua"]);
    }
    assert_eq!(sandbox.read(FOUND), "-- Mine");
    assert_eq!(calls_in(&sandbox, "tests/t/found_2_test.lua"), taps("b"));
    assert!(!sandbox.root.join("tests/t/found_3_test.lua").exists());
}

const SPENDER: &str = "on('tick', function() if pressed() == 'b' then state.gold = -1 end end)";

#[test]
fn a_mods_invariant_is_tried_only_with_the_mod_and_its_test_goes_into_the_mod() {
    let sandbox = game(2, SPENDER);
    sandbox.write(INVARIANTS, "");
    sandbox.write("mods/m/mod.ron", "Mod(game: \"t\")");
    sandbox.write("mods/m/tests/invariants_test.lua", NO_DEBT);
    sandbox.ok(QUICK_CHECK);
    sandbox.fails(&format!("{QUICK_CHECK} --mod m"));
    assert_eq!(
        calls_in(&sandbox, "mods/m/tests/found_1_test.lua")[0],
        ENFORCE
    );
    assert_says(sandbox.fails("test m"), &["\"no debt\" is broken"]);
}

#[test]
fn a_games_invariant_binds_a_mod_unless_that_replaces_it_or_is_older() {
    let sandbox = game(2, "");
    let check = format!("{QUICK_CHECK} --mod m");
    sandbox.replace(GAME_RON, "title:", "gridwright: \"0.2\", title:");
    sandbox.write("mods/m/mod.ron", "Mod()");
    let script = "on('tick', function() if input.pressed('b') then state.gold = -1 end end)";
    sandbox.write("mods/m/scripts/main.lua", script);
    assert_says(sandbox.ok(&check), &["0 errors, 1 warnings"]);

    sandbox.write("mods/m/mod.ron", "Mod(gridwright: \"0.2\")");
    let own = "mods/m/tests/credit_test.lua";
    sandbox.write(own, NO_DEBT.replace(">= 0", ">= -1"));
    assert_says(sandbox.ok(&check), &["invariants: 1 tried", "0 warnings"]);

    sandbox.write(own, "");
    assert_says(sandbox.fails(&check), &["\"no debt\" is broken"]);
}

#[test]
fn an_invariant_for_other_values_is_not_tried() {
    let sandbox = game(2, SPENDER);
    sandbox.write(
        INVARIANTS,
        format!("-- With value: kinds.hero.power = 9\n{NO_DEBT}"),
    );
    sandbox.ok(QUICK_CHECK);
    sandbox.fails(&format!("{QUICK_CHECK} --set kinds.hero.power=9"));
}

#[test]
fn an_invariant_that_remembers_is_not_upset_by_the_search_going_back() {
    let sandbox = game(2, "on('tick', function() state.gold = state.gold + 1 end)");
    let rising = "local last = 0
        on('tick', function() state.gold = 0 end)
        invariant('gold rises', function()
            assert.equal(last + 1, state.gold)
            last = state.gold
        end)";
    sandbox.write(INVARIANTS, rising);
    assert_says(sandbox.ok(QUICK_CHECK), &["0 errors, 0 warnings"]);

    sandbox.replace(MAIN, "state.gold + 1", "state.gold % 40 + 1");
    let phrases = ["expected: 41", "invariants_test.lua:4"];
    assert_says(sandbox.fails(QUICK_CHECK), &phrases);
    assert_eq!(calls_in(&sandbox, FOUND)[1..], ["sim.tick(41)"]);
}

#[test]
fn an_invariant_that_changes_the_match_or_is_out_of_place_is_refused() {
    for (test, refusal) in [
        (
            "invariant('x', function() state.gold = world.tick() end)",
            "\"x\" changes the match",
        ),
        (
            "invariant('x', function() world.load({ ' ' }) end)",
            "may only look at the match",
        ),
        (
            "invariant('x', function() return random(2) end)",
            "may not draw random numbers",
        ),
        (
            "it('x', function() invariant('x', print) end)",
            "at the top level",
        ),
        ("invariant('x', true)", "a function"),
        (
            "it('x', function() sim.enforce('lost_test.lua') end)",
            "no file tests/t/lost_test.lua",
        ),
    ] {
        let sandbox = game(1, "");
        sandbox.write(INVARIANTS, test);
        assert_says(sandbox.fails("check t --seeds 1 --ticks 40"), &[refusal]);
    }
}

#[test]
fn the_same_seeds_play_the_same_way_every_time() {
    let report = || {
        let sandbox = game(8, &format!("{COMBO} {PLAY_AT_ONCE}"));
        let err = Output::of(&mut sandbox.command("check t --seeds 3..4")).err;
        let after_tick = err.lines().find(|line| line.contains("after tick"));
        (after_tick.unwrap().to_owned(), sandbox.read(FOUND))
    };
    assert_eq!(report(), report());
}
