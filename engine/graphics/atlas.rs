//! Sprites and letters, packed onto pages of texture as they are first drawn.

use super::draw_list::PageChange;
use crate::{
    content::{Picture, Rect},
    limits,
    script::Rules,
    view::Stamp,
};
use etagere::{AtlasAllocator, Size, size2};
use image::{Rgba, imageops};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Weak};

const PAGE_SIDE: u32 = 1024;
/// The room to spare on a page that is made for a picture too large for the usual side.
const LARGE_PAGE_MARGIN: u32 = 128;
/// Beyond this the atlas starts afresh, as after many sizes of window.
const MOST_PAGES: usize = 48;
/// It also does when the pictures that reloads have replaced take more pixels than this.
const MOST_WASTED_PIXELS: f32 = (2 * PAGE_SIDE * PAGE_SIDE) as f32;

/// Where a picture is in the atlas.
#[derive(Clone, Copy, Default)]
pub struct Region {
    pub page: usize,
    /// In the page's pixels.
    pub area: Rect,
    pub page_side: f32,
}

/// A sprite's picture that is on a page. A reload that leaves its file alone keeps it there.
struct PackedPicture {
    /// It also keeps the address from going to another picture.
    picture: Weak<Picture>,
    region: Region,
}

/// Knows where each picture is. The renderer holds the pixels.
#[derive(Default)]
pub struct Atlas {
    pages: Vec<AtlasAllocator>,
    /// By a picture's address, and by how often it has been halved.
    pictures: FxHashMap<(usize, u32), PackedPicture>,
    /// Whether a picture has been added since the waste was last counted.
    has_grown: bool,
    white: Region,
    changes: Vec<PageChange>,
}

/// Multiplies the colours by their opacity, so that a clear pixel tints none that it is mixed with.
fn premultiplied(picture: &Picture) -> Picture {
    let mut picture = picture.clone();
    for [red, green, blue, alpha] in picture.as_chunks_mut().0 {
        if *alpha < u8::MAX {
            for channel in [red, green, blue] {
                *channel = ((u16::from(*channel) * u16::from(*alpha) + 127) / 255) as u8;
            }
        }
    }
    picture
}

/// A smooth picture that is drawn much smaller than it is would sparkle, and a huge one would not
/// fit on a page, so they are halved first.
fn halvings(picture: &Picture, stamp: &Stamp) -> u32 {
    let longest = picture.width().max(picture.height());
    let to_fit = longest
        .div_ceil(limits::PICTURE_SIDE)
        .next_power_of_two()
        .ilog2();
    if !stamp.is_smooth {
        return to_fit;
    }
    let across = picture.width() as f32 * stamp.part.width / stamp.area.width;
    let down = picture.height() as f32 * stamp.part.height / stamp.area.height;
    let shrinkage = (across.min(down) as u32).clamp(1, longest);
    shrinkage.ilog2().max(to_fit)
}

impl Atlas {
    /// Starts afresh if the atlas has grown large or holds many pictures that are gone, and
    /// returns whether it did. Regions from before are then no longer valid.
    pub fn begin_frame(&mut self) -> bool {
        let has_grown = std::mem::take(&mut self.has_grown);
        let is_wasteful = self.pages.len() > MOST_PAGES
            || (has_grown && self.wasted_pixels() > MOST_WASTED_PIXELS);
        if !self.pages.is_empty() && !is_wasteful {
            return false;
        }
        self.pages.clear();
        self.pictures.clear();
        self.changes.push(PageChange::RemoveAll);
        self.white = self.pack(&Picture::from_pixel(1, 1, Rgba([u8::MAX; 4])));
        true
    }

    fn wasted_pixels(&self) -> f32 {
        let all = self.pictures.values();
        let gone = all.filter(|packed| packed.picture.strong_count() == 0);
        gone.map(|packed| packed.region.area.width * packed.region.area.height)
            .sum()
    }

    /// Returns what the renderer must do to its pages since the last call.
    pub fn take_changes(&mut self) -> Vec<PageChange> {
        std::mem::take(&mut self.changes)
    }

    /// Returns a white pixel, for shapes of one colour.
    pub fn white(&self) -> Region {
        self.white
    }

    /// Returns the picture of a stamp that is placed in the window's pixels.
    pub fn picture(&mut self, rules: &Arc<Rules>, stamp: &Stamp) -> Region {
        let shared = &rules.content.sprites.pictures[stamp.picture];
        let halvings = halvings(shared, stamp);
        let key = (Arc::as_ptr(shared).addr(), halvings);
        if let Some(packed) = self.pictures.get(&key) {
            return packed.region;
        }
        let mut picture = premultiplied(shared);
        if halvings > 0 {
            let halved = |side: u32| (side >> halvings).max(1);
            picture =
                imageops::thumbnail(&picture, halved(picture.width()), halved(picture.height()));
        }
        let region = self.pack_premultiplied(&picture);
        let picture = Arc::downgrade(shared);
        self.pictures.insert(key, PackedPicture { picture, region });
        self.has_grown = true;
        region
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

    /// Puts a picture, which must not be empty, onto a page.
    pub fn pack(&mut self, picture: &Picture) -> Region {
        self.pack_premultiplied(&premultiplied(picture))
    }

    /// The picture's edge is repeated all round, so that no neighbour shows through.
    fn pack_premultiplied(&mut self, picture: &Picture) -> Region {
        const PIXEL_BYTES: usize = 4;
        let (width, height) = picture.dimensions();
        let size = size2(width as i32 + 2, height as i32 + 2);
        let side_of_new_page = PAGE_SIDE.max(width.max(height) + LARGE_PAGE_MARGIN);
        let (page, corner) = self.allocate(size, side_of_new_page);
        let rows: Vec<&[u8]> = picture.chunks(width as usize * PIXEL_BYTES).collect();
        let mut pixels = Vec::with_capacity(size.area() as usize * PIXEL_BYTES);
        for y in 0..height + 2 {
            let row = rows[y.clamp(1, height) as usize - 1];
            pixels.extend(&row[..PIXEL_BYTES]);
            pixels.extend(row);
            pixels.extend(&row[row.len() - PIXEL_BYTES..]);
        }
        self.changes.push(PageChange::Paint {
            page,
            corner,
            size: size.to_tuple(),
            pixels,
        });
        let (x, y) = ((corner.0 + 1) as f32, (corner.1 + 1) as f32);
        Region {
            page,
            area: Rect::new(x, y, width as f32, height as f32),
            page_side: self.pages[page].size().width as f32,
        }
    }
}
