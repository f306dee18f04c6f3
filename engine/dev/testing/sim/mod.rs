//! `sim`: what a test does in place of a player.

pub mod clock;
pub mod controls;
mod pointer;
mod probes;
mod repeats;
mod slots;
mod snapshots;
mod starts;

pub use repeats::DOES_NOT_REPEAT;
pub use starts::{Start, start};

use crate::script::api::Namespace;

pub fn install(sim: Namespace) {
    clock::install(sim);
    controls::install(sim);
    pointer::install(sim);
    probes::install(sim);
    repeats::install(sim);
    snapshots::install(sim);
    starts::install(sim);
}
