//! An error leads with the user's own line, and shows the locals of its calls.

use super::{MOD_MAIN, MOD_RON};
use crate::support::{MAIN, Sandbox, assert_says, play, run};
use gridwright::Fault;
use gridwright::internal::PostMortem;

const GAME: &str = "local game = {}
    function game.heal(hero, amount)
        local bonus = { rank = 2 }
        hero.power = hero.power + amount
    end
    on('start', function() world.reset(2, 2) world.spawn('hero', 1, 0) state.rate = 1 end)
    on('potion', 'hero', function(hero, data) emit('drink', hero, data) end)
    on('drink', 'hero', function(hero, data) game.heal(hero, data.amount) end)
    on('tick', 'hero', function(hero) game.heal(hero, state.rate) end)
    return game";

/// Returns a failure as it first comes, and after its post-mortem.
fn failure(main: &str, files: &[(&str, &str)]) -> (Fault, Fault) {
    let mut session = play(main, files).unwrap();
    let fault = run(&mut session, 300).and_then(|_| session.draw(0.0));
    let fault = fault.err().unwrap();
    (fault.clone(), PostMortem::of(&session, fault).examine())
}

fn failure_under_mod(script: &str) -> (Fault, Fault) {
    failure(GAME, &[MOD_RON, (MOD_MAIN, script)])
}

fn lead(fault: &Fault) -> (&str, usize) {
    (fault.file().unwrap(), fault.line().unwrap())
}

#[test]
fn a_mods_call_that_fails_inside_the_game_leads_and_each_call_shows_its_locals() {
    let (first, examined) = failure_under_mod(
        "local game = require('t.main')
        on('tick', 'hero', function(hero)
            local gift = 'lots'
            if world.tick() == 200 then game.heal(hero, gift) end
        end)",
    );
    assert_eq!(lead(&first), (MOD_MAIN, 4));
    assert_says(
        first,
        &["inside the game t", "hero.power + amount", "it fails here"],
    );
    assert_eq!(lead(&examined), (MOD_MAIN, 4));
    let locals = [
        "the locals at scripts/t/main.lua:4, in heal",
        "hero = hero #1 at (1, 0)",
        "amount = \"lots\"",
        "bonus = { rank = 2 }",
        "gift = \"lots\"",
        "in tick 200",
    ];
    assert_says(examined, &locals);
}

#[test]
fn a_games_call_leads_a_failure_in_the_library_and_a_mods_own_failure_stays_first() {
    let library = (
        "scripts/lib/half.lua",
        "return function(n) return n / 2 end",
    );
    let main = "local half = require('lib.half')\non('tick', function() half() end)";
    assert_eq!(lead(&failure(main, &[library]).0), (MAIN, 2));

    let (first, _) = failure_under_mod("\noverride('t.main', 'heal', function() error('no') end)");
    assert_eq!(lead(&first), (MOD_MAIN, 2));
}

#[test]
fn the_line_of_a_mod_that_sent_the_event_leads_through_the_games_own_events() {
    let (first, examined) = failure_under_mod(
        "on('tick', 'hero', function(hero)
            emit('potion', hero, { amount = 1 })
            emit('potion', hero, {})
            emit('potion', hero, { amount = 2 })
        end)",
    );
    assert_eq!(lead(&first), (MAIN, 4));
    assert_eq!(lead(&examined), (MOD_MAIN, 3));
    assert_says(examined, &["this sends \"potion\""]);
}

#[test]
fn the_line_of_a_mod_that_wrote_the_bad_value_leads() {
    for write in ["state.rate = nil", "world.first('hero').power = 'high'"] {
        let (_, examined) = failure_under_mod(&format!(
            "on('tick_end', function()
                if world.tick() == 130 then {write} end
            end)"
        ));
        assert_eq!(lead(&examined), (MOD_MAIN, 2), "{examined}");
        assert_says(examined, &["in tick 130"]);
    }
    let kinds = ("mods/m/content/kinds.ron", "{\n\"hero\": (power: true) }");
    let (_, examined) = failure(GAME, &[MOD_RON, kinds]);
    assert_eq!(lead(&examined), (kinds.0, 2));
}

#[test]
fn a_mods_write_leads_even_if_the_failing_line_has_only_a_copy_of_the_value() {
    let main = "on('start', function() world.reset(1, 1) world.spawn('hero', 0, 0) end)
        local function double(amount) return amount * 2 end
        on('tick', 'hero', function(hero)
            local strength = hero.power
            state.damage = double(strength)
        end)";
    let script = "\non('tick_end', 'hero', function(hero) hero.power = 'high' end)";
    let (_, examined) = failure(main, &[MOD_RON, (MOD_MAIN, script)]);
    assert_eq!(lead(&examined), (MOD_MAIN, 2), "{examined}");
}

#[test]
fn a_failure_that_is_the_games_own_does_not_blame_a_mod() {
    let main = "on('start', function() state.count = 0 end)
        on('tick', function() state.count = state.count + state.step end)";
    let script = "before('tick', function() state.count = 5 emit('hello') end)";
    let (_, examined) = failure(main, &[MOD_RON, (MOD_MAIN, script)]);
    assert_eq!(lead(&examined), (MAIN, 2));
}

#[test]
fn a_failure_in_drawing_shows_its_locals() {
    let main = "on('draw', function() local size = world.tick() draw.circle(size) end)";
    assert_says(failure(main, &[]).1, &["size = 300"]);
}

#[test]
fn the_command_line_leads_with_the_mod_and_shows_the_locals() {
    let script = "on('tick', 'hero', function(hero) emit('drink', hero, { amount = false }) end)";
    let sandbox = Sandbox::new(GAME, &[MOD_RON, (MOD_MAIN, script)]);
    let lead = "--> mods/m/scripts/main.lua:1";
    for command in ["run t --mod m --ticks 5 --record r", "replay r --headless"] {
        assert_says(sandbox.fails(command), &[lead, "amount = false"]);
    }
    sandbox.replace(MOD_MAIN, "'tick'", "'spawn'");
    assert_says(
        sandbox.fails("run t --mod m --ticks 5"),
        &[lead, "amount = false"],
    );
}
