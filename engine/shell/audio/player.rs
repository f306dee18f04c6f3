//! Playing a game's sounds by name.

use super::{
    clip::{Clip, SharedClip},
    device,
    mixer::Mixer,
};
use crate::{
    Fault,
    content::{Sound, Sounds},
    shell::platform::jobs,
};
use rustc_hash::FxHashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A sound with its samples, which serve until a reload changes it.
struct DecodedSound {
    sound: Sound,
    samples: SharedClip,
}

/// The window's sound.
pub struct Audio {
    mixer: Arc<Mutex<Mixer>>,
    decoded: FxHashMap<String, DecodedSound>,
    faults: Arc<Mutex<Vec<Fault>>>,
}

fn lock<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Audio {
    /// Opens the audio device. With none, the game is silent.
    pub fn new() -> Self {
        let mixer = Arc::<Mutex<Mixer>>::default();
        let shared = mixer.clone();
        device::start(move |out| lock(&shared).fill(out));
        Self {
            mixer,
            decoded: FxHashMap::default(),
            faults: Arc::default(),
        }
    }

    fn samples(&mut self, sounds: &Sounds, name: &str) -> Option<SharedClip> {
        let sound = sounds.find(name).ok()?;
        if let Some(known) = self.decoded.get(name)
            && known.sound == *sound
        {
            return Some(known.samples.clone());
        }
        let samples = self.decode_in_background(sound.clone(), name.into());
        let decoded = DecodedSound {
            sound: sound.clone(),
            samples: samples.clone(),
        };
        self.decoded.insert(name.into(), decoded);
        Some(samples)
    }

    fn decode_in_background(&self, sound: Sound, name: String) -> SharedClip {
        let samples = SharedClip::default();
        let shared = samples.clone();
        let faults = self.faults.clone();
        jobs::spawn(move || {
            let levels = Clip::of(&sound).ok();
            if levels.is_none() {
                let message = format!("the file of the sound {name:?} is damaged, so it is silent");
                lock(&faults).push(Fault::new(message).warning());
            }
            shared.get_or_init(|| levels.unwrap_or_default());
        });
        samples
    }

    /// Plays a sound once.
    pub fn play(&mut self, sounds: &Sounds, name: &str, volume: f32, pitch: f32) {
        if let Some(samples) = self.samples(sounds, name) {
            lock(&self.mixer).play(samples, volume, pitch, 0.0);
        }
    }

    /// Loops a tune, or none. One that is already playing goes on.
    pub fn set_music(&mut self, sounds: &Sounds, name: Option<&str>, is_paused: bool) {
        let tune = name.and_then(|name| self.samples(sounds, name));
        let mut mixer = lock(&self.mixer);
        mixer.set_music(tune, 0.0);
        mixer.is_music_paused = is_paused;
    }

    /// Ends the music.
    pub fn stop_music(&self) {
        lock(&self.mixer).stop_music();
    }

    /// Sets the loudness of everything, from 0 to 1.
    pub fn set_volume(&self, volume: f32) {
        let mut mixer = lock(&self.mixer);
        mixer.music_volume = volume;
        mixer.effects_volume = volume;
    }

    /// Returns a warning for each sound that has been found damaged since the last call.
    pub fn take_faults(&self) -> Vec<Fault> {
        std::mem::take(&mut lock(&self.faults))
    }
}
