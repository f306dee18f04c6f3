//! AngelCode's BMFont files, in their text, XML and binary forms.

use super::{BitmapFace, BitmapGlyph, Face, ink};
use crate::content::binary::{DAMAGED, bytes_at, u8_at, u16_at, u32_at};
use crate::content::decoded::decode_picture;
use crate::content::pictures::pixel_count;
use crate::content::{Assets, Picture};
use crate::limits;
use image::GenericImageView;
use std::collections::BTreeMap;
use std::str::FromStr;
use std::sync::Arc;
use unicode_normalization::UnicodeNormalization;

const BINARY_MARK: &[u8] = b"BMF\x03";
const ALL_CHANNELS: u8 = 15;

/// Where a letter is on a page, and how it is placed.
struct Letter {
    code: u32,
    /// Its x, y, width and height.
    area: [u16; 4],
    offset: (i16, i16),
    advance: i16,
    page: u8,
    channels: u8,
}

#[derive(Default)]
struct Description {
    line: u16,
    baseline: u16,
    /// Whether each channel of a page has other letters.
    is_packed: bool,
    pages: BTreeMap<u8, String>,
    letters: Vec<Letter>,
    kerning: BTreeMap<(u32, u32), i16>,
}

/// Reads the file at a path of the content folder. Fails if it or one of its pages is unreadable.
pub(super) fn read(path: &str, bytes: &[u8], assets: &Assets) -> Result<Face, String> {
    let description = match bytes.strip_prefix(BINARY_MARK) {
        Some(blocks) => read_blocks(blocks)?,
        None => read_text(&encoding_rs::UTF_8.decode(bytes).0)?,
    };
    if description.line == 0 || description.letters.is_empty() {
        return Err("it is no BMFont file with a lineHeight and letters".into());
    }
    let has_page = |letter: &&Letter| description.pages.contains_key(&letter.page);
    if let Some(letter) = description.letters.iter().find(|letter| !has_page(letter)) {
        return Err(format!("it lacks page {}", letter.page));
    }
    let mut face = BitmapFace::default();
    let mut pixels = 0;
    for (&number, name) in &description.pages {
        let mut page = Arc::unwrap_or_clone(read_page(path, name, assets)?);
        pixels += pixel_count(&page);
        if !description.is_packed {
            ink::clean_page(&mut page);
        }
        for letter in description.letters.iter().filter(|it| it.page == number) {
            let glyph = cut(&page, letter, description.is_packed)?;
            pixels += pixel_count(&glyph.picture);
            // The code -1 is for the picture of a missing letter, where fallbacks do better.
            if let Some(character) = char::from_u32(letter.code) {
                face.glyphs.insert(character, glyph);
            }
            check_pixels(pixels)?;
        }
        check_pixels(pixels)?;
    }
    for (&(first, second), &distance) in &description.kerning {
        if let Some(pair) = char::from_u32(first).zip(char::from_u32(second)) {
            face.kerning.insert(pair, distance.into());
        }
    }
    let (line, baseline) = (description.line.into(), description.baseline.into());
    Ok(Face::of_bitmaps(face, line, baseline))
}

fn check_pixels(pixels: usize) -> Result<(), String> {
    let most = 2 * limits::SPRITE_PIXELS;
    if pixels > most {
        return Err(format!(
            "its pages and letters are past the limit of {most} pixels"
        ));
    }
    Ok(())
}

/// Some programs write a page's whole path on the author's machine, so its last part counts too.
fn read_page(font_path: &str, name: &str, assets: &Assets) -> Result<Arc<Picture>, String> {
    let folder = &font_path[..font_path.rfind('/').map_or(0, |slash| slash + 1)];
    let name: String = name.replace('\\', "/").nfc().collect();
    let last_part = name.rsplit('/').next().unwrap_or_default();
    let paths = [format!("{folder}{name}"), format!("{folder}{last_part}")];
    let Some((path, bytes)) = paths.iter().find_map(|path| assets.get_key_value(path)) else {
        return Err(format!(
            "its page {name:?} must be a PNG beside it, in the same letter case"
        ));
    };
    decode_picture(path, bytes, limits::PICTURE_SIDE)
}

fn cut(page: &Picture, letter: &Letter, is_packed: bool) -> Result<BitmapGlyph, String> {
    let [x, y, width, height] = letter.area.map(u32::from);
    let mut picture = Picture::default();
    if width > 0 && height > 0 {
        if x + width > page.width() || y + height > page.height() {
            return Err(format!("letter {} is not within its page", letter.code));
        }
        picture = page.view(x, y, width, height).to_image();
    }
    // The bits stand for blue, green, red and alpha.
    if is_packed && let Some(channel) = [4, 2, 1, 8].iter().position(|&it| it == letter.channels) {
        ink::from_channel(&mut picture, channel);
    }
    Ok(BitmapGlyph {
        picture,
        offset: (letter.offset.0.into(), letter.offset.1.into()),
        advance: letter.advance.into(),
    })
}

fn read_blocks(mut rest: &[u8]) -> Result<Description, String> {
    const INFO: u8 = 1;
    const COMMON: u8 = 2;
    const PAGES: u8 = 3;
    const LETTERS: u8 = 4;
    const KERNING: u8 = 5;
    let mut description = Description::default();
    while let Some(&kind) = rest.first() {
        let block = bytes_at(rest, 5, u32_at(rest, 1)? as usize)?;
        rest = &rest[5 + block.len()..];
        match kind {
            COMMON => {
                description.line = u16_at(block, 0)?;
                description.baseline = u16_at(block, 2)?;
                // Programs disagree about which end of this byte has the flag. It has no other.
                description.is_packed = u8_at(block, 10)? != 0;
            }
            PAGES => {
                let names = block.split(|&byte| byte == 0).filter(|it| !it.is_empty());
                let names = names.map(|name| String::from_utf8_lossy(name).into_owned());
                description.pages.extend((0..=u8::MAX).zip(names));
            }
            LETTERS => {
                for record in block.chunks(20) {
                    description.letters.push(read_binary_letter(record)?);
                }
            }
            KERNING => {
                for record in block.chunks(10) {
                    let pair = (u32_at(record, 0)?, u32_at(record, 4)?);
                    description
                        .kerning
                        .insert(pair, u16_at(record, 8)?.cast_signed());
                }
            }
            INFO => {}
            _ => return Err(DAMAGED.into()),
        }
    }
    Ok(description)
}

fn read_binary_letter(record: &[u8]) -> Result<Letter, String> {
    let word = |at| u16_at(record, at);
    Ok(Letter {
        code: u32_at(record, 0)?,
        area: [word(4)?, word(6)?, word(8)?, word(10)?],
        offset: (word(12)?.cast_signed(), word(14)?.cast_signed()),
        advance: word(16)?.cast_signed(),
        page: u8_at(record, 18)?,
        channels: u8_at(record, 19)?,
    })
}

/// What follows the first word of a line of the text form, or of an element of the XML form.
struct Attributes<'a>(&'a str);

impl<'a> Attributes<'a> {
    fn text(&self, name: &str) -> Option<&'a str> {
        let key = format!("{name}=");
        let begins_word = |at: usize| at == 0 || self.0[..at].ends_with(char::is_whitespace);
        let (at, _) = self
            .0
            .match_indices(&key)
            .find(|&(at, _)| begins_word(at))?;
        let value = &self.0[at + key.len()..];
        match value.chars().next()? {
            quote @ ('"' | '\'') => value[1..].split(quote).next(),
            _ => value.split_whitespace().next(),
        }
    }

    /// Some programs write fractions, which are rounded.
    fn number<T: TryFrom<i64>>(&self, name: &str) -> Result<T, String> {
        let text = self
            .text(name)
            .ok_or_else(|| format!("{name} is missing"))?;
        let number = f64::from_str(text).ok().filter(|number| number.is_finite());
        let number = number.and_then(|number| T::try_from(number.round() as i64).ok());
        number.ok_or_else(|| format!("{name} cannot be {text:?}"))
    }

    fn number_or<T: TryFrom<i64>>(&self, name: &str, default: T) -> Result<T, String> {
        match self.text(name) {
            Some(_) => self.number(name),
            None => Ok(default),
        }
    }
}

fn read_text(text: &str) -> Result<Description, String> {
    let text = text.replace("\r\n", "\n").replace('\r', "\n");
    let separator = if text.trim_start().starts_with('<') {
        '<'
    } else {
        '\n'
    };
    let mut description = Description::default();
    let mut line = 1;
    for entry in text.split_inclusive(separator) {
        if let Some((word, rest)) = entry.trim_start().split_once(char::is_whitespace) {
            read_entry(&mut description, word, &Attributes(rest))
                .map_err(|cause| format!("in line {line}, {cause}"))?;
        }
        line += entry.matches('\n').count();
    }
    Ok(description)
}

fn read_entry(description: &mut Description, word: &str, entry: &Attributes) -> Result<(), String> {
    let word_of = |name| entry.number::<u16>(name);
    match word {
        "common" => {
            description.line = word_of("lineHeight")?;
            description.baseline = entry.number_or("base", description.line)?;
            description.is_packed = entry.number_or("packed", 0)? != 0;
        }
        "page" => {
            let file = entry.text("file").ok_or("file is missing")?;
            description
                .pages
                .insert(entry.number("id")?, file.replace("&amp;", "&"));
        }
        "char" => description.letters.push(Letter {
            code: entry.number::<i64>("id")? as u32,
            area: [
                word_of("x")?,
                word_of("y")?,
                word_of("width")?,
                word_of("height")?,
            ],
            offset: (entry.number("xoffset")?, entry.number("yoffset")?),
            advance: entry.number("xadvance")?,
            page: entry.number_or("page", 0)?,
            channels: entry.number_or("chnl", ALL_CHANNELS)?,
        }),
        "kerning" => {
            let code = |name| entry.number::<i64>(name).map(|code| code as u32);
            let pair = (code("first")?, code("second")?);
            description.kerning.insert(pair, entry.number("amount")?);
        }
        _ => {}
    }
    Ok(())
}
