//! Sprites from picture files.

use super::frames::{encoded, load, stamps};
use crate::support::*;
use gridwright::Fault;
use gridwright::internal::{Driver, Rules};
use image::{ImageFormat, Rgb, RgbImage};
use std::sync::Arc;

fn with_sheet(name: &str, bytes: &[u8], fields: &str, main: &str) -> Result<Arc<Rules>, Fault> {
    let sprites = format!("{{ \"s\": (sheet: {name:?}, {fields}) }}");
    load(main, &[(name, bytes), ("sprites.ron", sprites.as_bytes())])
}

/// A picture in which each pixel's red and green are its x and y.
fn ruled(width: u32, height: u32) -> Vec<u8> {
    let picture = RgbImage::from_fn(width, height, |x, y| Rgb([x as u8, y as u8, 0]));
    encoded(picture, ImageFormat::Png)
}

/// Returns where in a ruled sheet each frame came from: x, y, width and height.
fn cuts(width: u32, height: u32, fields: &str) -> Vec<[u32; 4]> {
    let rules = with_sheet("s.png", &ruled(width, height), fields, "").unwrap();
    assert_eq!(rules.warnings, [], "{fields}");
    let place_of = |picture: &std::sync::Arc<image::RgbaImage>| {
        let [x, y, ..] = picture.get_pixel(0, 0).0;
        [x.into(), y.into(), picture.width(), picture.height()]
    };
    rules
        .content
        .sprites
        .pictures
        .iter()
        .map(place_of)
        .collect()
}

#[test]
fn margin_and_spacing_are_skipped_with_or_without_a_last_margin() {
    let expected = [[1, 1, 4, 3], [7, 1, 4, 3], [1, 6, 4, 3], [7, 6, 4, 3]];
    let fields = "frame_size: (4, 3), margin: 1, spacing: 2";
    assert_eq!(cuts(12, 10, fields), expected);
    assert_eq!(cuts(11, 9, fields), expected);
    let wide_margin = "frame_size: (2, 2), margin: (4, 0)";
    assert_eq!(cuts(12, 2, wide_margin), [[4, 0, 2, 2], [6, 0, 2, 2]]);
}

#[test]
fn a_source_rectangle_is_a_frame_or_is_divided_into_frames() {
    assert_eq!(cuts(20, 20, "area: (3, 4, 5, 6)"), [[3, 4, 5, 6]]);
    let divided = "area: (3, 4, 8, 2), frame_size: (4, 2)";
    assert_eq!(cuts(20, 20, divided), [[3, 4, 4, 2], [7, 4, 4, 2]]);
    let listed = "frames: [(1, 2, 3, 4), (10, 0, 10, 20)]";
    assert_eq!(cuts(20, 20, listed), [[1, 2, 3, 4], [10, 0, 10, 20]]);
}

#[test]
fn a_sheet_that_does_not_suit_its_sprite_is_named() {
    let sheet = ruled(35, 35);
    let uneven = with_sheet("s.png", &sheet, "frame_size: (16, 16)", "").unwrap();
    assert_says(
        &uneven.warnings[0],
        &["sprites.ron:1", "35 by 35", "spacing"],
    );
    for (name, bytes, fields, words) in [
        ("s.png", &sheet[..], "area: (30, 0, 6, 1)", "35 by 35"),
        ("s.png", &sheet[..], "frames: \"walk\"", "Aseprite tag"),
        ("s.png", &sheet[..60], "", "cannot be read"),
        ("s.png", b"GIF89a", "", "not a PNG"),
        ("s.psd", b"8BPS", "", "PNG, JPEG or Aseprite"),
    ] {
        let fault = with_sheet(name, bytes, fields, "").err().unwrap();
        assert_says(fault, &["sprites.ron:1", words]);
    }
}

#[test]
fn a_photograph_is_smooth_and_is_turned_as_its_camera_noted() {
    let shade = |x, _| Rgb([if x < 16 { 255 } else { 0 }; 3]);
    let mut jpeg = encoded(RgbImage::from_fn(32, 16, shade), ImageFormat::Jpeg);
    let turned_right =
        b"\xff\xe1\0\x22Exif\0\0MM\0\x2a\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0";
    jpeg.splice(2..2, *turned_right);
    let rules = with_sheet("s.jpg", &jpeg, "", "").unwrap();
    let picture = &rules.content.sprites.pictures[0];
    assert_eq!(picture.dimensions(), (16, 32));
    assert!(picture.get_pixel(8, 4).0[0] > 240 && picture.get_pixel(8, 28).0[0] < 15);
    assert!(rules.content.sprites.list[0].is_smooth);
}

fn words(numbers: &[u16]) -> Vec<u8> {
    numbers.iter().flat_map(|it| it.to_le_bytes()).collect()
}

/// Chunks and frames both begin with their length.
fn with_length(body: Vec<u8>) -> Vec<u8> {
    [(body.len() as u32 + 4).to_le_bytes().into(), body].concat()
}

/// A file of one pixel, whose red is the frame's number. Frame 1 takes 300 ms, and the others 100.
fn aseprite() -> Vec<u8> {
    let tag = |first, last, direction, name: &str| {
        let length = words(&[name.len() as u16]);
        [
            words(&[first, last]),
            vec![direction],
            vec![0; 12],
            length,
            name.into(),
        ]
        .concat()
    };
    let tags = [tag(0, 1, 0, "walk"), tag(1, 3, 3, "sway")].concat();
    let first_chunks = [
        words(&[0x2007, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0]),
        words(&[0x2004, 1, 0, 0, 0, 0, 0, 255, 0, 0]),
        [words(&[0x2018, 2, 0, 0, 0, 0]), tags].concat(),
    ];
    let mut file = words(&[0xa5e0, 4, 1, 1, 32, 1]);
    file.resize(124, 0);
    for number in 0..4 {
        let mut chunks = Vec::from(&first_chunks[..if number == 0 { 3 } else { 0 }]);
        let place = [words(&[0x2005, 0, 0, 0]), vec![255], vec![0; 9]].concat();
        chunks.push([place, words(&[1, 1]), vec![number, 0, 0, 255]].concat());
        let milliseconds = if number == 1 { 300 } else { 100 };
        let mut frame = words(&[0xf1fa, chunks.len() as u16, milliseconds, 0, 0, 0]);
        frame.extend(chunks.into_iter().flat_map(with_length));
        file.extend(with_length(frame));
    }
    with_length(file)
}

/// Returns the number of the frame that a sprite shows in each of seven ticks of 100 ms.
fn shown(sprite: &str, fields: &str) -> Vec<u8> {
    let main = format!("on('draw', function() draw.sprite('{sprite}', 0, 0) end)");
    let rules = with_sheet("s.aseprite", &aseprite(), fields, &main).unwrap();
    let mut session = start(rules.clone(), 1, Driver::People).unwrap();
    let mut numbers = Vec::new();
    for _ in 0..7 {
        let picture = stamps(&session.draw(0.0).unwrap())[0].picture;
        numbers.push(rules.content.sprites.pictures[picture].get_pixel(0, 0).0[0]);
        run(&mut session, 1).unwrap();
    }
    numbers
}

#[test]
fn an_aseprite_file_plays_by_its_own_times_and_each_tag_is_a_sprite() {
    assert_eq!(shown("s", ""), [0, 1, 1, 1, 2, 3, 0]);
    assert_eq!(shown("s.walk", ""), [0, 1, 1, 1, 0, 1, 1]);
    assert_eq!(shown("s.sway", ""), [3, 2, 1, 1, 1, 2, 3]);
    assert_eq!(
        shown("s", "down: \"walk\", frame_ticks: 2"),
        [0, 0, 1, 1, 0, 0, 1]
    );
}

#[test]
fn an_aseprite_file_that_is_cut_short_or_lacks_a_tag_is_refused_at_its_sprite() {
    let file = aseprite();
    for length in (0..file.len()).step_by(7) {
        let fault = with_sheet("s.ase", &file[..length], "", "").err().unwrap();
        assert_says(fault, &["sprites.ron:1", "s.ase"]);
    }
    let fault = with_sheet("s.ase", &file, "frames: \"wakl\"", "")
        .err()
        .unwrap();
    assert_says(fault, &["sprites.ron:1", "\"walk\""]);
}

#[test]
fn a_picture_is_decoded_again_only_when_its_bytes_have_changed() {
    let picture_of = |bytes: &[u8], main: &str| {
        let rules = with_sheet("reloaded.png", bytes, "", main).unwrap();
        rules.content.sprites.pictures[0].clone()
    };
    let first = picture_of(&ruled(8, 8), "");
    assert!(Arc::ptr_eq(&first, &picture_of(&ruled(8, 8), "-- edited")));
    assert_eq!(picture_of(&ruled(9, 8), "").dimensions(), (9, 8));
}
