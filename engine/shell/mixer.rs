//! Mixing effects and music into samples.

use std::sync::{Arc, OnceLock};

const MOST_VOICES: usize = 24;

/// Mono samples. Another thread may still be working them out.
pub type Samples = Arc<OnceLock<Vec<f32>>>;

pub struct Voice {
    pub samples: Samples,
    pub volume: f32,
    pub pitch: f64,
    pub place: f64,
}

#[derive(Default)]
pub struct Mixer {
    voices: Vec<Voice>,
    pub music: Option<Voice>,
    pub is_music_paused: bool,
    pub volume: f32,
}

impl Voice {
    /// Returns whether there is more of it.
    fn add_to(&mut self, out: &mut [f32], loops: bool) -> bool {
        let Some(samples) = self.samples.get() else {
            return true;
        };
        for level in out {
            if loops && self.place >= samples.len() as f64 {
                self.place = 0.0;
            }
            let Some(&here) = samples.get(self.place as usize) else {
                return false;
            };
            let next = samples
                .get(self.place as usize + 1)
                .copied()
                .unwrap_or(here);
            *level += (here + (next - here) * self.place.fract() as f32) * self.volume;
            self.place += self.pitch;
        }
        true
    }
}

impl Mixer {
    /// A sound that several things start in one moment plays once.
    pub fn play(&mut self, voice: Voice) {
        let is_same = |other: &Voice| {
            other.place == 0.0
                && other.pitch == voice.pitch
                && Arc::ptr_eq(&other.samples, &voice.samples)
        };
        if !self.voices.iter().any(is_same) {
            self.voices
                .drain(..self.voices.len().saturating_sub(MOST_VOICES - 1));
            self.voices.push(voice);
        }
    }

    pub fn fill(&mut self, out: &mut [f32]) {
        out.fill(0.0);
        self.voices.retain_mut(|voice| voice.add_to(out, false));
        if let Some(music) = self.music.as_mut().filter(|_| !self.is_music_paused) {
            music.add_to(out, true);
        }
        // A crowd of sounds is squeezed, and does not crackle.
        out.iter_mut()
            .for_each(|level| *level = (*level * self.volume).tanh());
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn voice(samples: &[f32], pitch: f64) -> Voice {
        Voice {
            samples: Arc::new(samples.to_vec().into()),
            volume: 1.0,
            pitch,
            place: 0.0,
        }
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
            music: Some(voice(&[1.0, 2.0], 1.0)),
            ..Mixer::default()
        };
        mixer.play(voice(&[10.0, 20.0, 30.0, 40.0], 2.0));
        assert_eq!(listen(&mut mixer), [11, 32, 1, 2, 1]);
        mixer.volume = 0.0;
        assert_eq!(listen(&mut mixer), [0; 5]);
    }

    #[test]
    fn with_no_device_taking_samples_the_sounds_do_not_pile_up() {
        let mut mixer = Mixer::default();
        (0..1000).for_each(|_| mixer.play(voice(&[1.0], 1.0)));
        assert_eq!(mixer.voices.len(), MOST_VOICES);
    }
}
