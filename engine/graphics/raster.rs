//! Doing the graphics driver's work on a draw list, with the same result on every system.
//!
//! It uses only the arithmetic that IEEE 754 defines to the last bit, and whole numbers.

use super::{
    draw_list::{DrawCommand, DrawList, PageChange, Quad},
    texture::{blend, is_plain_white, sample},
    triangle::Triangle,
};
use crate::{
    Fault,
    content::{Color, Picture, Rect},
    limits,
};
use image::{RgbImage, imageops};

/// The corners of a quad's two triangles.
const TRIANGLES: [[usize; 3]; 2] = [[0, 1, 2], [0, 2, 3]];

/// Holds the pages of the atlas, as a graphics card would.
#[derive(Default)]
pub struct Rasterizer {
    pages: Vec<Picture>,
}

/// A picture that is being painted.
struct Target {
    picture: RgbImage,
    /// In whole pixels, and within the picture.
    clip: Rect,
    /// Each pixel counts as often as it has been painted over.
    painted_pixels: usize,
}

impl Rasterizer {
    /// Paints a list into a picture of a size. Fails if its shapes cover too much together.
    pub fn paint(&mut self, list: DrawList, width: u32, height: u32) -> Result<RgbImage, Fault> {
        for change in list.page_changes {
            self.change_pages(change);
        }
        let [red, green, blue, _] = list.background.0;
        let whole = Rect::new(0.0, 0.0, width as f32, height as f32);
        let mut target = Target {
            picture: RgbImage::from_pixel(width, height, [red, green, blue].into()),
            clip: whole,
            painted_pixels: 0,
        };
        for command in &list.commands {
            match command {
                DrawCommand::Clip(area) => target.clip = area.snapped().within(whole),
                DrawCommand::Fill(quad) => target.fill(quad, &self.pages[quad.page]),
                // A match's frame has none.
                #[cfg(feature = "workbench")]
                DrawCommand::Widgets(_) => {}
            }
            if target.painted_pixels > limits::PAINTED_PIXELS {
                return Err(Fault::new(format!(
                    "the frame's shapes cover more than the limit of {} million pixels together",
                    limits::PAINTED_PIXELS / 1_000_000
                )));
            }
        }
        Ok(target.picture)
    }

    fn change_pages(&mut self, change: PageChange) {
        match change {
            PageChange::RemoveAll => self.pages.clear(),
            PageChange::Add { side } => self.pages.push(Picture::new(side, side)),
            PageChange::Paint {
                page,
                corner: (x, y),
                size: (width, height),
                pixels,
            } => {
                let part = Picture::from_raw(width as u32, height as u32, pixels)
                    .expect("the atlas gives as many pixels as it says");
                imageops::replace(&mut self.pages[page], &part, x.into(), y.into());
            }
        }
    }
}

impl Target {
    fn fill(&mut self, quad: &Quad, page: &Picture) {
        let is_plain = is_plain_white(page, &quad.page_corners);
        for indices in TRIANGLES {
            let Some(triangle) = Triangle::new(indices.map(|index| quad.corners[index])) else {
                continue;
            };
            if is_plain {
                self.cover(&triangle, |pixel, _, _| {
                    blend(pixel, Color::WHITE.0, quad.color);
                });
                continue;
            }
            let [first, second, third] = indices.map(|index| quad.page_corners[index]);
            self.cover(&triangle, |pixel, column, row| {
                let [of_second, of_third] = triangle.shares(column, row);
                let place = first + (second - first) * of_second + (third - first) * of_third;
                blend(pixel, sample(page, place, quad.sharpness), quad.color);
            });
        }
    }

    /// Hands each pixel of a triangle to `paint`, with its column and row.
    fn cover(&mut self, triangle: &Triangle, paint: impl Fn(&mut [u8; 3], usize, usize)) {
        let width = self.picture.width() as usize;
        let pixels = self.picture.as_chunks_mut().0;
        for row in triangle.rows(self.clip) {
            let columns = triangle.columns(row, self.clip);
            self.painted_pixels += columns.len().max(1);
            for column in columns {
                paint(&mut pixels[row * width + column], column, row);
            }
        }
    }
}
