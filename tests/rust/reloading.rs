//! Editing files while a match runs.

use crate::support::*;
use gridwright::internal::{Driver, Project, Reloader, Selection, Session, Sources};
use std::{fs, time::Duration};

fn reload(
    session: &mut Session,
    main: &str,
    files: &[(&str, &str)],
) -> Result<(), gridwright::Fault> {
    session.reload(rules(main, files)?)
}

#[test]
fn after_ten_saves_each_handler_runs_once_and_a_deleted_one_not_at_all() {
    let mut session = play("on('tick', function() print('old') end)", &[]).unwrap();
    (0..10).for_each(|number| {
        reload(
            &mut session,
            &format!("on('tick', function() print({number}) end)"),
            &[],
        )
        .unwrap()
    });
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
    let mut session = play(
        "on('start', function() after(5, 'ring', { note = 'hi' }) end) on('ring', error)",
        &[],
    )
    .unwrap();
    run(&mut session, 2).unwrap();
    reload(
        &mut session,
        "on('ring', function(data) print(world.tick(), data.note) end)",
        &[],
    )
    .unwrap();
    assert_eq!(run(&mut session, 9).unwrap(), ["5\thi"]);
}

#[test]
fn live_entities_and_held_content_follow_an_edit() {
    let main = "on('start', function() world.load({ '@@' }) world.first('hero').power = 7 state.kind = content.kinds.hero end)";
    let mut session = play(main, &[]).unwrap();
    reload(
        &mut session,
        main,
        &[(KINDS_RON, &KINDS.replace("power: 3", "power: 4"))],
    )
    .unwrap();
    assert_eq!(
        session
            .evaluate("world.at(0, 0).power, world.at(1, 0).power, state.kind.power")
            .unwrap(),
        "7, 4, 4"
    );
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
    let question = "local a = world.at(0, 0) local bag = a.bag
        return bag == world.at(1, 0).bag, bag.itself == bag, bag[a], bag.coin.alive, bag.coin.worth, bag.coin == world.spawn('coin', 2, 0)";
    assert_eq!(
        session.evaluate(question).unwrap(),
        "true, true, \"first\", false, 5, false"
    );
}

#[test]
fn the_old_code_plays_on_after_an_error_while_loading() {
    let mut session = play("on('tick', function() print('old') end)", &[]).unwrap();
    for main in ["\non('tick', function(", "on('tick', print)\nerror('no')"] {
        assert_says(
            reload(&mut session, main, &[]).unwrap_err(),
            &["scripts/t/main.lua:2"],
        );
        assert_eq!(run(&mut session, 1).unwrap(), ["old"]);
    }
}

#[test]
fn a_failed_tick_has_not_happened_and_runs_again_with_its_input() {
    let main = |end: &str| {
        format!(
            "on('start', function() world.load({{ '@ ' }}) state.shots = 0 end)
            on('tick', 'hero', function(e)
                if input.pressed('fire') then state.shots = state.shots + random(1) e:place(1, 0) world.spawn('coin', 0, 0) {end} end
            end)"
        )
    };
    let (mut session, mut never_broken) = (
        play(&main("error('bang')"), &[]).unwrap(),
        play(&main(""), &[]).unwrap(),
    );
    let mut input = Driver::People.input(session.current());
    input.0[0].held = 1;
    run(&mut session, 4).and(run(&mut never_broken, 4)).unwrap();
    let before = session.hash().unwrap();
    assert_says(
        session.tick(&input).unwrap_err(),
        &["bang", "main.lua:3", "in tick 5"],
    );
    assert_eq!(
        (session.hash().unwrap(), session.failure().is_some()),
        (before, true)
    );
    reload(&mut session, &main(""), &[]).unwrap();
    run(&mut session, 1).and(never_broken.tick(&input)).unwrap();
    assert_eq!(session.hash().unwrap(), never_broken.hash().unwrap());
    assert_eq!(session.evaluate("state.shots").unwrap(), "1");
}

#[test]
fn a_reload_that_would_lose_a_kind_or_held_content_is_refused() {
    let main = "on('start', function() world.load({ 'o' }) state.level = content.levels.one end)";
    let levels = ("content/t/levels.ron", "(one: (size: 1))");
    let mut session = play(main, &[levels]).unwrap();
    let game = GAME.replace("coin", "gem");
    let renamed = |fields: &str| KINDS.replace("\"coin\": ()", &format!("\"gem\": ({fields})"));
    assert_says(
        reload(
            &mut session,
            main,
            &[levels, (GAME_RON, &game), (KINDS_RON, &renamed(""))],
        )
        .unwrap_err(),
        &["\"coin\"", "formerly"],
    );
    assert_says(
        reload(&mut session, main, &[("content/t/levels.ron", "(two: ())")]).unwrap_err(),
        &["content.levels.one"],
    );
    reload(
        &mut session,
        main,
        &[
            levels,
            (GAME_RON, &game),
            (KINDS_RON, &renamed("formerly: [\"coin\"]")),
        ],
    )
    .unwrap();
    assert_eq!(session.evaluate("world.at(0, 0).kind").unwrap(), "\"gem\"");
}

struct Desk {
    sandbox: Sandbox,
    reloader: Reloader,
}

impl Desk {
    fn new(selection: Selection) -> Self {
        let sandbox = Sandbox::new("-- first", &[]);
        let mut reloader = Reloader::new(Project::new(&sandbox.root), selection);
        reloader.load().ok();
        Self { sandbox, reloader }
    }

    /// All until it has been quiet for a good while.
    fn reloads(&mut self, expected: usize) -> Vec<Result<Sources, gridwright::Fault>> {
        let (mut reloads, mut quiet) = (Vec::new(), 0);
        while quiet < if reloads.len() < expected { 5000 } else { 80 } {
            std::thread::sleep(Duration::from_millis(10));
            quiet = self
                .reloader
                .poll()
                .map_or(quiet + 1, |sources| (reloads.push(sources), 0).1);
        }
        assert_eq!(reloads.len(), expected);
        reloads
    }

    fn one_reload(&mut self) -> Sources {
        self.reloads(1).remove(0).unwrap()
    }
}

fn main_of(sources: &Sources) -> &[u8] {
    &sources.packs[1].files["scripts/main.lua"]
}

#[test]
fn however_an_editor_saves_there_is_one_reload_of_the_finished_file() {
    let mut desk = Desk::new(Selection::new("t"));
    let path = desk.sandbox.root.join(MAIN);
    desk.sandbox.write("scripts/t/main.lua.tmp", "-- renamed");
    fs::rename(&path, path.with_extension("lua~"))
        .and_then(|()| fs::rename(path.with_extension("lua.tmp"), &path))
        .unwrap();
    assert_eq!(main_of(&desk.one_reload()), b"-- renamed");

    desk.sandbox.write(MAIN, "");
    std::thread::sleep(Duration::from_millis(50));
    assert!(desk.reloader.poll().is_none());
    desk.sandbox.write(MAIN, "-- truncated first");
    assert_eq!(main_of(&desk.one_reload()), b"-- truncated first");

    [
        ".main.lua.swp",
        "#main.lua#",
        ".#main.lua",
        "main.lua.bak",
        "4913",
    ]
    .into_iter()
    .for_each(|name| desk.sandbox.write(&format!("scripts/t/{name}"), "junk"));
    desk.sandbox.read(MAIN);
    desk.reloads(0);
}

#[test]
fn twenty_files_at_once_are_one_reload() {
    let mut desk = Desk::new(Selection::new("t"));
    (0..20).for_each(|number| {
        desk.sandbox
            .write(&format!("scripts/t/deep/er/{number}.lua"), "return 1")
    });
    assert_eq!(
        desk.one_reload().packs[1]
            .files
            .keys()
            .filter(|file| file.contains("deep/er/"))
            .count(),
        20
    );
}

#[test]
fn a_new_mod_and_a_folder_that_comes_back_are_picked_up() {
    let mut desk = Desk::new(Selection::new("t").with_mod("late"));
    desk.sandbox.write("mods/late/mod.ron", "Mod()");
    assert_eq!(Vec::from_iter(desk.one_reload().mods()), ["late"]);
    fs::remove_dir_all(desk.sandbox.root.join("scripts")).unwrap();
    desk.reloads(1);
    for text in ["-- back", "-- and edited"] {
        desk.sandbox.write(MAIN, text);
        assert_eq!(main_of(&desk.one_reload()), text.as_bytes());
    }
}

#[test]
fn without_file_watches_it_polls_and_says_so_once() {
    let sandbox = Sandbox::new("on('start', function() print('begun') end)", &[]);
    let mut game = Running::new(sandbox.command("run t --watch").env("GRIDWRIGHT_POLL", "1"));
    game.wait_for("begun");
    for word in ["one", "two"] {
        sandbox.write(MAIN, format!("on('tick', function() print('{word}') end)"));
        game.wait_for(word);
    }
    game.signal("INT");
    let (status, log) = game.finish();
    assert_eq!((status, log.matches("polled").count()), (0, 1));
}

#[test]
fn run_with_watch_waits_at_an_error_and_goes_on_once_it_is_mended() {
    let sandbox = Sandbox::new(
        "on('tick', function() assert(world.tick() < 3) print('tick', world.tick()) end)",
        &[],
    );
    let mut game = Running::new(&mut sandbox.command("run t --watch --ticks 4"));
    game.wait_for("the match waits");
    sandbox.replace(MAIN, "< 3", "< 9");
    let (status, log) = game.finish();
    assert_eq!(
        (
            status,
            Vec::from_iter(log.lines().filter_map(|line| line.strip_prefix("tick\t")))
        ),
        (0, vec!["1", "2", "3", "4"])
    );
}
