//! Rewinding, replays, and play turned into tests.

use crate::support::*;
use gridwright::internal::{Driver, Replay};
use rayon::prelude::*;

fn counter(step: u32) -> String {
    format!(
        "on('start', function() state.sum = 0 end)\non('tick', function() if world.tick() >= 7 then state.sum = state.sum + {step} end end)"
    )
}

#[test]
fn going_back_plays_each_stretch_under_its_own_rules_and_console_edits() {
    let mut session = play(&counter(1), &[]).unwrap();
    run(&mut session, 10).unwrap();
    session.reload(rules(&counter(100), &[]).unwrap()).unwrap();
    run(&mut session, 5).unwrap();
    session.evaluate("state.sum = -state.sum").unwrap();
    run(&mut session, 5).unwrap();
    let sandbox = Sandbox::empty();
    Replay::of(&mut session)
        .write(&sandbox.root.join("r"))
        .unwrap();
    assert_eq!(
        sandbox.json("replay r --headless")["hash"],
        format!("{:016x}", session.hash().unwrap())
    );
    for (tick, sum) in [(8, "2"), (20, "-4"), (12, "204"), (0, "0"), (16, "-404")] {
        session.seek(tick).unwrap();
        assert_eq!(session.evaluate("state.sum").unwrap(), sum, "at {tick}");
    }
}

#[test]
fn a_reload_in_the_past_plays_the_recorded_input_under_the_new_rules() {
    let main = |points| {
        format!(
            "on('tick', function() state.sum = (state.sum or 0) + (input.pressed('fire') and {points} or 0) end)"
        )
    };
    let mut session = play(&main(1), &[]).unwrap();
    for tick in 1..=400 {
        let mut input = Driver::People.input(session.current());
        input.0[0].held = u64::from(tick % 100 == 0);
        session.tick(&input).unwrap();
    }
    for (points, sum) in [(10, "31"), (1000, "3001")] {
        session.seek(150).unwrap();
        // A new action comes first in the alphabet, which moves the bits of the others.
        session
            .reload(
                rules(
                    &main(points),
                    &[(GAME_RON, &GAME.replace("\"fire\"", "\"aim\": [], \"fire\""))],
                )
                .unwrap(),
            )
            .unwrap();
        session.seek(400).unwrap();
        assert_eq!(session.evaluate("state.sum").unwrap(), sum);
    }
}

#[test]
fn effects_do_not_come_again_when_ticks_are_replayed() {
    let mut session = play(
        "on('tick', function() print('x') profile.set('n', world.tick()) end)",
        &[],
    )
    .unwrap();
    run(&mut session, 5).unwrap();
    session
        .seek(1)
        .and_then(|()| session.advance())
        .and_then(|()| session.seek(5))
        .unwrap();
    assert_eq!(session.take_effects().len(), 0);
}

#[test]
fn a_replay_plays_without_its_game_and_current_names_the_first_tick_that_differs() {
    let sandbox = Sandbox::new(&counter(1), &[]);
    let recorded = sandbox.json("run t --ticks 300 --random-input --record r");
    assert_eq!(
        sandbox.json("replay r --headless --current")["hash"],
        recorded["hash"]
    );
    sandbox.write(MAIN, counter(2));
    assert_says(
        sandbox.fails("replay r --headless --current"),
        &[
            "first differs at tick 7",
            "scripts/t/main.lua changed",
            "state.sum is 2, not 1",
        ],
    );
    std::fs::remove_dir_all(sandbox.root.join("content")).unwrap();
    assert_eq!(
        sandbox.json("replay r --headless")["hash"],
        recorded["hash"]
    );
}

#[test]
fn a_failure_leaves_a_replay_that_reproduces_it() {
    let sandbox = Sandbox::new(
        "on('tick', function()\nassert(world.tick() < 200 or not input.pressed('fire'), 'jammed') end)",
        &[],
    );
    let message = sandbox.fails("run t --ticks 9000 --random-input");
    let path = message
        .split("a replay of it is in ")
        .nth(1)
        .unwrap()
        .trim();
    assert_says(
        sandbox.fails(&format!("replay {path} --headless")),
        &["jammed", "main.lua:2"],
    );
    sandbox.write(MAIN, "");
    sandbox.ok(&format!("replay {path} --headless --current"));
}

#[test]
fn a_save_opens_under_changed_rules_with_a_warning_and_a_migration() {
    let manifest = |version: &str| format!("Mod(version: \"{version}\")");
    let files = [
        ("mods/m/mod.ron", &*manifest("1.0.0")),
        (
            "mods/m/scripts/main.lua",
            "on('start', function() state.mods.m.gold = 3 end)",
        ),
    ];
    let sandbox = Sandbox::new(&counter(1), &files);
    sandbox.ok("run t --mod m --ticks 9 --save s");
    sandbox.write("mods/m/mod.ron", manifest("2.0.0"));
    sandbox.write(
        "mods/m/scripts/main.lua",
        "on('migrate', function(it) print(it.name, it.from, it.to, state.mods.m.gold) end)",
    );
    let Output { status, out, err } =
        Output::of(&mut sandbox.command("run t --mod m --ticks 1 --load s"));
    assert_eq!(
        (status, out.lines().next()),
        (0, Some("m\t1.0.0\t2.0.0\t3"))
    );
    assert_says(err, &["warning", "mods/m/scripts/main.lua changed"]);
    assert_says(
        Output::of(&mut sandbox.command("run t --ticks 1 --load s")).err,
        &["mod m was removed"],
    );
    assert_says(
        sandbox.fails("run bridge --ticks 1 --load s"),
        &["a save of t, not of bridge"],
    );
}

#[test]
fn a_recorded_test_passes_and_fails_once_its_rule_is_changed() {
    let sandbox = Sandbox::empty();
    sandbox.ok("export bomberman");
    sandbox.ok("run bomberman --bots --ticks 700 --record r");
    let path = sandbox
        .ok("replay r --to-test")
        .trim()
        .replace(&format!("{}/", sandbox.root.display()), "");
    assert_eq!(path, "tests/bomberman/recorded_1_test.lua");
    assert!(
        sandbox.read(&path).lines().count() < 70,
        "{}",
        sandbox.read(&path)
    );
    sandbox.ok(&format!("test {path}"));
    sandbox.replace(
        "content/bomberman/kinds.ron",
        "fuse_ticks: 90",
        "fuse_ticks: 80",
    );
    assert_says(
        sandbox.fails(&format!("test {path}")),
        &["recorded_1_test.lua:", "expected"],
    );
}

#[test]
fn a_test_recorded_with_the_projects_own_mod_goes_into_that_mod() {
    let sandbox = Sandbox::new(&counter(1), &[("mods/m/mod.ron", "Mod(game: \"t\")")]);
    sandbox.ok("run t --mod m --ticks 900 --record r");
    assert_says(
        sandbox.ok("replay r --to-test"),
        &["mods/m/tests/recorded_1_test.lua"],
    );
    assert_says(sandbox.ok("test m"), &["1 passed"]);
}

#[test]
fn play_by_keys_and_pointer_becomes_a_test_in_every_game() {
    GAMES.into_par_iter().for_each(|game| {
        let sandbox = Sandbox::empty();
        sandbox.ok(&format!(
            "run {game} --random-input --play-on --ticks 500 --record r"
        ));
        sandbox.ok("replay r --to-test --seconds 3");
        assert_says(sandbox.ok("test"), &["1 passed, 0 failed"]);
    });
}
