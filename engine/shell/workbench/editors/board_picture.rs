//! Drawing a board's rows with the legend's own sprites.

use super::easel::GridView;
use crate::{
    content::{Rect as PixelRect, Sprite},
    dev::editing::{BoardBrush, BoardBrushes, BrushLook, TextGrid},
    script::Rules,
    shell::workbench::toolkit::{
        paint_stamp,
        theme::{INK, NIGHT, to_egui},
    },
    sim::{Cell, Direction},
    view::Stamp,
};
use egui::{Align2, FontId, Painter, Rect, vec2};
use std::sync::Arc;

const CORNERS: [Cell; 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];

/// The share of a cell's side that a mark's character takes.
const MARK_SHARE: f32 = 0.45;

/// What a board is drawn with.
pub struct BoardPicture<'a> {
    pub rules: &'a Arc<Rules>,
    pub brushes: &'a BoardBrushes,
    /// The character of the ground, whose colour lies under everything if it has one.
    pub blank: char,
}

impl BoardPicture<'_> {
    /// Draws the part of a grid that a painter shows.
    pub fn draw(&self, painter: &Painter, grid: &TextGrid, view: GridView) {
        self.draw_ground(painter, painter.clip_rect());
        let cells = view.visible(painter, grid);
        let mut figures = Vec::new();
        for &(cell, letter) in &cells {
            let looks = self.brushes.get(&letter).map_or(&[][..], |it| &it.looks);
            figures.extend(looks.iter().map(|look| (cell, look)));
        }
        figures.sort_by(|(_, a), (_, b)| a.look.layer.total_cmp(&b.look.layer));
        for (cell, figure) in figures {
            let one = view.area_of(cell);
            let size = vec2(figure.size.0 as f32, figure.size.1 as f32) * view.side;
            let neighbour =
                |(dx, dy): Cell| self.brushes.get(&grid.get((cell.0 + dx, cell.1 + dy))?);
            self.draw_figure(
                painter,
                figure,
                Rect::from_min_size(one.min, size),
                &neighbour,
            );
        }
        for (cell, letter) in cells {
            self.draw_mark(painter, letter, view.area_of(cell));
        }
    }

    /// Draws one character, small enough to fit into an area.
    pub fn draw_sample(&self, painter: &Painter, letter: char, area: Rect) {
        self.draw_ground(painter, area);
        let brush = self.brushes.get(&letter);
        // A wall that joins nothing may be a mere speck.
        let in_a_row = |(_, down): Cell| brush.filter(|_| down == 0);
        for figure in brush.map_or(&[][..], |it| &it.looks) {
            self.draw_figure(painter, figure, area, &in_a_row);
        }
        self.draw_mark(painter, letter, area);
    }

    fn draw_ground(&self, painter: &Painter, area: Rect) {
        let blank = self.brushes.get(&self.blank);
        let plain = blank.filter(|brush| brush.kinds.is_empty());
        let ground = plain.and_then(|brush| Some(brush.looks.first()?.look.color));
        let color = ground.unwrap_or(self.rules.content.game.background);
        painter.rect_filled(area, 0.0, to_egui(color));
    }

    fn draw_figure<'b>(
        &self,
        painter: &Painter,
        BrushLook { look, size }: &BrushLook,
        area: Rect,
        neighbour: &dyn Fn(Cell) -> Option<&'b BoardBrush>,
    ) {
        let content = &self.rules.content;
        let Some(sprite) = look.sprite else {
            let block = Rect::from_center_size(area.center(), area.size() * look.scale.min(1.0));
            painter.rect_filled(block, 0.0, to_egui(look.color.times(look.tint)));
            return;
        };
        let sprite = &content.sprites.list[sprite as usize];
        let side = area.width() / size.0.max(size.1) as f32;
        let scale = look.scale * side / content.game.cell_pixels;
        let middle = (area.center().x, area.center().y);
        let stamp = |frame| Stamp {
            radians: 0.0,
            ..Stamp::new(content, sprite, frame, Direction::Down, middle, scale)
        };
        if sprite.joins.is_empty() || look.frame.is_some() {
            let frame = look.frame.unwrap_or_default() as u64;
            return paint_stamp(painter, self.rules, stamp(frame), look.tint);
        }
        for (dx, dy) in CORNERS {
            let joins = |offset| neighbour(offset).is_some_and(|it| self.joins(sprite, it));
            let whole = stamp(joined_frame(
                joins((dx, 0)),
                joins((0, dy)),
                joins((dx, dy)),
            ));
            let part = PixelRect::new(dx.max(0) as f32 / 2.0, dy.max(0) as f32 / 2.0, 0.5, 0.5);
            let area = whole.area.part(part);
            paint_stamp(
                painter,
                self.rules,
                Stamp {
                    area,
                    part,
                    ..whole
                },
                look.tint,
            );
        }
    }

    fn joins(&self, sprite: &Sprite, brush: &BoardBrush) -> bool {
        let content = &self.rules.content;
        let names = sprite.joins.iter().filter_map(|name| name.text().ok());
        let mut selectors = names.filter_map(|name| content.kinds.selectors.find(name.as_bytes()));
        selectors.any(|selector| brush.is(content, selector))
    }

    /// Writes the character of what only the game's scripts know.
    fn draw_mark(&self, painter: &Painter, letter: char, area: Rect) {
        if self.brushes.get(&letter).is_some_and(|it| !it.is_mark) {
            return;
        }
        let side = area.width() * MARK_SHARE;
        let tag = Rect::from_min_max(area.max - vec2(side, side), area.max);
        painter.rect_filled(tag, 2.0, NIGHT);
        let font = FontId::monospace(side.round().max(1.0));
        painter.text(tag.center(), Align2::CENTER_CENTER, letter, font, INK);
    }
}

/// Returns the frame of a joining sprite for one quarter of its cell, as `docs/art.md` lists them.
fn joined_frame(joins_across: bool, joins_along: bool, joins_corner: bool) -> u64 {
    match (joins_across, joins_along, joins_corner) {
        (false, false, _) => 0,
        (true, false, _) => 1,
        (false, true, _) => 2,
        (true, true, false) => 3,
        (true, true, true) => 4,
    }
}
