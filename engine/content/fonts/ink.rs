//! Telling a bitmap font's letters from their background, however they were painted.

use crate::content::{Color, Picture};
use std::collections::BTreeMap;

fn is_opaque(picture: &Picture) -> bool {
    picture.pixels().all(|pixel| pixel.0[3] == u8::MAX)
}

/// Makes white letters whose opacity is one of a picture's channels.
pub(super) fn from_channel(picture: &mut Picture, channel: usize) {
    for pixel in picture.pixels_mut() {
        pixel.0 = [u8::MAX, u8::MAX, u8::MAX, pixel.0[channel]];
    }
}

/// Readies a page that a font generator made. With no transparency, it is white on black.
pub(super) fn clean_page(page: &mut Picture) {
    if is_opaque(page) {
        from_channel(page, 1);
    }
    whiten_if_plain(page);
}

/// Readies a sheet that someone painted. With no transparency, its commonest colour is the paper.
pub(super) fn clean_sheet(sheet: &mut Picture) {
    if is_opaque(sheet) {
        let mut counts = BTreeMap::new();
        for pixel in sheet.pixels() {
            *counts.entry(pixel.0).or_insert(0) += 1;
        }
        let paper = counts.into_iter().max_by_key(|&(_, count)| count);
        for pixel in sheet.pixels_mut() {
            if paper.is_some_and(|(color, _)| color == pixel.0) {
                pixel.0 = Color::CLEAR.0;
            }
        }
    }
    whiten_if_plain(sheet);
}

/// The text's colour multiplies the letters', so letters of one colour become white.
fn whiten_if_plain(picture: &mut Picture) {
    let visible = picture.pixels().filter(|pixel| pixel.0[3] > 0);
    let mut colors = visible.map(|pixel| &pixel.0[..3]);
    let first = colors.next();
    if colors.all(|color| Some(color) == first) {
        from_channel(picture, 3);
    }
}

/// Returns the smallest area that holds all visible pixels, as x, y, width and height.
pub(super) fn bounds(picture: &Picture) -> Option<[u32; 4]> {
    let visible = || picture.enumerate_pixels().filter(|(.., it)| it.0[3] > 0);
    let columns = || visible().map(|(x, ..)| x);
    let rows = || visible().map(|(_, y, _)| y);
    let (left, top) = (columns().min()?, rows().min()?);
    Some([
        left,
        top,
        columns().max()? + 1 - left,
        rows().max()? + 1 - top,
    ])
}
