//! `sim.solve`: its options, its limits, and what it leaves behind.

use super::snapshots::COINS;
use super::support::*;
use crate::support::*;

/// `right` adds one to a number, and `fire` doubles it. The board never changes.
const NUMBERS: &str = "on('start', function() state.number = 1 end)
    on('tick', function()
        if input.pressed('right') then state.number = state.number + 1 end
        if input.pressed('fire') then state.number = state.number * 2 end
        assert(state.number ~= state.forbidden, 'a forbidden number')
    end)";
const REACH: &str = "local function reach(wanted, options)
        options.goal = function() return state.number == wanted end
        options.key = options.key or function() return state.number end
        return sim.solve(options)
    end";

fn numbers(body: &str) -> Sandbox {
    old_project(NUMBERS, &format!("{REACH}\n{}", one_test(body)))
}

#[test]
fn the_way_is_the_shortest_by_any_key_that_tells_the_positions_apart() {
    // In binary, 11 is 1011: each further digit is a doubling, and each further one an addition.
    let body = "local way = { 'fire', 'fire', 'right', 'fire', 'right' }
        assert.same(way, reach(11, {}))
        assert.same(way, reach(11, { key = function() return state end }))
        assert.same(way, reach(11, { key = function() return 'n' .. state.number end }))
        assert.same(way, reach(11, { key = function() return true, nil, state.number end }))
        assert.same({ 'right', 'right' }, reach(3, { actions = { 'right' } }))
        assert.same({}, reach(1, {}))";
    assert_passes(&numbers(body), 1);
}

#[test]
fn a_goal_counts_even_where_the_key_sees_no_change() {
    let body = "local function is_two() return state.number == 2 end
        assert.same({ 'fire' }, sim.solve({ goal = is_two }))";
    assert_passes(&numbers(body), 1);
}

#[test]
fn a_search_is_unsolvable_only_if_all_its_positions_are_within_the_limit() {
    let body = "local function key() return math.min(state.number, 10) end
        assert.same({ nil, 'unsolvable' }, { reach(0, { key = key, limit = 10 }) })
        assert.same({ nil, 'limit' }, { reach(0, { key = key, limit = 9 }) })
        assert.equal(1, state.number)";
    assert_passes(&numbers(body), 1);
}

#[test]
fn a_long_search_shows_its_progress() {
    let body =
        "assert.same({ nil, 'limit' }, { reach(0, { actions = { 'right' }, limit = 10000 }) })";
    let Output { status, err, .. } = Output::of(&mut numbers(body).command("test"));
    assert_eq!(status, 0, "{err}");
    let line = "sim.solve at tests/t/bomb_test.lua:4: 10000 positions, 9999 actions deep";
    assert_says(err, &[line]);
}

#[test]
fn a_search_stops_at_its_limit_of_memory_and_says_so() {
    let body = "state.noise = {}
        for index = 1, 2000 do state.noise[index] = random() end
        assert.same({ nil, 'limit' }, { reach(0, { megabytes = 1 }) })
        assert.equal(1, state.number)";
    assert_says(numbers(body).ok("test"), &["limit of memory", "1 passed"]);
}

#[test]
fn an_error_in_the_rules_names_the_actions_that_led_to_it() {
    let report = numbers("state.forbidden = 5 reach(0, {})").fails("test");
    let phrases = ["after these actions: fire, fire, right", "main.lua:5"];
    assert_says(report, &phrases);
}

#[test]
fn each_action_is_followed_by_the_rest_of_its_ticks() {
    let body = "sim.board('@o#')
        local function is_counted() return #sim.events('counted') > 0 end
        assert.same({ nil, 'unsolvable' }, { sim.solve({ goal = is_counted, ticks = 1 }) })
        assert.same({ 'right', 'fire' }, sim.solve({ goal = is_counted, ticks = 2 }))
        assert.same({ 'right' }, sim.solve({ goal = is_counted, ticks = 4 }))";
    assert_passes(&old_project(COINS, &one_test(body)), 1);
}

#[test]
fn a_goal_sees_the_events_of_its_own_way_and_those_before_the_search() {
    let body = "sim.board('@o o o #')
        sim.tap('right')
        local hero = world.first('hero')
        local function has_all() return hero.x > 3 and #sim.events('took') == 3 end
        assert.same({ 'right', 'right', 'right', 'right' }, sim.solve({ goal = has_all }))";
    assert_passes(&old_project(COINS, &one_test(body)), 1);
}

#[test]
fn a_search_leaves_the_match_and_the_tests_variables_as_they_were() {
    let body = "sim.board('@ o #')
        on('took', function() world.load({ '#' }) end)
        sim.tap('right')
        local hero, coin, hash = world.first('hero'), world.first('coin'), sim.hash()
        local arrivals = #sim.events('arrive')
        assert.same({ 'right' }, sim.solve({ goal = function() return not coin.alive end }))
        assert.is_nil(sim.solve({ goal = function() return false end }))
        assert.equal(hash, sim.hash())
        assert.same({ hero, coin }, { world.first('hero'), world.first('coin') })
        assert.same({ arrivals, 0 }, { #sim.events('arrive'), #sim.events('took') })
        assert.same({}, saves.list())";
    let report = old_project(COINS, &one_test(body)).ok("test");
    assert!(report.starts_with("1 passed"), "{report}");
}

#[test]
fn wrong_options_are_named() {
    for (body, cause) in [
        ("sim.solve({})", "goal must be a function, not nil"),
        ("reach(0, { actions = { 'rihgt' } })", "right"),
        ("reach(0, { actions = {} })", "at least one"),
        ("reach(0, { limits = 5 })", "did you mean"),
        ("reach(0, { ticks = 0 })", "ticks must be from 1"),
        ("reach(0, { key = function() end })", "returned nothing"),
        (
            "reach(0, { key = function() return print end })",
            "a key must be",
        ),
        (
            "state.me = state reach(0, { key = function() return state end })",
            "holds itself",
        ),
        (
            "reach(0, { key = function() return reach(0, {}) end })",
            "cannot start another",
        ),
    ] {
        assert_says(numbers(body).fails("test"), &["sim.solve: ", cause]);
    }
}
