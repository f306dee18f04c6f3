//! The lobby and a network match, on loopback.

use super::desk::Desk;
use crate::support::Sandbox;

const SCRIPT: &str = "on('tick', function()
    if input.pressed('fire', 2) then state.fired = world.tick() print('fire') end
end)";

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
