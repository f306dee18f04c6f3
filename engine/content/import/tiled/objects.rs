//! Tiled's objects, and their templates.

use super::documents::TiledDocument;
use super::properties::{PropertyReader, class_of};
use super::tiles::{TileNumbers, UsedTile};
use crate::Fault;
use crate::content::import::importer::Importer;
use crate::content::import::objects::{Extent, MapObject};
use crate::content::import::values::{TableWriter, filled, opacity, pixel_pair, pixels};
use crate::content::tile_map::{Piece, TileMap};
use crate::content::{ContentFile, Node, Rect};
use rustc_hash::FxHashMap;
use std::collections::hash_map::Entry;

/// Each is also the name of the field that gives an object that shape.
const SHAPES: [&str; 6] = ["point", "ellipse", "capsule", "polygon", "polyline", "text"];

/// A tile object stands on the middle of its lower edge.
const FEET: (f64, f64) = (0.5, 1.0);

/// An object, in its layer's pixels.
pub struct TiledObject {
    pub object: MapObject,
    /// What is drawn of it.
    pub piece: Option<Piece>,
    /// The y that the editor shows for it, by which a layer's objects are drawn from the top down.
    pub anchor_y: f64,
}

/// An object's own fields, over those of its template.
struct ObjectFields<'n> {
    own: &'n Node,
    template: Option<&'n Node>,
}

impl<'n> ObjectFields<'n> {
    fn field(&self, name: &str) -> Option<&'n Node> {
        self.own.field(name).or_else(|| self.template?.field(name))
    }

    fn number(&self, name: &str) -> Result<f64, Fault> {
        Ok(self.field(name).map(pixels).transpose()?.unwrap_or(0.0))
    }

    /// Returns the name of its shape, with the field that gives it.
    fn shape(&self) -> Option<(&'static str, &'n Node)> {
        let shape_of = |object: &'n Node| {
            let given = |name| Some((name, object.field(name)?));
            let mut shapes = SHAPES.into_iter().filter_map(given);
            shapes.find(|(_, field)| field.bool().ok() != Some(false))
        };
        shape_of(self.own).or_else(|| shape_of(self.template?))
    }
}

/// The point that an object's x and y give, which it is turned about.
#[derive(Clone, Copy)]
struct Anchor {
    x: f64,
    y: f64,
    degrees: f64,
}

impl Anchor {
    /// Returns where a point is that would be so far from here if the object were not turned.
    fn point(self, (across, down): (f64, f64)) -> (f64, f64) {
        let (mut sine, mut cosine) = libm::sincos(self.degrees.to_radians());
        if self.degrees % 90.0 == 0.0 {
            (sine, cosine) = (sine.round(), cosine.round());
        }
        (
            self.x + across * cosine - down * sine,
            self.y + across * sine + down * cosine,
        )
    }

    /// Returns the upright rectangle around one that is given from here, once it is turned.
    fn bounds(self, (left, top): (f64, f64), (width, height): (f64, f64)) -> [Extent; 2] {
        let (right, bottom) = (left + width, top + height);
        let corners = [(left, top), (right, top), (left, bottom), (right, bottom)];
        let turned = corners.map(|corner| self.point(corner));
        let extent = |values: [f64; 4]| {
            let start = values.into_iter().fold(f64::INFINITY, f64::min);
            let length = values.into_iter().fold(start, f64::max) - start;
            Extent { start, length }
        };
        let mut extents = [turned.map(|(x, _)| x), turned.map(|(_, y)| y)].map(extent);
        if self.degrees == 0.0 {
            // Adding a place and taking it away again can change the last digit.
            (extents[0].length, extents[1].length) = (width.abs(), height.abs());
        }
        extents
    }
}

/// Reads the objects of one map.
pub struct ObjectReader<'a> {
    file: &'a ContentFile,
    /// Those of the map, which its tile layers use too.
    pub numbers: TileNumbers<'a>,
    /// Each template has tilesets of its own.
    template_numbers: FxHashMap<&'a str, TileNumbers<'a>>,
}

impl<'a> ObjectReader<'a> {
    pub fn new(file: &'a ContentFile, map: &Node) -> Result<Self, Fault> {
        Ok(Self {
            file,
            numbers: TileNumbers::new(file, map)?,
            template_numbers: FxHashMap::default(),
        })
    }

    /// Reads an object. Fails at a value that is wrong, or if its template or tile is missing.
    pub fn read(
        &mut self,
        importer: &mut Importer<'a>,
        map: &mut TileMap,
        own: &Node,
    ) -> Result<TiledObject, Fault> {
        own.check_table()?;
        let document = match filled(own, "template") {
            Some(path) => Some(importer.open_template(self.file, path)?),
            None => None,
        };
        let template = document.as_ref().map(object_of).transpose()?;
        let fields = ObjectFields { own, template };
        let used = self.tile(importer, map, &fields, document.as_ref())?;
        let tile = used.as_ref().map(|used| &map.tiles[used.index]);

        let mut properties = TableWriter::new(&own.place);
        for (key, value) in tile.iter().flat_map(|tile| tile.properties.entries()) {
            properties.node(&key.to_string(), value.clone());
        }
        let references = &importer.references;
        let reader = |file| PropertyReader { references, file };
        let mut class = class_of(own)?;
        if let (Some(document), Some(template)) = (&document, template) {
            reader(document.file).add_to(&mut properties, template)?;
            class = class.or(class_of(template)?);
        }
        reader(self.file).add_to(&mut properties, own)?;

        let mut read = read_shape(&fields, properties.finish())?;
        read.object.class = class.or_else(|| tile?.classes.first().cloned());
        if let Some(used) = &used {
            place_tile(&mut read, &fields, used, importer, map)?;
        }
        let inherited = template.map_or(0, Node::cost) + read.object.properties.cost();
        importer.budget.spend(inherited, &own.place)?;
        Ok(read)
    }

    fn tile(
        &mut self,
        importer: &mut Importer<'a>,
        map: &mut TileMap,
        fields: &ObjectFields,
        template: Option<&TiledDocument<'a>>,
    ) -> Result<Option<UsedTile<'a>>, Fault> {
        let Some(gid) = fields.field("gid") else {
            return Ok(None);
        };
        let number = gid.whole(0..=u32::MAX.into())? as u32;
        if number == 0 {
            return Ok(None);
        }
        let numbers = match template.filter(|_| fields.own.field("gid").is_none()) {
            None => &mut self.numbers,
            Some(template) => match self.template_numbers.entry(&template.file.name) {
                Entry::Occupied(known) => known.into_mut(),
                Entry::Vacant(new) => new.insert(TileNumbers::new(template.file, &template.root)?),
            },
        };
        Ok(Some(
            numbers.tile(importer, map, number, &gid.place)?.clone(),
        ))
    }
}

fn object_of<'n>(template: &'n TiledDocument) -> Result<&'n Node, Fault> {
    match template.root.read("objects", Node::list)? {
        Some([object, ..]) => Ok(object),
        _ => template.root.required("object"),
    }
}

fn anchor_of(fields: &ObjectFields) -> Result<Anchor, Fault> {
    let (x, y) = pixel_pair(fields.own, "x", "y")?;
    let degrees = fields.number("rotation")?;
    Ok(Anchor { x, y, degrees })
}

/// Reads an object as if it showed no tile, and had no class.
fn read_shape(fields: &ObjectFields, properties: Node) -> Result<TiledObject, Fault> {
    let anchor = anchor_of(fields)?;
    let size = (fields.number("width")?, fields.number("height")?);
    let [across, down] = anchor.bounds((0.0, 0.0), size);
    let name = fields.field("name");
    let mut object = MapObject {
        place: fields.own.place.clone(),
        id: fields.own.field("id").cloned(),
        name: name.filter(|name| name.text().ok() != Some("")).cloned(),
        class: None,
        shape: "rectangle",
        across,
        down,
        pivot: None,
        degrees: anchor.degrees,
        points: Vec::new(),
        text: None,
        properties,
    };
    if let Some((shape, field)) = fields.shape() {
        object.shape = shape;
        object.text = field.field("text").cloned();
        if matches!(shape, "polygon" | "polyline") {
            object.points = field.each(|point| Ok(anchor.point(pixel_pair(point, "x", "y")?)))?;
        }
    }
    Ok(TiledObject {
        object,
        piece: None,
        anchor_y: anchor.y,
    })
}

/// Makes an object one that shows a tile.
fn place_tile(
    read: &mut TiledObject,
    fields: &ObjectFields,
    used: &UsedTile,
    importer: &Importer,
    map: &TileMap,
) -> Result<(), Fault> {
    let (Some(tileset), Some(picture)) = (&used.tileset, map.tiles[used.index].picture(0)) else {
        return Ok(());
    };
    let natural = importer.art.pictures[picture].dimensions();
    let side = |name, natural: u32| match fields.number(name)? {
        0.0 => Ok::<_, Fault>(f64::from(natural)),
        given => Ok(given),
    };
    let (width, height) = (side("width", natural.0)?, side("height", natural.1)?);
    let (left, top) = (-width * tileset.alignment.0, -height * tileset.alignment.1);
    let anchor = anchor_of(fields)?;
    let object = &mut read.object;
    [object.across, object.down] = anchor.bounds((left, top), (width, height));
    object.shape = "tile";
    object.pivot = Some(FEET);

    let upright = Rect::new(left as f32, top as f32, width as f32, height as f32);
    let area = tileset.fit((natural.0 as f32, natural.1 as f32), upright);
    let middle = area.middle();
    let (x, y) = anchor.point((middle.0.into(), middle.1.into()));
    let is_visible = fields.field("visible").map(Node::bool).transpose()? != Some(false);
    let shown = if is_visible {
        opacity(fields.own, "opacity")?
    } else {
        0.0
    };
    read.piece = Some(Piece {
        tile: used.index,
        area: Rect::around((x as f32, y as f32), area.width, area.height),
        radians: anchor.degrees.to_radians() as f32,
        transparency: 1.0 - shown,
        ..Piece::default()
    });
    Ok(())
}
