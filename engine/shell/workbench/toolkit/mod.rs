//! The widget library, egui, joined to the window's devices and renderer.

mod input;
mod painting;
mod surface;
pub mod theme;
mod widget_list;

pub use input::is_modifier;
pub use painting::{paint_sprite, paint_stamp};
pub use surface::Surface;
