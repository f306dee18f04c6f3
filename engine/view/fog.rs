//! Fog of war over the part of the board that is in view.

use super::{
    camera::Camera,
    frame::{Figure, Shape},
};
use crate::{
    content::{Color, Rect},
    limits,
    sim::{Cell, Entity, SelectorId},
};

/// Edges on such steps add up exactly, so that two rectangles neither part nor overlap.
const STEPS_IN_A_PIXEL: f32 = 256.0;

/// How much the player knows of a cell.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Visibility {
    Unknown,
    Remembered,
    InSight,
}

impl Visibility {
    /// Reads a character of a row of fog, and returns `None` for one that has no meaning there.
    pub fn of_mark(mark: u8) -> Option<Self> {
        match mark {
            b' ' => Some(Self::Unknown),
            b'.' => Some(Self::Remembered),
            b'*' => Some(Self::InSight),
            _ => None,
        }
    }
}

/// How fog looks, and what it hides.
#[derive(Clone)]
pub struct FogStyle {
    /// It covers unknown cells.
    pub color: Color,
    /// How much of that colour lies on remembered cells, from 0 to 1.
    pub dim: f32,
    pub layer: f32,
    /// What shows only in sight. With no list, that is whatever can be blocked, and so moves.
    pub hides: Option<Vec<SelectorId>>,
}

/// What the player knows of a rectangle of cells. All other cells are unknown.
pub struct Fog {
    pub style: FogStyle,
    /// The rectangle's top left cell.
    pub corner: Cell,
    /// A row may end early.
    pub rows: Vec<Vec<Visibility>>,
}

impl Fog {
    fn at(&self, (x, y): Cell) -> Visibility {
        let known = || {
            let row = self.rows.get(usize::try_from(y - self.corner.1).ok()?)?;
            row.get(usize::try_from(x - self.corner.0).ok()?).copied()
        };
        known().unwrap_or(Visibility::Unknown)
    }

    /// Returns whether an entity is drawn. A large one counts by its best known cell.
    pub(super) fn shows(&self, entity: &Entity) -> bool {
        let traits = &entity.traits;
        let needs_sight = match &self.style.hides {
            Some(hidden) => traits.selectors.iter().any(|own| hidden.contains(own)),
            None => !traits.blocked_by.is_empty(),
        };
        let needed = if needs_sight {
            Visibility::InSight
        } else {
            Visibility::Remembered
        };
        let ((left, top), (width, height)) = (entity.cell(), traits.size);
        (top..top + height).any(|y| (left..left + width).any(|x| self.at((x, y)) >= needed))
    }

    /// Adds one rectangle for each run of like cells in a row that is not in sight.
    pub(super) fn add_shapes(&self, camera: Camera, shapes: &mut Vec<Shape>) {
        // The cell to spare keeps the edge covered while the screen shakes.
        let ((left, top), (right, bottom)) = camera.visible(1);
        let most_shapes = shapes.len() + limits::SHAPES_IN_A_FRAME;
        for y in top..=bottom {
            let mut start = left;
            while start <= right && shapes.len() < most_shapes {
                let visibility = self.at((start, y));
                let differs = |&x: &i32| self.at((x, y)) != visibility;
                let end = (start..=right).find(differs).unwrap_or(right + 1);
                shapes.extend(self.cover(camera, (start, y), end - start, visibility));
                start = end;
            }
        }
    }

    fn cover(&self, camera: Camera, first: Cell, cells: i32, known: Visibility) -> Option<Shape> {
        let color = match known {
            Visibility::Unknown => self.style.color,
            Visibility::Remembered => self.style.color.faded(self.style.dim),
            Visibility::InSight => return None,
        };
        let corner = |x: i32, y: i32| {
            let (x, y) = camera.to_screen((x as f32, y as f32));
            [x, y].map(|edge| (edge * STEPS_IN_A_PIXEL).round() / STEPS_IN_A_PIXEL)
        };
        let [left, top] = corner(first.0, first.1);
        let [right, bottom] = corner(first.0 + cells, first.1 + 1);
        Some(Shape {
            layer: self.style.layer,
            color,
            figure: Figure::Rect(Rect::new(left, top, right - left, bottom - top), None),
        })
    }
}
