//! `sim.snapshot` and `sim.restore`.

use super::support::*;
use crate::support::*;

/// The hero walks while `right` is held, and takes coins. `fire` saves the game.
pub const COINS: &str = "on('start', function() state.bag = { coins = 0 } end)
    on('tick', 'hero', function(hero)
        state.roll = random(1000)
        if input.held('right') then hero:step('right') end
        if input.pressed('fire') then saves.write('slot') print('saved') end
    end)
    on('arrive', 'hero', function(hero)
        local coin = world.at(hero.x, hero.y, 'coin')
        if coin then
            coin:remove()
            state.bag.coins = state.bag.coins + 1
            emit('took')
            after(3, 'counted')
        end
    end)";

#[test]
fn a_restored_match_is_as_it_was_and_goes_on_as_it_did() {
    let body = "sim.board('@o oo  #')
        sim.hold('right')
        sim.tick()
        local snapshot, before = sim.snapshot(), sim.hash()
        local coin = world.first('coin')
        sim.tick(5)
        local after = sim.hash()
        for _ = 1, 2 do
            sim.release('right')
            sim.tap('fire')
            assert.is_false(coin.alive)
            sim.restore(snapshot)
            assert.equal(before, sim.hash())
            assert.is_true(input.pressed('right'))
            assert.equal(coin, world.first('coin'))
            assert.same({ 3, 1, 1 }, { coin.x, state.bag.coins, #sim.events('took') })
            assert.same({}, saves.list())
            sim.tick(5)
            assert.equal(after, sim.hash())
            assert.same({ 3, 2 }, { #sim.events('took'), #sim.events('counted') })
        end";
    assert_passes(&old_project(COINS, &one_test(body)), 1);
}

#[test]
fn a_snapshot_from_setup_starts_each_test_of_its_group() {
    let tests = "local start, hero
        setup(function()
            sim.board('@oo')
            hero = world.first('hero')
            sim.tap('right')
            start = sim.snapshot()
        end)
        before_each(function() sim.restore(start) end)
        for _, name in ipairs({ 'first', 'second' }) do
            it(name, function()
                sim.tap('right')
                assert.same({ 2, 2 }, { hero.x, state.bag.coins })
                hero:remove()
            end)
        end";
    assert_passes(&old_project(COINS, tests), 2);
}

#[test]
fn a_snapshot_mends_a_match_whose_tick_has_failed() {
    let body = "sim.board('@ o')
        local snapshot, hash = sim.snapshot(), sim.hash()
        on('took', function() error('dropped') end)
        sim.hold('right')
        assert.has_error(function() sim.tick(2) end, 'dropped')
        sim.restore(snapshot)
        assert.equal(hash, sim.hash())
        sim.tap('right')
        assert.board('| @o|')";
    assert_passes(&old_project(COINS, &one_test(body)), 1);
}

#[test]
fn a_snapshot_is_refused_where_it_cannot_work() {
    for (body, cause) in [
        ("state.kept = sim.snapshot()", "state.kept is a snapshot"),
        ("sim.restore({})", "what sim.snapshot has returned"),
        (
            "state.f = function() end sim.snapshot()",
            "state.f is a function",
        ),
        (
            "on('tick', sim.snapshot) sim.tick()",
            "call it from within it",
        ),
    ] {
        assert_says(old_project("", &one_test(body)).fails("test"), &[cause]);
    }
}
