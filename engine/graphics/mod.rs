//! Turning a frame into quads, which the window hands to the graphics driver.

mod atlas;
mod canvas;
mod draw_list;
mod fit;
mod glyphs;
mod painter;
mod particles;
mod shake;
#[cfg(feature = "workbench")]
mod widget_drawing;

pub use canvas::Canvas;
pub use draw_list::{DrawCommand, DrawList, PageChange, Point, Quad};
pub use fit::Fit;
pub use painter::paint;
pub use particles::Particles;
pub use shake::Shake;
#[cfg(feature = "workbench")]
pub use widget_drawing::{WidgetCommand, WidgetVertex};
