//! One picture of the window as plain data, which the renderer hands to the graphics driver.

use crate::content::{Color, Rect};
use glam::Vec2;

/// A position in pixels.
pub type Point = (f32, f32);

/// A shape with four corners, filled from a page of the atlas.
pub struct Quad {
    pub page: usize,
    /// In the window's pixels.
    pub corners: [Vec2; 4],
    /// Where each corner is on the page, in the page's pixels.
    pub page_corners: [Vec2; 4],
    pub page_side: f32,
    /// Two pixels of the page blend over one part in so many of their width and of their height.
    /// At 1 the picture is smooth. At its scale they blend over just one pixel of the window, so
    /// they stay crisp and all look equally large.
    pub sharpness: Vec2,
    /// What the page's pixels are multiplied by.
    pub color: Color,
}

/// One step of drawing.
pub enum DrawCommand {
    /// Cuts what follows off at the edge of an area.
    Clip(Rect),
    Fill(Quad),
    #[cfg(feature = "workbench")]
    Widgets(super::widget_drawing::WidgetCommand),
}

/// A change to the pages of the atlas.
pub enum PageChange {
    RemoveAll,
    /// Adds a clear, square page.
    Add {
        side: u32,
    },
    /// Replaces an area of a page with rows of RGBA pixels, multiplied by their opacity.
    Paint {
        page: usize,
        corner: (i32, i32),
        size: (i32, i32),
        pixels: Vec<u8>,
    },
}

/// All that the graphics driver must do for one frame.
pub struct DrawList {
    /// These are made before anything is drawn.
    pub page_changes: Vec<PageChange>,
    pub background: Color,
    /// From back to front.
    pub commands: Vec<DrawCommand>,
}
