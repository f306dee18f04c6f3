//! Reading `fonts.ron`.

use super::letter_grid::{self, GRID_FIELDS};
use super::{Face, FaceGlyphs, bmfont, pixel};
use crate::content::assets::find_asset;
use crate::content::catalogue::catalogue;
use crate::content::pictures::pixel_count;
use crate::content::sheet_cache::SheetCache;
use crate::content::sheets::extension_of;
use crate::content::{Assets, EngineVersion, Node, Tree};
use crate::fault::{Fault, unknown};
use crate::limits;
use indexmap::IndexMap;
use std::sync::Arc;

/// The font of release 0.1. It has no face here, since it is laid out without one.
const MONO: &str = "mono";
const PIXEL: &str = "pixel";
const FONT_FIELDS: &[&str] = &["file", "like", "size", "fallbacks"];
const FORMATS: &str = "fonts are .ttf, .otf, .ttc and BMFont's .fnt files";
const DEFAULT_OUTLINE_SIZE: f32 = 12.0;

/// A font other than `mono`.
#[derive(Clone)]
pub struct Font {
    /// Its own, and then those for the letters that it lacks. After them comes `mono`.
    pub faces: Vec<Arc<Face>>,
    /// The height of a line, unless a script gives another.
    pub size: f32,
}

impl Font {
    fn of_face(face: Arc<Face>) -> Self {
        let size = match face.glyphs {
            FaceGlyphs::Outlines(_) => DEFAULT_OUTLINE_SIZE,
            FaceGlyphs::Bitmaps(_) => face.line,
        };
        let faces = vec![face];
        Self { faces, size }
    }
}

/// The fonts of a game, and the bundled ones.
#[derive(Default)]
pub struct Fonts {
    own: IndexMap<String, Font>,
    /// The name of the font of text that names none.
    usual: String,
    /// What seems wrong with their sheets.
    pub(in crate::content) warnings: Vec<Fault>,
}

impl Fonts {
    /// Returns a font, or with no name the game's usual one. `None` stands for `mono`. Fails with
    /// the nearest name if there is no such font.
    pub fn find(&self, name: Option<&str>) -> Result<Option<Font>, String> {
        let name = name.unwrap_or(&self.usual);
        match (self.own.get(name), name) {
            (Some(font), _) => Ok(Some(font.clone())),
            (None, PIXEL) => Ok(Some(Font::of_face(pixel::face()))),
            (None, MONO) => Ok(None),
            (None, _) => Err(unknown_font(name, &self.own)),
        }
    }

    /// Returns a font that falls back on every other.
    pub fn all_in_one(&self) -> Font {
        let mut all = Font::of_face(pixel::face());
        all.faces
            .extend(self.own.values().map(|font| font.faces[0].clone()));
        all
    }

    /// In a game for release 0.1, `fonts.ron` and the field `font` are the game's own.
    pub(in crate::content) fn read(
        tree: &Tree,
        game: &Node,
        assets: &Assets,
        version: EngineVersion,
    ) -> Result<Self, Fault> {
        let mut fonts = Self {
            usual: MONO.into(),
            ..Self::default()
        };
        if version == EngineVersion::FIRST {
            return Ok(fonts);
        }
        let mut reader = FontReader {
            definitions: IndexMap::new(),
            assets,
            sheets: SheetCache::new(assets),
            pixels: 0,
        };
        for (name, definition) in catalogue(tree, "fonts")? {
            reader.declare(name, definition)?;
        }
        for name in reader.definitions.keys() {
            fonts.own.insert(name.clone(), reader.font(name)?);
        }
        fonts.warnings = reader.sheets.warnings;
        if let Some(name) = game.field("font") {
            fonts.usual = name.string()?;
            fonts.find(None).map_err(|cause| name.place.fault(cause))?;
        }
        Ok(fonts)
    }
}

fn unknown_font<T>(name: &str, own: &IndexMap<String, T>) -> String {
    let known = own.keys().map(String::as_str).chain([MONO, PIXEL]);
    unknown("font", name, known)
}

struct Definition<'a> {
    node: &'a Node,
    /// Unless it is `like` another font.
    face: Option<Arc<Face>>,
}

struct FontReader<'a> {
    definitions: IndexMap<String, Definition<'a>>,
    assets: &'a Assets,
    sheets: SheetCache<'a>,
    /// Of all bitmap fonts so far.
    pixels: usize,
}

impl<'a> FontReader<'a> {
    fn declare(&mut self, name: String, node: &'a Node) -> Result<(), Fault> {
        if [MONO, PIXEL].contains(&name.as_str()) || self.definitions.contains_key(&name) {
            let cause = format!("there is already a font named \"{name}\"; choose another name");
            return Err(node.place.fault(cause));
        }
        if self.definitions.len() >= limits::FONTS {
            let cause = format!("this is past the limit of {} fonts", limits::FONTS);
            return Err(node.place.fault(cause));
        }
        node.only(&[FONT_FIELDS, GRID_FIELDS].concat())?;
        let face = match (node.field("file"), node.field("sheet"), node.field("like")) {
            (Some(file), None, None) => Some(self.read_file(file)?),
            (None, Some(sheet), None) => {
                let sheet = self.sheets.get(sheet)?;
                Some(letter_grid::read(node, &sheet, &mut self.sheets.warnings)?)
            }
            (None, None, Some(_)) => None,
            _ => {
                return Err(node
                    .place
                    .fault("a font has just one of file, sheet and like"));
            }
        };
        if node.field("sheet").is_none()
            && let Some(stray) = GRID_FIELDS.iter().find_map(|name| node.field(name))
        {
            return Err(stray.place.fault("only a font with a sheet has this field"));
        }
        if let Some(FaceGlyphs::Bitmaps(letters)) = face.as_ref().map(|face| &face.glyphs) {
            let pictures = letters.glyphs.values().map(|glyph| &glyph.picture);
            self.pixels += pictures.map(pixel_count).sum::<usize>();
        }
        if self.pixels > limits::SPRITE_PIXELS {
            let cause = format!(
                "the fonts are past the limit of {} pixels",
                limits::SPRITE_PIXELS
            );
            return Err(node.place.fault(cause));
        }
        let face = face.map(Arc::new);
        self.definitions.insert(name, Definition { node, face });
        Ok(())
    }

    fn read_file(&self, name: &Node) -> Result<Face, Fault> {
        let path = name.text()?;
        let face = match extension_of(path).as_str() {
            "fnt" => bmfont::read(path, find_asset(self.assets, name)?, self.assets),
            "ttf" | "otf" | "ttc" => Face::of_outlines(find_asset(self.assets, name)?),
            _ => Err(format!("{FORMATS}, and a picture of letters is a sheet")),
        };
        face.map_err(|cause| name.place.fault(format!("{name} cannot be read: {cause}")))
    }

    fn font(&self, name: &str) -> Result<Font, Fault> {
        let mut faces = Vec::new();
        let mut visited = Vec::new();
        let size = self.gather(name, &mut visited, &mut faces)?;
        let Some(size) = size else {
            let cause = "these fonts are like each other in a circle";
            return Err(self.definitions[name].node.place.fault(cause));
        };
        Ok(Font { faces, size })
    }

    /// Adds the faces of a font and of those that it names, and returns its size. A font that has
    /// been visited adds nothing and has no size, so fonts may fall back on each other.
    fn gather<'n>(
        &'n self,
        name: &'n str,
        visited: &mut Vec<&'n str>,
        faces: &mut Vec<Arc<Face>>,
    ) -> Result<Option<f32>, Fault> {
        if name == MONO || visited.contains(&name) {
            return Ok(None);
        }
        visited.push(name);
        let Some(Definition { node, face }) = self.definitions.get(name) else {
            faces.push(pixel::face());
            return Ok(Some(pixel::face().line));
        };
        let mut size = None;
        if let Some(face) = face {
            faces.push(face.clone());
            size = Some(Font::of_face(face.clone()).size);
        } else if let Some(like) = node.field("like") {
            if like.text()? == MONO {
                let cause = "mono takes no fallbacks; give the file of a fixed-width font instead";
                return Err(like.place.fault(cause));
            }
            size = self.gather(self.known_name(like)?, visited, faces)?;
        }
        let own_size = node.read("size", |size| size.number(0.1..=2000.0))?;
        for fallback in node.read("fallbacks", Node::list)?.unwrap_or_default() {
            self.gather(self.known_name(fallback)?, visited, faces)?;
        }
        Ok(size.map(|size| own_size.map_or(size, |own| own as f32)))
    }

    fn known_name<'n>(&self, node: &'n Node) -> Result<&'n str, Fault> {
        let name = node.text()?;
        if self.definitions.contains_key(name) || [MONO, PIXEL].contains(&name) {
            return Ok(name);
        }
        Err(node.place.fault(unknown_font(name, &self.definitions)))
    }
}
