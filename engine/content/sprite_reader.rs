//! Reading `sprites.ron`.

use super::catalogue::catalogue;
use super::pictures::{Palette, pixel_count};
use super::sheet_cache::SheetCache;
use super::sheet_grid::{Cutting, SheetGrid};
use super::sheets::extension_of;
use super::sprites::FacingFrames;
use super::{
    Animate, Assets, Key, Node, NodeValue, Place, Sprite, Sprites, Tree, Turn, ValueBudget,
};
use crate::{Fault, limits};

const SPRITE_FIELDS: &[&str] = &[
    "rows",
    "frames",
    "up",
    "down",
    "left",
    "right",
    "sheet",
    "frame_size",
    "margin",
    "spacing",
    "area",
    "smooth",
    "palette",
    "like",
    "frame_ticks",
    "animate",
    "turn",
    "joins",
];

/// The fields by which a sprite chooses its frames.
const FRAME_FIELDS: [&str; 6] = ["rows", "frames", "up", "down", "left", "right"];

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
        copies_budget: ValueBudget::default(),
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
    let tagged = reader.define_tagged(&definitions)?;
    definitions.extend(&tagged);
    for definition in &definitions {
        let lineage = Lineage::trace(definition, &definitions, &reader.sprites)?;
        let sprite = reader.read_sprite(&lineage)?;
        reader.sprites.list.push(sprite);
    }
    reader.sprites.warnings.extend(reader.sheets.warnings);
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
    tiles: Option<SheetGrid>,
}

impl FrameSource {
    /// Makes a frame from a part of the sheet if there is one, and otherwise from rows of text.
    fn frame(&self, node: &Node) -> Result<Cutting, Fault> {
        match &self.tiles {
            Some(tiles) => tiles.pick(node),
            None => painted(&self.palette, node),
        }
    }
}

fn painted(palette: &Palette, rows: &Node) -> Result<Cutting, Fault> {
    Ok(Cutting {
        picture: palette.paint(rows)?.into(),
        milliseconds: None,
    })
}

struct SpriteReader<'a> {
    sprites: Sprites,
    shared_palette: Palette,
    sheets: SheetCache<'a>,
    /// Of all frames so far.
    pixels: usize,
    /// Each sprite has a copy of the `joins` that it inherits, and each tag gets a definition.
    copies_budget: ValueBudget,
}

impl SpriteReader<'_> {
    /// Names a sprite for each tag of each Aseprite sheet whose sprite chooses no frames itself,
    /// and returns their definitions. A sprite that is written out takes the place of one of these.
    fn define_tagged(&mut self, definitions: &[&Node]) -> Result<Vec<Node>, Fault> {
        let mut tagged = Vec::new();
        for (id, definition) in (0..).zip(definitions) {
            let Some(file) = definition.field("sheet") else {
                continue;
            };
            let chooses_frames = FRAME_FIELDS
                .iter()
                .any(|name| definition.field(name).is_some());
            if chooses_frames || !extension_of(file.text()?).starts_with("ase") {
                continue;
            }
            let whole = self.sprites.names.name(id).to_owned();
            for tag in &self.sheets.get(file)?.tags {
                let count = self.sprites.names.len();
                if self.sprites.names.intern(&format!("{whole}.{}", tag.name)) as usize == count {
                    let like = definition_of_tag(&whole, &tag.name, &file.place);
                    self.copies_budget.spend(like.cost(), &file.place)?;
                    tagged.push(like);
                }
            }
        }
        Ok(tagged)
    }

    fn read_sprite(&mut self, lineage: &Lineage) -> Result<Sprite, Fault> {
        let source = self.frame_source(lineage)?;
        let frames = lineage.read("frames", |list| self.add_frames(list, &source))?;
        let rows = lineage.read("rows", |rows| {
            self.add_all([painted(&source.palette, rows)], &rows.place)
        })?;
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
        let joins = self.read_joins(lineage, plain.pictures.len())?;
        let frame_ticks = lineage.read("frame_ticks", |ticks| ticks.number(0.1..=1e6))?;
        let animate = lineage.read("animate", |way| way.choice("way to animate", ANIMATIONS))?;
        let mirrors_plain = turn == Some(Turn::Mirror);
        let choose = |own, opposite, mirrors_plain| {
            let mut frames = choose_frames(own, opposite, &plain, mirrors_plain);
            if frame_ticks.is_some() {
                frames.ends.clear();
            }
            frames
        };
        let is_photograph = source.tiles.is_some_and(|tiles| tiles.sheet.is_photograph);
        Ok(Sprite {
            up: choose(&up, &None, false),
            left: choose(&left, &right, mirrors_plain),
            down: choose(&down, &None, false),
            right: choose(&right, &left, false),
            is_smooth: lineage.read("smooth", Node::bool)?.unwrap_or(is_photograph),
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
        let Some(sheet) = lineage.read("sheet", |name| self.sheets.get(name))? else {
            let is_for_sheets = |name| lineage.0[0].field(name);
            if let Some(stray) = ["margin", "spacing", "area"]
                .into_iter()
                .find_map(is_for_sheets)
            {
                return Err(stray.place.fault("this field needs a sheet"));
            }
            return Ok(FrameSource {
                palette,
                tiles: None,
            });
        };
        let tiles = SheetGrid::read(sheet, |name| lineage.field(name), lineage.place())?;
        if let Some(cause) = tiles.misfit()
            && let Some(size) = lineage.0[0].field("frame_size")
        {
            self.sprites
                .warnings
                .push(size.place.fault(cause).warning());
        }
        Ok(FrameSource {
            palette,
            tiles: Some(tiles),
        })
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
        self.copies_budget.spend(joins.cost(), lineage.place())?;
        Ok(names.to_vec())
    }

    /// A list names each frame, and text names a tag of an Aseprite sheet.
    fn add_frames(&mut self, list: &Node, source: &FrameSource) -> Result<FacingFrames, Fault> {
        if let (Some(tiles), Ok(_)) = (&source.tiles, list.text()) {
            let cuttings = tiles.tagged(list)?.map(|tile| Ok(tiles.tile(tile)));
            return self.add_all(cuttings, &list.place);
        }
        let frames = list.list()?;
        if frames.is_empty() {
            return Err(list.expected("at least one frame"));
        }
        self.add_all(frames.iter().map(|frame| source.frame(frame)), &list.place)
    }

    fn add_all_tiles(
        &mut self,
        source: &FrameSource,
        place: &Place,
    ) -> Result<FacingFrames, Fault> {
        let Some(tiles) = &source.tiles else {
            return Err(place.fault("a sprite needs rows, frames or a sheet"));
        };
        self.add_all((0..tiles.count()).map(|tile| Ok(tiles.tile(tile))), place)
    }

    /// Each cutting is made only once those before it have been found to be within the limits.
    fn add_all(
        &mut self,
        cuttings: impl IntoIterator<Item = Result<Cutting, Fault>>,
        place: &Place,
    ) -> Result<FacingFrames, Fault> {
        let past_limit = |most: usize, what: &str| {
            place.fault(format!("the sprites are past the limit of {most} {what}"))
        };
        let first = self.sprites.pictures.len();
        let mut ends = Vec::new();
        for cutting in cuttings {
            let Cutting {
                picture,
                milliseconds,
            } = cutting?;
            self.pixels += pixel_count(&picture);
            if self.pixels > limits::SPRITE_PIXELS {
                return Err(past_limit(limits::SPRITE_PIXELS, "pixels"));
            }
            if self.sprites.pictures.len() >= limits::SPRITE_FRAMES {
                return Err(past_limit(limits::SPRITE_FRAMES, "frames"));
            }
            self.sprites.pictures.push(picture);
            if let Some(milliseconds) = milliseconds {
                ends.push(ends.last().unwrap_or(&0.0) + f64::from(milliseconds));
            }
        }
        Ok(FacingFrames {
            pictures: first..self.sprites.pictures.len(),
            ends,
            is_mirrored: false,
        })
    }
}

/// Returns `(like: WHOLE, frames: TAG)`.
fn definition_of_tag(whole: &str, tag: &str, place: &Place) -> Node {
    let node = |value| Node {
        value,
        place: place.clone(),
    };
    let fields = [("like", whole), ("frames", tag)];
    let entries = fields.map(|(name, text)| (Key::from(name), node(NodeValue::Text(text.into()))));
    node(NodeValue::Table(Box::new(entries.into())))
}

/// A facing shows its own frames, or else those of its opposite mirrored, or else the plain ones.
fn choose_frames(
    own: &Option<FacingFrames>,
    opposite: &Option<FacingFrames>,
    plain: &FacingFrames,
    mirrors_plain: bool,
) -> FacingFrames {
    let (frames, is_mirrored) = match (own, opposite) {
        (Some(own), _) => (own, false),
        (None, Some(opposite)) => (opposite, true),
        (None, None) => (plain, mirrors_plain),
    };
    FacingFrames {
        is_mirrored,
        ..frames.clone()
    }
}
