//! Asking the history in the window, and the panel of an error.

use super::desk::{Desk, GREEN, SCRIPT};
use crate::support::{MAIN, Sandbox, assert_says};

const MOD_RON: (&str, &str) = ("mods/m-1.0/mod.ron", r#"Mod(name: "m", gridwright: "0.2")"#);
const MOD_MAIN: &str = "mods/m-1.0/scripts/main.lua";

#[test]
fn a_player_finds_who_changed_a_field_and_the_match_is_at_that_tick() {
    let bonus = "on('tick_end', function()
        local scores = state
        if scores.score == 2 then scores.score = 50 emit('bonus')
            print('bonus in', world.tick()) end
    end)";
    let sandbox = Sandbox::new(SCRIPT, &[MOD_RON, (MOD_MAIN, bonus)]);
    let Some(mut desk) = Desk::open(sandbox.command("play t --mod m --record r"), "alive") else {
        return;
    };
    let first_tick = desk.press("space", "score\t1\tx\t0\ttick\t");
    desk.game.wait_for("alive");
    let bonus_tick = desk.press("space", "bonus in\t");
    desk.xdotool("key Right");
    desk.see_cell(1, GREEN);

    desk.xdotool("key F3");
    desk.click("state.score");
    desk.click("Who changed this?");
    desk.see_words(&format!("Tick {bonus_tick}: state.score = 50"));
    desk.widget("By the mod m");
    desk.widget("mods/m/scripts/main.lua:3");
    let moment = "world.tick() .. ' ' .. state.score .. ' ' .. world.first('hero').x";
    assert_eq!(desk.ask(moment), format!("{bonus_tick} 50 0"));

    desk.click("◀ Earlier");
    desk.widget("scripts/t/main.lua:5");
    assert_eq!(desk.ask(moment), format!("{first_tick} 1 0"));

    desk.click("Event");
    desk.click("Question");
    desk.type_text("bonus");
    desk.click("Later ▶");
    desk.see_words(&format!("Tick {bonus_tick}: bonus()"));

    // Nothing of the history is lost, and play goes on until the condition holds.
    desk.click("Condition");
    desk.click("Question");
    desk.type_text("state.score > 50");
    desk.click("Pause when true");
    desk.see_words("Pauses when");
    desk.xdotool("key F4");
    // The script's own line goes to the other output, and may come before or after this one.
    let pause = desk.press("space", "paused at tick ");
    let (last_tick, _) = pause.split_once(',').unwrap();
    assert_eq!(desk.ask(moment), format!("{last_tick} 51 1"));

    let log = desk.close();
    assert_says(&log, &[&format!("score\t51\tx\t1\ttick\t{last_tick}\n")]);
    let replayed = sandbox.ok("replay r --headless");
    assert_says(log, &[replayed.lines().last().unwrap()]);
}

#[test]
fn an_error_shows_the_mods_line_and_the_locals_beside_the_board_and_opens_the_editor() {
    let game = format!(
        "{SCRIPT}\nreturn {{ add = function(points) state.score = state.score + points end }}"
    );
    let of_mod = "local game = require('t.main')
        on('tick', function()
            local prize = { points = 'many' }
            if input.pressed('fire') then game.add(prize.points) print('paid', state.score) end
        end)";
    let sandbox = Sandbox::new(&game, &[MOD_RON, (MOD_MAIN, of_mod)]);
    let mut command = sandbox.command("play t --mod m");
    command.env("GRIDWRIGHT_EDITOR", "echo editing {line} {file}");
    let Some(mut desk) = Desk::open(command, "alive") else {
        return;
    };
    desk.xdotool("key space");
    let panel = desk.widget("Close Error");
    let lead = desk.widget("mods/m/scripts/main.lua:4");
    assert!(lead.area[1] < desk.see_words("it fails here").area[1]);
    desk.widget(&format!("{MAIN}:10"));
    desk.widget("points = \"many\"");
    desk.widget("prize = { points = \"many\" }");
    let above = panel.area[1] as usize;
    desk.wait_to_see(|screen| (0..above).any(|y| (0..576).any(|x| screen.pixel(x, y) == GREEN)));

    desk.click("Open in editor");
    let opened = desk.game.wait_for("editing 4 ");
    assert_eq!(std::fs::read_to_string(opened).unwrap(), of_mod);

    sandbox.replace(MOD_MAIN, "'many'", "7");
    desk.game.wait_for("paid\t8");
    desk.see_no_widget("Close Error");
}

#[test]
fn a_game_that_will_not_start_shows_its_locals_and_opens_the_editor() {
    let sandbox = Sandbox::new("local size = 'big'\nlocal half = #size + {}", &[]);
    let mut command = sandbox.command("play t");
    command.env("GRIDWRIGHT_EDITOR", "echo editing {line} {file}");
    let Some(mut desk) = Desk::open(command, "size = \"big\"") else {
        return;
    };
    desk.see_error(true);
    assert!(desk.press("Return", "editing 2 ").ends_with(MAIN));
}
