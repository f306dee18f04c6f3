//! The window: its platform, drawing, sound, screens, and the developer's workbench.
//!
//! Each of those folders imports only from the ones named before it. `opening.rs` puts them
//! together.

mod audio;
mod gfx;
mod opening;
mod platform;
mod screens;
#[cfg(feature = "workbench")]
mod workbench;

pub use opening::{Opening, Presence, open};
pub use platform::Places;
#[cfg(feature = "cli")]
pub use platform::show_failure;
pub use screens::Plan;
