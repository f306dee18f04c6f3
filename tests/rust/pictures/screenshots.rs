//! `run --screenshot`.

use super::support::*;
use crate::support::*;
use image::RgbImage;

fn pixels_of(picture: &RgbImage, color: [u8; 3]) -> Vec<(u32, u32)> {
    let pixels = picture.enumerate_pixels();
    let found = pixels.filter(|(_, _, pixel)| pixel.0 == color);
    found.map(|(x, y, _)| (x, y)).collect()
}

#[test]
fn a_screenshot_is_the_last_frame_at_the_games_size_or_a_multiple() {
    let sandbox = small_game("on('draw', function() draw.rect(world.tick(), 3, 2, 1, '#f00') end)");
    let picture = screenshot(&sandbox, "--ticks 7");
    assert_eq!(picture.dimensions(), (64, 40));
    assert_eq!(pixels_of(&picture, RED), [(7, 3), (8, 3)]);
    assert_eq!(pixels_of(&picture, BLUE).len(), 64 * 40 - 2);

    let tripled = screenshot(&sandbox, "--ticks 7 --scale 3");
    assert_eq!(tripled.dimensions(), (192, 120));
    let red = pixels_of(&tripled, RED);
    assert_eq!((red.len(), red[0]), (18, (21, 9)));
}

#[test]
fn sprites_keep_their_pixels_when_they_are_turned_and_blend_by_their_opacity() {
    let sandbox = small_game(
        "on('draw', function()
            draw.sprite('flag', 0, 0)
            draw.sprite('flag', 4, 0, { rotation = 90 })
        end)",
    );
    let picture = screenshot(&sandbox, "--ticks 0");
    let square = |x| [(x, 0), (x + 1, 0), (x, 1), (x + 1, 1)].map(|at| picture[at].0);
    let half_green = [0, 128, 127];
    assert_eq!(square(0), [RED, WHITE, half_green, BLUE]);
    assert_eq!(square(4), [half_green, RED, BLUE, WHITE]);
}

#[test]
fn a_shape_of_many_triangles_has_no_seam_and_no_pixel_twice() {
    let sandbox = small_game("on('draw', function() draw.circle(30.5, 20.5, 18, '#ff000080') end)");
    let picture = screenshot(&sandbox, "--ticks 0");
    let half_red = [128, 0, 127];
    for (x, y, pixel) in picture.enumerate_pixels() {
        let distance = (x as f32 - 30.0).hypot(y as f32 - 20.0);
        assert!(distance > 17.0 || pixel.0 == half_red, "{x}, {y}");
        assert!(distance <= 18.0 || pixel.0 == BLUE, "{x}, {y}");
    }
}

#[test]
fn shapes_far_beyond_the_screen_are_cut_off_at_its_edge() {
    let sandbox = small_game(
        "on('draw', function()
            draw.rect(-1e6, -1e6, 2e6, 1e6 + 1, '#f00')
            draw.line(-1e6, 100, 1e6, 200, '#fff')
        end)",
    );
    let picture = screenshot(&sandbox, "--ticks 0");
    assert_eq!(pixels_of(&picture, RED).len(), 64);
    assert_eq!(pixels_of(&picture, BLUE).len(), 64 * 39);
}

#[test]
fn a_screenshot_is_in_the_language_that_is_asked_for_and_never_the_systems() {
    let sandbox = small_game("on('draw', function() draw.text(language.text('hi'), 0, 0) end)");
    sandbox.write("content/t/languages/en.ron", r#"{ "hi": "Hello" }"#);
    sandbox.write("content/t/languages/de.ron", r#"{ "hi": "Hallo" }"#);
    let plain = |text| {
        let main = format!("on('draw', function() draw.text('{text}', 0, 0) end)");
        screenshot(&small_game(&main), "--ticks 0")
    };
    assert_ne!(plain("Hello"), plain("Hallo"));
    assert_eq!(
        screenshot(&sandbox, "--ticks 0 --language de"),
        plain("Hallo")
    );

    let mut command = sandbox.command("run t --ticks 0 --screenshot german.png");
    Output::of(command.env("LANGUAGE", "de").env("LANG", "de_DE.UTF-8"));
    assert_eq!(read_png(&sandbox.root.join("german.png")), plain("Hello"));
}

#[test]
fn a_screenshot_leaves_the_saved_match_as_it_was_even_if_drawing_changes_it() {
    let sandbox = small_game("on('draw', function() state.drawn = true end)");
    let hash = sandbox.json("run t --ticks 3")["hash"].clone();
    screenshot(&sandbox, "--ticks 3 --save s.gwsave");
    assert_eq!(
        sandbox.json("run t --ticks 0 --load s.gwsave")["hash"],
        hash
    );
}

#[test]
fn a_failed_match_is_shown_as_it_was_before_its_failure() {
    let sandbox = small_game(
        "on('tick', function() assert(world.tick() < 5, 'too late') end)
        on('draw', function() draw.rect(world.tick(), 0, 1, 1, '#f00') end)",
    );
    let output = sandbox.fails("run t --ticks 9 --screenshot last.png");
    assert_says(output, &["too late"]);
    let picture = read_png(&sandbox.root.join("last.png"));
    assert_eq!(pixels_of(&picture, RED), [(4, 0)]);
}

#[test]
fn a_wrong_name_and_a_failing_draw_handler_are_errors_that_write_nothing() {
    let sandbox = small_game("on('draw', function()\nerror('no ink') end)");
    let output = sandbox.fails("run t --ticks 1 --screenshot scripts/t/main.lua");
    assert_says(output, &["must end in .png"]);
    let output = sandbox.fails("run t --ticks 1 --screenshot a.png");
    assert_says(output, &["no ink", "main.lua:2"]);
    assert!(!sandbox.root.join("a.png").exists());
}
