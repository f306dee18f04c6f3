//! Going back in time erases neither the profile nor a good quick save.

use super::desk::{Desk, SCRIPT};
use crate::support::{MAIN, Sandbox, assert_says};
use gridwright::internal::DataFolder;

/// Space finishes a level. The records of all levels are one value, which is written whole.
const LEVELS: &str = "\
local function note(name)
    local records = profile.get('records') or {}
    records[name] = true
    profile.set('records', records)
end
on('start', function() state.level = 1 end)
on('tick', function()
    if world.tick() == 5 then print('alive') end
    if input.pressed('right') then note('secret') print('found the secret') end
    if input.pressed('fire') then
        note('level' .. state.level)
        print('finished', state.level)
        state.level = state.level + 1
    end
end)";

fn records(sandbox: &Sandbox) -> Vec<String> {
    let profile = DataFolder(sandbox.data()).profile("t").unwrap();
    let mut names: Vec<_> = profile["records"]
        .as_object()
        .unwrap()
        .keys()
        .cloned()
        .collect();
    names.sort();
    names
}

fn finish_two_levels(desk: &mut Desk) {
    desk.press("space", "finished\t1");
    desk.press("space", "finished\t2");
}

/// Closes the window, and checks that its recording plays to the same end with no profile.
fn close_and_verify(desk: Desk, sandbox: &Sandbox) {
    let log = desk.close();
    let replayed = sandbox.ok("replay r --headless");
    assert_says(log, &[replayed.lines().last().unwrap()]);
}

/// Saves, finishes two levels, goes back by some keys, and finishes the first level again.
fn check_going_back(keys: &str) {
    let sandbox = Sandbox::new(LEVELS, &[]);
    let Some(mut desk) = Desk::open(sandbox.command("play t --record r"), "alive") else {
        return;
    };
    desk.press("F5", "saved at tick");
    finish_two_levels(&mut desk);
    desk.xdotool(&format!("key {keys}"));
    desk.press("space", "finished\t1");
    close_and_verify(desk, &sandbox);
    assert_eq!(records(&sandbox), ["level1", "level2"]);
}

#[test]
fn a_quick_load_keeps_newer_records() {
    check_going_back("F9");
}

#[test]
fn taking_over_after_a_rewind_keeps_newer_records() {
    check_going_back("F4 Home Return");
}

#[test]
fn playing_on_after_an_edit_in_the_past_keeps_newer_records() {
    let sandbox = Sandbox::new(LEVELS, &[]);
    let Some(mut desk) = Desk::open(sandbox.command("play t --record r"), "alive") else {
        return;
    };
    finish_two_levels(&mut desk);
    desk.xdotool("key F4 Home");
    assert_eq!(desk.ask("state.level"), "1");
    // Under these rules, the recorded presses finish no level on the way back to the present.
    sandbox.replace(MAIN, "input.pressed('fire')", "false");
    desk.game.wait_for("reloaded");
    desk.press("F4 Right", "found the secret");
    close_and_verify(desk, &sandbox);
    assert_eq!(records(&sandbox), ["level1", "level2", "secret"]);
}

#[test]
fn a_save_from_the_command_line_keeps_newer_records() {
    let sandbox = Sandbox::new(LEVELS, &[]);
    sandbox.ok("run t --ticks 1 --save s");
    let Some(mut desk) = Desk::open(sandbox.command("play t"), "alive") else {
        return;
    };
    finish_two_levels(&mut desk);
    desk.close();
    let mut desk = Desk::open(sandbox.command("play t --load s --record r"), "alive").unwrap();
    desk.press("space", "finished\t1");
    close_and_verify(desk, &sandbox);
    assert_eq!(records(&sandbox), ["level1", "level2"]);
}

#[test]
fn a_match_that_has_been_thrown_back_does_not_replace_the_quick_save() {
    let spoiler = "on('tick', function()
        if input.pressed('right') then state.bad = function() end print('spoiled') end
    end)";
    let sandbox = Sandbox::new(&format!("{SCRIPT}\n{spoiler}"), &[]);
    let Some(mut desk) = Desk::open(sandbox.command("play t"), "alive") else {
        return;
    };
    desk.press("F5", "saved at tick");
    let path = DataFolder(sandbox.data()).quick_save("t");
    let good_save = std::fs::read(&path).unwrap();

    desk.press("space", "score\t1");
    desk.press("Right", "spoiled");
    desk.press("F5 F5", "the match waits");
    desk.press("F5", "the old quick save stays");
    assert!(std::fs::read(&path).unwrap() == good_save);
    desk.press("F9", "loaded tick");
    assert_eq!(desk.ask("state.score"), "0");
}
