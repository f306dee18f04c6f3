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

/// Past this, the clips that are not playing are dropped. It is about ten minutes of stereo.
const MOST_FRAMES_KEPT: usize = 25_000_000;

/// A sound with its clip, which serves until a reload changes it.
struct DecodedSound {
    sound: Sound,
    clip: SharedClip,
}

/// The window's sound.
pub struct Audio {
    mixer: Arc<Mutex<Mixer>>,
    decoded: FxHashMap<String, DecodedSound>,
    faults: Arc<Mutex<Vec<Fault>>>,
    /// How long a change of tune takes, if the next `set_music` makes one.
    fade_seconds: f32,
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
            fade_seconds: 0.0,
        }
    }

    fn clip(&mut self, sounds: &Sounds, name: &str) -> Option<SharedClip> {
        let sound = sounds.find(name).ok()?;
        if let Some(known) = self.decoded.get_mut(name)
            && known.sound == *sound
        {
            // After a reload, this spares the next comparison the bytes of a whole file.
            if matches!(sound, Sound::Recording(..)) {
                known.sound = sound.clone();
            }
            return Some(known.clip.clone());
        }
        self.make_room();
        let clip = self.decode_in_background(sound.clone(), name.into());
        let decoded = DecodedSound {
            sound: sound.clone(),
            clip: clip.clone(),
        };
        self.decoded.insert(name.into(), decoded);
        Some(clip)
    }

    fn make_room(&mut self) {
        let clips = self.decoded.values().filter_map(|known| known.clip.get());
        if clips.map(Clip::frames).sum::<usize>() > MOST_FRAMES_KEPT {
            (self.decoded).retain(|_, known| Arc::strong_count(&known.clip) > 1);
        }
    }

    fn decode_in_background(&self, sound: Sound, name: String) -> SharedClip {
        let slot = SharedClip::default();
        let shared = slot.clone();
        let faults = self.faults.clone();
        jobs::spawn(move || {
            // A file that cannot be decoded at all was named when it loaded.
            let clip = Clip::of(&sound).unwrap_or_default();
            if let Some(flaw) = clip.flaw() {
                let message = format!("the file of the sound {name:?} plays only in part: {flaw}");
                lock(&faults).push(Fault::new(message).warning());
            }
            shared.get_or_init(|| clip);
        });
        slot
    }

    /// Plays a sound once. `pan` runs from -1 for the left to 1 for the right.
    pub fn play(&mut self, sounds: &Sounds, name: &str, volume: f32, pitch: f32, pan: f32) {
        if let Some(clip) = self.clip(sounds, name) {
            lock(&self.mixer).play(clip, volume, pitch, pan);
        }
    }

    /// Has the next `set_music` fade, if it changes the tune.
    pub fn fade_next_change(&mut self, seconds: f32) {
        self.fade_seconds = seconds;
    }

    /// Loops a tune, or none. One that is already playing goes on.
    pub fn set_music(&mut self, sounds: &Sounds, name: Option<&str>, is_paused: bool) {
        let tune = name.and_then(|name| self.clip(sounds, name));
        let mut mixer = lock(&self.mixer);
        mixer.set_music(tune, std::mem::take(&mut self.fade_seconds));
        mixer.is_music_paused = is_paused;
    }

    /// Ends the effects.
    #[cfg(feature = "workbench")]
    pub fn stop_effects(&self) {
        lock(&self.mixer).stop_effects();
    }

    /// Ends the music.
    pub fn stop_music(&self) {
        lock(&self.mixer).stop_music();
    }

    /// Sets the loudness of the music and of the effects, each from 0 to 1.
    pub fn set_volumes(&self, music: f32, effects: f32) {
        let mut mixer = lock(&self.mixer);
        mixer.music_volume = music;
        mixer.effects_volume = effects;
    }

    /// Returns a warning for each sound that has been found damaged since the last call.
    pub fn take_faults(&self) -> Vec<Fault> {
        std::mem::take(&mut lock(&self.faults))
    }
}
