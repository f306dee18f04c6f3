//! Mixing effects and music into stereo samples.

use super::clip::SharedClip;
use crate::content::SAMPLE_RATE;
use std::sync::Arc;

const MOST_EFFECTS: usize = 24;

/// The tune that plays, and those that are fading out under it.
const MOST_TUNES: usize = 4;

/// A sound that is playing.
struct Voice {
    clip: SharedClip,
    /// The volumes of the left and the right side.
    gains: [f32; 2],
    /// 2 plays it twice as fast.
    pitch: f64,
    /// How many of its frames have gone by.
    position: f64,
    loops: bool,
    /// The share of its volume that a fade has reached, from 0 to 1.
    presence: f64,
    /// What each frame adds to `presence`. It is negative while the voice fades out.
    fade_step: f64,
}

/// All that is playing.
#[derive(Default)]
pub struct Mixer {
    /// Oldest first.
    effects: Vec<Voice>,
    /// Oldest first. All but the last are fading out, and that may be too.
    tunes: Vec<Voice>,
    pub is_music_paused: bool,
    pub music_volume: f32,
    pub effects_volume: f32,
}

impl Voice {
    fn new(clip: SharedClip) -> Self {
        Self {
            clip,
            gains: [1.0; 2],
            pitch: 1.0,
            position: 0.0,
            loops: false,
            presence: 1.0,
            fade_step: 0.0,
        }
    }

    fn is_fading_out(&self) -> bool {
        self.fade_step < 0.0
    }

    /// Adds its next frames to `out`, and returns whether there is more of it.
    fn add_to(&mut self, out: &mut [[f32; 2]], volume: f32) -> bool {
        let Some(clip) = self.clip.get() else {
            return !self.is_fading_out();
        };
        let length = clip.frames() as f64;
        for frame in out {
            if self.loops && self.position >= length && length > 0.0 {
                self.position %= length;
            }
            let index = self.position as usize;
            let Some(here) = clip.frame(index) else {
                return self.loops && !self.is_fading_out();
            };
            let after_end = || clip.frame(0).filter(|_| self.loops);
            let next = clip.frame(index + 1).or_else(after_end).unwrap_or(here);
            let share = self.position.fract() as f32;
            for side in 0..2 {
                let level = here[side] + (next[side] - here[side]) * share;
                frame[side] += level * self.gains[side] * self.presence as f32 * volume;
            }
            self.position += self.pitch * clip.stride();
            self.presence = (self.presence + self.fade_step).clamp(0.0, 1.0);
        }
        !(self.is_fading_out() && self.presence == 0.0)
    }
}

impl Mixer {
    /// Starts an effect. One that several things start in the same moment and place plays once.
    /// `pan` runs from -1 for the left to 1 for the right, and turns the other side down.
    pub fn play(&mut self, clip: SharedClip, volume: f32, pitch: f32, pan: f32) {
        let voice = Voice {
            gains: [1.0 - pan, 1.0 + pan].map(|side| side.min(1.0) * volume),
            pitch: pitch.into(),
            ..Voice::new(clip)
        };
        let is_same = |other: &&mut Voice| {
            other.position == 0.0
                && other.pitch == voice.pitch
                && Arc::ptr_eq(&other.clip, &voice.clip)
        };
        if let Some(same) = self.effects.iter_mut().find(is_same) {
            same.gains = [0, 1].map(|side| same.gains[side].max(voice.gains[side]));
            return;
        }
        if self.effects.len() == MOST_EFFECTS {
            self.effects.remove(0);
        }
        self.effects.push(voice);
    }

    /// Sets the tune that loops. One that is already playing goes on. Otherwise the old tune
    /// fades out while the new one fades in, over `fade_seconds`.
    pub fn set_music(&mut self, tune: Option<SharedClip>, fade_seconds: f32) {
        let playing = self.tunes.last().filter(|voice| !voice.is_fading_out());
        if playing.map(|voice| Arc::as_ptr(&voice.clip)) == tune.as_ref().map(Arc::as_ptr) {
            return;
        }
        let fade_frames = f64::from(fade_seconds) * f64::from(SAMPLE_RATE);
        if fade_frames < 1.0 {
            self.tunes.clear();
        }
        let fade_step = fade_frames.max(1.0).recip();
        for voice in &mut self.tunes {
            voice.fade_step = -fade_step;
        }
        let Some(clip) = tune else {
            return;
        };
        let is_same = |voice: &Voice| Arc::ptr_eq(&voice.clip, &clip);
        let voice = match self.tunes.iter().position(is_same) {
            Some(index) => self.tunes.remove(index),
            None => Voice {
                loops: true,
                presence: if fade_frames < 1.0 { 1.0 } else { 0.0 },
                ..Voice::new(clip)
            },
        };
        if self.tunes.len() == MOST_TUNES {
            self.tunes.remove(0);
        }
        self.tunes.push(Voice { fade_step, ..voice });
    }

    /// Ends all effects at once.
    #[cfg(feature = "workbench")]
    pub fn stop_effects(&mut self) {
        self.effects.clear();
    }

    /// Ends all music at once, also a tune that is fading out.
    pub fn stop_music(&mut self) {
        self.tunes.clear();
    }

    /// Writes the next samples, in pairs of left and right.
    pub fn fill(&mut self, out: &mut [f32]) {
        out.fill(0.0);
        let (frames, _) = out.as_chunks_mut();
        (self.effects).retain_mut(|voice| voice.add_to(frames, self.effects_volume));
        if !self.is_music_paused {
            (self.tunes).retain_mut(|voice| voice.add_to(frames, self.music_volume));
        }
        // A crowd of sounds is squeezed, and does not crackle.
        for level in out {
            *level = level.tanh();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::{super::clip::Clip, *};

    /// So quiet that the squeeze is too slight to show.
    const QUIET: f32 = 0.0001;

    const FOUR_FRAMES: f32 = 4.0 / SAMPLE_RATE as f32;

    fn clip(levels: &[f32], is_stereo: bool, rate: u32) -> SharedClip {
        Arc::new(Clip::from_levels(levels, is_stereo, rate).into())
    }

    fn mono(levels: &[f32]) -> SharedClip {
        clip(levels, false, SAMPLE_RATE)
    }

    fn mixer() -> Mixer {
        Mixer {
            music_volume: QUIET,
            effects_volume: QUIET,
            ..Mixer::default()
        }
    }

    /// Returns the next five frames: the left side, then the right.
    fn listen(mixer: &mut Mixer) -> [[i32; 5]; 2] {
        let mut out = [9.0; 10];
        mixer.fill(&mut out);
        [0, 1].map(|side| std::array::from_fn(|at| (out[2 * at + side] / QUIET).round() as i32))
    }

    #[test]
    fn music_loops_under_an_effect_that_plays_once() {
        let mut mixer = mixer();
        mixer.set_music(Some(mono(&[1.0, 2.0])), 0.0);
        mixer.play(mono(&[10.0, 20.0, 30.0, 40.0]), 1.0, 2.0, 0.0);
        assert_eq!(listen(&mut mixer), [[11, 32, 1, 2, 1]; 2]);
    }

    #[test]
    fn music_and_effects_each_have_their_own_volume() {
        let mut mixer = mixer();
        mixer.set_music(Some(mono(&[4.0])), 0.0);
        mixer.play(mono(&[100.0; 10]), 1.0, 1.0, 0.0);
        mixer.music_volume = QUIET / 2.0;
        assert_eq!(listen(&mut mixer), [[102; 5]; 2]);
        mixer.effects_volume = 0.0;
        assert_eq!(listen(&mut mixer), [[2; 5]; 2]);
    }

    #[test]
    fn panning_turns_the_other_side_down() {
        for (pan, left, right) in [(-1.0, 40, 0), (-0.5, 40, 20), (0.0, 40, 40), (0.75, 10, 40)] {
            let mut mixer = mixer();
            mixer.play(mono(&[80.0; 5]), 0.5, 1.0, pan);
            assert_eq!(listen(&mut mixer), [[left; 5], [right; 5]]);
        }
    }

    #[test]
    fn one_effect_started_on_both_sides_at_once_is_heard_once_on_each() {
        let (mut mixer, effect) = (mixer(), mono(&[8.0; 5]));
        for pan in [-1.0, -1.0, 1.0] {
            mixer.play(effect.clone(), 1.0, 1.0, pan);
        }
        assert_eq!(listen(&mut mixer), [[8; 5]; 2]);
    }

    #[test]
    fn a_stereo_clip_at_half_the_rate_keeps_its_sides_and_lasts_twice_as_many_frames() {
        let mut mixer = mixer();
        let effect = clip(&[10.0, -4.0, 20.0, -8.0], true, SAMPLE_RATE / 2);
        mixer.play(effect, 1.0, 1.0, 0.0);
        assert_eq!(
            listen(&mut mixer),
            [[10, 15, 20, 20, 0], [-4, -6, -8, -8, 0]]
        );
    }

    #[test]
    fn one_tune_fades_out_while_the_next_fades_in() {
        let mut mixer = mixer();
        mixer.set_music(Some(clip(&[40.0, 0.0], true, SAMPLE_RATE)), 0.0);
        mixer.set_music(Some(clip(&[0.0, 80.0], true, SAMPLE_RATE)), FOUR_FRAMES);
        assert_eq!(
            listen(&mut mixer),
            [[40, 30, 20, 10, 0], [0, 20, 40, 60, 80]]
        );
        mixer.set_music(None, FOUR_FRAMES);
        mixer.set_music(None, 0.0);
        assert_eq!(listen(&mut mixer), [[0; 5], [80, 60, 40, 20, 0]]);
        assert!(mixer.tunes.is_empty());
    }

    #[test]
    fn a_tune_that_is_asked_for_while_it_fades_out_comes_back_from_where_it_is() {
        let (mut mixer, tune) = (mixer(), mono(&[100.0]));
        mixer.set_music(Some(tune.clone()), 0.0);
        mixer.set_music(None, 2.5 * FOUR_FRAMES);
        assert_eq!(listen(&mut mixer), [[100, 90, 80, 70, 60]; 2]);
        mixer.set_music(Some(tune), FOUR_FRAMES);
        assert_eq!(listen(&mut mixer), [[50, 75, 100, 100, 100]; 2]);
    }

    #[test]
    fn with_no_device_taking_samples_the_sounds_do_not_pile_up() {
        let mut mixer = Mixer::default();
        for _ in 0..1000 {
            mixer.play(mono(&[1.0]), 1.0, 1.0, 0.0);
            mixer.set_music(Some(mono(&[1.0])), 1.0);
        }
        assert_eq!(mixer.effects.len(), MOST_EFFECTS);
        assert_eq!(mixer.tunes.len(), MOST_TUNES);
    }
}
