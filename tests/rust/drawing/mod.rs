//! What a frame holds, seen without a window.

mod fog;
mod fonts;
mod frames;
mod motion;
mod sheets;
