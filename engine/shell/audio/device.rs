//! The system's audio device.

use maudio::{
    audio::sample_rate::SampleRate,
    backend::Backend,
    context::{Context, ContextBuilder},
    device::device_builder::{DeviceBuilder, DeviceBuilderOps},
};
use std::path::Path;

fn lacks_sound_card() -> bool {
    cfg!(target_os = "linux")
        && !Path::new("/dev/snd").exists()
        && std::env::var_os("ALSA_CONFIG_PATH").is_none()
}

fn open_context() -> Option<Context> {
    let mut builder = ContextBuilder::new();
    // With no sound card, asking ALSA would only fill the terminal with its complaints.
    if lacks_sound_card() {
        builder.preferred_backends([Backend::PulseAudio]);
    }
    builder.build().ok()
}

fn play_for_ever(mut fill: impl FnMut(&mut [f32]) + Send + 'static) {
    let Some(context) = open_context() else {
        return;
    };
    let mut builder = DeviceBuilder::playback().f32();
    builder.context(&context);
    let device = builder
        .playback_channels(2)
        .sample_rate(SampleRate::Sr44100)
        .with_callback(move |_, out| fill(out));
    let Ok(mut device) = device else {
        return;
    };
    if device.device_start().is_ok() {
        // The device plays for as long as it is not dropped.
        #[cfg(not(target_os = "emscripten"))]
        loop {
            std::thread::park();
        }
        #[cfg(target_os = "emscripten")]
        std::mem::forget((device, context));
    }
}

/// Opens the device in the background, and has `fill` called whenever it needs samples: 44,100
/// pairs a second, each with its left sample first. With no device, or once it has gone, `fill` is
/// not called and the game is silent.
pub fn start(fill: impl FnMut(&mut [f32]) + Send + 'static) {
    if cfg!(target_os = "emscripten") {
        play_for_ever(fill);
    } else {
        std::thread::spawn(move || play_for_ever(fill));
    }
}
