//! Sound: mixing, and the audio device. Only `device` knows the system's audio library.

mod clip;
mod device;
mod mixer;
mod player;

pub use player::Audio;
