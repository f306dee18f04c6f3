//! What one test or group does has no bearing on the next.

use super::support::*;
use crate::support::*;

const RULES: (&str, &str) = (
    "scripts/t/rules.lua",
    "return { damage = function(hero) return hero.power end }",
);
const FIGHT: &str = "local rules = require('rules')
    on('start', function() world.load({ '@' }) end)
    on('tick', 'hero', function(hero) state.dealt = rules.damage(hero) end)";

#[test]
fn spies_and_handlers_last_as_long_as_the_test_or_group_that_made_them() {
    let tests = "local rules, ticks = require('rules'), 0
        describe('with a stub', function()
            setup(function()
                stub(rules, 'damage').returns(9)
                on('tick', function() ticks = ticks + 1 end)
                state.from_setup = true
            end)
            it('has a spy on top', function()
                local damage = spy.on(rules, 'damage')
                sim.tick()
                assert.spy(damage).was.called_with(world.first('hero'))
                assert.is_nil(state.from_setup)
            end)
            it('has the stub alone', function()
                sim.tick()
                assert.same({ 9, 2 }, { state.dealt, ticks })
                assert.stub(rules.damage).was.called(2)
            end)
        end)
        it('has the rules again', function()
            sim.tick()
            assert.same({ 3, 2 }, { state.dealt, ticks })
            assert.is_function(rules.damage)
        end)";
    assert_passes(&Sandbox::new(FIGHT, &[RULES, (TEST_FILE, tests)]), 3);
}

#[test]
fn a_setup_or_teardown_that_fails_is_reported_and_spares_the_other_groups() {
    let tests = "describe('broken', function()
            setup(function() error('no start') end)
            teardown(function() print('cleaned up') end)
            it('one', function() print('has run') end)
            describe('inner', function() it('two', function() print('has run') end) end)
        end)
        describe('untidy', function()
            teardown(function() error('no end') end)
            it('three', function() end)
        end)
        describe('sound', function() it('four', function() end) end)";
    let sandbox = old_project("", tests);
    let report = sandbox.fails("test");
    assert!(!report.contains("has run\n"), "{report}");
    assert_says(
        report,
        &[
            "FAILED: broken one",
            "FAILED: broken inner two",
            "no start",
            "cleaned up\n",
            "FAILED: untidy teardown (tests/t/bomb_test.lua:7)",
            "no end",
            "2 passed, 3 failed",
        ],
    );
    assert_says(sandbox.ok("test --filter four"), &["1 passed, 0 failed"]);
}

#[test]
fn every_after_each_runs_and_its_failure_counts_even_for_a_pending_test() {
    let tests = "after_each(function() error('first hook') end)
        after_each(function() print('second hook') end)
        it('gives up', function() pending() end)";
    let report = old_project("", tests).fails("test");
    assert_says(
        report,
        &["first hook", "second hook\n", "0 passed, 1 failed"],
    );
}

/// Returns what two tests that are alike print: where the hero is drawn, and a drawn random number.
fn drawn_by_twins(sandbox: Sandbox) -> Vec<String> {
    sandbox.write(
        KINDS_RON,
        KINDS.replace("power: 3", "sprite: \"hero\", glide_ticks: 4"),
    );
    let sprites = r##"{ "hero": (palette: { 'x': "#ffffff" }, rows: ["x"]) }"##;
    sandbox.write("content/t/sprites.ron", sprites);
    let report = sandbox.ok("test");
    report.lines().take(2).map(str::to_owned).collect()
}

#[test]
fn what_a_test_draws_does_not_change_what_the_next_one_sees() {
    let main = "on('draw', function() draw.text(tostring(random(1000000)), 0, 0) end)";
    let tests = "for _, name in ipairs({ 'first', 'second' }) do
        it(name, function()
            world.load({ '@ ' })
            world.first('hero'):step('right')
            sim.tick()
            print(sim.sprites()[1].x, sim.texts()[1].text)
        end)
    end";
    let old = drawn_by_twins(old_project(main, tests));
    let new = drawn_by_twins(new_project(main, tests));
    assert_eq!(old[0], old[1]);
    assert_eq!(new[0], new[1]);
    // Only with the version line does the hero glide before the first frame has been drawn.
    let x = |line: &str| -> f32 { line.split_whitespace().next().unwrap().parse().unwrap() };
    assert!(x(&new[0]) < x(&old[0]), "{new:?} {old:?}");
}

#[test]
fn a_test_forgets_its_most_numerous_events_past_the_limit_and_says_so() {
    let body = "for _ = 1, 1001 do
            for _ = 1, 1000 do emit('drip') end
            sim.tick()
        end
        emit('splash')
        assert.equal(1, #sim.events('splash'))
        assert.equal(1001, #sim.events('tick'))
        assert.error_matches(function() sim.events('drip') end, 'limit of 1000000 events')";
    assert_passes(&old_project("", &one_test(body)), 1);
}
