//! Sprites, ready to be drawn.

use super::Node;
use super::pictures::Picture;
use crate::fault::{Fault, unknown};
use crate::sim::{Direction, Names};
use std::ops::Range;
use std::sync::Arc;

/// When a sprite goes through its frames.
#[derive(Clone, Copy, PartialEq)]
pub enum Animate {
    /// Round and round.
    Always,
    /// Only while its entity moves.
    Moving,
    /// Once, from its entity's spawning.
    Once,
}

/// How frames that are drawn facing right serve the other directions.
#[derive(Clone, Copy, PartialEq)]
pub enum Turn {
    /// They stay as they are.
    Never,
    /// They are mirrored when facing left.
    Mirror,
    /// They are rotated to any of the eight directions.
    Rotate,
}

/// What a sprite shows when it faces one way.
#[derive(Clone)]
pub(super) struct FacingFrames {
    /// Places in [`Sprites::pictures`].
    pub pictures: Range<usize>,
    /// When each frame ends, in milliseconds. It is empty if all take the sprite's `frame_ticks`.
    pub ends: Vec<f64>,
    pub is_mirrored: bool,
}

/// One entry of `sprites.ron`.
pub struct Sprite {
    pub(super) up: FacingFrames,
    pub(super) left: FacingFrames,
    pub(super) down: FacingFrames,
    pub(super) right: FacingFrames,
    /// How long each frame is shown, unless its sheet has a time for each.
    pub(super) frame_ticks: f64,
    /// Whether it is scaled as a photograph is, and not as pixel art.
    pub is_smooth: bool,
    /// When it goes through its frames.
    pub animate: Animate,
    /// How it follows its entity's facing.
    pub turn: Turn,
    /// The names of the kinds and tags that it joins.
    pub joins: Vec<Node>,
}

impl Sprite {
    /// Left and right serve the diagonals.
    fn facing(&self, facing: Direction) -> &FacingFrames {
        match facing {
            Direction::Up => &self.up,
            Direction::Down => &self.down,
            Direction::Left | Direction::UpLeft | Direction::DownLeft => &self.left,
            Direction::Right | Direction::UpRight | Direction::DownRight => &self.right,
        }
    }

    /// Returns the places of a facing's frames among the pictures, and whether to mirror them.
    pub fn frames(&self, facing: Direction) -> (Range<usize>, bool) {
        let frames = self.facing(facing);
        (frames.pictures.clone(), frames.is_mirrored)
    }

    /// Returns how many frames have gone by in so many ticks, going round and round.
    pub fn frames_in(&self, ticks: f64, facing: Direction, ticks_per_second: u32) -> u64 {
        let ends = &self.facing(facing).ends;
        let Some(round) = ends.last() else {
            return (ticks / self.frame_ticks) as u64;
        };
        let milliseconds = ticks * 1000.0 / f64::from(ticks_per_second);
        let in_this_round = ends.partition_point(|&end| end <= milliseconds % round);
        (milliseconds / round) as u64 * ends.len() as u64 + in_this_round as u64
    }

    fn shows(&self, picture: usize) -> bool {
        let facings = [&self.up, &self.left, &self.down, &self.right];
        facings
            .iter()
            .any(|frames| frames.pictures.contains(&picture))
    }
}

/// All of a game's sprites.
#[derive(Default)]
pub struct Sprites {
    /// Their names, numbered by their places in `list`.
    pub names: Names,
    /// The sprites themselves.
    pub list: Vec<Sprite>,
    /// The frames of them all.
    pub pictures: Vec<Arc<Picture>>,
    /// What seems wrong with their sheets.
    pub(super) warnings: Vec<Fault>,
}

impl Sprites {
    /// Returns the number of a sprite. Fails with the nearest name if there is none.
    pub fn find(&self, name: &[u8]) -> Result<u32, String> {
        let missing = || unknown("sprite", &String::from_utf8_lossy(name), self.names.iter());
        self.names.find(name).ok_or_else(missing)
    }

    /// Returns the number of the sprite that a value names. Fails at that value if there is none.
    pub(super) fn find_named_by(&self, name: &Node) -> Result<u32, Fault> {
        let id = self.find(name.text()?.as_bytes());
        id.map_err(|cause| name.place.fault(cause))
    }

    /// Returns the name of the sprite that shows a picture.
    pub fn name_of(&self, picture: usize) -> Option<&str> {
        let id = self.list.iter().position(|sprite| sprite.shows(picture))?;
        Some(self.names.name(id as u32))
    }
}
