//! Pictures that are painted with no display.

mod assertions;
mod gifs;
mod screenshots;
pub mod support;
