//! Preparing an Aseprite file for `asefile`, which composes its frames.
//!
//! That crate refuses what many real files have, such as a colour profile or a tag that plays back
//! and forth in reverse, and it inflates pixels without a limit. So it is given only the chunks
//! that decide the pixels, after their sizes have been checked, and the tags are read here. The
//! offsets are those of `docs/ase-file-specs.md` in Aseprite's repository.

use super::binary::{DAMAGED, bytes_at, u8_at, u16_at, u32_at};
use crate::limits;
use flate2::read::ZlibDecoder;
use std::io::Read;

const FILE_HEADER: usize = 128;
const FRAME_HEADER: usize = 16;
const CHUNK_HEADER: usize = 6;
const PIXEL_RATIO: usize = 34;

const PALETTES: [u16; 3] = [0x0004, 0x0011, 0x2019];
const LAYER: u16 = 0x2004;
const CEL: u16 = 0x2005;
const TAGS: u16 = 0x2018;
const TILESET: u16 = 0x2023;

const LAYER_IS_VISIBLE: u8 = 1;
const LAYER_IS_REFERENCE: u8 = 64;
const FILE_BLENDS_GROUPS: u32 = 2;
const TILESET_IS_EXTERNAL: u32 = 1;
const TILESET_HAS_PIXELS: u32 = 2;

/// The most that all layers of all frames may take once they are inflated.
const MOST_INFLATED_BYTES: usize = 8 * limits::SPRITE_PIXELS;

/// A named animation.
pub(super) struct Tag {
    pub name: String,
    /// The numbers of its frames in the order in which they show.
    pub frames: Vec<u32>,
}

#[derive(Default)]
pub(super) struct Prepared {
    /// What is left of the file.
    pub bytes: Vec<u8>,
    pub tags: Vec<Tag>,
    /// A feature that the file uses and that will not show.
    pub unsupported: Option<&'static str>,
    frame_count: u16,
    bytes_per_pixel: usize,
    blends_groups: bool,
    layer_count: usize,
    inflated_bytes: usize,
    tagged_frames: usize,
}

impl Prepared {
    /// Fails if the file is cut short, does not hold together, or is too large.
    pub fn new(file: &[u8]) -> Result<Self, String> {
        let mut prepared = Self {
            bytes: bytes_at(file, 0, FILE_HEADER)?.to_vec(),
            frame_count: u16_at(file, 6)?,
            bytes_per_pixel: usize::from(u16_at(file, 12)? / 8),
            blends_groups: u32_at(file, 14)? & FILE_BLENDS_GROUPS != 0,
            ..Self::default()
        };
        let (across, down) = (u8_at(file, PIXEL_RATIO)?, u8_at(file, PIXEL_RATIO + 1)?);
        if across != down && across.min(down) > 0 {
            prepared.unsupported = Some("pixels that are not square");
        }
        prepared.bytes[PIXEL_RATIO..][..2].fill(1);
        let mut at = FILE_HEADER;
        for _ in 0..prepared.frame_count {
            let frame = bytes_at(file, at, u32_at(file, at)? as usize)?;
            prepared.add_frame(frame)?;
            at += frame.len();
        }
        Ok(prepared)
    }

    fn add_frame(&mut self, frame: &[u8]) -> Result<(), String> {
        let start = self.bytes.len();
        self.bytes.extend(bytes_at(frame, 0, FRAME_HEADER)?);
        let chunk_count = match u32_at(frame, 12)? {
            0 => u16_at(frame, 6)?.into(),
            count => count,
        };
        let mut kept_count: u32 = 0;
        let mut at = FRAME_HEADER;
        for _ in 0..chunk_count {
            let mut chunk = bytes_at(frame, at, u32_at(frame, at)? as usize)?.to_vec();
            at += chunk.len();
            if self.examine(u16_at(&chunk, 4)?, &mut chunk[CHUNK_HEADER..])? {
                self.bytes.extend(chunk);
                kept_count += 1;
            }
        }
        let header = &mut self.bytes[start..];
        let length = header.len() as u32;
        header[..4].copy_from_slice(&length.to_le_bytes());
        header[6..8].fill(0);
        header[12..16].copy_from_slice(&kept_count.to_le_bytes());
        Ok(())
    }

    /// Returns whether the chunk is to be kept.
    fn examine(&mut self, kind: u16, data: &mut [u8]) -> Result<bool, String> {
        match kind {
            LAYER => self.examine_layer(data)?,
            CEL => self.examine_cel(data)?,
            TILESET => self.examine_tileset(data)?,
            TAGS => {
                self.read_tags(data)?;
                return Ok(false);
            }
            _ => return Ok(PALETTES.contains(&kind)),
        }
        Ok(true)
    }

    fn examine_layer(&mut self, layer: &mut [u8]) -> Result<(), String> {
        self.layer_count += 1;
        if self.layer_count * usize::from(self.frame_count) > limits::SPRITE_FRAMES {
            return Err("it has too many layers and frames".into());
        }
        let is_group = u16_at(layer, 2)? == 1;
        let is_blended = u16_at(layer, 10)? != 0 || u8_at(layer, 12)? != u8::MAX;
        if is_group && is_blended && self.blends_groups {
            self.unsupported = Some("a group's own opacity or blend mode");
        }
        // Aseprite leaves reference layers out of what it exports.
        if layer[0] & LAYER_IS_REFERENCE != 0 {
            layer[0] &= !LAYER_IS_VISIBLE;
        }
        Ok(())
    }

    fn examine_cel(&mut self, cel: &[u8]) -> Result<(), String> {
        const RAW: u16 = 0;
        const LINKED: u16 = 1;
        const COMPRESSED: u16 = 2;
        if usize::from(u16_at(cel, 0)?) >= self.layer_count {
            return Err(DAMAGED.into());
        }
        if u16_at(cel, 9)? != 0 {
            self.unsupported = Some("a cel's z-index");
        }
        let kind = u16_at(cel, 7)?;
        if kind == LINKED {
            let is_to_a_frame = u16_at(cel, 16)? < self.frame_count;
            return is_to_a_frame.then_some(()).ok_or_else(|| DAMAGED.into());
        }
        let area = usize::from(u16_at(cel, 16)?) * usize::from(u16_at(cel, 18)?);
        let pixel_bytes = area.saturating_mul(self.bytes_per_pixel);
        match kind {
            RAW => bytes_at(cel, 20, pixel_bytes).map(drop),
            COMPRESSED => self.inflate(cel, 20, pixel_bytes).map(drop),
            _ => self.examine_tiles(cel, area),
        }
    }

    fn examine_tiles(&mut self, cel: &[u8], tile_count: usize) -> Result<(), String> {
        let id_mask = u32_at(cel, 22)?;
        let tiles = self.inflate(cel, 48, tile_count.saturating_mul(size_of::<u32>()))?;
        let is_flipped = |&tile: &[u8; 4]| u32::from_le_bytes(tile) & !id_mask != 0;
        if tiles.as_chunks().0.iter().any(is_flipped) {
            self.unsupported = Some("flipped tiles");
        }
        Ok(())
    }

    fn examine_tileset(&mut self, tileset: &[u8]) -> Result<(), String> {
        let flags = u32_at(tileset, 4)?;
        if flags & TILESET_HAS_PIXELS == 0 {
            return Err("its tileset is in another file".into());
        }
        let tile_area = usize::from(u16_at(tileset, 12)?) * usize::from(u16_at(tileset, 14)?);
        let pixels = tile_area.saturating_mul(u32_at(tileset, 8)? as usize);
        let after_name = 34 + usize::from(u16_at(tileset, 32)?);
        let link_bytes = if flags & TILESET_IS_EXTERNAL == 0 {
            0
        } else {
            8
        };
        let start = after_name + link_bytes + size_of::<u32>();
        self.inflate(tileset, start, pixels.saturating_mul(self.bytes_per_pixel))?;
        Ok(())
    }

    /// Fails unless what starts at an offset inflates to just this length.
    fn inflate(&mut self, chunk: &[u8], start: usize, length: usize) -> Result<Vec<u8>, String> {
        self.inflated_bytes = self.inflated_bytes.saturating_add(length);
        if self.inflated_bytes > MOST_INFLATED_BYTES {
            let megabytes = MOST_INFLATED_BYTES >> 20;
            return Err(format!("its layers are past the limit of {megabytes} MB"));
        }
        let decoder = ZlibDecoder::new(chunk.get(start..).ok_or(DAMAGED)?);
        let mut inflated = Vec::new();
        match decoder.take(length as u64 + 1).read_to_end(&mut inflated) {
            Ok(found) if found == length => Ok(inflated),
            _ => Err(DAMAGED.into()),
        }
    }

    fn read_tags(&mut self, chunk: &[u8]) -> Result<(), String> {
        let mut at = 10;
        for _ in 0..u16_at(chunk, 0)? {
            // Aseprite keeps a tag that reaches past the frames after some have been deleted.
            let last = u16_at(chunk, at + 2)?.min(self.frame_count - 1);
            let first = u16_at(chunk, at)?.min(last);
            let frames = play_order(first.into(), last.into(), u8_at(chunk, at + 4)?);
            let name = bytes_at(chunk, at + 19, u16_at(chunk, at + 17)?.into())?;
            at += 19 + name.len();
            self.tagged_frames += frames.len();
            if self.tagged_frames > limits::SPRITE_FRAMES {
                return Err("its tags have too many frames".into());
            }
            let name = String::from_utf8_lossy(name).into();
            self.tags.push(Tag { name, frames });
        }
        Ok(())
    }
}

/// The directions are forward, reverse, ping-pong and ping-pong in reverse.
fn play_order(first: u32, last: u32, direction: u8) -> Vec<u32> {
    let mut frames: Vec<u32> = (first..=last).collect();
    if matches!(direction, 1 | 3) {
        frames.reverse();
    }
    if matches!(direction, 2 | 3) && frames.len() > 2 {
        let between_ends = frames[1..frames.len() - 1].to_vec();
        frames.extend(between_ends.into_iter().rev());
    }
    frames
}
