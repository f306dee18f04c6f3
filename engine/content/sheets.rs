//! Picture files: PNG, JPEG and Aseprite's.

use super::aseprite_chunks::{Prepared, Tag};
use super::assets::find_asset;
use super::binary::{DAMAGED, u16_at};
use super::pictures::pixel_count;
use super::{Assets, Node, Picture};
use crate::{Fault, limits};
use asefile::AsepriteFile;
use image::{DynamicImage, ImageFormat};
use rustc_hash::FxHashMap;
use std::io::Cursor;
use std::panic;
use std::rc::Rc;

const EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "ase", "aseprite"];
const FORMATS: &str = "pictures are PNG, JPEG or Aseprite files, named .png, .jpg or .aseprite";
const ASEPRITE_MAGIC: u16 = 0xa5e0;

/// Decoded sheets are kept for other sprites up to this many pixels. A small PNG can decode to a
/// large picture, so there must be an end to it.
const CACHED_PIXELS: usize = 2 * limits::SPRITE_PIXELS;

/// A decoded picture file.
#[derive(Default)]
pub(super) struct Sheet {
    /// Only an Aseprite file can have more than one. They are all of one size.
    pub frames: Vec<Picture>,
    /// How long each frame shows, if the file says so.
    pub milliseconds: Vec<u32>,
    pub tags: Vec<Tag>,
    pub is_photograph: bool,
    /// A feature that the file uses and that will not show.
    unsupported: Option<&'static str>,
}

impl Sheet {
    pub fn still(picture: Picture) -> Self {
        Self {
            frames: vec![picture],
            ..Self::default()
        }
    }

    /// The bytes decide the format, since downloads are often misnamed.
    fn decode(name: &str, bytes: &[u8], longest_side: u32) -> Result<Self, String> {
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

/// Returns the picture in a file, or its first frame. Fails if it is too large or cannot be read.
pub(super) fn decode_picture(
    name: &str,
    bytes: &[u8],
    longest_side: u32,
) -> Result<Picture, String> {
    let mut sheet = Sheet::decode(name, bytes, longest_side)?;
    Ok(sheet.frames.swap_remove(0))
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
            frames: frames.clone().map(|frame| frame.image()).collect(),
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

/// Decodes each sheet once for all that use it.
pub(super) struct SheetCache<'a> {
    assets: &'a Assets,
    decoded: FxHashMap<String, Rc<Sheet>>,
    pixels: usize,
    /// About what the sheets use that will not show.
    pub warnings: Vec<Fault>,
}

impl<'a> SheetCache<'a> {
    pub fn new(assets: &'a Assets) -> Self {
        Self {
            assets,
            decoded: FxHashMap::default(),
            pixels: 0,
            warnings: Vec::new(),
        }
    }

    /// Returns the sheet that a value names. Fails if it is missing, too large or unreadable.
    pub fn get(&mut self, name: &Node) -> Result<Rc<Sheet>, Fault> {
        let path = name.text()?;
        if let Some(sheet) = self.decoded.get(path) {
            return Ok(sheet.clone());
        }
        if self.pixels > CACHED_PIXELS {
            self.decoded.clear();
            self.pixels = 0;
        }
        let extension = extension_of(path);
        if !extension.is_empty() && !EXTENSIONS.contains(&extension.as_str()) {
            let cause = format!("a .{extension} file cannot be a sheet; {FORMATS}");
            return Err(name.place.fault(cause));
        }
        let sheet = Sheet::decode(path, find_asset(self.assets, name)?, limits::SHEET_SIDE);
        let sheet = Rc::new(sheet.map_err(|cause| name.place.fault(cause))?);
        if let Some(feature) = sheet.unsupported {
            let cause = format!("{name} uses {feature}, which the engine does not apply");
            let advice = "flatten the sprite in Aseprite, or export it as a PNG";
            self.warnings
                .push(name.place.fault(cause).note(advice).warning());
        }
        self.pixels += sheet.frames.iter().map(pixel_count).sum::<usize>();
        self.decoded.insert(path.into(), sheet.clone());
        Ok(sheet)
    }
}
