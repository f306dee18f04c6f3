//! `replay --gif`.

use super::support::*;
use crate::support::*;
use image::RgbImage;

/// A red pixel that moves right by one in each tick, and stops at 60.
const RUNNER: &str =
    "on('draw', function() draw.rect(math.min(world.tick(), 60), 0, 1, 1, '#f00') end)";

fn gif_of(sandbox: &Sandbox, flags: &str) -> Vec<RgbImage> {
    sandbox.ok(&format!("replay m.gwreplay --gif m.gif {flags}"));
    read_gif(&sandbox.root.join("m.gif"))
}

fn runner_places(pictures: &[RgbImage]) -> Vec<usize> {
    let place = |picture: &RgbImage| picture.pixels().position(|it| it.0 == RED).unwrap();
    pictures.iter().map(place).collect()
}

#[test]
fn a_gif_has_the_last_seconds_at_playing_speed_and_ends_as_the_screenshot() {
    let sandbox = small_game(RUNNER);
    let last = screenshot(&sandbox, "--ticks 70 --record m.gwreplay");
    let pictures = gif_of(&sandbox, "--seconds 2");
    let expected = Vec::from_iter((21..=70).map(|tick: usize| tick.min(60)));
    assert_eq!(runner_places(&pictures), expected);
    assert_eq!(pictures.last(), Some(&last));

    let doubled = gif_of(&sandbox, "--scale 2");
    assert_eq!((doubled.len(), doubled[0].dimensions()), (70, (128, 80)));
}

#[test]
fn a_faster_game_takes_as_long_in_a_gif_as_in_play() {
    let sandbox = small_game(RUNNER);
    sandbox.ok("run t --ticks 60 --set game.ticks_per_second=60 --record m.gwreplay");
    let expected = Vec::from_iter((1..=25).map(|frame| frame * 60 / 25));
    assert_eq!(runner_places(&gif_of(&sandbox, "")), expected);
}

#[test]
fn a_gif_has_the_particles_and_is_the_same_each_time() {
    let sandbox = small_game(
        "on('tick', function()
            if world.tick() ~= 5 then return end
            fx.particles(32, 20, { screen = true, color = '#f00' })
            fx.shake(2, 0.2)
        end)",
    );
    sandbox.ok("run t --ticks 30 --record m.gwreplay");
    let pictures = gif_of(&sandbox, "");
    let has_red = |index: usize| pictures[index].pixels().any(|it| it.0 == RED);
    assert_eq!([2, 6, 29].map(has_red), [false, true, false]);
    assert_eq!(gif_of(&sandbox, ""), pictures);
}

#[test]
fn with_too_many_colours_flat_areas_stay_exact_and_the_rest_come_near() {
    let sandbox = small_game(
        "on('draw', function()
            for cell = 0, 32 * 32 - 1 do
                local x, y = cell % 32, cell // 32
                draw.rect(x, y, 1, 1, ('#%02x%02x40'):format(8 * x, 8 * y))
            end
        end)",
    );
    let exact = screenshot(&sandbox, "--ticks 1 --record m.gwreplay");
    let shown = &gif_of(&sandbox, "")[0];
    assert_eq!(shown[(50, 20)].0, BLUE);
    let errors = exact.iter().zip(shown.iter());
    assert!(
        errors
            .map(|(one, other)| one.abs_diff(*other))
            .all(|it| it <= 32)
    );
}

#[test]
fn the_replay_of_a_failure_is_shown_up_to_it_with_a_warning() {
    for event in ["tick", "draw"] {
        let failing = format!("on('{event}', function() assert(world.tick() < 6, 'too late') end)");
        let sandbox = small_game(&format!("{RUNNER} {failing}"));
        sandbox.fails("run t --ticks 6 --record m.gwreplay --screenshot last.png");
        let output = Output::of(&mut sandbox.command("replay m.gwreplay --gif m.gif"));
        assert_eq!(output.status, 0, "{}", output.err);
        assert_says(output.err, &["too late", "the GIF ends just before this"]);
        let pictures = read_gif(&sandbox.root.join("m.gif"));
        assert_eq!(runner_places(&pictures), [1, 2, 3, 4, 5]);
    }
}

#[test]
fn a_gif_never_replaces_its_replay_and_keeps_to_its_limit() {
    let sandbox = small_game(RUNNER);
    sandbox.ok("run t --ticks 3 --record m.gwreplay");
    let output = sandbox.fails("replay m.gwreplay --gif m.gwreplay");
    assert_says(output, &["must end in .gif"]);
    let output = sandbox.fails("replay m.gwreplay --gif m.gif --seconds 601");
    assert_says(output, &["at most 600 seconds"]);
}
