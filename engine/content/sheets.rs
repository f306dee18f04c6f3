//! Picture files: PNG, JPEG and Aseprite's.

use super::Picture;
use super::aseprite_chunks::{Prepared, Tag};
use super::binary::{DAMAGED, u16_at};
use crate::limits;
use asefile::AsepriteFile;
use image::{DynamicImage, ImageFormat};
use std::io::Cursor;
use std::panic;
use std::sync::Arc;

const ASEPRITE_MAGIC: u16 = 0xa5e0;

/// A decoded picture file.
#[derive(Default)]
pub(super) struct Sheet {
    /// Only an Aseprite file can have more than one. They are all of one size.
    pub frames: Vec<Arc<Picture>>,
    /// How long each frame shows, if the file says so.
    pub milliseconds: Vec<u32>,
    pub tags: Vec<Tag>,
    pub is_photograph: bool,
    /// A feature that the file uses and that will not show.
    pub unsupported: Option<&'static str>,
}

impl Sheet {
    pub fn still(picture: Picture) -> Self {
        Self {
            frames: vec![Arc::new(picture)],
            ..Self::default()
        }
    }

    /// The bytes decide the format, since downloads are often misnamed.
    pub fn decode(name: &str, bytes: &[u8], longest_side: u32) -> Result<Self, String> {
        let decoded = match image::guess_format(bytes) {
            Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) => {
                decode_still(bytes, format, longest_side)
            }
            _ if u16_at(bytes, 4) == Ok(ASEPRITE_MAGIC) => decode_aseprite(bytes, longest_side),
            _ => return Err(format!("{name:?} is not a PNG, a JPEG or an Aseprite file")),
        };
        decoded.map_err(|cause| format!("{name:?} cannot be read: {cause}"))
    }
}

fn check_size((width, height): (u32, u32), longest_side: u32) -> Result<(), String> {
    if width.min(height) == 0 || width.max(height) > longest_side {
        return Err(format!(
            "it has {width} by {height} pixels, and a picture has at most {longest_side} pixels a \
             side"
        ));
    }
    Ok(())
}

fn decode_still(bytes: &[u8], format: ImageFormat, longest_side: u32) -> Result<Sheet, String> {
    let reader = || image::io::Reader::with_format(Cursor::new(bytes), format);
    let size = reader().into_dimensions();
    check_size(size.map_err(|cause| cause.to_string())?, longest_side)?;
    let mut picture = reader().decode().map_err(|cause| cause.to_string())?;
    let is_photograph = format == ImageFormat::Jpeg;
    if is_photograph && let Some(orientation) = exif_orientation(bytes) {
        picture = upright(picture, orientation);
    }
    Ok(Sheet {
        is_photograph,
        ..Sheet::still(picture.into_rgba8())
    })
}

/// A camera stores its pixels as they were on the sensor, and notes how it was held.
fn exif_orientation(jpeg: &[u8]) -> Option<usize> {
    const MARK: &[u8] = b"Exif\0\0";
    const ORIENTATION: usize = 0x0112;
    const ENTRY_BYTES: usize = 12;
    let tiff = &jpeg[memchr::memmem::find(jpeg, MARK)? + MARK.len()..];
    let number = |at: usize, length: usize| {
        let mut bytes = tiff.get(at..)?.get(..length)?.to_vec();
        if tiff.starts_with(b"II") {
            bytes.reverse();
        }
        Some(bytes.iter().fold(0, |n, &byte| n << 8 | usize::from(byte)))
    };
    let directory = number(4, 4)?;
    let mut entries = (0..number(directory, 2)?).map(|index| directory + 2 + index * ENTRY_BYTES);
    let entry = entries.find(|&entry| number(entry, 2) == Some(ORIENTATION))?;
    number(entry + 8, 2)
}

fn upright(picture: DynamicImage, orientation: usize) -> DynamicImage {
    use image::imageops::{flip_horizontal, flip_vertical, rotate90, rotate180, rotate270};
    if !(2..=8).contains(&orientation) {
        return picture;
    }
    let picture = picture.into_rgba8();
    DynamicImage::ImageRgba8(match orientation {
        2 => flip_horizontal(&picture),
        3 => rotate180(&picture),
        4 => flip_vertical(&picture),
        5 => flip_horizontal(&rotate90(&picture)),
        6 => rotate90(&picture),
        7 => flip_horizontal(&rotate270(&picture)),
        _ => rotate270(&picture),
    })
}

fn decode_aseprite(bytes: &[u8], longest_side: u32) -> Result<Sheet, String> {
    let frame_count = u32::from(u16_at(bytes, 6)?);
    let (width, height) = (u16_at(bytes, 8)?.into(), u16_at(bytes, 10)?.into());
    check_size((width, height), longest_side)?;
    let pixels = u64::from(width) * u64::from(height) * u64::from(frame_count);
    if !(1..=limits::SPRITE_PIXELS as u64).contains(&pixels) {
        let most = limits::SPRITE_PIXELS;
        return Err(format!("its frames must have from 1 to {most} pixels"));
    }
    let prepared = Prepared::new(bytes)?;
    let compose = || {
        let file = AsepriteFile::read(&prepared.bytes[..]).map_err(|cause| cause.to_string())?;
        let frames = (0..frame_count).map(|number| file.frame(number));
        Ok::<_, String>(Sheet {
            frames: frames
                .clone()
                .map(|frame| Arc::new(frame.image()))
                .collect(),
            milliseconds: frames.map(|frame| frame.duration().max(1)).collect(),
            ..Sheet::default()
        })
    };
    // The crate panics on some kinds of damage, such as a tile that its tileset lacks.
    let composed = panic::catch_unwind(compose).map_err(|_| DAMAGED)??;
    Ok(Sheet {
        tags: prepared.tags,
        unsupported: prepared.unsupported,
        ..composed
    })
}

/// Returns the end of a file's name after its last dot, in lower case.
pub(super) fn extension_of(name: &str) -> String {
    let (_, extension) = name.rsplit_once('.').unwrap_or_default();
    extension.to_lowercase()
}
