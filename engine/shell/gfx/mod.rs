//! The window's own widgets.

mod menu;
pub mod theme;
mod ui;

pub use menu::{Choice, Menu, ROW_HEIGHT, Row, step_around};
pub use ui::{BACK, DOWN, LEFT, RIGHT, UP, Ui};
