//! A frame of a match as shapes, with its camera and the layout of its text.

mod camera;
mod frame;
mod glides;
mod scene;
mod text;

pub use camera::Camera;
pub use frame::{Figure, Frame, SCREEN_LAYER, Shape, Stamp};
pub use glides::Glides;
pub use scene::Scene;
pub use text::Text;
