//! Routes and distance maps, held against a slow model.

use super::{ask, begin, prints, reload};
use crate::support::*;

/// Each of its ticks makes a board and a walk, and fails unless the engine agrees with the model.
const MODEL: &str = include_str!("routes.lua");

#[test]
fn routes_and_maps_on_random_boards_are_those_of_a_slow_model() {
    let kinds = KINDS.replace("\"coin\": ()", "\"coin\": (toll: 2)");
    let rules = rules(MODEL, &[(KINDS_RON, &kinds)]).unwrap();
    let mut session = start(rules, 1, Default::default()).unwrap();
    let boards = std::env::var("FUZZ_CASES").map_or(400, |text| text.parse().unwrap());
    run(&mut session, boards).unwrap();
    let routes: u64 = ask(&mut session, "state.routes").parse().unwrap();
    assert!(routes > boards, "only {routes} routes were found");
}

#[test]
fn a_map_with_costs_or_corners_points_the_same_way_after_a_reload() {
    let main = "on('start', function()
        world.load({ ' o ', '   ' })
        world.first('coin').toll = 9
        state.costly = world.distance_map({ x = 2, y = 0 }, { cost = 'toll' })
        world.load({ ' #', '  ' })
        local walk = { blocked_by = { 'wall' }, diagonal = true, corners = false }
        state.around = world.distance_map({ x = 1, y = 1 }, walk)
    end)";
    let mut session = begin(main);
    reload(&mut session);
    assert_eq!(ask(&mut session, "state.costly:at(0, 0)"), "4");
    for map in ["costly", "around"] {
        let lua = format!("state.{map}:toward(0, 0) == 'down'");
        assert_eq!(ask(&mut session, &lua), "true");
    }
}

#[test]
fn a_cost_that_is_no_whole_number_from_zero_names_its_entity() {
    let mut session = begin("on('start', function() world.load({ ' o ' }) end)");
    for toll in ["-1", "0.5", "'far'"] {
        let lua =
            format!("world.at(1, 0).toll = {toll} world.path(0, 0, 2, 0, {{ cost = 'toll' }})");
        assert_says(
            session.evaluate(&lua).unwrap_err(),
            &["coin #1", "toll must be"],
        );
    }
    let fault = session.evaluate("world.path(0, 0, 2, 0, { cost = 3 })");
    assert_says(fault.unwrap_err(), &["the name of a field"]);
}

#[test]
fn a_route_follows_each_change_of_what_is_in_its_way() {
    let mut session = begin(
        "local function steps(kind) return #world.path(0, 0, 2, 0, { blocked_by = { kind } }) end
        on('start', function()
            world.load({ ' # ', '   ', '   ' })
            local wall = world.first('wall')
            print(steps('solid'), steps('coin'), steps('solid'))
            wall.tags = {}
            print(steps('solid'), steps('wall'))
            wall:step('down')
        end)
        on('tick_end', function()
            print(steps('wall'))
            local other = world.spawn('wall', 1, 0)
            print(steps('wall'))
            other:remove()
            print(steps('wall'))
        end)",
    );
    assert_eq!(prints(&mut session, 1), ["4 2 4", "2 4", "2", "6", "2"]);
}
