//! The panels' entries beside the menu.

use super::docks::DockedPanel;
use crate::{
    content::Rect,
    shell::{
        gfx::{
            ROW_HEIGHT, Ui,
            theme::{ACCENT, FAINT, INK, PANEL, RAISED},
        },
        platform::CONSOLE_KEY,
    },
};

/// These are in lines.
const WIDTH: f32 = 11.0;
const TITLE_HEIGHT: f32 = 1.8;
const MARGIN: f32 = 0.6;

fn show_entry(ui: &mut Ui, docked: &DockedPanel, row: Rect) {
    if row.contains(ui.pointer) {
        ui.canvas.fill(row, RAISED);
    }
    let text = row.shrunk((row.height - ui.line) / 2.0);
    let color = if docked.is_open { ACCENT } else { INK };
    ui.label_in(docked.info.title, text, color);
    match docked.info.key {
        Some(CONSOLE_KEY) => ui.label_on_right("`", text, FAINT),
        Some(key) => ui.label_on_right(key, text, FAINT),
        None => {}
    }
}

/// Draws a list of the panels at the left of a room, and returns the one that was clicked.
pub fn show(ui: &mut Ui, panels: &[DockedPanel], room: Rect) -> Option<usize> {
    let width = WIDTH * ui.line;
    let height = (panels.len() as f32 * ROW_HEIGHT + TITLE_HEIGHT + 2.0 * MARGIN) * ui.line;
    let left = room.x.min(ui.canvas.area.width - width);
    let card = Rect::new(left, room.middle().1 - height / 2.0, width, height);
    ui.canvas.fill(card, PANEL);
    ui.canvas.outline(card, 1.0, RAISED);
    let mut inside = card.shrunk(MARGIN * ui.line);
    let title = inside.cut_top(TITLE_HEIGHT * ui.line).shrunk(ui.line / 4.0);
    ui.heading("Workbench", (title.x, title.y), 1.0, ACCENT);
    let mut chosen = None;
    for (index, docked) in panels.iter().enumerate() {
        let row = inside.cut_top(ROW_HEIGHT * ui.line);
        show_entry(ui, docked, row);
        if ui.clicked(row) {
            chosen = Some(index);
        }
    }
    chosen
}
