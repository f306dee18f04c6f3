//! Play turned into script tests.

use super::counter;
use crate::support::*;
use rayon::prelude::*;
use std::path::Path;

#[test]
fn a_recorded_test_passes_and_fails_once_its_rule_is_changed() {
    const TEST: &str = "tests/bomberman/recorded_1_test.lua";
    let sandbox = Sandbox::empty();
    sandbox.ok("export bomberman");
    sandbox.ok("run bomberman --bots --ticks 700 --record r");
    let printed = sandbox.ok("replay r --to-test");
    assert!(Path::new(printed.trim()).ends_with(TEST), "{printed}");
    let text = sandbox.read(TEST);
    assert!(text.lines().count() < 70, "{text}");
    sandbox.ok(&format!("test {TEST}"));

    sandbox.replace(
        "content/bomberman/kinds.ron",
        "fuse_ticks: 90",
        "fuse_ticks: 80",
    );
    let failure = sandbox.fails(&format!("test {TEST}"));
    assert_says(failure, &["recorded_1_test.lua:", "expected"]);
}

#[test]
fn a_test_recorded_with_the_projects_own_mod_goes_into_that_mod() {
    let sandbox = Sandbox::new(&counter(1), &[("mods/m/mod.ron", "Mod(game: \"t\")")]);
    sandbox.ok("run t --mod m --ticks 900 --record r");
    let printed = sandbox.ok("replay r --to-test");
    assert!(Path::new(printed.trim()).ends_with("mods/m/tests/recorded_1_test.lua"));
    assert_says(sandbox.ok("test m"), &["1 passed"]);
}

#[test]
fn play_by_keys_and_pointer_becomes_a_test_in_every_game() {
    GAMES
        .into_par_iter()
        .for_each(assert_random_play_becomes_a_test);
}

fn assert_random_play_becomes_a_test(game: &str) {
    let sandbox = Sandbox::empty();
    sandbox.ok(&format!(
        "run {game} --random-input --play-on --ticks 500 --record r"
    ));
    sandbox.ok("replay r --to-test --seconds 3");
    assert_says(sandbox.ok("test"), &["1 passed, 0 failed"]);
}

/// Records a hero who walks over two coins and past a trap, and returns how that test fails once
/// a text in the rules is replaced.
fn failure_after(old: &str, new: &str) -> String {
    let main = "on('start', function() state.score, state.age = 0, 0 world.load({ '@o o #' }) end)
        on('tick', 'hero', function(hero)
            state.age = state.age + 1
            emit('breathed')
            if state.age % 10 == 0 then hero:step('right') end
        end)
        on('arrive', 'hero', function(hero)
            local coin = world.at(hero.x, hero.y, 'coin')
            if coin then coin:remove() state.score = state.score + 5 emit('took') end
            if hero.x == 9 then hero:remove() end
        end)";
    let sandbox = Sandbox::new(main, &[]);
    sandbox.ok("run t --ticks 60 --record r");
    sandbox.ok("replay r --to-test");
    let text = sandbox.read("tests/t/recorded_1_test.lua");
    assert!(!text.contains("breathed"), "{text}");
    sandbox.replace(MAIN, old, new);
    sandbox.fails("test")
}

#[test]
fn a_recorded_test_fails_first_on_who_lived_then_on_the_score_and_then_on_the_board() {
    let killed = failure_after("hero.x == 9", "hero.x == 2");
    assert_says(killed, &["assert.equal(1, world.count(\"hero\"))"]);
    let slowed = failure_after("% 10", "% 25");
    assert_says(slowed, &["assert.equal(10, state.score)"]);
    let untidy = failure_after("coin:remove() ", "");
    assert_says(untidy, &["the board is not as expected"]);
}
