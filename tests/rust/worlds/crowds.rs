//! Crowds that move into crowds.

use super::{ask, prints};
use crate::support::{KINDS_RON, play};
use gridwright::internal::Session;

const KINDS: &str = r#"{
    "ant": (blocked_by: ["wall"]),
    "bee": (),
    "coin": (tags: ["shiny"]),
    "wall": (),
    "hero": (),
    "flame": (burn_ticks: 9),
}"#;

/// Gives a script `crowd(kind, x, count)`, on a board of one row where ants step to the right.
fn begin(script: &str) -> Session {
    let main = format!(
        "local function crowd(kind, x, count) for _ = 1, count do world.spawn(kind, x, 0) end end
        on('start', function() world.reset(3, 1) state.met = 0 end)
        on('tick', 'ant', function(ant) ant:step('right') end)
        {script}"
    );
    play(&main, &[(KINDS_RON, KINDS)]).unwrap()
}

#[test]
fn crowds_pass_through_each_other_with_only_the_meetings_that_a_handler_selects() {
    // An event for each pair would be past the limit of events in a tick.
    let mut session = begin(
        "on('start', function()
            for _ = 1, 2500 do crowd('ant', 0, 1) crowd('bee', 1, 1) end
            crowd('coin', 1, 2)
        end)
        on('tick', 'bee', function(bee) bee:step('left') end)
        on('collide', 'ant', 'coin', function() state.met += 1 end)",
    );
    prints(&mut session, 1);
    let question = "state.met, #world.all_at(1, 0, 'ant'), #world.all_at(0, 0, 'bee')";
    assert_eq!(ask(&mut session, question), "5000 2500 2500");
}

#[test]
fn a_mover_meets_a_crowd_in_order_up_to_the_first_that_blocks_it() {
    let mut session = begin(
        "on('start', function()
            crowd('ant', 0, 20)
            for _, kind in ipairs({ 'coin', 'bee', 'coin', 'wall', 'coin' }) do
                crowd(kind, 1, kind == 'bee' and 30 or 1)
            end
            world.spawn('coin', 1, 0, { priority = 1 })
        end)
        on('collide', 'ant', 'coin', function(ant, coin, hit)
            print(ant.id, coin.id, hit.blocked)
        end)",
    );
    let meetings_of = |ant| [55, 21, 52].map(|coin| format!("{ant} {coin} true"));
    let expected: Vec<_> = (1..=20).flat_map(meetings_of).collect();
    assert_eq!(prints(&mut session, 1), expected);
}

#[test]
fn a_mover_meets_those_who_were_in_the_cell_when_it_came() {
    // Each coin comes just after the ant that is one older, so the nth ant meets n - 1 coins.
    let mut session = begin(
        "on('start', function()
            for _ = 1, 30 do crowd('ant', 0, 1) crowd('coin', 2, 1) end
        end)
        on('tick', 'coin', function(coin) coin:step('left') end)
        on('collide', 'ant', 'coin', function(ant, coin)
            assert(coin.id < ant.id)
            state.met += 1
        end)",
    );
    prints(&mut session, 1);
    assert_eq!(ask(&mut session, "state.met"), (29 * 30 / 2).to_string());
}

#[test]
fn a_tag_that_a_handler_gives_counts_for_the_meetings_that_are_still_to_be_delivered() {
    let mut session = begin(
        "on('start', function() crowd('ant', 0, 20) crowd('bee', 1, 30) crowd('coin', 1, 1) end)
        on('collide', 'ant', 'shiny', function(ant, other)
            if ant.id >= 17 then print(ant.id, other.id) end
            if ant.id == 18 then
                world.first('bee').tags = { 'shiny' }
                other:remove()
            end
        end)",
    );
    let expected = ["17 51", "18 51", "19 21", "20 21"];
    assert_eq!(prints(&mut session, 1), expected);
}

#[test]
fn a_flame_in_a_crowd_catches_all_who_pass_through() {
    let mut session = begin(
        "on('start', function() crowd('bee', 1, 30) world.blast('flame', 1, 0, 1) end)
        on('tick_end', function() if world.tick() == 1 then crowd('ant', 0, 40) end end)
        on('arrive', 'ant', function(ant) ant:place(2, 0) end)
        on('caught', 'ant', function() state.met += 1 end)",
    );
    prints(&mut session, 2);
    assert_eq!(ask(&mut session, "state.met"), "40");
}
