//! Turning, stretching and gliding.

use super::frames::{SPRITES_RON, area_of, stamps};
use crate::support::*;
use gridwright::internal::Session;

const FILES: &[(&str, &str)] = &[
    (
        KINDS_RON,
        r#"{ "hero": (sprite: "bar", glide_ticks: 4), "wall": (), "coin": () }"#,
    ),
    (
        SPRITES_RON,
        r##"{ "bar": (palette: { 'x': "#fff" }, rows: ["xxxx", "xxxx"]) }"##,
    ),
];

/// Starts a match that is being watched, in which the hero runs some code in each tick.
fn watched(each_tick: &str) -> Session {
    let main = format!(
        "on('start', function() world.reset(200, 1) world.spawn('hero', 0, 0) end)
        on('tick', 'hero', function(hero) local tick = world.tick() {each_tick} end)"
    );
    let mut session = play(&main, FILES).unwrap();
    session.draw(0.0).unwrap();
    session
}

/// Returns where the hero is drawn at the start of each of the next ticks, in cells.
fn track(session: &mut Session, ticks: usize) -> Vec<f32> {
    let mut track = Vec::new();
    for _ in 0..ticks {
        run(session, 1).unwrap();
        let (x, _) = stamps(&session.draw(0.0).unwrap())[0].area.middle();
        track.push(x / 16.0 - 0.5);
    }
    track
}

#[test]
fn a_second_step_glides_on_from_where_the_sprite_is_drawn() {
    let mut session = watched("if tick == 1 or tick == 3 then hero:step('right') end");
    let expected = [0.0, 0.25, 0.5, 0.875, 1.25, 1.625, 2.0];
    assert_eq!(track(&mut session, 7), expected);
}

#[test]
fn a_place_glides_if_asked_to_and_the_match_is_the_same() {
    let mut hashes = Vec::new();
    for (options, expected) in [
        ("", [8.0, 8.0, 8.0]),
        (", { glide = false }", [8.0, 8.0, 8.0]),
        (", { glide = true }", [0.0, 2.0, 4.0]),
        (", { glide = 2 }", [0.0, 4.0, 8.0]),
    ] {
        let mut session = watched(&format!("if tick == 1 then hero:place(8, 0{options}) end"));
        assert_eq!(track(&mut session, 3), expected, "{options}");
        hashes.push(session.hash().unwrap());
    }
    assert!(hashes.iter().all(|hash| *hash == hashes[0]));
}

#[test]
fn a_glide_starts_where_a_jump_in_the_same_tick_ended_and_shows_until_it_leaves_the_view() {
    let moves = "if tick == 1 then hero:place(10, 0) hero:place(190, 0, { glide = 18 }) end";
    assert_eq!(track(&mut watched(moves), 2), [10.0, 20.0]);
}

#[test]
fn an_entity_turns_and_stretches_about_its_middle() {
    let mut session = watched("hero.gw_rotation = 450 hero.gw_scale_x = -2 hero.gw_scale_y = 3");
    run(&mut session, 1).unwrap();
    session.reload(session.rules().clone()).unwrap();
    let stamp = stamps(&session.draw(0.0).unwrap())[0];
    assert_eq!(area_of(stamp), [4.0, 5.0, 8.0, 6.0]);
    assert_eq!(stamp.radians, 90_f32.to_radians());
    assert!(stamp.is_mirrored && !stamp.is_upside_down);
}

#[test]
fn a_drawn_sprite_keeps_its_corner_however_it_is_stretched() {
    for (options, size) in [
        ("scale = 2, scale_y = -2", [8.0, 8.0]),
        ("width = 40", [40.0, 20.0]),
        ("height = 1", [2.0, 1.0]),
        ("width = 3, height = 5, rotation = 30", [3.0, 5.0]),
    ] {
        let main = format!("on('draw', function() draw.sprite('bar', 7, 9, {{ {options} }}) end)");
        let frame = play(&main, FILES).unwrap().draw(0.0).unwrap();
        assert_eq!(area_of(stamps(&frame)[0]), [7.0, 9.0, size[0], size[1]]);
    }
}

#[test]
fn the_visible_cells_are_those_of_which_any_part_shows() {
    let main = "on('start', function() world.reset(100, 100) end)
        on('draw', function()
            draw.board({ width = 64, height = 32 })
            print(draw.visible_cells())
            draw.board({ follow = { x = 50, y = 99 } })
            print(draw.visible_cells())
        end)";
    let mut session = play(main, &[]).unwrap();
    session.draw(0.0).unwrap();
    let expected = ["0\t0\t3\t1", "48\t98\t52\t99"];
    assert_eq!(run(&mut session, 0).unwrap(), expected);
}
