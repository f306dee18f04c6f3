//! A game's icon in the formats that browsers and systems want.

use crate::Fault;
use crate::content::Picture;
use image::codecs::ico::{IcoEncoder, IcoFrame};
use image::imageops::{self, FilterType};
use image::{ColorType, ImageError, ImageFormat};
use std::io::Cursor;

const WINDOWS_SIDES: [u32; 4] = [16, 32, 48, 256];

fn icon_fault(cause: ImageError) -> Fault {
    Fault::new(format!("cannot make the icon: {cause}"))
}

fn scaled(picture: &Picture, side: u32) -> Picture {
    imageops::resize(picture, side, side, FilterType::Nearest)
}

pub(super) fn png(picture: &Picture) -> Result<Vec<u8>, Fault> {
    let mut file = Cursor::new(Vec::new());
    picture
        .write_to(&mut file, ImageFormat::Png)
        .map_err(icon_fault)?;
    Ok(file.into_inner())
}

/// Windows would blur pixel art, so the file has each size that it shows.
pub(super) fn ico(picture: &Picture) -> Result<Vec<u8>, Fault> {
    let mut frames = Vec::new();
    for side in WINDOWS_SIDES {
        let frame = IcoFrame::as_png(&scaled(picture, side), side, side, ColorType::Rgba8);
        frames.push(frame.map_err(icon_fault)?);
    }
    let mut file = Vec::new();
    IcoEncoder::new(&mut file)
        .encode_images(&frames)
        .map_err(icon_fault)?;
    Ok(file)
}

/// Apple's format is a chunk `icns` that holds others. `ic09` is a PNG file of 512 pixels a side.
pub(super) fn icns(picture: &Picture) -> Result<Vec<u8>, Fault> {
    let large = chunk(b"ic09", &png(&scaled(picture, 512))?);
    Ok(chunk(b"icns", &large))
}

fn chunk(name: &[u8; 4], body: &[u8]) -> Vec<u8> {
    let length = (name.len() + size_of::<u32>() + body.len()) as u32;
    [name, &length.to_be_bytes(), body].concat()
}
