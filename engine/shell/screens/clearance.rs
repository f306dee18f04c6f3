//! Finding places for the window's notices and its menu button that keep a game's display in view.

use crate::{
    content::Rect,
    graphics::{Fit, Point},
    view::{Figure, Frame, SCREEN_LAYER, Shape},
};

/// What it costs to cover a pixel of the game's screen, of something that the game has drawn over
/// its board, and of a text. The margins around the screen cost nothing.
const SCREEN_COST: f32 = 1.0;
const SHAPE_COST: f32 = 20.0;
const TEXT_COST: f32 = 400.0;

/// A shape that covers more than this share of the screen is the backdrop of others.
const LARGEST_SHAPE: f32 = 0.125;
/// Only so many shapes are kept clear of, from the front.
const MOST_OBSTACLES: usize = 1000;
/// The places that are tried make a grid of so many steps each way.
const STEPS: u16 = 40;

/// A spot is looked for again after so many frames, since a better one may have become free.
const FRAMES_KEPT: u32 = 120;

/// An area that should stay in view.
struct Obstacle {
    /// In whole pixels, so that equal costs are exactly equal.
    area: Rect,
    cost_per_pixel: f32,
}

/// The corner of a room that something goes to while that is free.
#[derive(Clone, Copy)]
pub enum Corner {
    TopRight,
    BottomRight,
}

/// What a game shows in this frame, in the window's pixels.
#[derive(Default)]
pub struct Clearance {
    /// The game's screen, if a game is showing.
    screen: Option<Rect>,
    obstacles: Vec<Obstacle>,
}

/// A place that was found, which is kept for a while unless it becomes worse.
#[derive(Clone, Copy)]
pub struct Spot {
    pub area: Rect,
    /// Where it was looked for.
    pub room: Rect,
    cost: f32,
    /// The frames until the nearest place is looked for again.
    frames_left: u32,
}

fn bounds_of(points: &[Point]) -> Rect {
    let (mut left, mut top) = points.first().copied().unwrap_or_default();
    let (mut right, mut bottom) = (left, top);
    for &(x, y) in points {
        (left, right) = (left.min(x), right.max(x));
        (top, bottom) = (top.min(y), bottom.max(y));
    }
    Rect::new(left, top, right - left, bottom - top)
}

/// Returns the areas that a shape takes on the game's screen.
fn areas_of(shape: &Shape) -> Vec<Rect> {
    match &shape.figure {
        Figure::Text(text) => text.boxes(),
        Figure::Rect(area, _) => vec![*area],
        Figure::Stamp(stamp) => vec![stamp.area],
        Figure::Circle(centre, radius, _) => {
            vec![Rect::around(*centre, 2.0 * radius, 2.0 * radius)]
        }
        Figure::Line(from, to, thickness) => {
            vec![bounds_of(&[*from, *to]).shrunk(-thickness / 2.0)]
        }
        Figure::Polygon(points) => vec![bounds_of(points)],
    }
}

fn pixels_in(area: Rect) -> f32 {
    area.width * area.height
}

impl Clearance {
    /// Finds the texts of a frame, and the small shapes that lie over its board.
    pub fn of(frame: &Frame, fit: Fit) -> Self {
        let screen = fit.area(Rect::new(0.0, 0.0, frame.screen.0, frame.screen.1));
        let mut clearance = Self {
            screen: Some(screen),
            obstacles: Vec::new(),
        };
        clearance.avoid(screen, SCREEN_COST);
        let is_text = |shape: &Shape| matches!(shape.figure, Figure::Text(_));
        let shapes = frame.shapes.iter().rev();
        let displays = shapes.filter(|shape| is_text(shape) || shape.layer >= SCREEN_LAYER);
        for shape in displays.take(MOST_OBSTACLES) {
            for area in areas_of(shape) {
                let area = fit.area(area).within(screen);
                if is_text(shape) {
                    clearance.avoid(area, TEXT_COST);
                } else if pixels_in(area) <= LARGEST_SHAPE * pixels_in(screen) {
                    clearance.avoid(area, SHAPE_COST);
                }
            }
        }
        clearance.obstacles.truncate(MOST_OBSTACLES);
        clearance
    }

    fn avoid(&mut self, area: Rect, cost_per_pixel: f32) {
        self.obstacles.push(Obstacle {
            area: area.snapped(),
            cost_per_pixel,
        });
    }

    /// Keeps what is placed from now on away from an area, as from a text.
    pub fn reserve(&mut self, area: Rect) {
        self.avoid(area, TEXT_COST);
    }

    /// Returns the width of a room's part to the right of the game's screen, if a game is showing.
    pub fn margin_in(&self, room: Rect) -> Option<f32> {
        let screen = self.screen?;
        Some(room.x + room.width - screen.x - screen.width)
    }

    fn cost_of(&self, area: Rect) -> f32 {
        let area = area.snapped();
        let cost = |it: &Obstacle| pixels_in(area.within(it.area)) * it.cost_per_pixel;
        self.obstacles.iter().map(cost).sum()
    }

    /// Returns what an area would cost if the game's screen were empty.
    fn bare_cost_of(&self, area: Rect) -> f32 {
        let screen = self.screen.unwrap_or_default().snapped();
        pixels_in(area.snapped().within(screen)) * SCREEN_COST
    }

    /// Returns the spot in a room where something of a size covers least, nearest to a corner. An
    /// `earlier` spot is kept while it serves, so that nothing jumps about.
    pub fn place(&self, size: Point, room: Rect, corner: Corner, earlier: Option<Spot>) -> Spot {
        if let Some(spot) = earlier
            && spot.frames_left > 0
            && spot.room == room
            && (spot.area.width, spot.area.height) == size
            && self.cost_of(spot.area) <= spot.cost
        {
            let frames_left = spot.frames_left - 1;
            return Spot {
                frames_left,
                ..spot
            };
        }
        let spot_at = |column: u16, row: u16| {
            let down = match corner {
                Corner::TopRight => row,
                Corner::BottomRight => STEPS - row,
            };
            let share = |steps: u16| f32::from(steps) / f32::from(STEPS);
            let x = room.x + (room.width - size.0) * share(STEPS - column);
            let y = room.y + (room.height - size.1) * share(down);
            let area = Rect::new(x.round(), y.round(), size.0, size.1);
            let cost = self.cost_of(area);
            Spot {
                area,
                room,
                cost,
                frames_left: FRAMES_KEPT,
            }
        };
        // No place covers less of the screen than one of the room's corners does.
        let corners = [(0, 0), (0, STEPS), (STEPS, 0), (STEPS, STEPS)];
        let bare_costs = corners.map(|(column, row)| self.bare_cost_of(spot_at(column, row).area));
        let least_cost = bare_costs.into_iter().fold(f32::INFINITY, f32::min);
        let mut best = spot_at(0, 0);
        for column in 0..=STEPS {
            for row in 0..=STEPS {
                if best.cost <= least_cost {
                    return best;
                }
                let spot = spot_at(column, row);
                if spot.cost < best.cost {
                    best = spot;
                }
            }
        }
        best
    }
}
