//! The audio device on Windows and macOS. On Linux cpal would need ALSA's headers to build.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, StreamConfig};

/// Both systems convert this to what the device plays.
const FORMAT: StreamConfig = StreamConfig {
    channels: 2,
    sample_rate: 44_100,
    buffer_size: BufferSize::Default,
};

fn play_for_ever(mut fill: impl FnMut(&mut [f32]) + Send + 'static) {
    let Some(device) = cpal::default_host().default_output_device() else {
        return;
    };
    let on_demand = move |samples: &mut [f32], _: &_| fill(samples);
    // A device that fails leaves the game silent, and the player has nothing to mend.
    let on_error = |_| {};
    let Ok(stream) = device.build_output_stream(FORMAT, on_demand, on_error, None) else {
        return;
    };
    if stream.play().is_ok() {
        // The stream plays for as long as it is not dropped.
        loop {
            std::thread::park();
        }
    }
}

/// Opens the device in the background, and has `fill` called whenever it needs samples: 44,100
/// pairs a second, each with its left sample first. With no device, the game is silent.
pub fn start(fill: impl FnMut(&mut [f32]) + Send + 'static) {
    std::thread::spawn(move || play_for_ever(fill));
}
