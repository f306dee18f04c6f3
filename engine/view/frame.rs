//! One picture of a match, as a list of shapes in the game's screen pixels.

use crate::{
    content::{Color, GameConfig, Rect},
    sim::{Cell, World},
};

/// Where `draw` handlers start. What is below it belongs to the board.
pub const SCREEN_LAYER: f32 = 100.0;

/// The most cells shown of a board whose game names no screen.
const MOST_CELLS: (i32, i32) = (96, 64);

#[derive(Clone, Copy, Default)]
pub struct Camera {
    pub view: Rect,
    /// The screen position of the board's top left corner.
    pub origin: (f32, f32),
    pub cell_pixels: f32,
    pub board: (i32, i32),
    pub hides_entities: bool,
}

impl Camera {
    /// Centres a small board in the view, and a large one on a place, given in cells.
    pub fn aim(&mut self, (x, y): (f32, f32)) {
        let axis = |start: f32, room: f32, cells: i32, focus: f32| {
            let spare = room - cells as f32 * self.cell_pixels;
            start
                + if spare >= 0.0 {
                    (spare / 2.0).floor()
                } else {
                    (room / 2.0 - focus * self.cell_pixels).clamp(spare, 0.0)
                }
        };
        self.origin = (
            axis(self.view.x, self.view.width, self.board.0, x),
            axis(self.view.y, self.view.height, self.board.1, y),
        );
    }

    pub fn to_screen(self, (x, y): (f32, f32)) -> (f32, f32) {
        (
            self.origin.0 + x * self.cell_pixels,
            self.origin.1 + y * self.cell_pixels,
        )
    }

    /// The cell that a screen position would be in, on the board or off it.
    pub fn to_cell(self, (x, y): (f32, f32)) -> Cell {
        (
            ((x - self.origin.0) / self.cell_pixels).floor() as i32,
            ((y - self.origin.1) / self.cell_pixels).floor() as i32,
        )
    }

    /// The cell that shows at a screen position.
    pub fn cell_at(self, at: (f32, f32)) -> Option<(u16, u16)> {
        let (x, y) = self.to_cell(at);
        (self.view.contains(at) && (0..self.board.0).contains(&x) && (0..self.board.1).contains(&y))
            .then_some((x as u16, y as u16))
    }

    /// The first and last cells of the board that are within a margin of the view.
    pub fn visible(self, margin: i32) -> (Cell, Cell) {
        let near = self.to_cell((self.view.x, self.view.y));
        let far = self.to_cell((
            self.view.x + self.view.width,
            self.view.y + self.view.height,
        ));
        let last = (
            far.0.saturating_add(margin).min(self.board.0 - 1),
            far.1.saturating_add(margin).min(self.board.1 - 1),
        );
        (
            (
                near.0.saturating_sub(margin).max(0),
                near.1.saturating_sub(margin).max(0),
            ),
            last,
        )
    }
}

#[derive(Clone)]
pub struct Text {
    pub text: String,
    pub at: (f32, f32),
    pub size: f32,
    /// How much of a line's width lies left of `at`: 0, a half or 1.
    pub align: f32,
    pub width: Option<f32>,
    pub shadow: Option<Color>,
}

impl Text {
    /// Each line, with the box that it fills.
    pub fn lines(&self) -> impl Iterator<Item = (&str, Rect)> {
        let letters = self.width.map_or(usize::MAX, |width| {
            ((width / self.size * 2.0 + 0.01) as usize).max(1)
        });
        self.text
            .split('\n')
            .flat_map(move |paragraph| wrap(paragraph, letters))
            .enumerate()
            .map(|(row, line)| {
                let width = line.chars().count() as f32 * self.size / 2.0;
                (
                    line,
                    Rect::new(
                        self.at.0 - width * self.align,
                        self.at.1 + row as f32 * self.size,
                        width,
                        self.size,
                    ),
                )
            })
    }
}

/// Breaks between words where it can.
fn wrap(text: &str, letters: usize) -> impl Iterator<Item = &str> {
    let mut left = Some(text);
    std::iter::from_fn(move || {
        let rest = left.take()?;
        let Some((end, next)) = rest.char_indices().nth(letters) else {
            return Some(rest);
        };
        let cut = if next == ' ' {
            end
        } else {
            rest[..end]
                .rfind(' ')
                .filter(|&space| space > 0)
                .unwrap_or(end)
        };
        left = Some(rest[cut..].strip_prefix(' ').unwrap_or(&rest[cut..]))
            .filter(|rest| !rest.is_empty());
        Some(&rest[..cut])
    })
}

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

#[derive(Clone)]
pub enum Figure {
    /// With the thickness of its outline, unless it is filled.
    Rect(Rect, Option<f32>),
    Circle((f32, f32), f32, Option<f32>),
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
    pub layer: f32,
    /// Shapes, and the letters and corners in them.
    pub weight: usize,
}

impl Frame {
    pub fn new(game: &GameConfig, world: &World, fraction: f32) -> Self {
        let board = world.size();
        let side = |cells: i32, most: i32| {
            if cells > 0 {
                cells.min(most) as f32 * game.cell_pixels
            } else {
                most as f32 * 4.0
            }
        };
        let screen = game
            .screen
            .unwrap_or((side(board.0, MOST_CELLS.0), side(board.1, MOST_CELLS.1)));
        let view = game.view.unwrap_or(Rect::new(0.0, 0.0, screen.0, screen.1));
        let mut camera = Camera {
            view,
            cell_pixels: game.cell_pixels,
            board,
            ..Camera::default()
        };
        camera.aim((0.0, 0.0));
        Self {
            screen,
            camera,
            time: world.tick as f64 + f64::from(fraction),
            ..Self::default()
        }
    }

    pub fn begin_handler(&mut self) {
        self.layer = SCREEN_LAYER;
    }

    pub fn texts(&self) -> impl Iterator<Item = (&Text, Color)> {
        self.shapes.iter().filter_map(|shape| {
            if let Figure::Text(text) = &shape.figure {
                Some((text, shape.color))
            } else {
                None
            }
        })
    }
}
