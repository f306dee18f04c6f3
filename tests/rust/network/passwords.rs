//! `--password`, between separate processes.

use super::players::{BATTLE, Players};
use super::relay::{Conditions, Relay};
use crate::support::{Sandbox, assert_says};

fn closed_lobby(people: usize) -> Players {
    Players::host_with(Sandbox::empty(), BATTLE, people, 300, "--password sesame")
}

/// Asserts that a guest is refused, and that both sides are told why.
#[track_caller]
fn assert_refused(players: &mut Players, flags: &str, reason: &str) {
    let address = players.address;
    let join = format!("join {address} --headless {flags}");
    let complaint = players.sandbox.fails(&join);
    assert_says(complaint, &[&format!("cannot join {address}: {reason}")]);
    players.wait_for_host(&format!("cannot join: {reason}"));
}

#[test]
fn those_who_have_the_password_play_over_a_poor_network() {
    let mut players = closed_lobby(3);
    let relay = Relay::new(players.address, Conditions::Poor);
    players.join(relay.address, 2);
    for ending in players.finish() {
        ending.assert_nobody_left();
    }
}

#[test]
fn a_wrong_or_missing_password_is_refused_and_the_right_one_still_gets_in() {
    let mut players = closed_lobby(2);
    assert_refused(&mut players, "--password Sesame", "the password is wrong");
    let missing = "the lobby has a password, and none was given";
    assert_refused(&mut players, "", missing);
    players.join(players.address, 1);
    assert_eq!(players.finish().len(), 2);
}

#[test]
fn a_guest_who_gives_a_password_does_not_join_an_open_lobby() {
    let mut players = Players::host(Sandbox::empty(), BATTLE, 2, 300);
    let unexpected = "a password was given, but the lobby has none";
    assert_refused(&mut players, "--password sesame", unexpected);
}

#[test]
fn after_five_wrong_passwords_not_even_the_right_one_is_tried() {
    let mut players = closed_lobby(2);
    for guess in 1..=5 {
        let flags = format!("--password guess{guess}");
        assert_refused(&mut players, &flags, "the password is wrong");
    }
    let throttled = "too many wrong passwords were tried";
    assert_refused(&mut players, "--password sesame", throttled);
}
