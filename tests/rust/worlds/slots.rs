//! The slots that a game saves itself in.

use super::{ask, begin, prints, versioned_game};
use crate::support::*;
use gridwright::internal::{DataFolder, Effect, Replay, Session};
use std::fs;

const COUNTER: &str = "
on('start', function() state.count = 0 end)
on('tick', function()
    state.count += 1
    if input.pressed('fire') then saves.load('run') end
    if input.pressed('right') then saves.write('run') end
end)
on('loaded', function(data) print('loaded', data.slot, state.count) end)
on('closing', function() saves.write('last') end)
";

const FIRE: u64 = 1;
const RIGHT: u64 = 2;

fn hold(session: &mut Session, actions: u64) {
    let mut input = session.current().status().input.clone();
    input.0[0].held = actions;
    session.tick(&input).unwrap();
}

fn list(session: &mut Session) -> String {
    let text = ask(session, "table.concat(saves.list(), '|')");
    text.trim_matches('"').into()
}

fn on_disk(data: &DataFolder) -> Session {
    let mut session = begin(COUNTER);
    session.keep_slots_in(data.clone()).unwrap();
    session
}

fn warnings(session: &mut Session) -> String {
    let mut text = String::new();
    for effect in session.take_effects() {
        if let Effect::Warning(fault) = effect {
            text += &fault.to_string();
        }
    }
    text
}

#[test]
fn a_slot_brings_back_the_match_but_neither_the_profile_nor_the_keys() {
    let mut session = begin(COUNTER);
    hold(&mut session, RIGHT);
    prints(&mut session, 5);
    ask(&mut session, "profile.set('best', 7)");
    for _ in 0..3 {
        hold(&mut session, FIRE);
    }
    assert_eq!(prints(&mut session, 0), ["loaded run 1"]);
    assert_eq!(ask(&mut session, "state.count, world.tick()"), "3 3");
    assert_eq!(ask(&mut session, "profile.get('best')"), "7");
}

#[test]
fn calls_take_effect_in_their_order_so_a_slot_can_be_loaded_and_removed() {
    let mut session = begin(COUNTER);
    ask(
        &mut session,
        "saves.write('b') saves.write('a') world.quit()",
    );
    assert_eq!(list(&mut session), "a|b");
    prints(&mut session, 5);
    ask(&mut session, "saves.load('a') saves.remove('a')");
    assert_eq!(prints(&mut session, 0), ["loaded a 0"]);
    assert_eq!(list(&mut session), "b");
    assert!(!session.current().status().is_closed);
}

#[test]
fn a_slot_that_fails_to_load_is_not_removed_in_the_same_tick() {
    let mut session = begin("on('loaded', function() error('not today') end)");
    ask(&mut session, "saves.write('a')");
    ask(&mut session, "saves.load('a') saves.remove('a')");
    assert_says(warnings(&mut session), &["not today", "was not loaded"]);
    assert_eq!(list(&mut session), "a");
}

#[test]
fn any_name_is_a_slot_for_the_next_session_and_stays_in_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let data = DataFolder(folder.path().into());
    let lua = "for _, name in { '../up', 'Run', 'run', 'é%41' } do saves.write(name) end";
    ask(&mut on_disk(&data), lua);
    assert_eq!(list(&mut on_disk(&data)), "../up|Run|run|é%41");
    assert_eq!(fs::read_dir(data.0.join("slots/t")).unwrap().count(), 4);
    assert!(data.profile("t").unwrap().is_empty());
}

#[test]
fn a_replay_needs_no_slot_and_a_rewind_writes_none() {
    let folder = tempfile::tempdir().unwrap();
    let data = DataFolder(folder.path().join("data"));
    let mut first = on_disk(&data);
    prints(&mut first, 9);
    hold(&mut first, RIGHT);

    let mut second = on_disk(&data);
    for actions in [0, FIRE, 0, RIGHT, 0] {
        hold(&mut second, actions);
    }
    second.announce_closing().unwrap();
    assert_eq!(list(&mut second), "last|run");
    let path = folder.path().join("r.gwreplay");
    Replay::of(&mut second).write(&path).unwrap();
    fs::remove_dir_all(&data.0).unwrap();

    let hash = second.hash().unwrap();
    second.seek(0).unwrap();
    let replay = Replay::read(&path).unwrap();
    let today = replay.compare(second.rules().clone()).unwrap();
    for mut session in [second, replay.open().unwrap(), today] {
        while !session.is_at_end() {
            session.step(Default::default()).unwrap();
        }
        assert_eq!(session.hash().unwrap(), hash);
        assert_eq!(ask(&mut session, "state.count"), "13");
    }
    assert!(!data.0.exists());
}

#[test]
fn a_match_that_goes_on_from_the_past_has_todays_slots() {
    let mut session = begin(COUNTER);
    prints(&mut session, 5);
    hold(&mut session, RIGHT);
    session.seek(2).unwrap();
    hold(&mut session, FIRE);
    assert_eq!(prints(&mut session, 0), ["loaded run 6"]);
}

#[test]
fn a_tick_that_fails_writes_no_slot() {
    let folder = tempfile::tempdir().unwrap();
    let data = DataFolder(folder.path().into());
    let mut session = begin("on('tick', function() saves.write('a') error('no') end)");
    session.keep_slots_in(data.clone()).unwrap();
    run(&mut session, 1).unwrap_err();
    assert!(data.slots("t").is_empty());
}

#[test]
fn a_damaged_or_newer_slot_is_reported_and_kept() {
    type Spoil = fn(&mut Vec<u8>);
    let cases: [(Spoil, &str); 2] = [
        (|bytes| bytes.truncate(40), "damaged"),
        (|bytes| bytes["Gridwright save\n".len()] = 9, "newer"),
    ];
    for (spoil, cause) in cases {
        let folder = tempfile::tempdir().unwrap();
        let data = DataFolder(folder.path().into());
        hold(&mut on_disk(&data), RIGHT);
        let path = data.slot_path("t", "run");
        let mut bytes = fs::read(&path).unwrap();
        spoil(&mut bytes);
        fs::write(&path, &bytes).unwrap();

        let mut session = on_disk(&data);
        hold(&mut session, FIRE);
        assert_says(warnings(&mut session), &[cause, "slot-run", "not loaded"]);
        hold(&mut session, RIGHT);
        assert_says(warnings(&mut session), &[cause, "unreadable-1"]);
        let aside = path.with_extension("gwsave.unreadable-1");
        assert_eq!(fs::read(aside).unwrap(), bytes);
        hold(&mut session, FIRE);
        assert_eq!(prints(&mut session, 0), ["loaded run 2"]);
    }
}

#[test]
fn a_slot_that_cannot_be_written_is_reported_and_not_listed() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("slots"), "a file in the folder's place").unwrap();
    let mut session = on_disk(&DataFolder(folder.path().into()));
    hold(&mut session, RIGHT);
    assert_says(warnings(&mut session), &["cannot write", "as it was"]);
    assert_eq!(list(&mut session), "");
}

#[test]
fn only_a_game_with_the_version_line_gets_the_new_events() {
    let mut session = play(COUNTER, &[]).unwrap();
    hold(&mut session, RIGHT);
    hold(&mut session, FIRE);
    session.announce_closing().unwrap();
    assert!(prints(&mut session, 0).is_empty());
    assert_eq!(list(&mut session), "run");
}

#[test]
fn each_misuse_says_what_is_wrong() {
    for (lua, cause) in [
        ("saves.load('none')", "no slot \"none\""),
        ("saves.write(1)", "must be text"),
        ("saves.write('')", "from 1 to 64 bytes"),
        ("for n = 1, 300 do saves.write('' .. n) end", "256 slots"),
    ] {
        assert_says(begin(COUNTER).evaluate(lua).unwrap_err(), &[cause]);
    }
    let mut endless = begin("on('loaded', function() saves.load('a') end)");
    ask(&mut endless, "saves.write('a') saves.load('a')");
    assert_says(warnings(&mut endless), &["may not load another"]);
}

#[test]
fn tests_run_and_check_have_their_slots_in_memory() {
    let main = "on('start', function() state.count, state.could_go_on = 0, #saves.list() > 0 end)
        on('tick', function()
            state.count += 1
            if input.pressed('right') then saves.write('run') end
            if input.pressed('fire') and #saves.list() > 0 then saves.load('run') end
        end)
        on('loaded', function() state.was_loaded = true end)
        on('closing', function() saves.write('run') end)";
    let spec = "it('goes on after closing', function()
            sim.tick(5) sim.close() sim.restart()
            assert(state.could_go_on)
            sim.tap('fire')
            assert(state.count == 5 and state.was_loaded)
        end)
        it('begins with no slots', function() assert(not state.could_go_on) end)";
    let game = versioned_game();
    let sandbox = Sandbox::new(main, &[(GAME_RON, &game), ("tests/t/slots_test.lua", spec)]);
    assert_says(sandbox.ok("test"), &["2 passed"]);
    sandbox.ok("run t --random-input --ticks 300 --record r");
    sandbox.ok("replay r --headless");
    assert!(!sandbox.ok("check t --ticks 300").contains("warning:"));
    assert!(DataFolder(sandbox.data()).slots("t").is_empty());

    sandbox.write(GAME_RON, GAME);
    let Output { out, err, .. } = Output::of(&mut sandbox.command("check t --ticks 20"));
    assert_says(out + &err, &["\"closing\"", "with the line gridwright"]);
}
