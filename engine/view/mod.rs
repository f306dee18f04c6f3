//! A frame of a match as shapes, with its camera and the layout of its text.

mod frame;

pub use frame::{Camera, Figure, Frame, SCREEN_LAYER, Shape, Stamp, Text};
