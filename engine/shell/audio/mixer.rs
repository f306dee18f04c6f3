//! Mixing effects and music into samples.

use std::sync::{Arc, OnceLock};

const MOST_VOICES: usize = 24;

/// Mono samples. Another thread may still be working them out.
pub type Samples = Arc<OnceLock<Vec<f32>>>;

/// A sound that is playing.
struct Voice {
    samples: Samples,
    volume: f32,
    /// How many of its samples go by for each one that is put out.
    pitch: f64,
    /// How many of its samples have gone by.
    position: f64,
}

/// All that is playing.
#[derive(Default)]
pub struct Mixer {
    /// Oldest first.
    effects: Vec<Voice>,
    music: Option<Voice>,
    pub is_music_paused: bool,
    pub volume: f32,
}

impl Voice {
    fn new(samples: Samples, volume: f32, pitch: f64) -> Self {
        Self {
            samples,
            volume,
            pitch,
            position: 0.0,
        }
    }

    /// Adds its next samples to `out`, and returns whether there is more of it.
    fn add_to(&mut self, out: &mut [f32], loops: bool) -> bool {
        let Some(samples) = self.samples.get() else {
            return true;
        };
        for level in out {
            if loops && self.position >= samples.len() as f64 {
                self.position = 0.0;
            }
            let index = self.position as usize;
            let Some(&here) = samples.get(index) else {
                return false;
            };
            let next = samples.get(index + 1).copied().unwrap_or(here);
            let between = here + (next - here) * self.position.fract() as f32;
            *level += between * self.volume;
            self.position += self.pitch;
        }
        true
    }
}

impl Mixer {
    /// Starts an effect. One that several things start in the same moment plays once.
    pub fn play(&mut self, samples: Samples, volume: f32, pitch: f64) {
        let is_same = |other: &Voice| {
            other.position == 0.0 && other.pitch == pitch && Arc::ptr_eq(&other.samples, &samples)
        };
        if self.effects.iter().any(is_same) {
            return;
        }
        if self.effects.len() == MOST_VOICES {
            self.effects.remove(0);
        }
        self.effects.push(Voice::new(samples, volume, pitch));
    }

    /// Sets the tune that loops. One that is already playing goes on.
    pub fn set_music(&mut self, tune: Option<Samples>) {
        let playing = self.music.as_ref().map(|voice| Arc::as_ptr(&voice.samples));
        if playing != tune.as_ref().map(Arc::as_ptr) {
            self.music = tune.map(|samples| Voice::new(samples, 1.0, 1.0));
        }
    }

    /// Writes the next samples.
    pub fn fill(&mut self, out: &mut [f32]) {
        out.fill(0.0);
        self.effects.retain_mut(|voice| voice.add_to(out, false));
        if let Some(music) = &mut self.music
            && !self.is_music_paused
        {
            music.add_to(out, true);
        }
        // A crowd of sounds is squeezed, and does not crackle.
        for level in out {
            *level = (*level * self.volume).tanh();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn samples(levels: &[f32]) -> Samples {
        Arc::new(levels.to_vec().into())
    }

    /// In thousandths, where the squeeze is too slight to show.
    fn listen(mixer: &mut Mixer) -> [i32; 5] {
        let mut out = [9.0; 5];
        mixer.fill(&mut out);
        out.map(|level| (level * 1000.0).round() as i32)
    }

    #[test]
    fn music_loops_under_an_effect_that_plays_once() {
        let mut mixer = Mixer {
            volume: 0.001,
            ..Mixer::default()
        };
        mixer.set_music(Some(samples(&[1.0, 2.0])));
        mixer.play(samples(&[10.0, 20.0, 30.0, 40.0]), 1.0, 2.0);
        assert_eq!(listen(&mut mixer), [11, 32, 1, 2, 1]);
        mixer.volume = 0.0;
        assert_eq!(listen(&mut mixer), [0; 5]);
    }

    #[test]
    fn with_no_device_taking_samples_the_sounds_do_not_pile_up() {
        let mut mixer = Mixer::default();
        for _ in 0..1000 {
            mixer.play(samples(&[1.0]), 1.0, 1.0);
        }
        assert_eq!(mixer.effects.len(), MOST_VOICES);
    }
}
