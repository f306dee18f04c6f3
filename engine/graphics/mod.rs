//! Turning a frame into quads, which the window hands to the graphics driver, and painting those
//! same quads into pixels where there is no display.

mod animation;
mod atlas;
mod canvas;
mod draw_list;
mod fit;
mod gif_writer;
mod glyphs;
mod jitter;
mod offscreen;
mod painter;
mod palette;
mod particles;
mod raster;
mod shake;
mod texture;
mod triangle;
#[cfg(feature = "workbench")]
mod widget_drawing;

pub use animation::save_gif;
pub use canvas::Canvas;
pub use draw_list::{DrawCommand, DrawList, PageChange, Point, Quad};
pub use fit::Fit;
pub use offscreen::{BACKDROP, END_OF_TICK, PictureStyle, paint_still, save_screenshot, write_png};
pub use painter::paint;
pub use particles::Particles;
pub use shake::Shake;
#[cfg(feature = "workbench")]
pub use widget_drawing::{WidgetCommand, WidgetVertex};
