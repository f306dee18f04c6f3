//! Small games to paint, and reading what was painted.

use crate::support::{GAME_RON, Sandbox};
use image::RgbImage;
use std::path::Path;

pub const RED: [u8; 3] = [255, 0, 0];
pub const BLUE: [u8; 3] = [0, 0, 255];
pub const WHITE: [u8; 3] = [255; 3];

const GAME: &str = r##"Game(gridwright: "0.2", title: "T", screen: (64, 40),
    ticks_per_second: 25, background: "#0000ff")"##;

const SPRITES: &str = r##"{
    "flag": (palette: { 'r': "#ff0000", 'w': "#ffffff", 'g': "#00ff0080" }, rows: ["rw", "g."]),
    "soft": (like: "flag", smooth: true),
}"##;

/// Every sort of shape, at whole and fractional places, on a screen of 64 × 40.
#[cfg(target_os = "linux")]
pub const EVERY_SHAPE: &str = "on('draw', function()
    draw.rect(1, 1, 20.4, 9.6, '#ffa300')
    draw.rect(8.3, 4.5, 20, 9, '#00e43680', 2)
    draw.circle(40, 9, 7, '#ff77a8c0')
    draw.circle(52.5, 9.5, 8, '#ffffff', 1.5)
    draw.line(2, 15, 30, 15, '#ffec27')
    draw.line(32, 2, 32, 16, '#ffec27')
    draw.line(3, 38, 60, 19, '#29adff', 2)
    draw.polygon({ 44, 22, 61, 25, 58, 37, 47, 34 }, '#7e255390')
    draw.sprite('flag', 2, 18, { scale = 3 })
    draw.sprite('flag', 10.3, 18.6, { scale = 2.7, tint = '#ffff80c0', scale_x = -1 })
    draw.sprite('flag', 20, 18, { scale = 4, rotation = 30 })
    draw.sprite('soft', 32, 18, { scale = 4, rotation = 90 })
    draw.text('Ab9é', 2, 28, { size = 10, shadow = '#000000' })
    draw.text('Hi!', 28, 29, { font = 'pixel', color = '#ffccaa' })
end)";

/// Makes the game `t`, with a blue screen of 64 × 40, 25 ticks a second, and two sprites.
pub fn small_game(main: &str) -> Sandbox {
    Sandbox::new(
        main,
        &[(GAME_RON, GAME), ("content/t/sprites.ron", SPRITES)],
    )
}

pub fn read_png(path: &Path) -> RgbImage {
    image::open(path).unwrap().into_rgb8()
}

/// Runs the game `t` with some flags, and returns its screenshot.
#[track_caller]
pub fn screenshot(sandbox: &Sandbox, flags: &str) -> RgbImage {
    sandbox.ok(&format!("run t {flags} --screenshot shot.png"));
    read_png(&sandbox.root.join("shot.png"))
}

/// Returns what a GIF shows in each twenty-fifth of a second.
pub fn read_gif(path: &Path) -> Vec<RgbImage> {
    let mut options = gif::DecodeOptions::new();
    options.set_color_output(gif::ColorOutput::RGBA);
    let file = std::fs::File::open(path).unwrap();
    let mut decoder = options.read_info(file).unwrap();
    let mut shown = RgbImage::new(decoder.width().into(), decoder.height().into());
    let mut pictures = Vec::new();
    while let Some(frame) = decoder.read_next_frame().unwrap() {
        let width = u32::from(frame.width);
        for (index, &[red, green, blue, alpha]) in (0..).zip(frame.buffer.as_chunks().0) {
            let x = u32::from(frame.left) + index % width;
            let y = u32::from(frame.top) + index / width;
            if alpha > 0 {
                shown.put_pixel(x, y, [red, green, blue].into());
            }
        }
        pictures.extend(vec![shown.clone(); usize::from(frame.delay / 4)]);
    }
    pictures
}
