//! The same input gives the same match, whatever else happens.

use crate::support::*;
use gridwright::internal::{
    Driver, MachineCode, Replay, Rules, Save, Session, VmOptions, new_match,
};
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
    const STOPS: u64 = 6;
    let mut session = start(rules.clone(), seed, driver).unwrap();
    for stop in 0..STOPS {
        let stop_at = ticks * stop / STOPS + roll(seed, stop) % (ticks / STOPS);
        advance(&mut session, driver, stop_at);
        if stop % 3 == 0 {
            session.reload(rules.clone()).unwrap();
        } else {
            let rewound_ticks = roll(seed, 10 + stop) % 300;
            session.seek(stop_at.saturating_sub(rewound_ticks)).unwrap();
        }
        if stop % 3 == 1 {
            session.take_over().unwrap();
        }
        session.draw(0.5).unwrap();
    }
    advance(&mut session, driver, ticks);
    session
}

#[test]
fn every_game_with_random_input_is_the_same_through_reloads_and_rewinds() {
    const TICKS: u64 = 1500;
    GAMES.into_par_iter().for_each(|game| {
        for (has_mods, seed) in [(false, 1), (false, 2), (true, 1), (true, 2)] {
            let rules = bundled(game, has_mods);
            let mut straight = start(rules.clone(), seed, Driver::Random).unwrap();
            advance(&mut straight, Driver::Random, TICKS);
            let mut disturbed = play_disturbed(&rules, seed, Driver::Random, TICKS);
            assert_eq!(
                disturbed.hash().unwrap(),
                straight.hash().unwrap(),
                "{game}, seed {seed}"
            );
        }
    });
}

#[test]
fn every_game_with_bots_is_the_same_through_a_save_reloads_rewinds_and_a_replay() {
    GAMES.into_par_iter().for_each(|game| {
        let rules = bundled(game, false);
        for seed in 1..=20 {
            assert_is_one_match(game, &rules, seed);
        }
    });
}

fn assert_is_one_match(game: &str, rules: &Arc<Rules>, seed: u64) {
    const TICKS: u64 = 900;
    let sandbox = Sandbox::empty();
    let saved_at = roll(seed, 99) % TICKS;
    let mut straight = start(rules.clone(), seed, Driver::Bots).unwrap();
    advance(&mut straight, Driver::Bots, saved_at);
    Save::of(&mut straight)
        .unwrap()
        .write(&sandbox.root.join("save"))
        .unwrap();
    advance(&mut straight, Driver::Bots, TICKS);
    let hash = straight.hash().unwrap();
    let case = format!("{game}, seed {seed}, saved at {saved_at}");

    let rest = TICKS - saved_at;
    let words =
        format!("run {game} --root {REPOSITORY} --bots --play-on --load save --ticks {rest}");
    assert_eq!(
        sandbox.json(&words)["hash"],
        format!("{hash:016x}"),
        "{case}"
    );

    let mut disturbed = play_disturbed(rules, seed, Driver::Bots, TICKS);
    assert_eq!(disturbed.hash().unwrap(), hash, "{case}");

    let path = sandbox.root.join("replay");
    Replay::of(&mut disturbed).write(&path).unwrap();
    let mut replayed = Replay::read(&path).unwrap().open().unwrap();
    advance(&mut replayed, Driver::People, TICKS);
    assert_eq!(replayed.hash().unwrap(), hash, "{case}");
}

#[test]
fn native_code_and_the_interpreter_agree() {
    GAMES.into_par_iter().for_each(|game| {
        let rules = bundled(game, false);
        let [interpreted, compiled] =
            [MachineCode::Never, MachineCode::AtOnce].map(|machine_code| {
                let options = VmOptions {
                    machine_code,
                    ..VmOptions::default()
                };
                let mut session = new_match(&rules, 1, Driver::Bots, options).unwrap();
                advance(&mut session, Driver::Bots, 6000);
                (
                    session.current().has_run_machine_code(),
                    session.hash().unwrap(),
                )
            });
        assert!(!interpreted.0, "{game}");
        assert_eq!(compiled, (HAS_MACHINE_CODE, interpreted.1), "{game}");
    });
}

#[test]
fn busy_scripts_become_machine_code_by_themselves() {
    let main = "on('start', function() world.load({ ('o'):rep(1000) }) end)
        on('tick', 'coin', function(coin) for n = 1, 3 do coin.sum = n end end)";
    let mut session = play(main, &[]).unwrap();
    run(&mut session, 1).unwrap();
    assert!(!session.current().has_run_machine_code());
    run(&mut session, 24).unwrap();
    assert_eq!(session.current().has_run_machine_code(), HAS_MACHINE_CODE);
}

#[test]
fn one_heavy_handler_becomes_machine_code_within_a_second_of_play() {
    let main = "on('tick', function() for n = 1, 100000 do state.last = { n } end end)";
    let mut session = play(main, &[]).unwrap();
    run(&mut session, 60).unwrap();
    assert_eq!(session.current().has_run_machine_code(), HAS_MACHINE_CODE);
}

/// What a script prints in its first tick, which must be the same as machine code.
#[track_caller]
fn printed_in_tick(code: &str) -> Vec<String> {
    let rules = rules(&format!("on('tick', function() {code} end)"), &[]).unwrap();
    let [interpreted, compiled] = [MachineCode::Never, MachineCode::AtOnce].map(|machine_code| {
        let options = VmOptions {
            machine_code,
            ..VmOptions::default()
        };
        run(
            &mut new_match(&rules, 1, Driver::People, options).unwrap(),
            1,
        )
        .unwrap()
    });
    assert_eq!(interpreted, compiled);
    interpreted
}

#[test]
fn tables_and_functions_as_keys_come_in_the_order_in_which_they_became_keys() {
    let code = "local made, t, order = {}, {}, ''
        for n = 1, 6 do made[n] = n % 2 == 0 and {} or function() return n end end
        for _, n in { 4, 1, 6, 3, 2, 5 } do t[made[n]] = n end
        for _, n in t do order ..= n end
        print(order)";
    assert_eq!(printed_in_tick(code), ["416325"]);
}

#[test]
fn a_weak_table_keeps_all_its_entries() {
    let code = "local weak, count = setmetatable({}, { __mode = 'v' }), 0
        for n = 1, 50000 do weak[n] = { ('x'):rep(100) .. n } end
        for _ in pairs(weak) do count += 1 end
        print(count)";
    assert_eq!(printed_in_tick(code), ["50000"]);
}

#[test]
fn nan_has_one_spelling_and_one_set_of_bits() {
    let code = "local zero = world.tick() - 1
        for _, nan in { zero / zero, -(zero / zero) } do
            print(nan, ('%f'):format(nan), ('>d'):pack(nan):byte(1, 2))
        end";
    assert_eq!(printed_in_tick(code), ["nan\tnan\t127\t248"; 2]);
}

#[test]
fn floor_division_of_a_vector_works_in_floats() {
    // As a float, 1 / 0.1 rounds to exactly 10.
    let code = "local one = world.tick() print(vector.create(one, 2, 3) // (one / 10))";
    assert_eq!(printed_in_tick(code), ["10, 20, 30"]);
}

#[test]
fn a_power_is_correctly_rounded() {
    // A literal is the nearest number to its digits.
    let code = "local ten = world.tick() * 10 print(ten ^ 22 == 1e22, ten ^ -5 == 1e-5, ten ^ 308 == 1e308)";
    assert_eq!(printed_in_tick(code), ["true\ttrue\ttrue"]);
}

#[test]
fn a_match_that_holds_its_settings_has_the_same_table_after_a_restore() {
    let script = "on('start', function() state.kept = settings end)
        on('tick', function() print(state.kept == settings) end)";
    let files = [
        ("mods/m/mod.ron", "Mod()"),
        ("mods/m/scripts/main.lua", script),
    ];
    let mut session = play("", &files).unwrap();
    session.reload(session.rules().clone()).unwrap();
    assert_eq!(run(&mut session, 1).unwrap(), ["true"]);
}

#[test]
fn keys_come_in_one_order_whatever_the_tables_history() {
    let main = "on('start', function()
        world.load({ '@@' })
        state.t = { [world.at(1, 0)] = 1, b = 1, [10] = 1, [true] = 1,
            [world.at(0, 0)] = 1, a = 1, [-1.5] = 1, [2] = 1 }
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
    let sort = "local t = {} for n = 1, 30 do t[n] = n end
        table.sort(t, function(a, b) return a % 3 < b % 3 end)
        return table.concat(t, ' ')";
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
    let main = "on('start', function() world.reset(1, 1) end)
        on('tick', function() local e = world.spawn('coin', 0, 0) print(e.id) e:remove() end)";
    let sandbox = Sandbox::new(main, &[]);
    sandbox.ok("run t --ticks 3 --save s");
    assert!(sandbox.ok("run t --ticks 2 --load s").starts_with("4\n5\n"));
}
