//! Sound: mixing, and the audio device. Only `device` knows the system's audio library.

mod clip;
#[cfg_attr(any(windows, target_os = "macos"), path = "cpal_device.rs")]
mod device;
mod mixer;
mod player;

pub use player::Audio;
