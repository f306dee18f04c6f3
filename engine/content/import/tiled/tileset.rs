//! One of Tiled's tilesets: a sheet, or a collection of pictures.

use super::properties::{PropertyReader, class_of, read_color};
use crate::Fault;
use crate::content::import::art::{Flip, PICTURE_EXTENSIONS, SheetArea, TileSheet};
use crate::content::import::importer::Importer;
use crate::content::import::values::{cell_side, filled, items, pixel_pair, sheet_pixels};
use crate::content::tile_map::{Tile, TileFrame};
use crate::content::{ContentFile, Node, Place, Rect};
use rustc_hash::FxHashMap;
use std::sync::Arc;

/// The point of a tile object that its x and y give.
const ALIGNMENTS: &[(&str, (f64, f64))] = &[
    ("bottomleft", BOTTOM_LEFT),
    ("unspecified", BOTTOM_LEFT),
    ("topleft", (0.0, 0.0)),
    ("top", (0.5, 0.0)),
    ("topright", (1.0, 0.0)),
    ("left", (0.0, 0.5)),
    ("center", (0.5, 0.5)),
    ("right", (1.0, 0.5)),
    ("bottom", (0.5, 1.0)),
    ("bottomright", (1.0, 1.0)),
];
const BOTTOM_LEFT: (f64, f64) = (0.0, 1.0);

/// A tileset whose pictures are not opened until a tile is used.
pub struct TiledTileset<'a> {
    file: &'a ContentFile,
    root: Arc<Node>,
    /// The places in its list of the tiles that it says more about, by their ids.
    described: FxHashMap<u32, usize>,
    /// The point of a tile object that its x and y give, from (0, 0) to (1, 1).
    pub alignment: (f64, f64),
    offset: (f64, f64),
    fills_cell: bool,
    keeps_shape: bool,
}

impl<'a> TiledTileset<'a> {
    /// Reads a tileset that is a file, or a part of one. Fails at a value that is wrong.
    pub fn read(file: &'a ContentFile, root: Arc<Node>) -> Result<Self, Fault> {
        let mut described = FxHashMap::default();
        for (index, tile) in items(&root, "tiles")?.iter().enumerate() {
            described.insert(read_id(tile.required("id")?)?, index);
        }
        let alignment = root.read("objectalignment", |way| way.choice("alignment", ALIGNMENTS))?;
        let offset = root.read("tileoffset", |offset| pixel_pair(offset, "x", "y"))?;
        Ok(Self {
            file,
            described,
            alignment: alignment.unwrap_or(BOTTOM_LEFT),
            offset: offset.unwrap_or_default(),
            fills_cell: root.read("tilerendersize", Node::text)? == Some("grid"),
            keeps_shape: root.read("fillmode", Node::text)? == Some("preserve-aspect-fit"),
            root,
        })
    }

    fn description(&self, id: u32) -> Option<&Node> {
        items(&self.root, "tiles")
            .ok()?
            .get(*self.described.get(&id)?)
    }

    /// Makes a tile for a map whose cells have a size. Fails at `used_at` if there is no such tile.
    pub fn tile(
        &self,
        importer: &mut Importer,
        id: u32,
        flip: Flip,
        cell_pixels: (i32, i32),
        used_at: &Place,
    ) -> Result<Tile, Fault> {
        let picture = self.picture(importer, id, flip, used_at)?;
        let (width, height) = importer.art.pictures[picture].dimensions();
        let natural = (width as f32, height as f32);
        let cell = (cell_pixels.0 as f32, cell_pixels.1 as f32);
        let (width, height) = if self.fills_cell { cell } else { natural };
        let area = self.fit(natural, Rect::new(0.0, cell.1 - height, width, height));
        let mut tile = Tile::still(Some(picture), area, used_at);
        let Some(description) = self.description(id) else {
            return Ok(tile);
        };
        tile.classes.extend(class_of(description)?);
        let references = &importer.references;
        let file = self.file;
        tile.properties = PropertyReader { references, file }.read(description)?;
        let frames = self.animation(importer, description, flip)?;
        let cost = tile.properties.cost() + frames.len();
        importer.budget.spend(cost, used_at)?;
        if !frames.is_empty() {
            tile.frames = frames;
        }
        Ok(tile)
    }

    /// Returns where a picture of some size is drawn to fill an area.
    pub fn fit(&self, (width, height): (f32, f32), area: Rect) -> Rect {
        let mut across = area.width / width;
        let mut down = area.height / height;
        if self.keeps_shape {
            across = across.min(down);
            down = across;
        }
        Rect::new(
            area.x + (area.width - width * across) / 2.0 + self.offset.0 as f32 * across,
            area.y + (area.height - height * down) / 2.0 + self.offset.1 as f32 * down,
            width * across,
            height * down,
        )
    }

    fn animation(
        &self,
        importer: &mut Importer,
        description: &Node,
        flip: Flip,
    ) -> Result<Vec<TileFrame>, Fault> {
        let mut frames = Vec::new();
        let mut until_milliseconds = 0;
        for frame in items(description, "animation")? {
            let id = read_id(frame.required("tileid")?)?;
            until_milliseconds += frame.required("duration")?.whole(0..=u32::MAX.into())? as u64;
            frames.push(TileFrame {
                picture: self.picture(importer, id, flip, &frame.place)?,
                until_milliseconds,
            });
        }
        Ok(frames)
    }

    fn picture(
        &self,
        importer: &mut Importer,
        id: u32,
        flip: Flip,
        used_at: &Place,
    ) -> Result<usize, Fault> {
        let missing = || {
            let name = self
                .root
                .field("name")
                .map(Node::to_string)
                .unwrap_or_default();
            let cause = format!("this uses tile {id} of the tileset {name}, which has none such");
            used_at
                .fault(cause)
                .note("Tiled shows such a tile as a red cross; paint over it")
        };
        let own = self
            .description(id)
            .filter(|tile| filled(tile, "image").is_some());
        let Some(sheet) = open_image(importer, self.file, own.unwrap_or(&self.root))? else {
            return Err(missing());
        };
        let whole = importer.art.whole(sheet)?;
        let area = match own {
            Some(tile) => {
                let read = |name, default| {
                    Ok::<_, Fault>(tile.read(name, sheet_pixels)?.unwrap_or(default))
                };
                SheetArea {
                    x: read("x", 0)?,
                    y: read("y", 0)?,
                    width: read("width", whole.width)?,
                    height: read("height", whole.height)?,
                }
            }
            None => self.area_in_sheet(id, whole)?.ok_or_else(missing)?,
        };
        importer.art.cut(sheet, area, flip)
    }

    /// Returns `None` for a tile that is past the end of the sheet.
    fn area_in_sheet(&self, id: u32, sheet: SheetArea) -> Result<Option<SheetArea>, Fault> {
        let root = &self.root;
        let width = cell_side(root.required("tilewidth")?)? as u32;
        let height = cell_side(root.required("tileheight")?)? as u32;
        let margin = root.read("margin", sheet_pixels)?.unwrap_or(0);
        let spacing = root.read("spacing", sheet_pixels)?.unwrap_or(0);
        let fitting = |all: u32, side| (all + spacing).saturating_sub(margin) / (side + spacing);
        let (columns, rows) = (fitting(sheet.width, width), fitting(sheet.height, height));
        if let Some(saved) = root.field("columns")
            && sheet_pixels(saved)? != columns
        {
            return Err(saved.place.fault(format!(
                "this tileset was saved with {saved} columns, and its picture now has {columns}; \
                 open the maps in Tiled, let it adjust their tiles, and save them and the tileset"
            )));
        }
        Ok((id < columns * rows).then(|| SheetArea {
            x: margin + id % columns * (width + spacing),
            y: margin + id / columns * (height + spacing),
            width,
            height,
        }))
    }
}

fn read_id(node: &Node) -> Result<u32, Fault> {
    Ok(node.whole(0..=u32::MAX.into())? as u32)
}

/// Finds the picture of a tileset, a tile or an image layer, if it has one.
pub fn open_image<'n, 'a: 'n>(
    importer: &Importer<'a>,
    from: &ContentFile,
    owner: &'n Node,
) -> Result<Option<TileSheet<'n>>, Fault> {
    let Some(image) = filled(owner, "image") else {
        return Ok(None);
    };
    Ok(Some(TileSheet {
        file: importer.references.find(from, image, PICTURE_EXTENSIONS)?,
        clear: filled(owner, "transparentcolor")
            .map(read_color)
            .transpose()?,
        place: &image.place,
    }))
}
