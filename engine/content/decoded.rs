//! The picture files that were decoded last, so that a reload decodes only those that changed.

use super::pictures::{Picture, pixel_count};
use super::sheets::Sheet;
use crate::limits;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// As much as all of a game's sprites may take. A picture that is shown whole shares its memory.
const KEPT_BYTES: usize = limits::SPRITE_PIXELS * BYTES_PER_PIXEL;
const BYTES_PER_PIXEL: usize = 4;
/// Looking through more would take as long as decoding a small picture.
const KEPT_FILES: usize = 2000;

struct DecodedFile {
    name: String,
    bytes: Arc<[u8]>,
    sheet: Arc<Sheet>,
    /// The memory of its bytes and its pixels.
    size: usize,
}

/// It serves all the rules of a process. The file that was used last comes last.
static DECODED: Mutex<VecDeque<DecodedFile>> = Mutex::new(VecDeque::new());

fn decoded() -> MutexGuard<'static, VecDeque<DecodedFile>> {
    DECODED.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Returns a file's sheet. Fails if it cannot be read, or has a side that is too long.
pub(super) fn decode_sheet(
    name: &str,
    bytes: &Arc<[u8]>,
    longest_side: u32,
) -> Result<Arc<Sheet>, String> {
    let suits = |file: &DecodedFile| {
        let (width, height) = file.sheet.frames[0].dimensions();
        file.bytes == *bytes && width.max(height) <= longest_side
    };
    let sheet = match take_out(name).filter(suits) {
        Some(file) => file.sheet,
        None => Arc::new(Sheet::decode(name, bytes, longest_side)?),
    };
    let pixels: usize = sheet.frames.iter().map(|frame| pixel_count(frame)).sum();
    keep(DecodedFile {
        name: name.into(),
        bytes: bytes.clone(),
        sheet: sheet.clone(),
        size: bytes.len() + pixels * BYTES_PER_PIXEL,
    });
    Ok(sheet)
}

/// Returns the picture in a file, or its first frame. Fails as [`decode_sheet`] does.
pub(super) fn decode_picture(
    name: &str,
    bytes: &Arc<[u8]>,
    longest_side: u32,
) -> Result<Arc<Picture>, String> {
    Ok(decode_sheet(name, bytes, longest_side)?.frames[0].clone())
}

fn take_out(name: &str) -> Option<DecodedFile> {
    let mut files = decoded();
    let place = files.iter().position(|file| file.name == name)?;
    files.remove(place)
}

fn keep(file: DecodedFile) {
    let mut files = decoded();
    files.push_back(file);
    let mut size: usize = files.iter().map(|file| file.size).sum();
    while (size > KEPT_BYTES || files.len() > KEPT_FILES)
        && let Some(oldest) = files.pop_front()
    {
        size -= oldest.size;
    }
}
