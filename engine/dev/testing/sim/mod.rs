//! `sim`: what a test does in place of a player.

mod clock;
mod controls;
mod pointer;
mod probes;
mod slots;
mod starts;

pub use starts::{Start, start};

use crate::script::api::Namespace;

pub fn install(sim: Namespace) {
    clock::install(sim);
    controls::install(sim);
    pointer::install(sim);
    probes::install(sim);
    starts::install(sim);
}
