//! The lobby and a network match, on loopback.

use super::desk::{Desk, Screenshot};
use crate::support::{GAME, GAME_RON, Sandbox, assert_says};
use std::ops::Range;

const SCRIPT: &str = "on('start', function() world.reset(16, 10) world.spawn('hero', 0, 0) end)
on('tick', function()
    if input.pressed('fire', 2) then state.fired = world.tick() print('fire') end
end)";

const NIGHT: [u8; 3] = [0x0b, 0x0c, 0x14];
const ACCENT: [u8; 3] = [0xff, 0xc4, 0x4d];

/// Where the host's and the guest's forms show a password of eleven letters.
const PASSWORD_ROW: Range<usize> = 307..337;
const FIRST_DOT: (usize, usize) = (751, 322);

#[test]
fn two_windows_play_each_other() {
    let sandbox = Sandbox::new(SCRIPT, &[]);
    let hosting = sandbox.command("host t --bind 127.0.0.1:0 --ticks 600");
    let Some(mut host) = Desk::open(hosting, "") else {
        return;
    };
    let address = host.game.wait_for("hosting on ");
    let joining = sandbox.command(&format!("join {address} --ticks 600"));
    let mut guest = Desk::open(joining, "").unwrap();
    host.game.wait_for("player 2 has joined");
    host.press("Return", "the match has begun");
    guest.game.wait_for("you are player 2");
    guest.press("space", "fire");
    host.press("F4", "off in a network match");
    assert_eq!(
        host.game.wait_for("left the match at tick 600"),
        guest.game.wait_for("left the match at tick 600")
    );
}

#[test]
fn a_game_that_takes_escape_gets_it_over_the_network_and_f10_opens_the_menu() {
    let game = GAME
        .replace(r#"title: "T""#, r#"gridwright: "0.2", title: "T""#)
        .replace("Space", "Escape");
    let sandbox = Sandbox::new(SCRIPT, &[(GAME_RON, &game)]);
    let Some(mut host) = Desk::open(sandbox.command("host t --bind 127.0.0.1:0"), "") else {
        return;
    };
    let address = host.game.wait_for("hosting on ");
    let mut guest = Desk::open(sandbox.command(&format!("join {address}")), "").unwrap();
    host.game.wait_for("player 2 has joined");
    host.press("Return", "the match has begun");
    guest.game.wait_for("you are player 2");
    guest.press("Escape", "fire");
    guest.press("F10 Down Return", "left the match");
}

/// Opens the launcher, and goes so many rows down its menu to one of the network screens.
fn open_from_launcher(sandbox: &Sandbox, rows_down: usize) -> Option<Desk> {
    let desk = Desk::open(sandbox.command(""), "")?;
    desk.see_launcher();
    desk.xdotool(&format!("key {}Return", "Down ".repeat(rows_down)));
    Some(desk)
}

fn erase(desk: &Desk, letters: usize) {
    desk.xdotool(&format!("key --repeat {letters} BackSpace"));
}

/// Waits until the password's row has the focus and shows a password, and returns its pixels.
fn masked_row(desk: &Desk) -> Vec<[u8; 3]> {
    let row_of = |screen: &Screenshot| -> Vec<[u8; 3]> {
        let points = PASSWORD_ROW.flat_map(|y| (600..870).map(move |x| (x, y)));
        points.map(|(x, y)| screen.pixel(x, y)).collect()
    };
    // The dot for the first of eleven letters is drawn only once all of them have been typed.
    let (x, y) = FIRST_DOT;
    desk.wait_to_see(|screen| screen.pixel(x, y) == NIGHT && screen.pixel(x - 10, y) == ACCENT);
    row_of(&desk.screenshot())
}

#[test]
fn a_lobby_takes_a_masked_password_and_its_host_can_turn_a_guest_away() {
    let sandbox = Sandbox::new(SCRIPT, &[]);
    let Some(mut host) = open_from_launcher(&sandbox, 2) else {
        return;
    };
    erase(&host, 20);
    host.type_text("127.0.0.1:0");
    host.xdotool("key Down");
    host.type_text("open sesame");
    let right_password = masked_row(&host);
    let address = host.press("Return", "hosting on ");
    assert!(address.starts_with("127.0.0.1:"));

    let mut guest = open_from_launcher(&sandbox, 3).unwrap();
    guest.type_text(&address);
    guest.xdotool("key Down");
    guest.type_text("Wrong guess");
    assert!(masked_row(&guest) == right_password, "the letters show");
    assert_says(guest.press("Return", "cannot join"), &["password"]);

    guest.xdotool("key Down");
    erase(&guest, 11);
    guest.type_text("open sesame");
    guest.xdotool("key Return");
    host.game.wait_for("player 2 has joined");

    // Past the input delay.
    host.press("Down Down Return", "is turned away");
    assert_says(guest.game.wait_for("cannot join"), &["turned"]);
    assert!(!host.close().contains("sesame"));
}
