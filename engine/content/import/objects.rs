//! A map's objects, in the one form that scripts see for both editors.

use super::values::TableWriter;
use crate::content::tile_map::{MapLayer, Piece, PieceObject};
use crate::content::{Node, Place};
use crate::sim::Cell;

/// Where an object lies along one axis, in the map's pixels.
#[derive(Clone, Copy)]
pub struct Extent {
    pub start: f64,
    pub length: f64,
}

impl Extent {
    /// Returns the first cell and the number of cells that are nearest to it.
    fn covered(self, cell_pixels: i32) -> (i32, i32) {
        let count = (self.length / f64::from(cell_pixels)).round().max(1.0);
        (self.first_of(count, 0.5, cell_pixels), count as i32)
    }

    /// Returns the cell that a figure stands in.
    fn standing(self, pivot: f64, cell_pixels: i32) -> i32 {
        let is_small = self.length < f64::from(cell_pixels);
        self.first_of(1.0, if is_small { 0.5 } else { pivot }, cell_pixels)
    }

    /// Returns the first of some cells that share a pivot with it.
    fn first_of(self, count: f64, pivot: f64, cell_pixels: i32) -> i32 {
        if self.length == 0.0 {
            return cell_of(self.start, cell_pixels);
        }
        let cells = (self.start + self.length * pivot) / f64::from(cell_pixels);
        // A half is rounded down, to the cell that the object starts in.
        (cells - count * pivot - 0.5).ceil() as i32
    }
}

fn cell_of(pixel: f64, cell_pixels: i32) -> i32 {
    (pixel / f64::from(cell_pixels)).floor() as i32
}

/// An object of Tiled's, or an entity of LDtk's.
pub struct MapObject {
    pub place: Place,
    pub id: Option<Node>,
    pub name: Option<Node>,
    pub class: Option<Node>,
    pub shape: &'static str,
    pub across: Extent,
    pub down: Extent,
    /// A figure stands in one cell, at this point of itself. With none, the object is an area.
    pub pivot: Option<(f64, f64)>,
    pub degrees: f64,
    /// The corners of a polygon or a polyline, in the map's pixels.
    pub points: Vec<(f64, f64)>,
    pub text: Option<Node>,
    pub properties: Node,
}

impl MapObject {
    /// Returns its top left cell, and how many cells it covers across and down.
    pub fn cells(&self, (width, height): (i32, i32)) -> (Cell, (i32, i32)) {
        if let Some(pivot) = self.pivot {
            let x = self.across.standing(pivot.0, width);
            return ((x, self.down.standing(pivot.1, height)), (1, 1));
        }
        let (x, columns) = self.across.covered(width);
        let (y, rows) = self.down.covered(height);
        ((x, y), (columns, rows))
    }

    /// Moves it by some pixels.
    pub fn shift(&mut self, (across, down): (f64, f64)) {
        self.across.start += across;
        self.down.start += down;
        for (x, y) in &mut self.points {
            *x += across;
            *y += down;
        }
    }

    /// Tells its layer of its class, and returns its piece tied to it, if it has one.
    pub fn enter(
        &self,
        layer: &mut MapLayer,
        piece: Option<Piece>,
        cell_pixels: (i32, i32),
    ) -> Option<Piece> {
        let class = self.class.as_ref().map(|_| layer.object_classes.len());
        layer.object_classes.extend(self.class.clone());
        let pivot = self.pivot.unwrap_or_default();
        Some(Piece {
            cell: self.cells(cell_pixels).0,
            object: Some(PieceObject { class, pivot }),
            ..piece?
        })
    }

    /// Makes the table that scripts see.
    pub fn into_node(self, layer: &str, cell_pixels: (i32, i32)) -> Node {
        let ((x, y), (width, height)) = self.cells(cell_pixels);
        let mut table = TableWriter::new(&self.place);
        table.node("id", self.id).node("name", self.name);
        table.node("class", self.class).text("layer", layer);
        table.text("shape", self.shape).node("text", self.text);
        table.number("x", x).number("y", y);
        table.number("width", width).number("height", height);
        table.number("pixel_x", self.across.start);
        table.number("pixel_y", self.down.start);
        table.number("pixel_width", self.across.length);
        table.number("pixel_height", self.down.length);
        table.number("degrees", self.degrees);
        if let Some((x, y)) = self.pivot {
            let mut pivot = TableWriter::new(&self.place);
            table.node("pivot", pivot.number("x", x).number("y", y).finish());
        }
        for (x, y) in self.points {
            let mut point = TableWriter::new(&self.place);
            point.number("x", cell_of(x, cell_pixels.0));
            point.number("y", cell_of(y, cell_pixels.1));
            point.number("pixel_x", x).number("pixel_y", y);
            table.push("points", point.finish());
        }
        table.node("properties", self.properties).finish()
    }
}
