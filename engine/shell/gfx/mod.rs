//! Drawing: shapes and text, a match's frames, and the window's own widgets.

mod atlas;
mod canvas;
mod fit;
mod glyphs;
mod menu;
mod painter;
mod particles;
mod shake;
pub mod theme;
mod ui;

pub use fit::Fit;
pub use menu::{Choice, Menu, ROW_HEIGHT, Row, step_around};
pub use painter::paint;
pub use particles::Particles;
pub use shake::Shake;
pub use ui::{BACK, DOWN, ENTER, LEFT, RIGHT, UP, Ui};
