//! A frame of a match as shapes, with its camera and the layout of its text.

mod camera;
mod fog;
mod frame;
mod glides;
mod scene;
mod scenery;
mod shaping;
mod stamp;
mod text;
mod text_layout;
mod viewer;

pub use camera::Camera;
pub use fog::{Fog, FogStyle, Visibility};
pub use frame::{Figure, Frame, SCREEN_LAYER, Shape};
pub use glides::{Glides, LONGEST_GLIDE};
pub use scene::{MARGIN, Scene};
pub use shaping::{GlyphSource, letters_left_to_mono};
pub use stamp::Stamp;
pub use text::Text;
pub use text_layout::{TextLayout, TextLayouts, TextRequest};
pub use viewer::{InputDevice, SeatLabels, Viewer};
