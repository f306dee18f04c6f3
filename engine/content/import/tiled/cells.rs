//! The numbers of a layer's tiles, in each of Tiled's encodings.

use crate::Fault;
use crate::content::import::importer::Importer;
use crate::content::import::values::{filled, items};
use crate::content::{Node, NodeValue, Place};
use crate::sim::Cell;
use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use flate2::read::{GzDecoder, ZlibDecoder};
use ruzstd::decoding::StreamingDecoder;
use std::io::{self, Read};

const BYTES_IN_A_NUMBER: usize = 4;

/// No part of an infinite map is farther than this many cells from its origin.
const FARTHEST_CHUNK: i64 = 1_000_000;

#[derive(Clone, Copy)]
enum Compression {
    Gzip,
    Zlib,
    Zstandard,
}

const COMPRESSIONS: &[(&str, Compression)] = &[
    ("zlib", Compression::Zlib),
    ("gzip", Compression::Gzip),
    ("zstd", Compression::Zstandard),
];

/// A rectangle of a layer. Only a layer of an infinite map has more than one.
pub struct Chunk {
    corner: Cell,
    width: i32,
    numbers: Vec<u32>,
    pub place: Place,
}

impl Chunk {
    /// Returns each cell that has a tile, with that tile's number.
    pub fn tiles(&self) -> impl Iterator<Item = (Cell, u32)> {
        let (left, top) = self.corner;
        let filled = (0..).zip(&self.numbers).filter(|&(_, &number)| number != 0);
        filled.map(move |(at, &number)| ((left + at % self.width, top + at / self.width), number))
    }
}

/// Reads a tile layer. Fails if its data is damaged, or has more or fewer tiles than it has cells.
pub fn read_chunks(
    importer: &mut Importer,
    layer: &Node,
    is_infinite: bool,
) -> Result<Vec<Chunk>, Fault> {
    let parts = if is_infinite || layer.field("chunks").is_some() {
        items(layer, "chunks")?
    } else {
        std::slice::from_ref(layer)
    };
    let has_data = |data: &Node| !data.text().is_ok_and(|text| text.trim().is_empty());
    if let Some(data) = layer
        .field("data")
        .filter(|data| parts.is_empty() && has_data(data))
    {
        return Err(data
            .place
            .fault("an infinite map's tiles must be in chunks"));
    }
    let mut chunks = Vec::new();
    for part in parts {
        let side = |name| Ok::<_, Fault>(part.required(name)?.whole(0..=FARTHEST_CHUNK)? as i32);
        let start = |name| {
            let cells = part.read(name, |at| at.whole(-FARTHEST_CHUNK..=FARTHEST_CHUNK))?;
            Ok::<_, Fault>(cells.unwrap_or(0) as i32)
        };
        let (width, height) = (side("width")?, side("height")?);
        let data = part.required("data")?;
        let count = importer.count_cells((width, height), &data.place)?;
        let numbers = decode(layer, data, count)?;
        if numbers.len() != count {
            let found = match numbers.len() {
                few if few < count => format!("only {few}"),
                _ => "more".into(),
            };
            let cause = format!("{width} by {height} cells need {count} tiles; this has {found}");
            return Err(data.place.fault(cause));
        }
        chunks.push(Chunk {
            corner: (start("x")?, start("y")?),
            width,
            numbers,
            place: data.place.clone(),
        });
    }
    Ok(chunks)
}

fn decode(layer: &Node, data: &Node, count: usize) -> Result<Vec<u32>, Fault> {
    let NodeValue::Text(text) = &data.value else {
        return data.each(|number| Ok(number.whole(0..=u32::MAX.into())? as u32));
    };
    let encodings = [("base64", true), ("csv", false)];
    if !layer.required("encoding")?.choice("encoding", &encodings)? {
        return read_csv(text, &data.place);
    }
    let compression = match filled(layer, "compression") {
        Some(name) => Some(name.choice("compression", COMPRESSIONS)?),
        None => None,
    };
    let bytes = unpack(text, compression, count * BYTES_IN_A_NUMBER).map_err(|cause| {
        data.place
            .fault(format!("this layer's data is damaged: {cause}"))
    })?;
    let (numbers, rest) = bytes.as_chunks::<BYTES_IN_A_NUMBER>();
    if !rest.is_empty() {
        return Err(data
            .place
            .fault("this layer's data ends within a tile's number"));
    }
    Ok(numbers.iter().copied().map(u32::from_le_bytes).collect())
}

/// Unpacks at most one number more than is expected, since a few bytes can unpack to very many.
fn unpack(text: &str, compression: Option<Compression>, expected: usize) -> io::Result<Vec<u8>> {
    let letters: String = text.split_whitespace().collect();
    let packed = STANDARD.decode(letters).map_err(io::Error::other)?;
    let reader: Box<dyn Read> = match compression {
        None => return Ok(packed),
        Some(Compression::Gzip) => Box::new(GzDecoder::new(&packed[..])),
        Some(Compression::Zlib) => Box::new(ZlibDecoder::new(&packed[..])),
        Some(Compression::Zstandard) => {
            let decoder = StreamingDecoder::new(&packed[..]);
            Box::new(decoder.map_err(io::Error::other)?)
        }
    };
    let mut bytes = Vec::new();
    let most = expected + BYTES_IN_A_NUMBER;
    reader.take(most as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// `start` is the place of the text's first character.
fn read_csv(text: &str, start: &Place) -> Result<Vec<u32>, Fault> {
    let mut numbers = Vec::new();
    for (line, row) in (start.line..).zip(text.lines()) {
        if row.trim().is_empty() {
            continue;
        }
        for written in row.trim().split_terminator(',').map(str::trim) {
            let Ok(number) = written.parse() else {
                let place = Place {
                    line,
                    column: 0,
                    ..start.clone()
                };
                return Err(place.fault(format!("expected a tile's number, found {written:?}")));
            };
            numbers.push(number);
        }
    }
    Ok(numbers)
}
