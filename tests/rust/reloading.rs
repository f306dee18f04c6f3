//! What a reload does to a match.

use crate::support::{GAME, GAME_RON, KINDS, KINDS_RON, Sandbox, assert_says, play, rules, run};
use gridwright::Fault;
use gridwright::internal::{Driver, Files, Project, Selection, Session, zip};
use std::fs::File;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

fn reload(session: &mut Session, main: &str, files: &[(&str, &str)]) -> Result<(), Fault> {
    session.reload(rules(main, files)?)
}

#[test]
fn after_ten_saves_each_handler_runs_once_and_a_deleted_one_not_at_all() {
    let mut session = play("on('tick', function() print('old') end)", &[]).unwrap();
    for number in 0..10 {
        let main = format!("on('tick', function() print({number}) end)");
        reload(&mut session, &main, &[]).unwrap();
    }
    assert_eq!(run(&mut session, 1).unwrap(), ["9"]);
}

#[test]
fn a_deleted_function_is_gone() {
    let main = "local m = require('m') on('tick', function() print(type(m.f)) end)";
    let mut session = play(main, &[("scripts/t/m.lua", "return { f = print }")]).unwrap();
    reload(&mut session, main, &[("scripts/t/m.lua", "return {}")]).unwrap();
    assert_eq!(run(&mut session, 1).unwrap(), ["nil"]);
}

#[test]
fn a_timer_fires_on_time_into_the_new_code() {
    let old = "on('start', function() after(5, 'ring', { note = 'hi' }) end) on('ring', error)";
    let new = "on('ring', function(data) print(world.tick(), data.note) end)";
    let mut session = play(old, &[]).unwrap();
    run(&mut session, 2).unwrap();
    reload(&mut session, new, &[]).unwrap();
    assert_eq!(run(&mut session, 9).unwrap(), ["5\thi"]);
}

#[test]
fn live_entities_and_held_content_follow_an_edit() {
    let main = "on('start', function()
        world.load({ '@@' })
        world.first('hero').power = 7
        state.kind = content.kinds.hero
    end)";
    let mut session = play(main, &[]).unwrap();
    let stronger = KINDS.replace("power: 3", "power: 4");
    reload(&mut session, main, &[(KINDS_RON, &stronger)]).unwrap();
    let powers = "world.at(0, 0).power, world.at(1, 0).power, state.kind.power";
    assert_eq!(session.evaluate(powers).unwrap(), "7, 4, 4");
}

#[test]
fn shared_and_cyclic_tables_and_removed_entities_keep_their_shape() {
    let main = "on('start', function()
        world.load({ '@@o' })
        local bag = { coin = world.first('coin') }
        bag.itself, bag.coin.worth, bag[world.at(0, 0)] = bag, 5, 'first'
        world.at(0, 0).bag, world.at(1, 0).bag = bag, bag
        bag.coin:remove()
    end)";
    let mut session = play(main, &[]).unwrap();
    run(&mut session, 3).unwrap();
    reload(&mut session, main, &[]).unwrap();
    for (expression, expected) in [
        ("bag == world.at(1, 0).bag", "true"),
        ("bag.itself == bag", "true"),
        ("bag[world.at(0, 0)]", "\"first\""),
        ("bag.coin.alive", "false"),
        ("bag.coin.worth", "5"),
        ("bag.coin == world.spawn('coin', 2, 0)", "false"),
    ] {
        let code = format!("local bag = world.at(0, 0).bag return {expression}");
        assert_eq!(session.evaluate(&code).unwrap(), expected, "{expression}");
    }
}

#[test]
fn the_old_code_plays_on_after_an_error_while_loading() {
    let mut session = play("on('tick', function() print('old') end)", &[]).unwrap();
    for main in ["\non('tick', function(", "on('tick', print)\nerror('no')"] {
        let fault = reload(&mut session, main, &[]).unwrap_err();
        assert_says(fault, &["scripts/t/main.lua:2"]);
        assert_eq!(run(&mut session, 1).unwrap(), ["old"]);
    }
}

#[test]
fn a_failed_tick_has_not_happened_and_runs_again_with_its_input() {
    let broken = "on('start', function() world.load({ '@ ' }) state.shots = 0 end)
        on('tick', 'hero', function(hero)
            if input.pressed('fire') then
                state.shots = state.shots + random(1)
                hero:place(1, 0)
                world.spawn('coin', 0, 0)
                error('bang')
            end
        end)";
    let mended = broken.replace("error('bang')", "");
    let mut session = play(broken, &[]).unwrap();
    let mut never_broken = play(&mended, &[]).unwrap();
    let mut firing = Driver::People.input(session.current());
    firing.0[0].held = 1;
    run(&mut session, 4).unwrap();
    run(&mut never_broken, 4).unwrap();

    let before = session.hash().unwrap();
    let fault = session.tick(&firing).unwrap_err();
    assert_says(fault, &["bang", "main.lua:7", "in tick 5"]);
    assert_eq!(session.hash().unwrap(), before);
    assert!(session.failure().is_some());

    reload(&mut session, &mended, &[]).unwrap();
    run(&mut session, 1).unwrap();
    never_broken.tick(&firing).unwrap();
    assert_eq!(session.hash().unwrap(), never_broken.hash().unwrap());
    assert_eq!(session.evaluate("state.shots").unwrap(), "1");
}

#[test]
fn a_reload_that_would_lose_held_content_is_refused() {
    let main = "on('start', function() state.level = content.levels.one end)";
    let levels = "content/t/levels.ron";
    let mut session = play(main, &[(levels, "(one: (size: 1))")]).unwrap();
    let fault = reload(&mut session, main, &[(levels, "(two: ())")]).unwrap_err();
    assert_says(fault, &["content.levels.one"]);
}

#[test]
fn a_reload_that_would_lose_a_kind_is_refused_until_its_new_name_claims_it() {
    let main = "on('start', function() world.load({ 'o' }) end)";
    let mut session = play(main, &[]).unwrap();
    let game = GAME.replace("coin", "gem");

    let renamed = KINDS.replace(r#""coin": ()"#, r#""gem": ()"#);
    let files = [(GAME_RON, &*game), (KINDS_RON, &renamed)];
    let fault = reload(&mut session, main, &files).unwrap_err();
    assert_says(fault, &["\"coin\"", "formerly"]);

    let claimed = KINDS.replace(r#""coin": ()"#, r#""gem": (formerly: ["coin"])"#);
    let files = [(GAME_RON, &*game), (KINDS_RON, &claimed)];
    reload(&mut session, main, &files).unwrap();
    assert_eq!(session.evaluate("world.at(0, 0).kind").unwrap(), "\"gem\"");
}

fn write_with_age(sandbox: &Sandbox, path: &str, bytes: &[u8], age_seconds: u64) {
    sandbox.write(path, bytes);
    let file = File::options().write(true).open(sandbox.root.join(path));
    let date = SystemTime::now() - Duration::from_secs(age_seconds);
    file.unwrap().set_modified(date).unwrap();
}

#[test]
fn a_large_file_is_read_again_only_when_its_date_or_size_has_changed() {
    let sandbox = Sandbox::new("", &[]);
    let project = Project::new(&sandbox.root);
    let read = || {
        let sources = project.load(&Selection::new("t")).unwrap();
        sources.packs[1].files["content/big.png"].clone()
    };
    write_with_age(&sandbox, "content/t/big.png", &[1; 100_000], 100);
    let first = read();
    assert!(Arc::ptr_eq(&first, &read()));
    write_with_age(&sandbox, "content/t/big.png", &[2; 100_000], 200);
    assert_eq!(read()[0], 2);
}

#[test]
fn a_large_zipped_mod_is_unpacked_again_only_when_its_date_or_size_has_changed() {
    let sandbox = Sandbox::new("", &[]);
    let project = Project::new(&sandbox.root);
    let mut selection = Selection::new("t");
    selection.mods.push("m".into());
    let read = || project.load(&selection).unwrap().packs[2].files["content/big.png"].clone();
    let write = |first_byte: u8, age_seconds: u64| {
        let noise =
            (1..100_000_u32).map(|n| (n.wrapping_mul(n).wrapping_mul(0x9e37_79b9) >> 24) as u8);
        let picture = [first_byte].into_iter().chain(noise).collect();
        let manifest = b"Mod()"[..].into();
        let files = Files::from([
            ("mod.ron".into(), manifest),
            ("content/big.png".into(), picture),
        ]);
        write_with_age(&sandbox, "mods/m.zip", &zip(&files).unwrap(), age_seconds);
    };
    write(1, 100);
    let first = read();
    assert!(Arc::ptr_eq(&first, &read()));
    write(2, 200);
    assert_eq!(read()[0], 2);
}
