//! The colours of the window's own screens.

use crate::{content::Color, graphics::BACKDROP};

/// What lies behind everything, and text on a lit widget.
pub const NIGHT: Color = BACKDROP;
/// The ground of a panel or dialog.
pub const PANEL: Color = Color([0x17, 0x19, 0x28, 255]);
/// Buttons and borders.
pub const RAISED: Color = Color([0x2a, 0x2e, 0x48, 255]);
/// Ordinary text.
pub const INK: Color = Color([0xe9, 0xeb, 0xf5, 255]);
/// Text that matters less.
pub const FAINT: Color = Color([0x93, 0x99, 0xb8, 255]);
/// Headings, warnings, and whatever has the focus.
pub const ACCENT: Color = Color([0xff, 0xc4, 0x4d, 255]);
/// News and landmarks.
pub const COOL: Color = Color([0x62, 0xd0, 0xff, 255]);
/// Errors.
pub const ALARM: Color = Color([0xff, 0x6f, 0x6f, 255]);
