//! Tests that compare a frame with a picture.

mod assertion;
mod diff;
mod store;

pub use assertion::compare_picture;
pub use store::{PictureStore, SuitePictures};
