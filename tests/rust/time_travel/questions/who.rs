//! Each change of a value is found, with the line that made it.

use super::{MOD_MAIN, MOD_RON, briefly, changes, field, played, search};
use crate::support::{KINDS, KINDS_RON, REPOSITORY, Sandbox, assert_says, rules, run};
use gridwright::internal::{FieldPath, Reach, Replay, Session};
use std::path::Path;

#[track_caller]
fn assert_changes(session: &Session, path: &str, expected: &[&str]) {
    assert_eq!(briefly(&changes(session, path)), expected, "{path}");
}

#[test]
fn every_write_of_a_tick_has_its_own_line_even_if_the_last_undoes_the_others() {
    let main = "on('start', function() state.score = 0 end)
        local function add(to, points)
            to.score += points
        end
        on('tick', function()
            if world.tick() ~= 2 then return end
            for _ = 1, 2 do add(state, 5) end
            rawset(state, 'score', 1)
            state.score = 1
            coroutine.wrap(function()
                state.score = 7
            end)()
            pcall(rawset, state, 'score', 0)
        end)";
    let expected = [
        "0 0 @1", "2 5 @3", "2 10 @3", "2 1 @8", "2 7 @11", "2 0 @13",
    ];
    assert_changes(&played(main, &[], 3), "state.score", &expected);
}

#[test]
fn a_nested_value_is_followed_through_aliases_list_functions_and_replaced_tables() {
    let main = "on('start', function() state.bag = { items = {} } end)
        on('tick', function()
            local items, tick = state.bag.items, world.tick()
            if tick == 1 then table.insert(items, 'sword') end
            if tick == 2 then table.insert(items, 1, 'key') end
            if tick == 3 then table.remove(items, 1) end
            if tick == 4 then state.bag = { items = { 'sword' } } end
            if tick == 5 then state.bag = { items = { 'axe' } } end
        end)";
    let session = played(main, &[], 6);
    let first = [
        r#"1 "sword" @4"#,
        r#"2 "key" @5"#,
        r#"3 "sword" @6"#,
        r#"5 "axe" @8"#,
    ];
    assert_changes(&session, "state.bag.items[1]", &first);
    let whole = [
        "0 {} @1",
        r#"1 { "sword" } @4"#,
        r#"2 { "key", "sword" } @5"#,
        r#"3 { "sword" } @6"#,
        r#"5 { "axe" } @8"#,
    ];
    assert_changes(&session, r#" state["bag"] . items"#, &whole);
}

#[test]
fn a_change_in_a_large_table_names_its_entry() {
    let main = "on('start', function() state.grid = table.create(100, 0) end)
        on('tick', function()
            if world.tick() % 150 == 0 then state.grid[77] += 1 end
        end)";
    let found = changes(&played(main, &[], 310), "state.grid");
    let lines: Vec<_> = found[1..].iter().map(ToString::to_string).collect();
    let line = |tick, value| {
        format!("tick {tick}: state.grid[77] = {value}, by scripts/t/main.lua:3 in the game t")
    };
    assert_eq!(lines, [line(150, 1), line(300, 2)]);
}

#[test]
fn an_entitys_fields_and_moves_lead_to_the_lines_that_asked_for_them() {
    let main = "on('start', function() world.reset(9, 2) world.spawn('wall', 3, 0)
            state.hero = world.spawn('hero', 0, 0) end)
        on('tick', 'hero', function(hero)
            local tick = world.tick()
            if tick <= 3 then hero:step('right') end
            if tick == 4 then hero:place(7, 1) end
            if tick == 5 then hero.power += 1 end
            if tick == 6 then hero:remove() end
        end)";
    let session = played(main, &[], 7);
    let moves = ["0 0 @2", "1 1 @5", "2 2 @5", "4 7 @6", "6 nil @8"];
    for path in ["#2.x", "hero.x", "(hero #2).x", "world.first('hero').x"] {
        assert_changes(&session, path, &moves);
    }
    assert_changes(&session, "state.hero.power", &["0 3 @2", "5 4 @7"]);
    assert_changes(&session, "state.hero.alive", &["0 true @2", "6 false @8"]);
    assert_eq!(
        briefly(&changes(&session, "#2"))[3],
        "4 hero #2 at (7, 1) @6"
    );
}

#[test]
fn a_move_leads_to_a_go_from_many_keyframes_ago() {
    let main = "on('start', function() world.reset(999, 1) world.spawn('hero', 0, 0) end)
        on('tick', 'hero', function(hero)
            if world.tick() == 3 then hero:go('right') end
        end)";
    let kinds = KINDS.replace("power: 3", "speed: 0.25");
    let session = played(main, &[(KINDS_RON, &kinds)], 500);
    let found = search(&session, field(&session, "hero.x"), Reach::Latest).unwrap();
    assert!(found[0].tick > 490);
    assert_says(&found[0], &["main.lua:3", "asked for in tick 3"]);
}

#[test]
fn going_back_to_a_checkpoint_leads_to_the_line_that_asked_for_it() {
    let main = "on('start', function() state.count = 0 world.checkpoint() end)
        on('tick', function()
            if world.tick() == 1 then state.count = 1 end
            if world.tick() == 2 then world.go_back() end
        end)";
    let expected = ["0 0 @1", "1 1 @3", "2 0 @4"];
    assert_changes(&played(main, &[], 3), "state.count", &expected);
}

#[test]
fn a_mod_is_named_when_it_writes_and_when_it_has_the_game_write() {
    let main = "on('start', function() state.score = 0 end)
        return { add = function() state.score += 1 end }";
    let of_mod = "local game = require('t.main')
        on('tick', function()
            state.score = 10
            game.add()
        end)";
    let session = played(main, &[MOD_RON, (MOD_MAIN, of_mod)], 1);
    let found = changes(&session, "state.score");
    assert_eq!(
        found[1].to_string(),
        "tick 1: state.score = 10, by mods/m/scripts/main.lua:3 in the mod m"
    );
    assert_eq!(
        found[2].to_string(),
        "tick 1: state.score = 11, by scripts/t/main.lua:2 in the game t, \
         called from mods/m/scripts/main.lua:4 in the mod m"
    );
}

#[test]
fn the_console_and_reloads_are_named_and_lines_are_those_of_their_time() {
    let main =
        "on('start', function() state.score = 0 world.reset(1, 1) world.spawn('hero', 0, 0) end)
        on('tick', function() state.score += 1 end)";
    let mut session = played(main, &[], 1);
    session.evaluate("state.score = 50").unwrap();
    let edited = format!("\n\n{main}\non('migrate', function() state.score = -1 end)");
    let kinds = KINDS.replace("power: 3", "power: 8");
    let files = [MOD_RON, (KINDS_RON, &kinds)];
    session.reload(rules(&edited, &files).unwrap()).unwrap();
    run(&mut session, 1).unwrap();

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("match");
    Replay::of(&mut session).write(&path).unwrap();
    let replayed = Replay::read(&path).unwrap().open().unwrap();
    for session in [&session, &replayed] {
        let found = changes(session, "state.score");
        let expected = ["0 0 @1", "1 1 @2", "1 50", "1 -1 @5", "2 0 @4"];
        assert_eq!(briefly(&found), expected);
        assert_says(&found[2], &["the console: state.score = 50"]);
        assert_says(&found[3], &["a reload"]);
        assert_says(&changes(session, "hero.power")[1], &["= 8", "a reload"]);
        let content = changes(session, "content.kinds.hero.power");
        assert_says(&content[1], &["= 8", "content/t/kinds.ron:3"]);
    }
}

#[test]
fn a_mistaken_field_is_refused_with_a_hint() {
    let session = played("on('start', function() state.score = 0 end)", &[], 2);
    let refusal = |path| FieldPath::parse(path, &session).err().unwrap();
    assert_says(refusal("state.score + 1"), &["the mistake is at \"+ 1\""]);
    assert_says(refusal("state.list["), &["not a whole field"]);
    assert_says(refusal("heor.x"), &["did you mean \"hero\""]);
    let misspelt = search(&session, field(&session, "state.scoer"), Reach::All);
    assert_says(misspelt.err().unwrap(), &["did you mean score?"]);
}

#[test]
fn the_command_lists_changes_up_to_the_failure_that_ends_a_replay() {
    let main = "on('start', function() state.score = 0 end)
        on('tick', function()
            if world.tick() == 3 then state.score = nil end
            state.score += 1
        end)";
    let sandbox = Sandbox::new(main, &[]);
    sandbox.fails("run t --ticks 9 --record r");
    let line = |tick, value, line| {
        format!("tick {tick}: state.score = {value}, by scripts/t/main.lua:{line} in the game t\n")
    };
    let lines = [
        line(0, "0", 1),
        line(1, "1", 4),
        line(2, "2", 4),
        line(3, "nil", 3),
    ];
    assert_eq!(sandbox.ok("replay r --who state.score"), lines.concat());
    let last = sandbox.json("replay r --who state.score");
    assert_eq!((&last["tick"], &last["line"]), (&3.into(), &3.into()));
    assert_eq!(
        sandbox.ok("replay r --when state.score==2"),
        "tick 2: state.score==2 becomes true\n"
    );
    assert_eq!(sandbox.ok("replay r --event start"), "tick 0: start()\n");
}

#[test]
fn following_a_replay_of_the_first_release_leaves_its_hashes_as_they_were() {
    let path =
        Path::new(REPOSITORY).join("tests/fixtures/stored/golden/replays/pacman_bots.gwreplay");
    let mut session = Replay::read(&path).unwrap().open().unwrap();
    session.seek(300).unwrap();
    let found = search(&session, field(&session, "pacman.x"), Reach::Latest).unwrap();
    let last = found.last().unwrap();
    session.seek(last.position).unwrap();
    let value = session.evaluate("world.first('pacman').x").unwrap();
    assert_eq!(last.value, Some(value));
    assert!(last.lines[0].code.contains(":go("), "{last}");
}
