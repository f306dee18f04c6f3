//! The wheel, the pointer's release, and the names of keys.

use crate::support::*;

const GAME_FOR_0_2: &str = r#"Game(
    gridwright: "0.2",
    title: "T",
    actions: { "fire": ["LeftShift", "PadA"], "look": ["Comma"], "up": ["Numpad8"] },
)"#;

const COUNTER: &str = "\
local drag = require('lib.drag')
on('start', function()
    world.reset(8, 8)
    state.wheel, state.turns, state.releases, state.swipes = 0, 0, 0, 0
end)
on('tick', function()
    local pointer = input.pointer()
    state.wheel += input.wheel()
    state.turns += math.abs(input.wheel())
    if pointer and pointer.released then state.releases += 1 end
    local dropped = drag.dropped()
    if dropped and math.abs(dropped.to.x - dropped.from.x) <= 16 and dropped.to.y == dropped.from.y
    then
        state.swipes += 1
    end
    if world.tick() == 600 then print(state.turns > 0, state.releases > 0, state.swipes > 0) end
end)";

fn assert_passes(main: &str, test: &str) {
    let test = format!("it('holds', function() {test} end)");
    let files = [(GAME_RON, GAME_FOR_0_2), ("tests/t/a_test.lua", &test)];
    assert_says(Sandbox::new(main, &files).ok("test t"), &["1 passed"]);
}

#[test]
fn the_wheel_and_a_release_each_count_in_one_tick() {
    assert_passes(
        COUNTER,
        "sim.wheel(2) sim.wheel(1) sim.tick(3) sim.wheel(-1) sim.tick()
        assert.same({ 2, 4 }, { state.wheel, state.turns })
        sim.point(1, 1, true) sim.tick(3) assert.equal(0, state.releases)
        sim.point(1, 1) sim.tick(3) assert.equal(1, state.releases)
        sim.click(1, 1) sim.click(1, 1) sim.tick(3) assert.equal(3, state.releases)",
    );
}

#[test]
fn random_gestures_are_recorded_replayed_and_written_into_a_test() {
    let sandbox = Sandbox::new(COUNTER, &[(GAME_RON, GAME_FOR_0_2)]);
    let printed = sandbox.ok("run t --random-input --seed 1 --ticks 600 --record r");
    assert_says(printed, &["true\ttrue\ttrue"]);
    sandbox.ok("replay r --headless");
    sandbox.ok("replay r --to-test");
    assert_says(sandbox.read("tests/t/recorded_1_test.lua"), &["sim.wheel("]);
    assert_says(sandbox.ok("test t"), &["1 passed"]);
}

#[test]
fn a_game_for_0_1_gets_no_random_wheel_and_no_new_field_of_the_pointer() {
    let main = "on('tick', function()
        assert(input.wheel() == 0 and input.pointer().released == nil)
    end)";
    Sandbox::new(main, &[]).ok("run t --random-input --ticks 600");
}

#[test]
fn with_no_window_a_label_is_the_games_own_key_on_the_seats_device() {
    assert_passes(
        "on('draw', function()
            local line = input.device()
            for _, action in { 'fire', 'look', 'up' } do
                line ..= '/' .. tostring(input.label(action))
            end
            draw.text(line, 0, 0)
        end)",
        "assert.equal('keyboard/Left Shift/,/Numpad 8', sim.texts()[1].text)
        sim.seat('gamepad') sim.tick()
        assert.equal('gamepad/A/nil/Pad Up', sim.texts()[1].text)",
    );
}

#[test]
fn a_tick_cannot_ask_for_a_label_or_a_device() {
    for call in ["input.label('fire')", "input.device()"] {
        let fault = fault_of(&format!("on('tick', function() {call} end)"), &[]);
        assert_says(fault, &["main.lua:1", "only a draw handler may ask"]);
    }
}
