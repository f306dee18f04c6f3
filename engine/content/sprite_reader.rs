//! Reading `sprites.ron`.

use super::catalogue::catalogue;
use super::pictures::{Palette, Picture, SheetCache, Tileset, pixel_count};
use super::sprites::FacingFrames;
use super::{Animate, Assets, Node, Place, Sprite, Sprites, Tree, Turn, ValueBudget};
use crate::{Fault, limits};
use std::ops::Range;

const SPRITE_FIELDS: &[&str] = &[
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

const TURNS: &[(&str, Turn)] = &[("Mirror", Turn::Mirror), ("Rotate", Turn::Rotate)];

const ANIMATIONS: &[(&str, Animate)] = &[
    ("Always", Animate::Always),
    ("Moving", Animate::Moving),
    ("Once", Animate::Once),
];

const DEFAULT_FRAME_TICKS: f64 = 8.0;

/// A sprite that joins has a frame for each way in which a quarter of a cell can have neighbours.
const JOINING_FRAMES: usize = 5;

/// Reads all sprites. Fails at the first that is wrong, or that is past a limit.
pub(super) fn read_sprites(tree: &Tree, assets: &Assets) -> Result<Sprites, Fault> {
    let entries = catalogue(tree, "sprites")?;
    let mut reader = SpriteReader {
        sprites: Sprites::default(),
        shared_palette: Palette::new(),
        sheets: SheetCache::new(assets),
        pixels: 0,
        joins_budget: ValueBudget::default(),
    };
    // In a game without sprites, `palette.ron` is the game's own and may hold anything.
    if !entries.is_empty() {
        reader.shared_palette.add_from(&tree.root)?;
    }
    let mut definitions = Vec::new();
    for (name, node) in entries {
        if reader.sprites.names.intern(&name) as usize != definitions.len() {
            let cause = format!("two sprites are named \"{name}\"");
            return Err(node.place.fault(cause));
        }
        definitions.push(node);
    }
    for definition in &definitions {
        let lineage = Lineage::trace(definition, &definitions, &reader.sprites)?;
        let sprite = reader.read_sprite(&lineage)?;
        reader.sprites.list.push(sprite);
    }
    Ok(reader.sprites)
}

/// A sprite's definition, then that of the sprite that it is `like`, and so on.
struct Lineage<'a>(Vec<&'a Node>);

impl<'a> Lineage<'a> {
    fn trace(own: &'a Node, definitions: &[&'a Node], sprites: &Sprites) -> Result<Self, Fault> {
        let mut ancestor = own.only(SPRITE_FIELDS)?;
        let mut lineage = vec![ancestor];
        while let Some(like) = ancestor.field("like") {
            ancestor = definitions[sprites.find_named_by(like)? as usize];
            lineage.push(ancestor);
            if lineage.len() > limits::NESTING {
                let cause = "these sprites are like each other in a circle";
                return Err(like.place.fault(cause));
            }
        }
        Ok(Self(lineage))
    }

    fn place(&self) -> &Place {
        &self.0[0].place
    }

    /// Returns a field from the nearest definition that has it. `rows` and `frames` say the same
    /// thing, so either hides both of an ancestor's.
    fn field(&self, name: &str) -> Option<&'a Node> {
        let rivals: &[&str] = match name {
            "rows" | "frames" => &["rows", "frames"],
            _ => &[name],
        };
        let gives_it = |node: &&&Node| rivals.iter().any(|rival| node.field(rival).is_some());
        self.0.iter().find(gives_it)?.field(name)
    }

    fn read<T>(
        &self,
        name: &str,
        read: impl FnOnce(&'a Node) -> Result<T, Fault>,
    ) -> Result<Option<T>, Fault> {
        self.field(name).map(read).transpose()
    }
}

/// What one sprite's frames are made from.
struct FrameSource {
    palette: Palette,
    tiles: Option<Tileset>,
}

impl FrameSource {
    /// Makes a frame from a tile's number if there is a sheet, and otherwise from rows of text.
    fn frame(&self, node: &Node) -> Result<Picture, Fault> {
        let Some(tiles) = &self.tiles else {
            return self.palette.paint(node);
        };
        let tile = node.whole(0..=i64::from(tiles.count()) - 1)?;
        Ok(tiles.cut(tile as u32))
    }
}

struct SpriteReader<'a> {
    sprites: Sprites,
    shared_palette: Palette,
    sheets: SheetCache<'a>,
    /// Of all frames so far.
    pixels: usize,
    /// Each sprite has a copy of the `joins` that it inherits.
    joins_budget: ValueBudget,
}

impl SpriteReader<'_> {
    fn read_sprite(&mut self, lineage: &Lineage) -> Result<Sprite, Fault> {
        let source = self.frame_source(lineage)?;
        let frames = lineage.read("frames", |list| self.add_frames(list, &source))?;
        let rows = lineage.read("rows", |rows| self.add_rows(rows, &source.palette))?;
        let mut facing = |name| lineage.read(name, |list| self.add_frames(list, &source));
        let up = facing("up")?;
        let left = facing("left")?;
        let down = facing("down")?;
        let right = facing("right")?;
        let preferred = [&frames, &rows, &down, &right, &left, &up];
        let plain = match preferred.into_iter().flatten().next() {
            Some(pictures) => pictures.clone(),
            None => self.add_all_tiles(&source, lineage.place())?,
        };

        let turn = lineage.read("turn", |turn| turn.choice("turn", TURNS))?;
        let joins = self.read_joins(lineage, plain.len())?;
        let frame_ticks = lineage.read("frame_ticks", |ticks| ticks.number(0.1..=1e6))?;
        let animate = lineage.read("animate", |way| way.choice("way to animate", ANIMATIONS))?;
        let mirrors_plain = turn == Some(Turn::Mirror);
        Ok(Sprite {
            up: choose_frames(&up, &None, &plain, false),
            left: choose_frames(&left, &right, &plain, mirrors_plain),
            down: choose_frames(&down, &None, &plain, false),
            right: choose_frames(&right, &left, &plain, false),
            frame_ticks: frame_ticks.unwrap_or(DEFAULT_FRAME_TICKS),
            animate: animate.unwrap_or(Animate::Always),
            turn: turn.unwrap_or(Turn::Never),
            joins,
        })
    }

    fn frame_source(&mut self, lineage: &Lineage) -> Result<FrameSource, Fault> {
        let mut palette = self.shared_palette.clone();
        for ancestor in lineage.0.iter().rev() {
            palette.add_from(ancestor)?;
        }
        let sheet = lineage.read("sheet", |name| self.sheets.get(name))?;
        let read_side = |side: &Node| Ok(side.whole(1..=limits::PICTURE_SIDE.into())? as u32);
        let tile_size = lineage.read("frame_size", |size| size.tuple(read_side))?;
        let tiles = match sheet {
            Some(sheet) => Some(Tileset::new(sheet, tile_size, lineage.place())?),
            None => None,
        };
        Ok(FrameSource { palette, tiles })
    }

    fn read_joins(&mut self, lineage: &Lineage, frames: usize) -> Result<Vec<Node>, Fault> {
        let Some(joins) = lineage.field("joins") else {
            return Ok(Vec::new());
        };
        let names = joins.list()?;
        if !names.is_empty() && frames != JOINING_FRAMES {
            let cause = format!("a sprite that joins has five frames, not {frames}");
            return Err(lineage.place().fault(cause));
        }
        self.joins_budget.spend(joins.cost(), lineage.place())?;
        Ok(names.to_vec())
    }

    fn add_rows(&mut self, rows: &Node, palette: &Palette) -> Result<Range<usize>, Fault> {
        let first = self.sprites.pictures.len();
        self.add_picture(palette.paint(rows)?, &rows.place)?;
        Ok(first..first + 1)
    }

    fn add_frames(&mut self, list: &Node, source: &FrameSource) -> Result<Range<usize>, Fault> {
        let frames = list.list()?;
        if frames.is_empty() {
            return Err(list.expected("at least one frame"));
        }
        let first = self.sprites.pictures.len();
        for frame in frames {
            self.add_picture(source.frame(frame)?, &list.place)?;
        }
        Ok(first..self.sprites.pictures.len())
    }

    fn add_all_tiles(
        &mut self,
        source: &FrameSource,
        place: &Place,
    ) -> Result<Range<usize>, Fault> {
        let Some(tiles) = &source.tiles else {
            return Err(place.fault("a sprite needs rows, frames or a sheet"));
        };
        let first = self.sprites.pictures.len();
        for tile in 0..tiles.count() {
            self.add_picture(tiles.cut(tile), place)?;
        }
        Ok(first..self.sprites.pictures.len())
    }

    fn add_picture(&mut self, picture: Picture, place: &Place) -> Result<(), Fault> {
        let past_limit = |most: usize, what: &str| {
            place.fault(format!("the sprites are past the limit of {most} {what}"))
        };
        self.pixels += pixel_count(&picture);
        if self.pixels > limits::SPRITE_PIXELS {
            return Err(past_limit(limits::SPRITE_PIXELS, "pixels"));
        }
        if self.sprites.pictures.len() >= limits::SPRITE_FRAMES {
            return Err(past_limit(limits::SPRITE_FRAMES, "frames"));
        }
        self.sprites.pictures.push(picture);
        Ok(())
    }
}

/// A facing shows its own frames, or else those of its opposite mirrored, or else the plain ones.
fn choose_frames(
    own: &Option<Range<usize>>,
    opposite: &Option<Range<usize>>,
    plain: &Range<usize>,
    mirrors_plain: bool,
) -> FacingFrames {
    let (pictures, is_mirrored) = match (own, opposite) {
        (Some(own), _) => (own, false),
        (None, Some(opposite)) => (opposite, true),
        (None, None) => (plain, mirrors_plain),
    };
    FacingFrames {
        pictures: pictures.clone(),
        is_mirrored,
    }
}
