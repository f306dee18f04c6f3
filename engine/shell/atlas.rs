//! Sprites and letters, packed into textures as they are first drawn.

use crate::{content::Rect, script::Rules};
use etagere::{AtlasAllocator, size2};
use fontdue::Font;
use macroquad::texture::{FilterMode, Image, Texture2D};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Weak};

const PAGE_SIDE: u32 = 1024;
/// Beyond this the atlas starts afresh, as after many sizes of window.
const MOST_PAGES: usize = 48;

#[derive(Clone, Copy, Default)]
pub struct Region {
    pub page: usize,
    /// From 0 to 1.
    pub part: Rect,
    /// For a letter: where it goes from the pen on the baseline.
    pub area: Rect,
}

pub struct Atlas {
    fonts: [Font; 2],
    pages: Vec<(Texture2D, AtlasAllocator)>,
    letters: FxHashMap<(char, u32, bool), Region>,
    pictures: Vec<(Weak<Rules>, Vec<Option<Region>>)>,
    pub white: Region,
}

impl Atlas {
    pub fn new() -> Self {
        let font = |bytes: &[u8]| {
            Font::from_bytes(bytes, Default::default()).expect("the bundled font is whole")
        };
        let fonts = rayon::join(
            || font(dejavu::sans_mono::regular()),
            || font(dejavu::sans_mono::bold()),
        )
        .into();
        Self {
            fonts,
            pages: Vec::new(),
            letters: Default::default(),
            pictures: Vec::new(),
            white: Region::default(),
        }
    }

    pub fn texture(&self, page: usize) -> Texture2D {
        self.pages[page].0.clone()
    }

    /// Call it between frames.
    pub fn tidy(&mut self) {
        if !(1..=MOST_PAGES).contains(&self.pages.len())
            || self.pictures.iter().any(|kept| kept.0.strong_count() == 0)
        {
            (self.pages, self.letters, self.pictures) = Default::default();
            self.white = self.pack(1, 1, |_, _| [255; 4]);
        }
    }

    /// The edge is repeated all round, so that no neighbour shows through.
    fn pack(&mut self, width: u32, height: u32, pixel: impl Fn(u32, u32) -> [u8; 4]) -> Region {
        let size = size2(width as i32 + 2, height as i32 + 2);
        let (page, corner) = loop {
            let mut pages = self.pages.iter_mut().enumerate();
            if let Some(found) =
                pages.find_map(|(page, (_, room))| Some((page, room.allocate(size)?.rectangle.min)))
            {
                break found;
            }
            let side = PAGE_SIDE.max(width.max(height) + 128);
            let texture = Texture2D::from_rgba8(
                side as u16,
                side as u16,
                &vec![0; (side * side * 4) as usize],
            );
            texture.set_filter(FilterMode::Nearest);
            self.pages.push((
                texture,
                AtlasAllocator::new(size2(side as i32, side as i32)),
            ));
        };
        let cells = (0..height + 2).flat_map(|y| {
            (0..width + 2).map(move |x| (x.clamp(1, width) - 1, y.clamp(1, height) - 1))
        });
        let bytes = cells.flat_map(|(x, y)| pixel(x, y)).collect();
        let (texture, image) = (
            &self.pages[page].0,
            Image {
                bytes,
                width: size.width as u16,
                height: size.height as u16,
            },
        );
        texture.update_part(&image, corner.x, corner.y, size.width, size.height);
        let [x, y, width, height] = [corner.x as u32 + 1, corner.y as u32 + 1, width, height]
            .map(|at| at as f32 / texture.width());
        Region {
            page,
            part: Rect::new(x, y, width, height),
            area: Rect::default(),
        }
    }

    /// A letter of a line that is so many pixels high.
    pub fn letter(&mut self, letter: char, line_pixels: u32, is_bold: bool) -> Region {
        if let Some(&region) = self.letters.get(&(letter, line_pixels, is_bold)) {
            return region;
        }
        // The font's letters are 0.602 of its size wide, and ours half a line.
        let (about, ink) =
            self.fonts[usize::from(is_bold)].rasterize(letter, line_pixels as f32 / 2.0 / 0.602);
        let (width, height) = (about.width as u32, about.height as u32);
        let area = Rect::new(
            about.xmin as f32,
            -(about.ymin as f32) - height as f32,
            width as f32,
            height as f32,
        );
        let region = match ink.is_empty() {
            true => Region::default(),
            false => Region {
                area,
                ..self.pack(width, height, |x, y| {
                    [255, 255, 255, ink[(y * width + x) as usize]]
                })
            },
        };
        self.letters.insert((letter, line_pixels, is_bold), region);
        region
    }

    pub fn picture(&mut self, rules: &Arc<Rules>, number: usize) -> Region {
        let pictures = &rules.content.sprites.pictures;
        let owner = self
            .pictures
            .iter()
            .position(|kept| kept.0.as_ptr() == Arc::as_ptr(rules))
            .unwrap_or_else(|| {
                self.pictures
                    .push((Arc::downgrade(rules), vec![None; pictures.len()]));
                self.pictures.len() - 1
            });
        self.pictures[owner].1[number].unwrap_or_else(|| {
            let picture = &pictures[number];
            let region = self.pack(picture.width(), picture.height(), |x, y| {
                picture.get_pixel(x, y).0
            });
            *self.pictures[owner].1[number].insert(region)
        })
    }
}
