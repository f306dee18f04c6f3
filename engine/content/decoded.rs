//! Decoding picture files, unless they are as they were.

use super::file_cache::FileCache;
use super::pictures::{Picture, pixel_count};
use super::sheets::Sheet;
use crate::limits;
use std::sync::Arc;

/// As much as all of a game's sprites may take. A picture that is shown whole shares its memory.
const KEPT_BYTES: usize = limits::SPRITE_PIXELS * BYTES_PER_PIXEL;
const BYTES_PER_PIXEL: usize = 4;

static SHEETS: FileCache<Sheet> = FileCache::new(KEPT_BYTES, |sheet| {
    let pixels: usize = sheet.frames.iter().map(|frame| pixel_count(frame)).sum();
    pixels * BYTES_PER_PIXEL
});

/// Returns a file's sheet. Fails if it cannot be read, or has a side that is too long.
pub(super) fn decode_sheet(
    name: &str,
    bytes: &Arc<[u8]>,
    longest_side: u32,
) -> Result<Arc<Sheet>, String> {
    SHEETS.get_or_decode(format!("{name} up to {longest_side}"), bytes, || {
        Sheet::decode(name, bytes, longest_side)
    })
}

/// Returns the picture in a file, or its first frame. Fails as [`decode_sheet`] does.
pub(super) fn decode_picture(
    name: &str,
    bytes: &Arc<[u8]>,
    longest_side: u32,
) -> Result<Arc<Picture>, String> {
    Ok(decode_sheet(name, bytes, longest_side)?.frames[0].clone())
}
