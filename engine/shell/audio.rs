//! The audio device, and games' sounds made ready for it. Nothing else names maudio.

use super::mixer::{Mixer, Samples, Voice};
use crate::{
    Fault,
    content::{SAMPLE_RATE, Sound, Sounds, Tone},
    limits,
};
use maudio::{
    audio::sample_rate::SampleRate,
    backend::Backend,
    context::{Context, ContextBuilder},
    data_source::sources::decoder::{DecoderBuilder, DecoderOps},
    device::device_builder::{DeviceBuilder, DeviceBuilderOps},
};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

pub struct Audio {
    mixer: Arc<Mutex<Mixer>>,
    ready: FxHashMap<String, (Sound, Samples)>,
    faults: Arc<Mutex<Vec<Fault>>>,
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

/// `None` for a recording that cannot be decoded.
fn render(sound: &Sound) -> Option<Vec<f32>> {
    let (bytes, volume) = match sound {
        Sound::Tones(tones, seconds) => return Some(Tone::mix(tones, *seconds)),
        Sound::Recording(bytes, volume) => (bytes, volume),
    };
    let mut decoder = DecoderBuilder::new_f32()
        .channels(1)
        .sample_rate(SampleRate::Sr44100)
        .from_memory(bytes)
        .ok()?;
    let (mut samples, mut part) = (Vec::new(), [0.0; 4096]);
    while let Ok(count @ 1..) = decoder.read_pcm_frames_into(&mut part)
        && (samples.len() as f64) < limits::SOUND_SECONDS * f64::from(SAMPLE_RATE)
    {
        samples.extend(part[..count].iter().map(|level: &f32| {
            if level.is_finite() {
                level * volume
            } else {
                0.0
            }
        }));
    }
    Some(samples)
}

/// With no sound card, asking ALSA would only fill the terminal with its complaints.
fn context() -> Option<Context> {
    let mut builder = ContextBuilder::new();
    if cfg!(target_os = "linux")
        && !std::path::Path::new("/dev/snd").exists()
        && std::env::var_os("ALSA_CONFIG_PATH").is_none()
    {
        builder.preferred_backends([Backend::PulseAudio]);
    }
    builder.build().ok()
}

impl Audio {
    /// With no device, or once it has gone, nothing takes the samples and the game is silent.
    pub fn new() -> Self {
        let audio = Self {
            mixer: Arc::default(),
            ready: Default::default(),
            faults: Arc::default(),
        };
        let mixer = audio.mixer.clone();
        std::thread::spawn(move || {
            let Some(context) = context() else { return };
            let mut builder = DeviceBuilder::playback().f32();
            builder.context(&context);
            let device = builder
                .playback_channels(1)
                .sample_rate(SampleRate::Sr44100)
                .with_callback(move |_, out| lock(&mixer).fill(out));
            if let Ok(mut device) = device
                && device.device_start().is_ok()
            {
                loop {
                    std::thread::park();
                }
            }
        });
        audio
    }

    fn samples(&mut self, sounds: &Sounds, name: &str) -> Option<Samples> {
        let sound = sounds.find(name).ok()?;
        if self.ready.get(name).is_none_or(|(known, _)| known != sound) {
            let (samples, sound, name, faults) = (
                Samples::default(),
                sound.clone(),
                name.to_owned(),
                self.faults.clone(),
            );
            self.ready
                .insert(name.clone(), (sound.clone(), samples.clone()));
            rayon::spawn(move || {
                samples.get_or_init(|| {
                    render(&sound).unwrap_or_else(|| {
                        lock(&faults).push(
                            Fault::new(format!(
                                "the file of the sound {name:?} is damaged, so it is silent"
                            ))
                            .warning(),
                        );
                        Vec::new()
                    })
                });
            });
        }
        Some(self.ready[name].1.clone())
    }

    pub fn play(&mut self, sounds: &Sounds, name: &str, volume: f32, pitch: f32) {
        if let Some(samples) = self.samples(sounds, name) {
            lock(&self.mixer).play(Voice {
                samples,
                volume,
                pitch: pitch.into(),
                place: 0.0,
            });
        }
    }

    /// A tune that is already playing goes on.
    pub fn set_music(&mut self, tune: Option<(&Sounds, &str)>, is_paused: bool) {
        let wanted = tune.and_then(|(sounds, name)| self.samples(sounds, name));
        let mut mixer = lock(&self.mixer);
        mixer.is_music_paused = is_paused;
        if mixer
            .music
            .as_ref()
            .map(|voice| Arc::as_ptr(&voice.samples))
            != wanted.as_ref().map(Arc::as_ptr)
        {
            mixer.music = wanted.map(|samples| Voice {
                samples,
                volume: 1.0,
                pitch: 1.0,
                place: 0.0,
            });
        }
    }

    pub fn set_volume(&self, volume: f32) {
        lock(&self.mixer).volume = volume;
    }

    pub fn take_faults(&self) -> Vec<Fault> {
        std::mem::take(&mut lock(&self.faults))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Both files hold a tenth of a second of 440 Hz, at 8,000 samples a second.
    #[test]
    fn wav_and_ogg_files_play_at_their_own_pitch_and_length() {
        for bytes in [
            &include_bytes!("../../tests/fixtures/tone.wav")[..],
            include_bytes!("../../tests/fixtures/tone.ogg"),
        ] {
            let samples = render(&Sound::Recording(bytes.into(), 1.0)).unwrap();
            let rises = samples
                .windows(2)
                .filter(|pair| pair[0] < 0.1 && pair[1] >= 0.1)
                .count();
            assert!(
                samples.len().abs_diff(4410) < 50,
                "{} samples",
                samples.len()
            );
            assert!(rises.abs_diff(44) <= 1, "{rises} waves");
        }
    }

    #[test]
    fn a_damaged_recording_is_refused() {
        assert_eq!(
            render(&Sound::Recording(
                b"RIFF and no more".as_slice().into(),
                1.0
            )),
            None
        );
    }
}
