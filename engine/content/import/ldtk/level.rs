//! One level of an LDtk project.

use super::definitions::{Definitions, Numbered, read_uid};
use super::entities::LdtkEntity;
use super::fields::FieldReader;
use crate::Fault;
use crate::content::import::art::{Flip, SheetArea};
use crate::content::import::importer::{Importer, check_board_size};
use crate::content::import::values::{
    TableWriter, cell_side, describe_map, filled, items, opacity, pixel_pair, pixels, sheet_pixels,
};
use crate::content::tile_map::{LayerStyle, MapLayer, Piece, Tile, TileGrid, TileMap};
use crate::content::{Color, Node, NodeValue, Rect};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

/// The ways in which a level can lie to its neighbour.
const DIRECTIONS: &[(&str, &str)] = &[
    ("n", "up"),
    ("s", "down"),
    ("w", "left"),
    ("e", "right"),
    ("nw", "up_left"),
    ("ne", "up_right"),
    ("sw", "down_left"),
    ("se", "down_right"),
    ("<", "below"),
    (">", "above"),
    ("o", "overlapping"),
];

/// The bits that say how a tile is flipped.
const FLIPPED_ACROSS: i64 = 1;
const FLIPPED_DOWN: i64 = 2;

/// Parallax shrinks a layer to no less than this.
const SMALLEST_SCALE: f32 = 0.01;

/// Reads a level, and returns its layers with what scripts see of it.
///
/// Fails at what is wrong in it, or if a picture that it uses cannot be read.
pub fn read_level<'n, 'a: 'n>(
    importer: &mut Importer<'a>,
    definitions: &Definitions<'n>,
    level: &'n Node,
) -> Result<(TileMap, Node), Fault> {
    let side = definitions.cell_pixels;
    let cells = |name| {
        let length = level.required(name)?.number(0.0..=1e9)?;
        Ok::<_, Fault>((length / f64::from(side)).ceil() as i64)
    };
    let size = check_board_size((cells("pxWid")?, cells("pxHei")?), &level.place)?;
    let mut map = TileMap::new(size, (side, side));
    map.background = level.read("__bgColor", Color::read)?;
    let mut reader = LevelReader {
        table: describe_map(size, map.cell_pixels, map.background, &level.place),
        importer,
        definitions,
        map,
    };
    reader.describe(level)?;
    reader.add_backdrop(level)?;
    for layer in level.required("layerInstances")?.list()?.iter().rev() {
        reader.add_layer(layer)?;
    }
    Ok((reader.map, reader.table.finish()))
}

struct LevelReader<'r, 'n, 'a> {
    importer: &'r mut Importer<'a>,
    definitions: &'r Definitions<'n>,
    map: TileMap,
    table: TableWriter,
}

impl<'n, 'a: 'n> LevelReader<'_, 'n, 'a> {
    fn fields(&self, grid_pixels: i32) -> FieldReader<'_> {
        FieldReader {
            definitions: self.definitions,
            references: &self.importer.references,
            grid_pixels,
        }
    }

    fn describe(&mut self, level: &Node) -> Result<(), Fault> {
        let side = self.definitions.cell_pixels;
        let properties = self.fields(side).read(level)?;
        let table = &mut self.table;
        table.node("name", level.required("identifier")?.clone());
        table.node("properties", properties);
        let (x, y) = pixel_pair(level, "worldX", "worldY")?;
        table.number("origin_x", (x / f64::from(side)).floor());
        table.number("origin_y", (y / f64::from(side)).floor());
        table.node("depth", level.field("worldDepth").cloned());
        for list in ["layers", "objects", "neighbours"] {
            table.list(list, Vec::new());
        }
        for neighbour in items(level, "__neighbours")? {
            let direction = neighbour.required("dir")?.choice("direction", DIRECTIONS)?;
            let mut entry = TableWriter::new(&neighbour.place);
            entry.node("level", self.definitions.level_name(neighbour));
            table.push("neighbours", entry.text("direction", direction).finish());
        }
        Ok(())
    }

    fn add_backdrop(&mut self, level: &Node) -> Result<(), Fault> {
        let (Some(path), Some(placing)) = (filled(level, "bgRelPath"), level.field("__bgPos"))
        else {
            return Ok(());
        };
        let sheet = self.definitions.picture(&self.importer.references, path)?;
        let art = &mut self.importer.art;
        let mut part = art.whole(sheet)?;
        let [mut left, mut top] = placing.required("topLeftPx")?.tuple(pixels)?;
        let [across, down] = placing.required("scale")?.tuple(pixels)?;
        let mut layer = MapLayer::default();
        if level.read("bgPos", Node::text)? == Some("Repeat") {
            layer.repeat = (part.width as f32, part.height as f32);
        } else {
            // LDtk crops at fractions of a pixel.
            let [x, y, width, height] = placing.required("cropRect")?.tuple(pixels)?;
            left -= x.fract() * across;
            top -= y.fract() * down;
            part = SheetArea {
                x: x as u32,
                y: y as u32,
                width: part
                    .width
                    .min((x + width).ceil() as u32)
                    .saturating_sub(x as u32),
                height: part
                    .height
                    .min((y + height).ceil() as u32)
                    .saturating_sub(y as u32),
            };
        }
        let (width, height) = (
            f64::from(part.width) * across,
            f64::from(part.height) * down,
        );
        let area = Rect::new(left as f32, top as f32, width as f32, height as f32);
        layer.pieces = art.backdrop(&mut self.map, sheet, part, area)?;
        self.map.layers.push(layer);
        Ok(())
    }

    fn add_layer(&mut self, node: &'n Node) -> Result<(), Fault> {
        let definition = self.definitions.layers.get(node.required("layerDefUid")?)?;
        let name = node.required("__identifier")?.text()?;
        let side = cell_side(node.required("__gridSize")?)?;
        let mut layer = MapLayer {
            style: self.style(node, definition)?,
            ..MapLayer::default()
        };
        if node.required("__type")?.text()? == "IntGrid" {
            layer.grid = Some(self.int_grid(node, definition, side)?);
        }
        self.add_tiles(node, &mut layer)?;
        for entity in items(node, "entityInstances")? {
            let entity = LdtkEntity::read(entity, self.definitions)?;
            let mut object = entity.object(&self.fields(side))?;
            object.shift(pixel_pair(node, "__pxTotalOffsetX", "__pxTotalOffsetY")?);
            let piece = entity.piece(self.importer, self.definitions, &mut self.map)?;
            let piece = object.enter(&mut layer, piece, self.map.cell_pixels);
            layer.pieces.extend(piece);
            let object = object.into_node(name, self.map.cell_pixels);
            self.importer.budget.spend(object.cost(), &object.place)?;
            self.table.push("objects", object);
        }
        let mut entry = TableWriter::new(&node.place);
        entry.value("visible", NodeValue::Bool(layer.style.is_visible));
        entry.value("properties", NodeValue::Table(Box::default()));
        self.table.push("layers", entry.text("name", name).finish());
        self.map.layers.push(layer);
        Ok(())
    }

    fn style(&self, node: &Node, definition: &Node) -> Result<LayerStyle, Fault> {
        let (x, y) = pixel_pair(node, "__pxTotalOffsetX", "__pxTotalOffsetY")?;
        let (across, down) = pixel_pair(definition, "parallaxFactorX", "parallaxFactorY")?;
        let mut style = LayerStyle {
            is_visible: node.read("visible", Node::bool)?.unwrap_or(true),
            color: Color::WHITE.faded(opacity(node, "__opacity")?),
            offset: (x as f32, y as f32),
            parallax: (1.0 - across as f32, 1.0 - down as f32),
            ..LayerStyle::default()
        };
        if definition.read("parallaxScaling", Node::bool)? == Some(true) {
            style.scale = style.parallax.0.max(SMALLEST_SCALE);
        } else {
            let middle = |cells: i32| (cells * self.definitions.cell_pixels) as f32 / 2.0;
            style.parallax_origin = (middle(self.map.size.0), middle(self.map.size.1));
        }
        Ok(style)
    }

    /// Reads the values of an IntGrid layer. As in LDtk, they show as colours if it has no tileset.
    fn int_grid(&mut self, node: &Node, definition: &Node, side: i32) -> Result<TileGrid, Fault> {
        let cells_across = |name| node.required(name)?.whole(0..=i32::MAX.into());
        let size = (cells_across("__cWid")?, cells_across("__cHei")?);
        let size = check_board_size(size, &node.place)?;
        let count = self.importer.spend_cells(size, &node.place)?;
        let data = node.required("intGridCsv")?;
        let numbers = data.list()?;
        if numbers.len() != count {
            let cause = format!("this layer has {count} cells, and {} values", numbers.len());
            return Err(data.place.fault(cause));
        }
        let values = Numbered::new(definition, "intGridValues", "value")?;
        let shows_colors = node.field("__tilesetDefUid").is_none();
        let mut known = FxHashMap::from_iter([(0, 0)]);
        let mut cells = Vec::with_capacity(count);
        for number in numbers {
            let cell = match known.entry(read_uid(number)?) {
                Entry::Occupied(cell) => *cell.get(),
                Entry::Vacant(new) => {
                    let tile = self.value_tile(values.get(number)?, side, shows_colors)?;
                    *new.insert(self.map.add_tile(tile) as u32 + 1)
                }
            };
            cells.push(cell);
        }
        Ok(TileGrid {
            size,
            cell_pixels: (side, side),
            cells,
            is_leftward: false,
            is_upward: false,
        })
    }

    fn value_tile(&mut self, value: &Node, side: i32, shows_color: bool) -> Result<Tile, Fault> {
        let mut picture = None;
        if shows_color {
            let color = Color::read(value.required("color")?)?;
            picture = Some(self.importer.art.plain(color, &value.place)?);
        }
        let area = Rect::new(0.0, 0.0, side as f32, side as f32);
        let mut tile = Tile::still(picture, area, &value.place);
        tile.classes.extend(filled(value, "identifier").cloned());
        Ok(tile)
    }

    /// Reads the tiles that rules have placed, and those that were painted. Only painted ones can
    /// spawn entities, since the values that the rules follow have done that already.
    fn add_tiles(&mut self, node: &'n Node, layer: &mut MapLayer) -> Result<(), Fault> {
        let painted = items(node, "gridTiles")?;
        let tiles = if painted.is_empty() {
            items(node, "autoLayerTiles")?
        } else {
            painted
        };
        let Some(first) = tiles.first() else {
            return Ok(());
        };
        let tileset = self
            .definitions
            .tilesets
            .get(node.required("__tilesetDefUid")?)?;
        let Some(sheet) = self.definitions.sheet(&self.importer.references, tileset)? else {
            let cause = "this layer is not drawn, since its tileset has no picture file";
            self.importer
                .warnings
                .push(first.place.fault(cause).warning());
            return Ok(());
        };
        let side = cell_side(tileset.required("tileGridSize")?)? as u32;
        let mut known = FxHashMap::default();
        for placed in tiles {
            let [x, y] = placed.required("src")?.tuple(sheet_pixels)?;
            let bits = placed.read("f", |bits| bits.whole(0..=3))?.unwrap_or(0);
            let tile = match known.entry((x, y, bits)) {
                Entry::Occupied(tile) => *tile.get(),
                Entry::Vacant(new) => {
                    let (width, height) = (side, side);
                    let area = SheetArea {
                        x,
                        y,
                        width,
                        height,
                    };
                    let picture = self.importer.art.cut(sheet, area, flip_of(bits))?;
                    let mut tile = Tile::still(Some(picture), Rect::default(), &placed.place);
                    if !painted.is_empty() {
                        tile.classes = tags_of(tileset, placed)?;
                    }
                    *new.insert(self.map.add_tile(tile))
                }
            };
            layer.pieces.push(self.piece(placed, tile, side as f32)?);
        }
        Ok(())
    }

    fn piece(&self, placed: &Node, tile: usize, side: f32) -> Result<Piece, Fault> {
        let [left, top] = placed.required("px")?.tuple(pixels)?;
        let cell = |pixel: f64| (pixel / f64::from(self.definitions.cell_pixels)).floor() as i32;
        Ok(Piece {
            tile,
            area: Rect::new(left as f32, top as f32, side, side),
            transparency: 1.0 - opacity(placed, "a")?,
            cell: (cell(left), cell(top)),
            ..Piece::default()
        })
    }
}

fn flip_of(bits: i64) -> Flip {
    Flip {
        diagonal: false,
        across: bits & FLIPPED_ACROSS != 0,
        down: bits & FLIPPED_DOWN != 0,
    }
}

/// Returns the values of an enum that a tileset marks a tile with.
fn tags_of(tileset: &Node, placed: &Node) -> Result<Vec<Node>, Fault> {
    let mut tags = Vec::new();
    for tag in items(tileset, "enumTags")? {
        if items(tag, "tileIds")?.contains(placed.required("t")?) {
            tags.push(tag.required("enumValueId")?.clone());
        }
    }
    Ok(tags)
}
