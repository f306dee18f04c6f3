//! A game's sounds as samples.

use crate::{
    content::{
        SAMPLE_RATE, Sound, Tone,
        recording::{FULL_SCALE, Recording, quantise},
    },
    limits,
};
use std::sync::{Arc, OnceLock};

/// A clip that another thread may still be working out.
pub type SharedClip = Arc<OnceLock<Clip>>;

/// The samples of one sound. The default is silent.
#[derive(Default)]
pub struct Clip {
    recording: Recording,
    /// The level that a sample of 1 stands for.
    scale: f32,
}

impl Clip {
    /// Mixes or decodes a sound. Fails with the cause if its file cannot be decoded.
    pub fn of(sound: &Sound) -> Result<Self, String> {
        match sound {
            Sound::Tones(tones, seconds) => {
                let levels = Tone::mix(tones, *seconds);
                Ok(Self::from_levels(&levels, false, SAMPLE_RATE))
            }
            Sound::Recording(bytes, volume) => Ok(Self {
                recording: Recording::decode(bytes, limits::SOUND_SECONDS)?,
                scale: volume / FULL_SCALE,
            }),
        }
    }

    /// Makes a clip of levels, which may be higher than 1.
    pub fn from_levels(levels: &[f32], is_stereo: bool, rate: u32) -> Self {
        let peak = (levels.iter()).fold(f32::MIN_POSITIVE, |peak, level| peak.max(level.abs()));
        let recording = Recording {
            samples: levels.iter().map(|level| quantise(level / peak)).collect(),
            is_stereo,
            rate,
            flaw: None,
        };
        Self {
            recording,
            scale: peak / FULL_SCALE,
        }
    }

    /// Returns how many of its frames last as long as one that the device plays.
    pub fn stride(&self) -> f64 {
        f64::from(self.recording.rate) / f64::from(SAMPLE_RATE)
    }

    /// Returns what is wrong with its file, if only a part of that could be decoded.
    pub fn flaw(&self) -> Option<&str> {
        self.recording.flaw.as_deref()
    }

    /// Returns its length in frames.
    pub fn frames(&self) -> usize {
        self.recording.frames()
    }

    /// Returns the left and right levels of a frame, or `None` past the end.
    pub fn frame(&self, index: usize) -> Option<[f32; 2]> {
        let samples = &self.recording.samples;
        let pair = if self.recording.is_stereo {
            [*samples.get(2 * index)?, *samples.get(2 * index + 1)?]
        } else {
            [*samples.get(index)?; 2]
        };
        Some(pair.map(|sample| f32::from(sample) * self.scale))
    }
}
