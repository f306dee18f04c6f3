//! What the reading of all a game's maps shares.

use super::art::Art;
use super::references::References;
use crate::content::tile_map::TileMap;
use crate::content::{ContentFile, Node, Picture, Place, ValueBudget};
use crate::{Fault, limits};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Maps whose tiles do not know their kinds yet.
#[derive(Default)]
pub struct ImportedMaps {
    /// By their path in the content.
    pub(in crate::content) maps: BTreeMap<String, TileMap>,
    /// The pictures of their tiles, which the tiles count from 0.
    pub(in crate::content) pictures: Vec<Picture>,
}

/// Reads maps, and the files that they refer to.
pub struct Importer<'a> {
    pub(super) references: References<'a>,
    pub(super) art: Art,
    /// Tilesets and templates that have been read, by their names.
    pub(super) documents: FxHashMap<&'a str, Arc<Node>>,
    /// For what is copied, such as a template's properties.
    pub(super) budget: ValueBudget,
    maps: BTreeMap<String, TileMap>,
    /// Of all grids so far.
    cells: usize,
    unpacked_cells: usize,
    /// What is not drawn, although the editor shows it.
    pub warnings: Vec<Fault>,
}

impl<'a> Importer<'a> {
    /// Starts with all the files of a game and its mods, in load order.
    pub fn new(files: &'a [ContentFile]) -> Self {
        Self {
            references: References::new(files),
            art: Art::default(),
            documents: FxHashMap::default(),
            budget: ValueBudget::default(),
            maps: BTreeMap::new(),
            cells: 0,
            unpacked_cells: 0,
            warnings: Vec::new(),
        }
    }

    /// Keeps a map, in place of any that has its path.
    pub(super) fn add_map(&mut self, path: String, map: TileMap) {
        self.maps.insert(path, map);
    }

    /// Counts the cells of one more grid, and returns how many they are. Fails past their limit.
    pub(super) fn spend_cells(&mut self, size: (i32, i32), place: &Place) -> Result<usize, Fault> {
        add_cells(&mut self.cells, size, place)
    }

    /// Does the same for cells that are about to be unpacked, before any grid holds them.
    pub(super) fn count_cells(&mut self, size: (i32, i32), place: &Place) -> Result<usize, Fault> {
        add_cells(&mut self.unpacked_cells, size, place)
    }

    /// Returns all the maps that have been read.
    pub fn finish(self) -> ImportedMaps {
        ImportedMaps {
            maps: self.maps,
            pictures: self.art.pictures,
        }
    }
}

fn add_cells(total: &mut usize, size: (i32, i32), place: &Place) -> Result<usize, Fault> {
    let count = (size.0 as usize).saturating_mul(size.1 as usize);
    *total = total.saturating_add(count);
    if *total > limits::MAP_CELLS {
        return Err(place.fault(format!(
            "the maps are past the limit of {} cells in all their layers together",
            limits::MAP_CELLS
        )));
    }
    Ok(count)
}

/// Fails if a map has more cells across or down than a board can.
pub(super) fn check_board_size(size: (i64, i64), place: &Place) -> Result<(i32, i32), Fault> {
    let (width, height) = size;
    let most = limits::BOARD_SIDE;
    if width.max(height) > most.into() {
        return Err(place.fault(format!(
            "this map has {width} by {height} cells, which is past the limit of {most} a side"
        )));
    }
    Ok((width as i32, height as i32))
}
