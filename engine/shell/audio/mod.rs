//! Sound: decoding, mixing, and the audio device. Nothing outside this folder names maudio.

mod decode;
mod device;
mod mixer;
mod player;

pub use player::Audio;
