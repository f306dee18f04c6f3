//! One picture of a match, as a list of shapes in the game's screen pixels.

use super::{camera::Camera, text::Text};
use crate::{
    content::{Color, Content, GameConfig, Rect, Sprite, Turn},
    sim::{Direction, World},
};

/// Where `draw` handlers start. What is below it belongs to the board.
pub const SCREEN_LAYER: f32 = 100.0;

/// The most cells shown of a board whose game names no screen.
const MOST_CELLS: (i32, i32) = (96, 64);
/// The screen of a game that has neither named one nor made a board.
const EMPTY_SCREEN: (f32, f32) = (384.0, 256.0);

/// One picture of a sprite, placed on the screen.
#[derive(Clone, Copy)]
pub struct Stamp {
    /// Its place among the sprites' pictures.
    pub picture: usize,
    pub area: Rect,
    /// The part of the picture to show, from 0 to 1.
    pub part: Rect,
    pub is_mirrored: bool,
    pub radians: f32,
}

impl Stamp {
    /// One frame of a sprite, with its middle at a screen position. The frames repeat.
    pub fn new(
        content: &Content,
        sprite: &Sprite,
        frame: u64,
        facing: Direction,
        middle: (f32, f32),
        scale: f32,
    ) -> Self {
        let (frames, is_mirrored) = sprite.frames(facing);
        let picture = frames.start + (frame % frames.len() as u64) as usize;
        let (width, height) = content.sprites.pictures[picture].dimensions();
        let (width, height) = (width as f32 * scale, height as f32 * scale);
        let (dx, dy) = facing.offset();
        Self {
            picture,
            area: Rect::new(
                middle.0 - width / 2.0,
                middle.1 - height / 2.0,
                width,
                height,
            ),
            part: Rect::new(0.0, 0.0, 1.0, 1.0),
            is_mirrored,
            radians: if sprite.turn == Turn::Rotate {
                (dy as f32).atan2(dx as f32)
            } else {
                0.0
            },
        }
    }

    /// The quarter that lies towards a corner, such as (-1, -1) for the top left.
    pub(super) fn quarter(self, (dx, dy): (i32, i32)) -> Self {
        let part = Rect::new(dx.max(0) as f32 / 2.0, dy.max(0) as f32 / 2.0, 0.5, 0.5);
        let Rect {
            x,
            y,
            width,
            height,
        } = self.area;
        let area = Rect::new(
            x + part.x * width,
            y + part.y * height,
            width / 2.0,
            height / 2.0,
        );
        Self { area, part, ..self }
    }
}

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
