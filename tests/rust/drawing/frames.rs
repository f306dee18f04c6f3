//! Games with binary content, and picking shapes out of their frames.

use crate::support::{GAME_RON, MAIN};
use gridwright::Fault;
use gridwright::internal::{Figure, Frame, Project, Rules, Selection, Stamp};
use image::{DynamicImage, ImageFormat};
use std::{io::Cursor, sync::Arc};

pub const SPRITES_RON: &str = "content/t/sprites.ron";

pub fn stamps(frame: &Frame) -> Vec<Stamp> {
    let mut stamps = Vec::new();
    for shape in &frame.shapes {
        if let Figure::Stamp(stamp) = shape.figure {
            stamps.push(stamp);
        }
    }
    stamps
}

/// Returns a stamp's left, top, width and height.
pub fn area_of(stamp: Stamp) -> [f32; 4] {
    let area = stamp.area;
    [area.x, area.y, area.width, area.height]
}

/// Loads the game `t`, with the version line, and with some files in its content folder.
pub fn load(main: &str, content: &[(&str, &[u8])]) -> Result<Arc<Rules>, Fault> {
    let game = r#"(gridwright: "0.2", title: "T", ticks_per_second: 10, screen: (200, 100))"#;
    let own = [(GAME_RON, game), (MAIN, main)];
    let own = own.map(|(path, text)| (path.to_owned(), text.as_bytes()));
    let in_folder = content
        .iter()
        .map(|&(name, bytes)| (format!("content/t/{name}"), bytes));
    let files: Vec<_> = own.into_iter().chain(in_folder).collect();
    let project = Project::from_files(files.iter().map(|(path, bytes)| (path.as_str(), *bytes)));
    Rules::new(project.load(&Selection::new("t"))?)
}

pub fn encoded(picture: impl Into<DynamicImage>, format: ImageFormat) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    picture.into().write_to(&mut bytes, format).unwrap();
    bytes.into_inner()
}
