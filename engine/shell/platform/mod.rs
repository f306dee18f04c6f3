//! The window, the devices, and whatever else differs from one system to the next. In a browser,
//! the files in `web` take the place of those that use macroquad, gilrs or threads.

mod application;
mod events;
mod places;
pub mod terminal;

#[cfg_attr(target_os = "emscripten", path = "web/jobs.rs")]
pub mod jobs;
#[cfg(not(target_os = "emscripten"))]
mod material;
#[cfg_attr(target_os = "emscripten", path = "web/renderer.rs")]
mod renderer;
#[cfg_attr(target_os = "emscripten", path = "web/window.rs")]
pub mod window;

#[cfg(not(target_os = "emscripten"))]
mod collector;
#[cfg(not(target_os = "emscripten"))]
mod keyboard;
#[cfg(not(target_os = "emscripten"))]
#[cfg_attr(target_os = "linux", path = "x11.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod native;
#[cfg(not(target_os = "emscripten"))]
mod pads;

#[cfg(feature = "workbench")]
pub mod desktop;
#[cfg(feature = "workbench")]
mod widget_renderer;

#[cfg(target_os = "emscripten")]
#[path = "web/page.rs"]
mod page;

pub use crate::graphics::Point;
pub use application::{Appearance, Application, SIZE, TouchButton};
pub use events::{Button, CONSOLE_KEY, DeviceEvent, KeyCap, POINTER};
#[cfg(feature = "cli")]
pub use native::show_failure;
pub use places::Places;
