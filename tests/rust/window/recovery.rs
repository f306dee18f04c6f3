//! Going on with a match that was cut short.

use super::desk::{Desk, SCRIPT};
use crate::support::Sandbox;

const OFFER: &str = "a match of t was cut short at tick ";
/// The game runs at 60 ticks a second, and never faster.
const TEN_SECONDS: u64 = 600;
const CLOCK: &str = "on('tick', function()
    if world.tick() % 10 == 0 then print('clock', world.tick()) end
end)";
const MOD: &str =
    "on('tick', function() if input.pressed('right') then print('mod is on') end end)";

fn sandbox() -> Sandbox {
    let script = format!("{SCRIPT}\n{CLOCK}");
    Sandbox::new(
        &script,
        &[
            ("mods/m/mod.ron", "Mod()"),
            ("mods/m/scripts/main.lua", MOD),
        ],
    )
}

/// Scores a point, plays so many more ticks, and is killed. Returns the last tick that it printed.
fn play_and_kill(sandbox: &Sandbox, ticks: u64) -> Option<u64> {
    let mut desk = Desk::open(sandbox.command("play t --mod m"), "alive")?;
    let scored_at: u64 = desk
        .press("space", "score\t1\tx\t0\ttick\t")
        .parse()
        .unwrap();
    let mut tick = scored_at;
    while tick < scored_at + ticks {
        tick = desk.game.wait_for("clock\t").parse().unwrap();
    }
    desk.wait_until("a recovery file", || has_recovery_file(sandbox));
    desk.game.signal("KILL");
    desk.game.finish();
    Some(tick)
}

fn has_recovery_file(sandbox: &Sandbox) -> bool {
    let mut entries = std::fs::read_dir(sandbox.data().join("recovery")).unwrap();
    entries.any(|entry| {
        entry
            .unwrap()
            .path()
            .extension()
            .is_some_and(|end| end == "gwrecovery")
    })
}

#[track_caller]
fn assert_offers_nothing(sandbox: &Sandbox) {
    let desk = Desk::open(sandbox.command("play t"), "alive").unwrap();
    assert!(!desk.close().contains(OFFER));
    assert_eq!(
        std::fs::read_dir(sandbox.data().join("recovery"))
            .unwrap()
            .count(),
        0
    );
}

#[test]
fn after_a_kill_the_match_goes_on_with_its_mods_and_a_clean_end_offers_nothing() {
    let sandbox = sandbox();
    let Some(last_tick) = play_and_kill(&sandbox, TEN_SECONDS) else {
        return;
    };
    let mut desk = Desk::open(sandbox.command("play t"), OFFER).unwrap();
    let tick: u64 = desk.press("Return", "going on from tick ").parse().unwrap();
    assert!(tick + TEN_SECONDS >= last_tick, "{tick} of {last_tick}");
    desk.press("space", "score\t2");
    desk.press("Right", "mod is on");
    let (minutes, seconds) = (tick / 60 / 60, tick / 60 % 60);
    let description = format!("{OFFER}{tick}: T + m, after {minutes}:{seconds:02} of play");
    let log = desk.close();
    assert!(log.contains(&description), "{log}");
    assert_offers_nothing(&sandbox);
}

#[test]
fn the_launcher_offers_a_killed_match_until_the_player_starts_afresh() {
    let sandbox = sandbox();
    if play_and_kill(&sandbox, 0).is_none() {
        return;
    }
    let mut desk = Desk::open(sandbox.command(""), OFFER).unwrap();
    desk.xdotool("key Escape");
    desk.see_launcher();
    desk.press("Return", OFFER);
    desk.press("Down Return", "alive");
    assert_eq!(desk.ask("state.score"), "0");
    desk.close();
    assert_offers_nothing(&sandbox);
}

#[test]
fn a_match_whose_display_was_lost_is_offered_too() {
    let sandbox = sandbox();
    let Some(mut desk) = Desk::open(sandbox.command("play t"), "alive") else {
        return;
    };
    desk.server.signal("TERM");
    assert_eq!(desk.game.finish().0, 1);
    let mut desk = Desk::open(sandbox.command("play t"), OFFER).unwrap();
    desk.press("Return", "going on from tick");
}
