//! Sprites and letters, packed onto pages of texture as they are first drawn.

use crate::{
    content::Rect,
    script::Rules,
    shell::platform::{PageChange, jobs},
};
use etagere::{AtlasAllocator, Size, size2};
use fontdue::{Font, FontSettings};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Weak};

const PAGE_SIDE: u32 = 1024;
/// The room to spare on a page that is made for a picture too large for the usual side.
const LARGE_PAGE_MARGIN: u32 = 128;
/// Beyond this the atlas starts afresh, as after many sizes of window.
const MOST_PAGES: usize = 48;
/// The width of the font's letters, as a share of its size.
const LETTER_WIDTH: f32 = 0.602;

/// Where a picture is in the atlas.
#[derive(Clone, Copy, Default)]
pub struct Region {
    pub page: usize,
    /// From 0 to 1.
    pub part: Rect,
}

/// The picture of a letter.
#[derive(Clone, Copy, Default)]
pub struct Glyph {
    pub region: Region,
    /// Where it goes, from the pen on the baseline.
    pub area: Rect,
}

#[derive(PartialEq, Eq, Hash)]
struct GlyphKey {
    letter: char,
    line_pixels: u32,
    is_bold: bool,
}

/// The sprites' pictures of one set of rules, by their number.
struct PackedPictures {
    rules: Weak<Rules>,
    regions: Vec<Option<Region>>,
}

/// Knows where each picture is. The renderer holds the pixels.
pub struct Atlas {
    regular: Font,
    bold: Font,
    pages: Vec<AtlasAllocator>,
    glyphs: FxHashMap<GlyphKey, Glyph>,
    pictures: Vec<PackedPictures>,
    white: Region,
    changes: Vec<PageChange>,
}

fn load_font(bytes: &[u8]) -> Font {
    Font::from_bytes(bytes, FontSettings::default()).expect("the bundled font is whole")
}

impl Atlas {
    /// Loads the fonts, and returns an atlas with no pages.
    pub fn new() -> Self {
        let [regular, bold] = jobs::both(
            || load_font(dejavu::sans_mono::regular()),
            || load_font(dejavu::sans_mono::bold()),
        );
        Self {
            regular,
            bold,
            pages: Vec::new(),
            glyphs: FxHashMap::default(),
            pictures: Vec::new(),
            white: Region::default(),
            changes: Vec::new(),
        }
    }

    /// Starts afresh if the atlas has grown large or holds the pictures of rules that are gone.
    /// Regions from before the call are no longer valid.
    pub fn begin_frame(&mut self) {
        let is_gone = |packed: &PackedPictures| packed.rules.strong_count() == 0;
        let is_wasteful = self.pages.len() > MOST_PAGES || self.pictures.iter().any(is_gone);
        if self.pages.is_empty() || is_wasteful {
            self.pages.clear();
            self.glyphs.clear();
            self.pictures.clear();
            self.changes.push(PageChange::RemoveAll);
            self.white = self.pack(1, 1, |_, _| [255; 4]);
        }
    }

    /// Returns what the renderer must do to its pages since the last call.
    pub fn take_changes(&mut self) -> Vec<PageChange> {
        std::mem::take(&mut self.changes)
    }

    /// Returns a white pixel, for shapes of one colour.
    pub fn white(&self) -> Region {
        self.white
    }

    /// Returns a letter of a line that is so many pixels high. Each is half a line wide.
    pub fn glyph(&mut self, letter: char, line_pixels: u32, is_bold: bool) -> Glyph {
        let key = GlyphKey {
            letter,
            line_pixels,
            is_bold,
        };
        if let Some(&glyph) = self.glyphs.get(&key) {
            return glyph;
        }
        let glyph = self.rasterize(&key);
        self.glyphs.insert(key, glyph);
        glyph
    }

    fn rasterize(&mut self, key: &GlyphKey) -> Glyph {
        let font = if key.is_bold {
            &self.bold
        } else {
            &self.regular
        };
        let font_size = key.line_pixels as f32 / 2.0 / LETTER_WIDTH;
        let (metrics, coverage) = font.rasterize(key.letter, font_size);
        if coverage.is_empty() {
            return Glyph::default();
        }
        let width = metrics.width as u32;
        let height = metrics.height as u32;
        let pixel = |x, y| [255, 255, 255, coverage[(y * width + x) as usize]];
        let top = -(metrics.ymin as f32) - height as f32;
        Glyph {
            region: self.pack(width, height, pixel),
            area: Rect::new(metrics.xmin as f32, top, width as f32, height as f32),
        }
    }

    /// Returns one of the sprites' pictures, by its number.
    pub fn picture(&mut self, rules: &Arc<Rules>, number: usize) -> Region {
        let owner = self.index_of_rules(rules);
        if let Some(region) = self.pictures[owner].regions[number] {
            return region;
        }
        let picture = &rules.content.sprites.pictures[number];
        let pixel = |x, y| picture.get_pixel(x, y).0;
        let region = self.pack(picture.width(), picture.height(), pixel);
        self.pictures[owner].regions[number] = Some(region);
        region
    }

    fn index_of_rules(&mut self, rules: &Arc<Rules>) -> usize {
        let is_theirs = |packed: &PackedPictures| packed.rules.as_ptr() == Arc::as_ptr(rules);
        if let Some(index) = self.pictures.iter().position(is_theirs) {
            return index;
        }
        self.pictures.push(PackedPictures {
            rules: Arc::downgrade(rules),
            regions: vec![None; rules.content.sprites.pictures.len()],
        });
        self.pictures.len() - 1
    }

    /// Finds room on a page, or on a new one. Returns the page and the room's top left corner.
    fn allocate(&mut self, size: Size, side_of_new_page: u32) -> (usize, (i32, i32)) {
        loop {
            for (page, allocator) in self.pages.iter_mut().enumerate() {
                if let Some(room) = allocator.allocate(size) {
                    return (page, room.rectangle.min.to_tuple());
                }
            }
            let side = side_of_new_page;
            self.pages
                .push(AtlasAllocator::new(size2(side as i32, side as i32)));
            self.changes.push(PageChange::Add { side });
        }
    }

    /// The picture's edge is repeated all round, so that no neighbour shows through.
    fn pack(&mut self, width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Region {
        let size = size2(width as i32 + 2, height as i32 + 2);
        let side_of_new_page = PAGE_SIDE.max(width.max(height) + LARGE_PAGE_MARGIN);
        let (page, corner) = self.allocate(size, side_of_new_page);
        let mut pixels = Vec::with_capacity(size.area() as usize * 4);
        for y in 0..height + 2 {
            for x in 0..width + 2 {
                pixels.extend(pixel(x.clamp(1, width) - 1, y.clamp(1, height) - 1));
            }
        }
        self.changes.push(PageChange::Paint {
            page,
            corner,
            size: size.to_tuple(),
            pixels,
        });
        let side = self.pages[page].size().width as f32;
        let part = Rect::new(
            (corner.0 + 1) as f32 / side,
            (corner.1 + 1) as f32 / side,
            width as f32 / side,
            height as f32 / side,
        );
        Region { page, part }
    }
}
