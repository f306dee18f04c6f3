//! Cutting frames out of a sheet.

use super::pictures::crop;
use super::sheets::Sheet;
use super::{Node, NodeValue, Picture, Place};
use crate::fault::{Fault, unknown};
use crate::limits;
use std::sync::Arc;

/// How the tiles lie along one side of a sheet, in pixels.
#[derive(Clone, Copy)]
struct Axis {
    /// Where the part of the sheet that is used begins, and how long it is.
    start: u32,
    length: u32,
    margin: u32,
    tile: u32,
    spacing: u32,
}

impl Axis {
    /// Some programs leave out the margin after the last tile.
    fn count(self) -> u32 {
        let stride = self.tile + self.spacing;
        let room = |margins: u32| (self.length + self.spacing).saturating_sub(margins);
        if room(2 * self.margin) > 0 && room(2 * self.margin).is_multiple_of(stride) {
            return room(2 * self.margin) / stride;
        }
        room(self.margin) / stride
    }

    fn position(self, index: u32) -> u32 {
        self.start + self.margin + index * (self.tile + self.spacing)
    }

    /// Returns whether no more than a margin and a space follow the last tile.
    fn divides_evenly(self) -> bool {
        let left_over = self.start + self.length - self.position(self.count() - 1) - self.tile;
        [0, self.margin, self.spacing, self.margin + self.spacing].contains(&left_over)
    }
}

/// A picture from a sheet.
pub(super) struct Cutting {
    pub picture: Arc<Picture>,
    /// How long it shows, if the sheet says so.
    pub milliseconds: Option<u32>,
}

/// A sheet divided into tiles, which are numbered from 0, row by row and then frame by frame.
pub(super) struct SheetGrid {
    pub sheet: Arc<Sheet>,
    across: Axis,
    down: Axis,
}

fn read_pixels(node: &Node, least: i64) -> Result<u32, Fault> {
    Ok(node.whole(least..=limits::SHEET_SIDE.into())? as u32)
}

/// One number serves both ways.
fn read_gaps(node: Option<&Node>) -> Result<[u32; 2], Fault> {
    match node {
        None => Ok([0; 2]),
        Some(both) if both.list().is_err() => Ok([read_pixels(both, 0)?; 2]),
        Some(each) => each.tuple(|gap| read_pixels(gap, 0)),
    }
}

/// Reads `(x, y, width, height)`. Fails unless that is within the sheet.
fn read_area(node: &Node, sheet: &Sheet) -> Result<[u32; 4], Fault> {
    let area @ [x, y, width, height] = node.tuple(|number| read_pixels(number, 0))?;
    let (sheet_width, sheet_height) = sheet.frames[0].dimensions();
    if width.min(height) == 0 || x + width > sheet_width || y + height > sheet_height {
        return Err(node.expected(format!(
            "(x, y, width, height) within the sheet's {sheet_width} by {sheet_height} pixels"
        )));
    }
    Ok(area)
}

impl SheetGrid {
    /// Divides a sheet by the `area`, `margin`, `spacing` and `frame_size` that `field` finds.
    /// With no size there is one tile. Fails at `place` if not even one fits.
    pub fn read<'a>(
        sheet: Arc<Sheet>,
        field: impl Fn(&str) -> Option<&'a Node>,
        place: &Place,
    ) -> Result<Self, Fault> {
        let (sheet_width, sheet_height) = sheet.frames[0].dimensions();
        let [x, y, width, height] = match field("area") {
            Some(area) => read_area(area, &sheet)?,
            None => [0, 0, sheet_width, sheet_height],
        };
        let margin = read_gaps(field("margin"))?;
        let spacing = read_gaps(field("spacing"))?;
        let read_size = |size: &Node| size.tuple::<_, 2>(|side| read_pixels(side, 1));
        let size = field("frame_size").map(read_size).transpose()?;
        if let (Some(spacing), None) = (field("spacing"), size) {
            return Err(spacing.place.fault("spacing needs a frame_size"));
        }
        let axis = |way: usize, start, length: u32| {
            let within_margins = length.saturating_sub(2 * margin[way]).max(1);
            Axis {
                start,
                length,
                margin: margin[way],
                tile: size.map_or(within_margins, |size| size[way]),
                spacing: spacing[way],
            }
        };
        let (across, down) = (axis(0, x, width), axis(1, y, height));
        if across.count() == 0 || down.count() == 0 {
            let margins = if margin == [0; 2] {
                ""
            } else {
                " less its margin"
            };
            let cause = format!("frame_size is larger than the ({width}, {height}) sheet{margins}");
            return Err(place.fault(cause));
        }
        Ok(Self {
            sheet,
            across,
            down,
        })
    }

    /// Says what is wrong if the tiles do not come out even.
    pub fn misfit(&self) -> Option<String> {
        let (across, down) = (self.across, self.down);
        let is_even = across.divides_evenly() && down.divides_evenly();
        (!is_even).then(|| {
            format!(
                "{} by {} pixels are not a whole number of frames of {} by {}; if there are gaps \
                 around or between the frames, give margin and spacing",
                across.length, down.length, across.tile, down.tile
            )
        })
    }

    pub fn columns(&self) -> u32 {
        self.across.count()
    }

    fn tiles_in_a_frame(&self) -> u32 {
        self.columns() * self.down.count()
    }

    pub fn count(&self) -> u32 {
        self.tiles_in_a_frame() * self.sheet.frames.len() as u32
    }

    /// Returns a tile, whose number must be below the count.
    pub fn tile(&self, number: u32) -> Cutting {
        let in_frame = number % self.tiles_in_a_frame();
        let x = self.across.position(in_frame % self.columns());
        let y = self.down.position(in_frame / self.columns());
        let frame = number / self.tiles_in_a_frame();
        self.cut(frame as usize, [x, y, self.across.tile, self.down.tile])
    }

    fn cut(&self, frame: usize, [x, y, width, height]: [u32; 4]) -> Cutting {
        let whole = &self.sheet.frames[frame];
        let picture = if (width, height) == whole.dimensions() {
            whole.clone()
        } else {
            Arc::new(crop(whole, [x, y, width, height]))
        };
        Cutting {
            picture,
            milliseconds: self.sheet.milliseconds.get(frame).copied(),
        }
    }

    /// Returns what a tile's number or a rectangle stands for. Fails if the sheet lacks it.
    pub fn pick(&self, node: &Node) -> Result<Cutting, Fault> {
        if let NodeValue::List(items) = &node.value
            && items.iter().all(|item| item.text().is_err())
        {
            return Ok(self.cut(0, read_area(node, &self.sheet)?));
        }
        let number = node.whole(0..=i64::from(self.count()) - 1)?;
        Ok(self.tile(number as u32))
    }

    /// Returns the numbers of the tiles of the Aseprite tag that a value names.
    pub fn tagged(&self, name: &Node) -> Result<impl Iterator<Item = u32>, Fault> {
        let (wanted, tags) = (name.text()?, &self.sheet.tags);
        let Some(tag) = tags.iter().find(|tag| tag.name == wanted) else {
            let known = tags.iter().map(|tag| tag.name.as_str());
            return Err(name.place.fault(unknown("Aseprite tag", wanted, known)));
        };
        let each = self.tiles_in_a_frame();
        let tiles = move |&frame: &u32| frame * each..(frame + 1) * each;
        Ok(tag.frames.iter().flat_map(tiles))
    }
}
