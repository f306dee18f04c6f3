//! Fog of war.

use crate::support::*;
use gridwright::internal::{Figure, Session};

const LIBRARY: (&str, &str) = (
    "scripts/lib/fog.lua",
    include_str!("../../../scripts/lib/fog.lua"),
);
const KINDS: &str = r##"{
    "wall": (opaque: true, color: "#000001"),
    "hero": (blocked_by: ["wall"], color: "#000002"),
    "coin": (color: "#000003"),
}"##;

/// Returns the top row as it is drawn: the legend's characters for entities, and below them `?`
/// for a hidden cell and `~` for a dim one.
fn picture(session: &mut Session) -> [String; 2] {
    let mut rows = [[' '; 10]; 2];
    for shape in session.draw(0.0).unwrap().shapes {
        let Figure::Rect(area, None) = shape.figure else {
            continue;
        };
        let (row, mark) = match shape.color.0 {
            [0, 0, kind, 255] => (0, ['#', '@', 'o'][usize::from(kind) - 1]),
            [.., 255] => (1, '?'),
            _ => (1, '~'),
        };
        let first = area.x as usize / 16;
        rows[row][first..first + area.width as usize / 16].fill(mark);
    }
    rows.map(String::from_iter)
}

/// Returns the picture after some calls on a board with a second hero as the monster.
fn after(calls: &str) -> [String; 2] {
    let main = format!(
        "local fog = require('lib.fog')
        local function at(x) return {{ x = x, y = 0 }} end
        on('start', function() world.load({{ 'o@  @ # o@' }}) {calls} end)"
    );
    let mut session = play(&main, &[(KINDS_RON, KINDS), LIBRARY]).unwrap();
    let drawn = picture(&mut session);
    session.reload(session.rules().clone()).unwrap();
    assert_eq!(picture(&mut session), drawn);
    drawn
}

#[test]
fn remembered_cells_are_dim_and_show_no_monsters() {
    let calls = "fog.look(at(1), 1) fog.look(at(5), 2)
        assert(fog.sees(6, 0) and not fog.sees(0, 0) and fog.knows(0, 0) and not fog.knows(7, 0))";
    assert_eq!(after(calls), ["o   @ #   ", "~~~    ???"]);
    let coins = "fog.look(at(1), 1) fog.look(at(5), 2, { hides = 'coin' })";
    assert_eq!(after(coins), [" @  @ #   ", "~~~    ???"]);
}

#[test]
fn the_corners_of_a_room_show_but_nothing_between_two_walls_that_touch() {
    let main = "local fog = require('lib.fog')
        on('start', function()
            world.load({ '###', '#@#', '##o' })
            fog.look(world.first('hero'), 3)
            print(table.concat(state.fog.floors[1], '/'))
        end)";
    let mut session = play(main, &[(KINDS_RON, KINDS), LIBRARY]).unwrap();
    assert_eq!(run(&mut session, 0).unwrap(), ["***/***/**"]);
}

#[test]
fn each_floor_has_its_own_memory() {
    let down = "fog.look(at(1), 1) fog.look(at(9), 1, { floor = 'cellar' })";
    assert_eq!(after(down), ["        o@", "????????  "]);
    let back = format!("{down} fog.look({{ at(4), at(6) }}, 0)");
    assert_eq!(after(&back), ["o   @ #   ", "~~~? ? ???"]);
}

#[test]
fn a_floor_can_be_revealed_and_forgotten() {
    let revealed = after("fog.look(at(4), 0) fog.reveal()");
    assert_eq!(revealed, ["o   @ # o ", "~~~~ ~~~~~"]);
    let cleared = after("fog.look(at(4), 0) fog.clear(1)");
    assert_eq!(cleared, ["o@  @ # o@", "          "]);
}

#[test]
fn a_large_board_costs_only_what_is_explored_and_in_view() {
    let main = "local fog = require('lib.fog')
        on('start', function() world.reset(2000, 2000) fog.look({ x = 1000, y = 1000 }, 8) end)
        on('tick', function()
            local bytes = 0
            for _, row in pairs(state.fog.floors[1]) do bytes += #row end
            print(bytes < 17 * 1010)
        end)
        on('draw', function() draw.board({ follow = { x = 1000, y = 1000 } }) end)";
    let mut session = play(main, &[LIBRARY]).unwrap();
    assert_eq!(run(&mut session, 1).unwrap(), ["true"]);
    // Of 67 rows, the 17 with a cell in sight are in two parts.
    assert_eq!(session.draw(0.0).unwrap().shapes.len(), 67 + 17);
}

#[test]
fn a_wrong_mark_is_named_with_its_row() {
    let main = "on('start', function() world.reset(2, 2) end)
        on('draw', function() draw.fog({ '**', '.x' }) end)";
    assert_says(fault_of(main, &[]), &["draw.fog: row 2", "not \"x\""]);
}
