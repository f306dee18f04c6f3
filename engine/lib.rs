#![allow(dead_code, unused_imports)]
mod content;
mod fault;
mod limits;
mod packs;
mod sim;
pub use fault::Fault;
