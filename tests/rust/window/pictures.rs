//! What is painted with no display is what the window draws, and the window's key for a GIF.

use super::desk::{Desk, Screenshot};
use crate::pictures::support::{EVERY_SHAPE, RED, read_gif, screenshot, small_game};
use image::RgbImage;

/// A driver may round a blended colour otherwise.
const ROUNDING: u8 = 3;

fn is_shown(picture: &RgbImage, screen: &Screenshot) -> bool {
    picture.enumerate_pixels().all(|(x, y, painted)| {
        let drawn = screen.pixel(x as usize, y as usize);
        (0..3).all(|channel| painted[channel].abs_diff(drawn[channel]) <= ROUNDING)
    })
}

#[test]
fn the_window_draws_every_pixel_as_a_screenshot_has_it() {
    let sandbox = small_game(EVERY_SHAPE);
    let Some(desk) = Desk::open(sandbox.command("play t"), "F1: keys") else {
        return;
    };
    for scale in [7, 1] {
        let picture = screenshot(&sandbox, &format!("--ticks 1 --scale {scale}"));
        let (width, height) = picture.dimensions();
        desk.xdotool(&format!(
            "search --name Gridwright windowsize --sync {width} {height}"
        ));
        desk.wait_to_see(|screen| is_shown(&picture, screen));
    }
}

#[test]
fn one_key_saves_the_last_ten_seconds_as_a_gif_while_the_match_goes_on() {
    let sandbox = small_game(
        "on('tick', function() if world.tick() % 5 == 0 then print('alive') end end)
        on('draw', function() draw.rect(world.tick() % 64, 0, 1, 1, '#f00') end)",
    );
    let Some(mut desk) = Desk::open(sandbox.command("play t"), "alive") else {
        return;
    };
    desk.xdotool("key F4 Up Up Up Up space");
    desk.xdotool("key Return");
    for _ in 0..60 {
        desk.game.wait_for("alive");
    }
    let path = desk.press("F12", "the GIF is in ");
    desk.game.wait_for("alive");
    assert_eq!(path, sandbox.data().join("gifs/t-1.gif").to_str().unwrap());
    let pictures = read_gif(path.as_ref());
    assert_eq!((pictures.len(), pictures[0].dimensions()), (250, (128, 80)));
    let place = |picture: &RgbImage| picture.pixels().position(|it| it.0 == RED).unwrap();
    for pair in pictures.windows(2) {
        assert_eq!(place(&pair[1]), (place(&pair[0]) + 2) % 128);
    }

    // A GIF that is being made as the window closes is finished first.
    desk.press("F12", "making a GIF");
    desk.close();
    assert_eq!(read_gif(&sandbox.data().join("gifs/t-2.gif")).len(), 250);
}
