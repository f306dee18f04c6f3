//! The same input gives the same match, whatever else happens.

use crate::support::*;
use gridwright::internal::{Driver, Replay, Rules, Save, Session};
use rayon::prelude::*;
use std::sync::Arc;

fn advance(session: &mut Session, driver: Driver, until: u64) {
    while session.position() < until {
        session
            .step(driver)
            .unwrap_or_else(|fault| panic!("{fault}"));
        session.take_effects();
    }
}

/// Plays with reloads and rewinds at random ticks. After half of the rewinds it takes over.
fn play_disturbed(rules: &Arc<Rules>, seed: u64, driver: Driver, ticks: u64) -> Session {
    let mut session = start(rules.clone(), seed, driver).unwrap();
    for stop in 0..6 {
        advance(
            &mut session,
            driver,
            ticks * stop / 6 + roll(seed, stop) % (ticks / 6),
        );
        if stop % 3 == 0 {
            session.reload(rules.clone()).unwrap();
        } else {
            session
                .seek(
                    session
                        .position()
                        .saturating_sub(roll(seed, 10 + stop) % 300),
                )
                .unwrap();
            (stop % 3 == 1).then(|| session.take_over().unwrap());
        }
        session.draw(0.5).unwrap();
    }
    advance(&mut session, driver, ticks);
    session
}

fn straight_hash(rules: &Arc<Rules>, seed: u64, driver: Driver, ticks: u64) -> u64 {
    let mut session = start(rules.clone(), seed, driver).unwrap();
    advance(&mut session, driver, ticks);
    session.hash().unwrap()
}

#[test]
fn every_game_with_random_input_is_the_same_through_reloads_and_rewinds() {
    GAMES
        .into_par_iter()
        .flat_map_iter(|game| [(game, false), (game, true)])
        .for_each(|(game, has_mods)| {
            let rules = bundled(game, has_mods);
            for seed in 1..=2 {
                let hash = play_disturbed(&rules, seed, Driver::Random, 1500)
                    .hash()
                    .unwrap();
                assert_eq!(
                    hash,
                    straight_hash(&rules, seed, Driver::Random, 1500),
                    "{game}, seed {seed}"
                );
            }
        });
}

#[test]
fn every_game_with_bots_is_the_same_through_a_save_reloads_rewinds_and_a_replay() {
    const TICKS: u64 = 900;
    let sandbox = Sandbox::empty();
    GAMES.into_par_iter().for_each(|game| {
        let rules = bundled(game, false);
        for seed in 1..=20 {
            let (mut session, saved_at) = (
                start(rules.clone(), seed, Driver::Bots).unwrap(),
                roll(seed, 99) % TICKS,
            );
            advance(&mut session, Driver::Bots, saved_at);
            Save::of(&mut session)
                .unwrap()
                .write(&sandbox.root.join(game))
                .unwrap();
            advance(&mut session, Driver::Bots, TICKS);
            let hash = session.hash().unwrap();
            let loaded = sandbox.json(&format!(
                "run {game} --root {REPOSITORY} --bots --play-on --load {game} --ticks {}",
                TICKS - saved_at
            ));
            assert_eq!(
                loaded["hash"],
                format!("{hash:016x}"),
                "{game}, seed {seed}, saved at {saved_at}"
            );

            let (mut disturbed, path) = (
                play_disturbed(&rules, seed, Driver::Bots, TICKS),
                sandbox.root.join(format!("{game}.gwreplay")),
            );
            assert_eq!(disturbed.hash().unwrap(), hash, "{game}, seed {seed}");
            Replay::of(&mut disturbed).write(&path).unwrap();
            let mut replayed = Replay::read(&path)
                .and_then(|replay| replay.open())
                .unwrap();
            advance(&mut replayed, Driver::People, TICKS);
            assert_eq!(
                replayed.hash().unwrap(),
                hash,
                "{game}, seed {seed}, replayed"
            );
        }
    });
}

#[test]
fn native_code_and_the_interpreter_agree() {
    let sandbox = Sandbox::empty();
    GAMES.into_par_iter().for_each(|game| {
        let words = format!("run {game} --bots --play-on --ticks 6000");
        assert_eq!(
            sandbox.ok(&words),
            Output::of(sandbox.command(&words).env("GRIDWRIGHT_INTERPRET", "1")).out
        );
    });
}

#[test]
fn keys_come_in_one_order_whatever_the_tables_history() {
    let main = "on('start', function()
        world.load({ '@@' })
        state.t = { [world.at(1, 0)] = 1, b = 1, [10] = 1, [true] = 1, [world.at(0, 0)] = 1, a = 1, [-1.5] = 1, [2] = 1 }
        for n = 1, 100 do state.t['x' .. n] = 1 end
        for n = 1, 100 do state.t['x' .. n] = nil end
    end)
    on('tick', function()
        local one, two, three = {}, {}, {}
        for key in pairs(state.t) do one[#one + 1] = tostring(key) end
        for key in next, state.t do two[#two + 1] = tostring(key) end
        for key in state.t do three[#three + 1] = tostring(key) end
        for _, keys in ipairs({ one, two, three }) do print(table.concat(keys, ',')) end
    end)";
    let mut session = play(main, &[]).unwrap();
    for _ in 0..2 {
        assert_eq!(
            run(&mut session, 1).unwrap(),
            ["-1.5,2,10,a,b,true,hero #1,hero #2"; 3]
        );
        session.reload(session.rules().clone()).unwrap();
    }
}

#[test]
fn a_sort_keeps_ties_in_their_order() {
    let sort = "local t = {} for n = 1, 30 do t[n] = n end table.sort(t, function(a, b) return a % 3 < b % 3 end) return table.concat(t, ' ')";
    let expected: Vec<_> = (0..3)
        .flat_map(|rest| (1..=30).filter(move |n| n % 3 == rest))
        .map(|n| n.to_string())
        .collect();
    assert_eq!(
        play("", &[]).unwrap().evaluate(sort).unwrap(),
        format!("{:?}", expected.join(" "))
    );
}

#[test]
fn a_mod_that_draws_random_numbers_leaves_the_games_alone() {
    let main = "on('tick', function() print(random(1e6), math.random(1e6)) end)";
    let files = [
        ("mods/m/mod.ron", "Mod()"),
        (
            "mods/m/scripts/main.lua",
            "before('tick', function() random() math.random() end)",
        ),
    ];
    assert_eq!(
        run(&mut play(main, &files).unwrap(), 9).unwrap(),
        run(&mut play(main, &[]).unwrap(), 9).unwrap()
    );
}

#[test]
fn ids_go_on_after_a_save_as_they_would_without_it() {
    let main = "on('start', function() world.reset(1, 1) end) on('tick', function() local e = world.spawn('coin', 0, 0) print(e.id) e:remove() end)";
    let sandbox = Sandbox::new(main, &[]);
    sandbox.ok("run t --ticks 3 --save s");
    assert!(sandbox.ok("run t --ticks 2 --load s").starts_with("4\n5\n"));
}
