//! How a painted frame differs from the picture that a test expects.

use image::{Rgb, RgbImage};

const CHANGED: Rgb<u8> = Rgb([255, 0, 0]);

/// The pixels in which two pictures differ. One that only the larger picture has counts too.
pub struct PictureDiff {
    /// Those pixels in red, over a pale copy of the others.
    pub picture: RgbImage,
    /// In a sentence.
    pub description: String,
}

fn pale(Rgb([red, green, blue]): Rgb<u8>) -> Rgb<u8> {
    let brightness = (u32::from(red) + u32::from(green) + u32::from(blue)) / 3;
    Rgb([(160 + brightness / 3) as u8; 3])
}

fn describe_changes(picture: &RgbImage) -> String {
    let (mut left, mut top, mut right, mut bottom) = (u32::MAX, u32::MAX, 0, 0);
    let mut count = 0;
    for (x, y, &pixel) in picture.enumerate_pixels() {
        if pixel == CHANGED {
            count += 1;
            (left, right) = (left.min(x), right.max(x));
            (top, bottom) = (top.min(y), bottom.max(y));
        }
    }
    if count == 1 {
        return format!("1 pixel differs, at {left}, {top}");
    }
    format!("{count} pixels differ, between {left}, {top} and {right}, {bottom}")
}

impl PictureDiff {
    /// Compares two pictures that are not the same.
    pub fn new(expected: &RgbImage, actual: &RgbImage) -> Self {
        let width = expected.width().max(actual.width());
        let height = expected.height().max(actual.height());
        let picture = RgbImage::from_fn(width, height, |x, y| {
            match (
                expected.get_pixel_checked(x, y),
                actual.get_pixel_checked(x, y),
            ) {
                (Some(old), Some(new)) if old == new => pale(*old),
                _ => CHANGED,
            }
        });
        let description = if expected.dimensions() == actual.dimensions() {
            describe_changes(&picture)
        } else {
            let size = |it: &RgbImage| format!("{} × {}", it.width(), it.height());
            format!(
                "it is {}, and the picture is {}",
                size(actual),
                size(expected)
            )
        };
        Self {
            picture,
            description,
        }
    }
}
