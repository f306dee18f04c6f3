//! Replays and saves under their own files, and under today's.

use super::counter;
use crate::support::*;

#[test]
fn a_replay_plays_without_its_game_and_current_names_the_first_tick_that_differs() {
    let sandbox = Sandbox::new(&counter(1), &[]);
    let recorded = sandbox.json("run t --ticks 300 --random-input --record r");
    assert_eq!(
        sandbox.json("replay r --headless --current")["hash"],
        recorded["hash"]
    );

    sandbox.write(MAIN, counter(2));
    let words = [
        "first differs at tick 7",
        "scripts/t/main.lua changed",
        "state.sum is 2, not 1",
    ];
    assert_says(sandbox.fails("replay r --headless --current"), &words);

    std::fs::remove_dir_all(sandbox.root.join("content")).unwrap();
    assert_eq!(
        sandbox.json("replay r --headless")["hash"],
        recorded["hash"]
    );
}

#[test]
fn a_failure_leaves_a_replay_that_reproduces_it() {
    let main = "on('tick', function()
        assert(world.tick() < 200 or not input.pressed('fire'), 'jammed')
    end)";
    let sandbox = Sandbox::new(main, &[]);
    let message = sandbox.fails("run t --ticks 9000 --random-input");
    let (_, path) = message.split_once("a replay of it is in ").unwrap();
    let replay = format!("replay {} --headless", path.trim());
    assert_says(sandbox.fails(&replay), &["jammed", "main.lua:2"]);

    sandbox.write(MAIN, "");
    sandbox.ok(&format!("{replay} --current"));
}

#[test]
fn a_save_opens_under_changed_rules_with_a_warning_and_a_migration() {
    const MANIFEST: &str = "mods/m/mod.ron";
    const SCRIPT: &str = "mods/m/scripts/main.lua";
    let sandbox = Sandbox::new(&counter(1), &[]);
    sandbox.write(MANIFEST, "Mod(version: \"1.0.0\")");
    sandbox.write(SCRIPT, "on('start', function() state.mods.m.gold = 3 end)");
    sandbox.ok("run t --mod m --ticks 9 --save s");

    sandbox.write(MANIFEST, "Mod(version: \"2.0.0\")");
    let migrate =
        "on('migrate', function(it) print(it.name, it.from, it.to, state.mods.m.gold) end)";
    sandbox.write(SCRIPT, migrate);
    let migrated = Output::of(&mut sandbox.command("run t --mod m --ticks 1 --load s"));
    assert_eq!(migrated.status, 0);
    assert_eq!(migrated.out.lines().next(), Some("m\t1.0.0\t2.0.0\t3"));
    assert_says(
        migrated.err,
        &["warning", "mods/m/scripts/main.lua changed"],
    );

    let without_mod = Output::of(&mut sandbox.command("run t --ticks 1 --load s"));
    assert_says(without_mod.err, &["mod m was removed"]);
    let other_game = sandbox.fails("run bridge --ticks 1 --load s");
    assert_says(other_game, &["a save of t, not of bridge"]);
}
