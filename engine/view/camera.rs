//! Where the board is on the screen.

use crate::{content::Rect, sim::Cell};

#[derive(Clone, Copy, Default)]
pub struct Camera {
    /// The part of the screen that shows the board.
    pub view: Rect,
    /// The screen position of the board's top left corner.
    pub origin: (f32, f32),
    pub cell_pixels: f32,
    /// The board's size in cells.
    pub board: (i32, i32),
    pub hides_entities: bool,
}

impl Camera {
    /// Centres a small board in the view, and a large one on a place, given in cells.
    pub fn aim(&mut self, (x, y): (f32, f32)) {
        self.origin = (
            self.view.x + self.offset(self.view.width, self.board.0, x),
            self.view.y + self.offset(self.view.height, self.board.1, y),
        );
    }

    /// Where the board starts within the view, along one axis.
    fn offset(self, view_pixels: f32, cells: i32, focus: f32) -> f32 {
        let spare_pixels = view_pixels - cells as f32 * self.cell_pixels;
        if spare_pixels >= 0.0 {
            (spare_pixels / 2.0).floor()
        } else {
            (view_pixels / 2.0 - focus * self.cell_pixels).clamp(spare_pixels, 0.0)
        }
    }

    pub fn to_screen(self, (x, y): (f32, f32)) -> (f32, f32) {
        (
            self.origin.0 + x * self.cell_pixels,
            self.origin.1 + y * self.cell_pixels,
        )
    }

    /// The cell that a screen position would be in, on the board or off it.
    pub fn to_cell(self, (x, y): (f32, f32)) -> Cell {
        let cells = |pixels: f32| (pixels / self.cell_pixels).floor() as i32;
        (cells(x - self.origin.0), cells(y - self.origin.1))
    }

    /// The cell that shows at a screen position.
    pub fn cell_at(self, at: (f32, f32)) -> Option<(u16, u16)> {
        let (x, y) = self.to_cell(at);
        let is_on_board = (0..self.board.0).contains(&x) && (0..self.board.1).contains(&y);
        (is_on_board && self.view.contains(at)).then_some((x as u16, y as u16))
    }

    /// The first and last cells of the board of which any part is in the view.
    pub fn shown(self) -> (Cell, Cell) {
        let (first, _) = self.visible(0);
        let last = |edge: f32, origin: f32, cells: i32| {
            (((edge - origin) / self.cell_pixels).ceil() as i32).clamp(0, cells) - 1
        };
        let right = last(self.view.x + self.view.width, self.origin.0, self.board.0);
        let bottom = last(self.view.y + self.view.height, self.origin.1, self.board.1);
        (first, (right, bottom))
    }

    /// The first and last cells of the board that are within a margin of the view.
    pub fn visible(self, margin: i32) -> (Cell, Cell) {
        let view = self.view;
        let (left, top) = self.to_cell((view.x, view.y));
        let (right, bottom) = self.to_cell((view.x + view.width, view.y + view.height));
        let first = |edge: i32| edge.saturating_sub(margin).max(0);
        let last = |edge: i32, cells: i32| edge.saturating_add(margin).min(cells - 1);
        (
            (first(left), first(top)),
            (last(right, self.board.0), last(bottom, self.board.1)),
        )
    }
}
