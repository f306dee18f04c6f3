//! From the numbers in a map or a template to the tiles that they stand for.

use super::tileset::TiledTileset;
use crate::Fault;
use crate::content::import::art::Flip;
use crate::content::import::importer::Importer;
use crate::content::import::values::items;
use crate::content::tile_map::{Tile, TileMap};
use crate::content::{ContentFile, Node, Place, Rect};
use rustc_hash::FxHashMap;
use std::rc::Rc;
use std::sync::Arc;

/// The highest bits of a tile's number say how it is flipped.
const FLIPPED_ACROSS: u32 = 1 << 31;
const FLIPPED_DOWN: u32 = 1 << 30;
const FLIPPED_DIAGONALLY: u32 = 1 << 29;

/// The rest, without one more bit that only hexagonal maps use.
const ID_BITS: u32 = (1 << 28) - 1;

/// The paths of Tiled's own tilesets, such as the marks for automapping, begin so.
const BUILT_IN: [&str; 2] = [":/", "qrc:"];

/// A tileset in a map's list, which is not opened until a tile of it is used.
struct ListedTileset<'a> {
    first_number: u32,
    entry: Arc<Node>,
    opened: Option<Rc<TiledTileset<'a>>>,
}

/// A tile that has been added to a map.
#[derive(Clone)]
pub struct UsedTile<'a> {
    /// Its place among the map's tiles.
    pub index: usize,
    /// It has none if it is one of Tiled's own marks, which are not drawn.
    pub tileset: Option<Rc<TiledTileset<'a>>>,
}

/// The tilesets that a map or a template lists, and what its numbers have stood for so far.
pub struct TileNumbers<'a> {
    file: &'a ContentFile,
    tilesets: Vec<ListedTileset<'a>>,
    used: FxHashMap<u32, UsedTile<'a>>,
}

impl<'a> TileNumbers<'a> {
    /// Reads the list of a map or a template. Fails if a tileset has no first number.
    pub fn new(file: &'a ContentFile, root: &Node) -> Result<Self, Fault> {
        let mut tilesets = Vec::new();
        for entry in items(root, "tilesets")?.iter().chain(root.field("tileset")) {
            tilesets.push(ListedTileset {
                first_number: entry.required("firstgid")?.whole(1..=ID_BITS.into())? as u32,
                entry: Arc::new(entry.clone()),
                opened: None,
            });
        }
        tilesets.sort_by_key(|tileset| tileset.first_number);
        Ok(Self {
            file,
            tilesets,
            used: FxHashMap::default(),
        })
    }

    /// Returns the tile that a number stands for, which is added to the map if it is new there.
    ///
    /// Fails if there is no such tile, or if its tileset or its picture cannot be read.
    pub fn tile(
        &mut self,
        importer: &mut Importer<'a>,
        map: &mut TileMap,
        number: u32,
        used_at: &Place,
    ) -> Result<&UsedTile<'a>, Fault> {
        if !self.used.contains_key(&number) {
            let used = self.add(importer, map, number, used_at)?;
            self.used.insert(number, used);
        }
        Ok(&self.used[&number])
    }

    fn add(
        &mut self,
        importer: &mut Importer<'a>,
        map: &mut TileMap,
        number: u32,
        used_at: &Place,
    ) -> Result<UsedTile<'a>, Fault> {
        let id = number & ID_BITS;
        let mut tilesets = self.tilesets.iter_mut();
        let Some(listed) = tilesets.rfind(|tileset| tileset.first_number <= id) else {
            return Err(used_at.fault(format!("this uses tile {id}, which is in no tileset")));
        };
        let flip = Flip {
            diagonal: number & FLIPPED_DIAGONALLY != 0,
            across: number & FLIPPED_ACROSS != 0,
            down: number & FLIPPED_DOWN != 0,
        };
        let id = id - listed.first_number;
        let tileset = listed.open(importer, self.file)?;
        let tile = match &tileset {
            Some(tileset) => tileset.tile(importer, id, flip, map.cell_pixels, used_at)?,
            None => Tile::still(None, Rect::default(), used_at),
        };
        importer.budget.spend(1, used_at)?;
        let index = map.add_tile(tile);
        Ok(UsedTile { index, tileset })
    }
}

impl<'a> ListedTileset<'a> {
    /// Returns `None` for one of Tiled's own.
    fn open(
        &mut self,
        importer: &mut Importer<'a>,
        listed_in: &'a ContentFile,
    ) -> Result<Option<Rc<TiledTileset<'a>>>, Fault> {
        if self.opened.is_some() {
            return Ok(self.opened.clone());
        }
        let tileset = match self.entry.field("source") {
            Some(source) if is_built_in(source.text()?) => return Ok(None),
            Some(source) => {
                let document = importer.open_tileset(listed_in, source)?;
                TiledTileset::read(document.file, document.root)?
            }
            None => TiledTileset::read(listed_in, self.entry.clone())?,
        };
        self.opened = Some(Rc::new(tileset));
        Ok(self.opened.clone())
    }
}

fn is_built_in(path: &str) -> bool {
    BUILT_IN.iter().any(|start| path.starts_with(start))
}
