//! Sprites, written as text or cut from PNG sheets.

use super::{Assets, Color, Node, NodeValue, Tree, asset};
use crate::{
    Fault,
    fault::unknown,
    limits,
    sim::{Direction, Names},
};
use image::{GenericImageView, RgbaImage, io::Reader};
use rustc_hash::FxHashMap;
use std::{io::Cursor, ops::Range};

pub type Picture = RgbaImage;

const FIELDS: &[&str] = &[
    "rows",
    "frames",
    "up",
    "down",
    "left",
    "right",
    "sheet",
    "frame_size",
    "palette",
    "like",
    "frame_ticks",
    "animate",
    "turn",
    "joins",
];

#[derive(Clone, Copy, PartialEq)]
pub enum Animate {
    Always,
    Moving,
    Once,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Turn {
    Never,
    Mirror,
    Rotate,
}

pub struct Sprite {
    /// For up, left, down and right: its frames among the pictures, and whether they are mirrored.
    facings: [(Range<usize>, bool); 4],
    pub frame_ticks: f64,
    pub animate: Animate,
    pub turn: Turn,
    pub joins: Vec<Node>,
}

impl Sprite {
    pub fn frames(&self, facing: Direction) -> (Range<usize>, bool) {
        self.facings[match facing.offset() {
            (-1, _) => 1,
            (1, _) => 3,
            (_, -1) => 0,
            _ => 2,
        }]
        .clone()
    }
}

#[derive(Default)]
pub struct Sprites {
    pub names: Names,
    pub list: Vec<Sprite>,
    pub pictures: Vec<Picture>,
    pixels: usize,
}

type Palette = FxHashMap<char, Color>;

fn add_colors(palette: &mut Palette, node: Option<&Node>) -> Result<(), Fault> {
    for (key, color) in node.map(Node::table).transpose()?.into_iter().flatten() {
        let letter = key.parse().map_err(|_| {
            color
                .place
                .fault(format!("a palette's key is one character, not {key:?}"))
        })?;
        palette.insert(letter, Color::read(color)?);
    }
    Ok(())
}

impl Sprites {
    pub(super) fn read(tree: &Tree, assets: &Assets) -> Result<Self, Fault> {
        let mut shared = Palette::from_iter([('.', Color::CLEAR), (' ', Color::CLEAR)]);
        let entries = tree.catalogue("sprites")?;
        if !entries.is_empty() {
            add_colors(&mut shared, tree.root.field("palette"))?;
        }
        let mut sprites = Self::default();
        for (index, (name, node)) in entries.iter().enumerate() {
            if sprites.names.intern(name) as usize != index {
                return Err(node
                    .place
                    .fault(format!("two sprites are named \"{name}\"")));
            }
        }
        let mut sheets = FxHashMap::default();
        for (_, node) in &entries {
            let mut lineage = vec![node.only(FIELDS)?];
            while let Some(like) = lineage[lineage.len() - 1].field("like") {
                let id = sprites
                    .find(like.text()?.as_bytes())
                    .map_err(|cause| like.place.fault(cause))?;
                lineage.push(entries[id as usize].1);
                if lineage.len() > limits::NESTING {
                    return Err(like
                        .place
                        .fault("these sprites are like each other in a circle"));
                }
            }
            let (mut palette, mut whole) = (shared.clone(), indexmap::IndexMap::new());
            for ancestor in lineage.iter().rev() {
                add_colors(&mut palette, ancestor.field("palette"))?;
                if ancestor
                    .field("rows")
                    .or(ancestor.field("frames"))
                    .is_some()
                {
                    whole.retain(|key, _| *key != "rows".into() && *key != "frames".into());
                }
                whole.extend(
                    ancestor
                        .entries()
                        .map(|(key, value)| (key.clone(), value.clone())),
                );
            }
            let whole = Node {
                value: NodeValue::Table(whole.into()),
                place: node.place.clone(),
            };
            let sheet = match whole.field("sheet") {
                Some(name) if !sheets.contains_key(name.text()?) => Some(
                    &*sheets
                        .entry(name.string()?)
                        .or_insert(decode(name, assets)?),
                ),
                Some(name) => sheets.get(name.text()?),
                None => None,
            };
            let sprite = sprites.read_one(&whole, &palette, sheet)?;
            sprites.list.push(sprite);
        }
        Ok(sprites)
    }

    pub fn find(&self, name: &[u8]) -> Result<u32, String> {
        self.names
            .find(name)
            .ok_or_else(|| unknown("sprite", &String::from_utf8_lossy(name), self.names.iter()))
    }

    /// Whose a picture is.
    pub fn name_of(&self, picture: usize) -> Option<&str> {
        let shows = |sprite: &Sprite| {
            sprite
                .facings
                .iter()
                .any(|(frames, _)| frames.contains(&picture))
        };
        self.list
            .iter()
            .position(shows)
            .map(|id| self.names.name(id as u32))
    }

    fn keep(&mut self, node: &Node, frames: Vec<Picture>) -> Result<Range<usize>, Fault> {
        self.pixels += frames.iter().map(|frame| frame.len() / 4).sum::<usize>();
        if self.pixels > limits::SPRITE_PIXELS {
            return Err(node.place.fault(format!(
                "the sprites are past the limit of {} pixels",
                limits::SPRITE_PIXELS
            )));
        }
        if frames.is_empty() {
            return Err(node.expected("at least one frame"));
        }
        let start = self.pictures.len();
        self.pictures.extend(frames);
        Ok(start..self.pictures.len())
    }

    fn read_one(
        &mut self,
        node: &Node,
        palette: &Palette,
        sheet: Option<&Picture>,
    ) -> Result<Sprite, Fault> {
        let side = |n: &Node| Ok(n.whole(1..=limits::PICTURE_SIDE.into())? as u32);
        let tile_size = node.read("frame_size", |n| n.tuple(side))?;
        let tiles = sheet
            .map(|sheet| Tiles::new(node, sheet, tile_size))
            .transpose()?;
        let mut set = |name: &str| {
            node.read(name, |list| {
                let frames = match &tiles {
                    _ if name == "rows" => vec![paint(list, palette)?],
                    Some(tiles) if list.list()?.len() * tiles.area() > limits::SPRITE_PIXELS => {
                        Vec::new()
                    }
                    Some(tiles) => list
                        .each(|n| Ok(tiles.cut(n.whole(0..=i64::from(tiles.count) - 1)? as u32)))?,
                    None => list.each(|rows| paint(rows, palette))?,
                };
                self.keep(list, frames)
            })
        };
        let plain = set("frames")?.or(set("rows")?);
        let [up, left, down, right] = [set("up")?, set("left")?, set("down")?, set("right")?];
        let any = [&plain, &down, &right, &left, &up]
            .into_iter()
            .find_map(Clone::clone);
        let plain = match (any, &tiles) {
            (Some(frames), _) => frames,
            (None, Some(tiles)) => {
                self.keep(node, (0..tiles.count).map(|tile| tiles.cut(tile)).collect())?
            }
            (None, None) => return Err(node.place.fault("a sprite needs rows, frames or a sheet")),
        };

        let turn = node.read("turn", |n| {
            n.choice(
                "turn",
                &[("Mirror", Turn::Mirror), ("Rotate", Turn::Rotate)],
            )
        })?;
        let ways = [
            ("Always", Animate::Always),
            ("Moving", Animate::Moving),
            ("Once", Animate::Once),
        ];
        let joins = node.read("joins", Node::list)?.unwrap_or_default().to_vec();
        if !joins.is_empty() && plain.len() != 5 {
            return Err(node.place.fault(format!(
                "a sprite that joins has five frames, not {}",
                plain.len()
            )));
        }
        let facing = |own: &Option<Range<usize>>, opposite: &Option<Range<usize>>, mirrored| match (
            own, opposite,
        ) {
            (Some(frames), _) => (frames.clone(), false),
            (None, Some(frames)) => (frames.clone(), true),
            (None, None) => (plain.clone(), mirrored),
        };
        Ok(Sprite {
            facings: [
                facing(&up, &None, false),
                facing(&left, &right, turn == Some(Turn::Mirror)),
                facing(&down, &None, false),
                facing(&right, &left, false),
            ],
            frame_ticks: node
                .read("frame_ticks", |n| n.number(0.1..=1e6))?
                .unwrap_or(8.0),
            animate: node
                .read("animate", |n| n.choice("way to animate", &ways))?
                .unwrap_or(Animate::Always),
            turn: turn.unwrap_or(Turn::Never),
            joins,
        })
    }
}

fn paint(node: &Node, palette: &Palette) -> Result<Picture, Fault> {
    let rows = node.list()?;
    let width = rows
        .first()
        .ok_or_else(|| node.expected("rows of text"))?
        .text()?
        .chars()
        .count();
    if !(1..=limits::PICTURE_SIDE as usize).contains(&width)
        || rows.len() > limits::PICTURE_SIDE as usize
    {
        return Err(node.place.fault(format!(
            "a picture's sides are from 1 to {} pixels",
            limits::PICTURE_SIDE
        )));
    }
    let mut picture = Picture::new(width as u32, rows.len() as u32);
    for (row, pixels) in rows.iter().zip(picture.rows_mut()) {
        let length = row.text()?.chars().count();
        if length != width {
            return Err(row.place.fault(format!(
                "this row is {length} pixels long, and the first is {width}"
            )));
        }
        for (letter, pixel) in row.text()?.chars().zip(pixels) {
            pixel.0 = palette
                .get(&letter)
                .ok_or_else(|| row.place.fault(format!("the palette has no {letter:?}")))?
                .0;
        }
    }
    Ok(picture)
}

fn decode(name: &Node, assets: &Assets) -> Result<Picture, Fault> {
    let mut reader = Reader::with_format(
        Cursor::new(&asset(assets, name)?[..]),
        image::ImageFormat::Png,
    );
    let mut most = image::io::Limits::default();
    (most.max_image_width, most.max_image_height) =
        (Some(limits::PICTURE_SIDE), Some(limits::PICTURE_SIDE));
    reader.limits(most);
    let side = limits::PICTURE_SIDE;
    let wrong = |cause| {
        name.place.fault(format!(
            "{name} is not a PNG of at most {side} pixels a side: {cause}"
        ))
    };
    Ok(reader.decode().map_err(wrong)?.into_rgba8())
}

struct Tiles<'a> {
    sheet: &'a Picture,
    size: [u32; 2],
    count: u32,
}

impl<'a> Tiles<'a> {
    fn new(node: &Node, sheet: &'a Picture, size: Option<[u32; 2]>) -> Result<Self, Fault> {
        let size = size.unwrap_or([sheet.width(), sheet.height()]);
        match (sheet.width() / size[0].max(1)) * (sheet.height() / size[1].max(1)) {
            0 => Err(node.place.fault(format!(
                "frame_size is larger than the {:?} sheet",
                sheet.dimensions()
            ))),
            count => Ok(Self { sheet, size, count }),
        }
    }

    fn area(&self) -> usize {
        (self.size[0] * self.size[1]) as usize
    }

    fn cut(&self, tile: u32) -> Picture {
        let ([width, height], columns) = (self.size, self.sheet.width() / self.size[0]);
        self.sheet
            .view(
                tile % columns * width,
                tile / columns * height,
                width,
                height,
            )
            .to_image()
    }
}
