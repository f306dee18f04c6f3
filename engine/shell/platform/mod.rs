//! The window, the devices, and whatever else differs from one system to the next.

mod collector;
mod draw_list;
mod events;
pub mod jobs;
mod keyboard;
mod pads;
mod places;
mod renderer;
pub mod terminal;
pub mod window;

#[cfg_attr(target_os = "linux", path = "x11.rs")]
mod native;

pub use draw_list::{DrawCommand, DrawList, PageChange, Quad};
pub use events::{Button, CONSOLE_KEY, DeviceEvent, POINTER, Point};
pub use places::Places;
