//! What drawing costs.

use super::desk::{BLUE, Desk, GREEN};
use crate::support::{KINDS_RON, Sandbox};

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
