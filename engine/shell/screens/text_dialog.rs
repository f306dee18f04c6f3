//! A dialog of some paragraphs over a menu.

use super::notices::ColoredLine;
use crate::{
    content::Rect,
    shell::gfx::{ROW_HEIGHT, Ui},
};

/// In lines, as are the others.
const WIDTH: f32 = 30.0;
const GAP_UNDER_PARAGRAPH: f32 = 0.3;
const GAP_OVER_MENU: f32 = 0.5;
const ROOM_FOR_HINT: f32 = 3.5;

/// Returns a game's name or title, followed by its mods.
pub fn game_with_mods<'a>(game: &str, mods: impl Iterator<Item = &'a str>) -> String {
    let mut text = game.to_owned();
    for name in mods {
        text += &format!(" + {name}");
    }
    text
}

/// Draws the dialog and its paragraphs, and returns the room for a menu of so many rows.
pub fn show(ui: &mut Ui, title: &str, paragraphs: &[ColoredLine], rows: usize) -> Rect {
    let mut lines = GAP_OVER_MENU + rows as f32 * ROW_HEIGHT + ROOM_FOR_HINT;
    for paragraph in paragraphs {
        lines += ui.height_of(&paragraph.text, WIDTH * ui.line) / ui.line + GAP_UNDER_PARAGRAPH;
    }
    let mut area = ui.dialog(title, WIDTH, lines);
    for ColoredLine { text, color } in paragraphs {
        let height = ui.paragraph(text, (area.x, area.y), area.width, *color);
        area.cut_top(height + GAP_UNDER_PARAGRAPH * ui.line);
    }
    area.cut_top(GAP_OVER_MENU * ui.line);
    area
}
