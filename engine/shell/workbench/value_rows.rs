//! Drawing the rows of a tree of values.

use super::toolkit::{
    paint_sprite,
    theme::{ACCENT, COOL, FAINT, INK, LEAF, RAISED, VIOLET},
};
use crate::{
    dev::{RowSort, ValueRow},
    script::Rules,
};
use egui::{
    Align2, Color32, FontId, Rect, Response, Role, Sense, Shape, Stroke, TextStyle, WidgetInfo,
    pos2, text::LayoutJob, vec2,
};
use rustc_hash::FxHashSet;
use std::sync::Arc;

/// In egui's points.
pub const ROW_HEIGHT: f32 = 19.0;
const INDENT: f32 = 13.0;
const ICON_SIDE: f32 = 16.0;
/// No row is wide enough for more.
const MOST_LETTERS: usize = 400;

/// How a row stands in its tree.
#[derive(Clone, Copy, Default)]
pub struct RowMarks {
    pub is_unfolded: bool,
    pub is_chosen: bool,
    /// Whether a text field takes the place of its value.
    pub is_edited: bool,
}

/// A row that has been drawn.
pub struct ShownRow {
    pub response: Response,
    /// From where its value begins to its right end.
    pub value_area: Rect,
}

fn color_of(sort: RowSort) -> Color32 {
    match sort {
        RowSort::Number => COOL,
        RowSort::Text => LEAF,
        RowSort::Word => VIOLET,
        RowSort::Entity(_) => ACCENT,
        RowSort::Table | RowSort::Other | RowSort::Heading | RowSort::More => FAINT,
    }
}

/// Draws the triangle that says whether something is unfolded, in the middle of an area.
pub fn paint_arrow(ui: &egui::Ui, area: Rect, is_unfolded: bool) {
    let corners = if is_unfolded {
        [vec2(-4.0, -2.0), vec2(4.0, -2.0), vec2(0.0, 3.0)]
    } else {
        [vec2(-2.0, -4.0), vec2(3.0, 0.0), vec2(-2.0, 4.0)]
    };
    let points = corners.map(|corner| area.center() + corner).into();
    let arrow = Shape::convex_polygon(points, FAINT, Stroke::NONE);
    ui.painter().add(arrow);
}

/// Draws one line at the left of an area, with an ellipsis if it is too long, and returns the rest
/// of the area.
pub fn paint_text(ui: &egui::Ui, mut area: Rect, text: &str, color: Color32) -> Rect {
    let font: FontId = TextStyle::Monospace.resolve(ui.style());
    let text = text.chars().take(MOST_LETTERS).collect();
    let mut job = LayoutJob::simple_singleline(text, font, color);
    job.wrap = egui::text::TextWrapping::truncate_at_width(area.width().max(0.0));
    let galley = ui.painter().layout_job(job);
    let place = Align2::LEFT_CENTER.align_size_within_rect(galley.size(), area);
    ui.painter().galley(place.min, galley, color);
    area.min.x = place.max.x.min(area.max.x);
    area
}

/// Takes a row's room across the whole width, and lights it if it is chosen or pointed at.
pub fn begin_row(ui: &mut egui::Ui, id_salt: &str, is_chosen: bool) -> Response {
    let (_, area) = ui.allocate_space(vec2(ui.available_width(), ROW_HEIGHT));
    let response = ui.interact(area, ui.make_persistent_id(id_salt), Sense::CLICK);
    if is_chosen {
        ui.painter().rect_filled(area, 3.0, RAISED);
    } else if response.hovered() {
        ui.painter()
            .rect_filled(area, 3.0, RAISED.gamma_multiply(0.5));
    }
    response
}

fn cut_left(area: &mut Rect, width: f32) -> Rect {
    let (left, right) = area.split_left_right_at_x(area.min.x + width);
    *area = right;
    left
}

/// Draws a row. As a widget, it is named by its trail, and its value is its text.
pub fn show_row(
    ui: &mut egui::Ui,
    rules: &Arc<Rules>,
    row: &ValueRow,
    marks: RowMarks,
) -> ShownRow {
    let response = begin_row(ui, &row.trail, marks.is_chosen);
    let mut area = response.rect;
    if !ui.is_rect_visible(area) {
        return ShownRow {
            response,
            value_area: area,
        };
    }
    response.widget_info(|| WidgetInfo {
        current_text_value: Some(row.text.clone()),
        ..WidgetInfo::labeled(Role::TreeItem, true, &row.trail)
    });
    area.min.x += row.depth as f32 * INDENT;
    let arrow = cut_left(&mut area, INDENT + 2.0);
    if row.can_unfold {
        paint_arrow(ui, arrow, marks.is_unfolded);
    }
    if let Some(sprite) = row.sprite {
        let place = cut_left(&mut area, ICON_SIDE + 4.0);
        let corner = pos2(place.min.x, place.center().y - ICON_SIDE / 2.0);
        let icon = Rect::from_min_size(corner, vec2(ICON_SIDE, ICON_SIDE));
        paint_sprite(ui.painter(), rules, sprite, 0, icon);
    }
    if !row.label.is_empty() {
        let is_faint = row.is_inherited || row.sort == RowSort::More;
        area = paint_text(ui, area, &row.label, if is_faint { FAINT } else { INK });
        area.min.x = (area.min.x + 10.0).min(area.max.x);
    }
    // An open table's rows say it all.
    let is_repeated = marks.is_unfolded && row.sort == RowSort::Table && !row.label.is_empty();
    if !marks.is_edited && !is_repeated {
        let opacity = if row.is_inherited { 0.75 } else { 1.0 };
        let color = color_of(row.sort).gamma_multiply(opacity);
        paint_text(ui, area, &row.text, color);
    }
    ShownRow {
        response,
        value_area: area,
    }
}

/// Unfolds the row with a trail if it is folded, and otherwise folds it.
pub fn toggle(unfolded: &mut FxHashSet<String>, trail: &str) {
    if !unfolded.remove(trail) {
        unfolded.insert(trail.into());
    }
}

/// Draws those of some rows that are not within a folded one, and folds or unfolds them by a
/// click. It returns the row that was clicked, and its area.
pub fn show_folding<'r>(
    ui: &mut egui::Ui,
    rules: &Arc<Rules>,
    rows: &'r [ValueRow],
    unfolded: &mut FxHashSet<String>,
) -> Option<(&'r ValueRow, Rect)> {
    let mut clicked = None;
    let mut deepest_shown = usize::MAX;
    for row in rows {
        if row.depth > deepest_shown {
            continue;
        }
        let marks = RowMarks {
            is_unfolded: row.can_unfold && unfolded.contains(&row.trail),
            ..RowMarks::default()
        };
        deepest_shown = row.depth + usize::from(marks.is_unfolded);
        let response = show_row(ui, rules, row, marks).response;
        if response.clicked() {
            toggle(unfolded, &row.trail);
            clicked = Some((row, response.rect));
        }
        response.context_menu(|ui| {
            if ui.button("Copy").clicked() {
                ui.ctx().copy_text(row.text.clone());
            }
        });
    }
    clicked
}
