//! LDtk's entities, and the tiles that they show.

use super::definitions::{Definitions, read_area};
use super::fields::FieldReader;
use super::resize::{SideLayout, lay_out};
use crate::Fault;
use crate::content::import::art::{Flip, SheetArea, TileSheet, check_tile_size};
use crate::content::import::importer::Importer;
use crate::content::import::objects::{Extent, MapObject};
use crate::content::import::values::{opacity, pixels, sheet_pixels};
use crate::content::tile_map::{Piece, Tile, TileMap};
use crate::content::{Node, Rect};

/// How a tile is made to suit the size of its entity.
#[derive(Clone, Copy, PartialEq)]
enum TileMode {
    Stretch,
    FitInside,
    Cover,
    Repeat,
    NineSlice,
    Cropped,
    Uncropped,
}

const TILE_MODES: &[(&str, TileMode)] = &[
    ("Stretch", TileMode::Stretch),
    ("FitInside", TileMode::FitInside),
    ("Cover", TileMode::Cover),
    ("Repeat", TileMode::Repeat),
    ("NineSlice", TileMode::NineSlice),
    ("FullSizeCropped", TileMode::Cropped),
    ("FullSizeUncropped", TileMode::Uncropped),
];

/// An entity of a level, with its definition.
pub struct LdtkEntity<'n> {
    node: &'n Node,
    definition: &'n Node,
    /// The point of itself that it is placed by, from (0, 0) to (1, 1).
    pivot: (f64, f64),
    /// Where that point is in its layer.
    at: (f64, f64),
    size: (f64, f64),
}

impl<'n> LdtkEntity<'n> {
    /// Reads where an entity is. Fails at a value that is wrong.
    pub fn read(node: &'n Node, definitions: &Definitions<'n>) -> Result<Self, Fault> {
        let share = |share: &Node| share.number(0.0..=1.0);
        let side = |name| node.required(name)?.number(1.0..=1e8);
        Ok(Self {
            node,
            definition: definitions.entities.get(node.required("defUid")?)?,
            pivot: node.required("__pivot")?.tuple(share)?.into(),
            at: node.required("px")?.tuple(pixels)?.into(),
            size: (side("width")?, side("height")?),
        })
    }

    /// Returns the top left corner of something of a size that shares the entity's pivot.
    fn corner(&self, (width, height): (f64, f64)) -> (f64, f64) {
        (
            self.at.0 - width * self.pivot.0,
            self.at.1 - height * self.pivot.1,
        )
    }

    /// Makes its object. One that can be resized is an area, and any other stands in one cell.
    pub fn object(&self, fields: &FieldReader) -> Result<MapObject, Fault> {
        let flag = |name| Ok::<_, Fault>(self.definition.read(name, Node::bool)? == Some(true));
        let is_area = flag("resizableX")? || flag("resizableY")?;
        let (left, top) = self.corner(self.size);
        let extent = |start, length| Extent { start, length };
        Ok(MapObject {
            place: self.node.place.clone(),
            id: self.node.field("iid").cloned(),
            name: None,
            class: Some(self.node.required("__identifier")?.clone()),
            shape: "rectangle",
            across: extent(left, self.size.0),
            down: extent(top, self.size.1),
            pivot: (!is_area).then_some(self.pivot),
            degrees: 0.0,
            points: Vec::new(),
            text: None,
            properties: fields.read(self.node)?,
        })
    }

    /// Adds its tile to a map, and returns the piece that shows it, if it has a tile in a file.
    pub fn piece<'a: 'n>(
        &self,
        importer: &mut Importer<'a>,
        definitions: &Definitions<'n>,
        map: &mut TileMap,
    ) -> Result<Option<Piece>, Fault> {
        let Some(tile) = self.node.field("__tile") else {
            return Ok(None);
        };
        let tileset = definitions.tilesets.get(tile.required("tilesetUid")?)?;
        let Some(sheet) = definitions.sheet(&importer.references, tileset)? else {
            return Ok(None);
        };
        let (picture, (width, height)) = self.picture(importer, sheet, read_area(tile)?)?;
        let (left, top) = self.corner((width, height));
        Ok(Some(Piece {
            tile: map.add_tile(Tile::still(Some(picture), Rect::default(), &tile.place)),
            area: Rect::new(left as f32, top as f32, width as f32, height as f32),
            transparency: 1.0 - opacity(self.definition, "tileOpacity")?,
            ..Piece::default()
        }))
    }

    /// Returns the number of its picture, and the size that this is drawn at.
    fn picture(
        &self,
        importer: &mut Importer,
        sheet: TileSheet,
        mut area: SheetArea,
    ) -> Result<(usize, (f64, f64)), Fault> {
        let mode = self
            .definition
            .read("tileRenderMode", |mode| mode.choice("mode", TILE_MODES))?;
        let own = (f64::from(area.width), f64::from(area.height));
        let (width, height) = self.size;
        let (across, down) = (width / own.0, height / own.1);
        let size = match mode.unwrap_or(TileMode::FitInside) {
            _ if own == self.size => own,
            TileMode::Stretch => self.size,
            TileMode::Uncropped => own,
            TileMode::FitInside => (own.0 * across.min(down), own.1 * across.min(down)),
            TileMode::Cover => {
                area = self.cropped(area, (width / across.max(down), height / across.max(down)));
                self.size
            }
            TileMode::Cropped => {
                area = self.cropped(area, self.size);
                (area.width.into(), area.height.into())
            }
            mode @ (TileMode::Repeat | TileMode::NineSlice) => {
                return Ok((self.repeated(importer, sheet, area, mode)?, self.size));
            }
        };
        Ok((importer.art.cut(sheet, area, Flip::default())?, size))
    }

    /// Returns as much of a tile as fits a size, around the pivot.
    fn cropped(&self, area: SheetArea, (width, height): (f64, f64)) -> SheetArea {
        let width = area.width.min(width.ceil() as u32);
        let height = area.height.min(height.ceil() as u32);
        SheetArea {
            x: area.x + (f64::from(area.width - width) * self.pivot.0) as u32,
            y: area.y + (f64::from(area.height - height) * self.pivot.1) as u32,
            width,
            height,
        }
    }

    fn repeated(
        &self,
        importer: &mut Importer,
        sheet: TileSheet,
        area: SheetArea,
        mode: TileMode,
    ) -> Result<usize, Fault> {
        let [up, right, down, left] = match self.definition.field("nineSliceBorders") {
            Some(borders) if mode == TileMode::NineSlice => borders.tuple(sheet_pixels)?,
            _ => [0; 4],
        };
        let (width, height) = (self.size.0 as u32, self.size.1 as u32);
        check_tile_size((width, height), &self.node.place)?;
        let side = |length, borders| SideLayout { length, borders };
        let tile = importer.art.copy(sheet, area)?;
        let picture = lay_out(&tile, side(width, (left, right)), side(height, (up, down)));
        importer.art.add(picture, &self.node.place)
    }
}
