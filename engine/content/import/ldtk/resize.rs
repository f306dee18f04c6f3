//! The ways in which LDtk makes a tile fill an entity of another size.

use crate::content::Picture;

/// How the pixels along one side of a tile are laid out along a side of another length.
#[derive(Clone, Copy)]
pub struct SideLayout {
    /// The length to fill.
    pub length: u32,
    /// The pixels at the start and at the end that stay there. Those between them are repeated.
    pub borders: (u32, u32),
}

impl SideLayout {
    /// Returns the tile's pixel that shows at a place.
    fn source(self, at: u32, tile_length: u32) -> u32 {
        let (start, end) = self.borders;
        let from_end = self.length - at;
        let source = if at < start {
            at
        } else if from_end <= end {
            tile_length.saturating_sub(from_end)
        } else {
            let middle = tile_length.saturating_sub(start + end).max(1);
            start + (at - start) % middle
        };
        source.min(tile_length - 1)
    }
}

/// Makes a picture of a tile that is repeated.
pub fn lay_out(tile: &Picture, across: SideLayout, down: SideLayout) -> Picture {
    Picture::from_fn(across.length, down.length, |x, y| {
        *tile.get_pixel(
            across.source(x, tile.width()),
            down.source(y, tile.height()),
        )
    })
}
