//! Delivering events, the tick and the frame.

mod checkpoints;
pub mod dispatch;
pub mod event_data;
pub mod explain;
pub mod failure;
mod fog;
pub mod frame;
mod libraries;
pub mod ownership;
pub mod slots;
pub mod start;
pub mod tick;
pub mod tile_maps;
mod time_limit;
pub mod visits;
