//! How the window draws, and what that costs.

use super::desk::{BLUE, Desk, GREEN};
use crate::support::{GAME_RON, KINDS_RON, Sandbox};

/// Two such pictures do not fit on one page of the atlas.
const PICTURE_SIDE: u32 = 800;

/// The scale makes a picture as large as a cell.
const KINDS: &str = r#"{
    "wall": (sprite: "green", scale: 0.02),
    "hero": (sprite: "blue", scale: 0.02),
    "coin": (),
}"#;
const SPRITES: &str = r#"{ "green": (sheet: "green.png"), "blue": (sheet: "blue.png") }"#;

/// Returns a game of 2,000 entities, of which those in odd columns are of another kind.
fn striped_game(odd_kind: &str) -> Sandbox {
    let script = format!(
        "on('start', function()
            world.reset(50, 40)
            for y = 0, 39 do
                for x = 0, 49 do world.spawn(x % 2 == 0 and 'wall' or '{odd_kind}', x, y) end
            end
        end)
        on('tick', function() if world.tick() == 20 then print('alive') end end)"
    );
    let sandbox = Sandbox::new(
        &script,
        &[(KINDS_RON, KINDS), ("content/t/sprites.ron", SPRITES)],
    );
    for (name, color) in [("green", GREEN), ("blue", BLUE)] {
        let picture = image::RgbImage::from_pixel(PICTURE_SIDE, PICTURE_SIDE, image::Rgb(color));
        picture
            .save(sandbox.root.join(format!("content/t/{name}.png")))
            .unwrap();
    }
    sandbox
}

/// Returns the most memory that the window has taken by the time it shows its stripes.
fn peak_megabytes(odd_kind: &str, odd_color: [u8; 3]) -> Option<u64> {
    let sandbox = striped_game(odd_kind);
    let desk = Desk::open(sandbox.command("play t"), "alive")?;
    // The board's 800 × 640 pixels are in the middle of the window.
    desk.wait_to_see(|screen| {
        let color_of = |column: usize| screen.pixel(176 + 16 * column + 8, 300);
        (0..50).all(|column| color_of(column) == [GREEN, odd_color][column % 2])
    });
    let status = std::fs::read_to_string(format!("/proc/{}/status", desk.game.child.id())).unwrap();
    let peak = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))
        .unwrap();
    let kilobytes: u64 = peak.trim_end_matches("kB").trim().parse().unwrap();
    Some(kilobytes / 1024)
}

#[test]
fn entities_that_alternate_between_pages_of_the_atlas_take_little_more_memory() {
    let Some(plain) = peak_megabytes("wall", GREEN) else {
        return;
    };
    let striped = peak_megabytes("hero", BLUE).unwrap();
    println!("{plain} MB with one page, {striped} MB with two");
    assert!(striped < plain + 100);
}

#[test]
fn at_a_fractional_scale_the_picture_fills_the_window_with_even_pixels_and_no_seams() {
    // The window is 4.5 times as large, and the board starts at a fraction of a pixel.
    let game = r##"(gridwright: "0.2", title: "T", screen: (256, 160), cell_pixels: 5,
        background: "#0000ff")"##;
    let sprites = r##"{
        "tile": (palette: { 'g': "#00ff00", 'k': "#000000" }, rows: ["g"]),
        "stripes": (like: "tile", rows: ["kgkgkgkgkgkgkgkgkgkgk"]),
    }"##;
    let script = "on('start', function()
            world.reset(60, 40)
            for cell = 0, 60 * 40 - 1 do
                world.spawn('wall', cell % 60, cell // 60, { gw_rotation = cell % 7 * 90 })
            end
        end)
        on('draw', function()
            draw.board({ follow = { x = 30.13, y = 20.37 } })
            draw.sprite('stripes', 0, 0, { height = 4, width = 21 })
        end)";
    let files = [
        (GAME_RON, game),
        (KINDS_RON, r#"{ "wall": (sprite: "tile", scale: 5) }"#),
        ("content/t/sprites.ron", sprites),
    ];
    let sandbox = Sandbox::new(script, &files);
    let Some(desk) = Desk::open(sandbox.command("play t"), "") else {
        return;
    };
    // The window's first hint has to fade.
    desk.wait_to_see(|screen| (20..720).all(|y| (0..1152).all(|x| screen.pixel(x, y) == GREEN)));
    let screen = desk.screenshot();
    let greens: Vec<f32> = (0..94)
        .map(|x| f32::from(screen.pixel(x, 0)[1]) / 255.0)
        .collect();
    let stripes = greens
        .split(|&green| green == 0.0)
        .filter(|it| !it.is_empty());
    let widths: Vec<f32> = stripes.map(|stripe| stripe.iter().sum()).collect();
    assert_eq!(widths.len(), 10);
    assert!(
        widths.iter().all(|width| (width - 4.5).abs() < 0.1),
        "{widths:?}"
    );
}
