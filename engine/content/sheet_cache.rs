//! Finding the sheets that sprites and fonts name.

use super::assets::find_asset;
use super::decoded::decode_sheet;
use super::pictures::pixel_count;
use super::sheets::{Sheet, extension_of};
use super::{Assets, Node};
use crate::{Fault, limits};
use rustc_hash::FxHashMap;
use std::sync::Arc;

const EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "ase", "aseprite"];
const FORMATS: &str = "pictures are PNG, JPEG or Aseprite files, named .png, .jpg or .aseprite";

/// Decoded sheets are kept for other sprites up to this many pixels. A small PNG can decode to a
/// large picture, so there must be an end to it.
const CACHED_PIXELS: usize = 2 * limits::SPRITE_PIXELS;

/// Decodes each sheet once for all that use it.
pub(super) struct SheetCache<'a> {
    assets: &'a Assets,
    decoded: FxHashMap<String, Arc<Sheet>>,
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
    pub fn get(&mut self, name: &Node) -> Result<Arc<Sheet>, Fault> {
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
        let sheet = decode_sheet(path, find_asset(self.assets, name)?, limits::SHEET_SIDE);
        let sheet = sheet.map_err(|cause| name.place.fault(cause))?;
        if let Some(feature) = sheet.unsupported {
            let cause = format!("{name} uses {feature}, which the engine does not apply");
            let advice = "flatten the sprite in Aseprite, or export it as a PNG";
            self.warnings
                .push(name.place.fault(cause).note(advice).warning());
        }
        self.pixels += sheet
            .frames
            .iter()
            .map(|frame| pixel_count(frame))
            .sum::<usize>();
        self.decoded.insert(path.into(), sheet.clone());
        Ok(sheet)
    }
}
