//! One picture of a match, as a list of shapes in the game's screen pixels.

use super::{camera::Camera, stamp::Stamp, text::Text};
use crate::{
    content::{Color, GameConfig, Rect},
    sim::World,
};

/// Where `draw` handlers start. What is below it belongs to the board.
pub const SCREEN_LAYER: f32 = 100.0;

/// The most cells shown of a board whose game names no screen.
const MOST_CELLS: (i32, i32) = (96, 64);
/// The screen of a game that has neither named one nor made a board.
const EMPTY_SCREEN: (f32, f32) = (384.0, 256.0);

#[derive(Clone)]
pub enum Figure {
    /// With the thickness of its outline, unless it is filled.
    Rect(Rect, Option<f32>),
    /// Its middle and radius, with the thickness of its outline unless it is filled.
    Circle((f32, f32), f32, Option<f32>),
    /// Its ends and its thickness.
    Line((f32, f32), (f32, f32), f32),
    Polygon(Vec<(f32, f32)>),
    Text(Text),
    Stamp(Stamp),
}

#[derive(Clone)]
pub struct Shape {
    pub layer: f32,
    pub color: Color,
    pub figure: Figure,
}

#[derive(Clone, Default)]
pub struct Frame {
    pub screen: (f32, f32),
    pub camera: Camera,
    /// From back to front.
    pub shapes: Vec<Shape>,
    /// The tick, with its fraction.
    pub time: f64,
}

impl Frame {
    /// An empty frame. `fraction` is how much of the time until the next tick has passed.
    pub fn new(game: &GameConfig, world: &World, fraction: f32) -> Self {
        let board = world.size();
        let side = |cells: i32, most: i32, if_empty: f32| {
            if cells > 0 {
                cells.min(most) as f32 * game.cell_pixels
            } else {
                if_empty
            }
        };
        let fitted = (
            side(board.0, MOST_CELLS.0, EMPTY_SCREEN.0),
            side(board.1, MOST_CELLS.1, EMPTY_SCREEN.1),
        );
        let screen = game.screen.unwrap_or(fitted);
        let mut camera = Camera {
            view: game.view.unwrap_or(Rect::new(0.0, 0.0, screen.0, screen.1)),
            cell_pixels: game.cell_pixels,
            board,
            ..Camera::default()
        };
        camera.aim((0.0, 0.0));
        Self {
            screen,
            camera,
            shapes: Vec::new(),
            time: world.tick as f64 + f64::from(fraction),
        }
    }

    pub fn texts(&self) -> impl Iterator<Item = (&Text, Color)> {
        self.shapes.iter().filter_map(|shape| match &shape.figure {
            Figure::Text(text) => Some((text, shape.color)),
            _ => None,
        })
    }
}
