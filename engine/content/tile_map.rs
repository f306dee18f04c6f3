//! A Tiled map or an LDtk level, ready to be drawn and to start a board.

use super::{Color, Key, Node, NodeValue, Place, Rect};
use crate::sim::{Cell, KindId};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// Maps by their path in the content, with `/` between its keys.
#[derive(Default)]
pub struct Maps(pub(super) BTreeMap<String, TileMap>);

impl Maps {
    /// Returns the name that a board knows the map at a path of the content by.
    pub fn name_of(path: &[Key]) -> String {
        let keys: Vec<String> = path.iter().map(Key::to_string).collect();
        keys.join("/")
    }

    /// Returns the map that has a name.
    pub fn get(&self, name: &str) -> Option<&TileMap> {
        self.0.get(name)
    }
}

/// The layers of tiles of one map. Its objects and properties are in the content tree.
pub struct TileMap {
    /// Its width and height in cells.
    pub size: (i32, i32),
    /// The width and height of a cell in the map's own pixels, which all its areas are given in.
    pub cell_pixels: (i32, i32),
    /// The colour behind it.
    pub background: Option<Color>,
    /// The tiles that it uses. A flipped tile is one of its own.
    pub tiles: Vec<Tile>,
    /// From back to front.
    pub layers: Vec<MapLayer>,
    /// The pieces that spawn an entity, by its kind and cell.
    pub(super) homes: FxHashMap<(KindId, Cell), StandIn>,
    /// The first tile or piece that spawns each kind.
    pub(super) first_of_kind: FxHashMap<KindId, StandIn>,
}

/// One picture of a tile, and how long it shows.
#[derive(Clone, Copy)]
pub(super) struct TileFrame {
    /// Its place among the sprites' pictures.
    pub picture: usize,
    /// When it ends, from the start of the animation.
    pub until_milliseconds: u64,
}

/// What a cell of a grid or a piece shows, and what it stands for.
pub struct Tile {
    /// It has none if it is not drawn.
    pub(super) frames: Vec<TileFrame>,
    /// Where a grid draws it, from its cell's top left corner.
    pub area: Rect,
    /// The names that it has in the editor.
    pub(super) classes: Vec<Node>,
    /// The first kind that those name.
    pub kind: Option<KindId>,
    /// The fields of the entities that it spawns.
    pub properties: Node,
}

impl Tile {
    /// Makes a tile that shows one picture, or none, and that has no name.
    pub(super) fn still(picture: Option<usize>, area: Rect, place: &Place) -> Self {
        let frame = picture.map(|picture| TileFrame {
            picture,
            until_milliseconds: 1,
        });
        Self {
            frames: frame.into_iter().collect(),
            area,
            classes: Vec::new(),
            kind: None,
            properties: Node::at(NodeValue::Table(Box::default()), place),
        }
    }

    /// Returns the picture that shows at a time of the match, if the tile is drawn at all.
    pub fn picture(&self, milliseconds: u64) -> Option<usize> {
        let length = self.frames.last()?.until_milliseconds;
        let now = milliseconds % length.max(1);
        let has_ended = |frame: &TileFrame| frame.until_milliseconds <= now;
        let showing = self.frames.get(self.frames.partition_point(has_ended));
        Some(showing.unwrap_or(&self.frames[0]).picture)
    }
}

/// How a layer is drawn, with what its groups add.
#[derive(Clone, Copy)]
pub struct LayerStyle {
    /// A hidden layer still spawns its entities.
    pub is_visible: bool,
    /// Its tint, with its opacity.
    pub color: Color,
    /// It is added to the places of all that the layer draws.
    pub offset: (f32, f32),
    /// How fast it scrolls, where 1 is as fast as the board.
    pub parallax: (f32, f32),
    /// Parallax has not moved the layer while the middle of the view is here.
    pub parallax_origin: (f32, f32),
    /// It multiplies the places and sizes of all that the layer draws.
    pub scale: f32,
    /// The layer among entities and shapes that its author has given it.
    pub(super) chosen_depth: Option<f32>,
}

impl Default for LayerStyle {
    fn default() -> Self {
        Self {
            is_visible: true,
            color: Color::WHITE,
            offset: (0.0, 0.0),
            parallax: (1.0, 1.0),
            parallax_origin: (0.0, 0.0),
            scale: 1.0,
            chosen_depth: None,
        }
    }
}

/// One layer of a map.
#[derive(Default)]
pub struct MapLayer {
    /// How it is drawn.
    pub style: LayerStyle,
    /// Its layer among entities and shapes.
    pub depth: f32,
    /// Its tiles that lie in cells.
    pub grid: Option<TileGrid>,
    /// Its tiles that lie anywhere, from back to front.
    pub pieces: Vec<Piece>,
    /// The distances across and down at which its pieces repeat without end, or 0 if they do not.
    pub repeat: (f32, f32),
    /// The names that its objects have in the editor.
    pub(super) object_classes: Vec<Node>,
}

/// A tile, or none, in each cell. It starts at the board's top left corner.
pub struct TileGrid {
    /// Its columns and rows.
    pub size: (i32, i32),
    /// The size of one of its cells, which in LDtk need not be the board's.
    pub cell_pixels: (i32, i32),
    /// Row by row, places in [`TileMap::tiles`] plus one. 0 is no tile.
    pub(super) cells: Vec<u32>,
    /// Whether each row is drawn from right to left.
    pub is_leftward: bool,
    /// Whether the rows are drawn from the bottom up.
    pub is_upward: bool,
}

impl TileGrid {
    /// Returns the place in [`TileMap::tiles`] of what is in one of the grid's own cells.
    pub fn tile(&self, (x, y): Cell) -> Option<usize> {
        let (columns, rows) = self.size;
        if !(0..columns).contains(&x) || !(0..rows).contains(&y) {
            return None;
        }
        (self.cells[(y * columns + x) as usize] as usize).checked_sub(1)
    }
}

/// A tile with a place of its own: an object's, a backdrop, or one of LDtk's.
#[derive(Clone, Copy, Default)]
pub struct Piece {
    /// Its place in [`TileMap::tiles`].
    pub tile: usize,
    /// Where it is drawn, before it is turned.
    pub area: Rect,
    /// How far it is turned clockwise about its middle.
    pub radians: f32,
    /// From 0 for a piece that is drawn in full to 1.
    pub transparency: f32,
    /// The cell that it spawns an entity in.
    pub cell: Cell,
    /// The object that it shows, if it shows one. That spawns the entity, and the tile does not.
    pub object: Option<PieceObject>,
    /// The kind of the entity that takes its place.
    pub kind: Option<KindId>,
}

/// What a piece knows of the object that it shows.
#[derive(Clone, Copy)]
pub struct PieceObject {
    /// The place of its class in its layer's `object_classes`.
    pub(super) class: Option<usize>,
    /// See [`corner_cell`].
    pub(super) pivot: (f64, f64),
}

/// The piece of a map that an entity with no look of its own is drawn as.
#[derive(Clone, Copy)]
pub struct StandIn {
    /// The place of its layer in [`TileMap::layers`].
    pub layer: usize,
    /// How it looks while the entity is in the piece's cell.
    pub piece: Piece,
}

impl TileMap {
    pub(super) fn new(size: (i32, i32), cell_pixels: (i32, i32)) -> Self {
        Self {
            size,
            cell_pixels,
            background: None,
            tiles: Vec::new(),
            layers: Vec::new(),
            homes: FxHashMap::default(),
            first_of_kind: FxHashMap::default(),
        }
    }

    /// Adds a tile, and returns its place in `tiles`.
    pub(super) fn add_tile(&mut self, tile: Tile) -> usize {
        self.tiles.push(tile);
        self.tiles.len() - 1
    }

    /// Returns the place in `tiles` of what a grid has in the middle of a cell of the board.
    pub fn tile_in(&self, grid: &TileGrid, (x, y): Cell) -> Option<usize> {
        let convert = |cell: i32, from: i32, to: i32| (2 * cell + 1) * from / (2 * to);
        let column = convert(x, self.cell_pixels.0, grid.cell_pixels.0);
        let row = convert(y, self.cell_pixels.1, grid.cell_pixels.1);
        grid.tile((column, row))
    }

    /// Returns a tile of a layer's grid as it shows in a cell of the board.
    pub(super) fn grid_stand_in(&self, layer: usize, tile: usize, cell: Cell) -> StandIn {
        let area = self.tiles[tile].area;
        let x = area.x + (cell.0 * self.cell_pixels.0) as f32;
        let y = area.y + (cell.1 * self.cell_pixels.1) as f32;
        let piece = Piece {
            tile,
            area: Rect { x, y, ..area },
            cell,
            ..Piece::default()
        };
        StandIn { layer, piece }
    }

    /// Returns what spawns a kind in a cell, or else the first tile that spawns it anywhere.
    pub fn stand_in(&self, kind: KindId, cell: Cell) -> Option<StandIn> {
        let first = self.first_of_kind.get(&kind)?;
        for (index, layer) in self.layers.iter().enumerate().rev() {
            if let Some(grid) = &layer.grid
                && let Some(tile) = self.tile_in(grid, cell)
                && self.tiles[tile].kind == Some(kind)
            {
                return Some(self.grid_stand_in(index, tile, cell));
            }
        }
        Some(*self.homes.get(&(kind, cell)).unwrap_or(first))
    }
}

/// Returns the top left cell of an entity of some size, given the cell that one of a single cell
/// would be in. It grows away from the pivot, which is from (0, 0) at its top left to (1, 1).
pub(super) fn corner_cell(cell: Cell, pivot: (f64, f64), size: (i32, i32)) -> Cell {
    let before = |pivot: f64, side: i32| (f64::from(side - 1) * pivot).floor() as i32;
    (
        cell.0 - before(pivot.0, size.0),
        cell.1 - before(pivot.1, size.1),
    )
}
