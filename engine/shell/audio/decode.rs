//! Turning a game's sounds into samples.

use crate::{
    content::{SAMPLE_RATE, Sound, Tone},
    limits,
};
use maudio::{
    audio::sample_rate::SampleRate,
    data_source::sources::decoder::{DecoderBuilder, DecoderOps},
};

/// Returns a sound's mono samples, or `None` for a recording that cannot be decoded.
pub fn samples_of(sound: &Sound) -> Option<Vec<f32>> {
    match sound {
        Sound::Tones(tones, seconds) => Some(Tone::mix(tones, *seconds)),
        Sound::Recording(bytes, volume) => decode(bytes, *volume),
    }
}

fn decode(bytes: &[u8], volume: f32) -> Option<Vec<f32>> {
    let mut decoder = DecoderBuilder::new_f32()
        .channels(1)
        .sample_rate(SampleRate::Sr44100)
        .from_memory(bytes)
        .ok()?;
    let most_samples = (limits::SOUND_SECONDS * f64::from(SAMPLE_RATE)) as usize;
    let mut samples = Vec::new();
    let mut block = [0.0_f32; 4096];
    while samples.len() < most_samples {
        let Ok(count @ 1..) = decoder.read_pcm_frames_into(&mut block) else {
            break;
        };
        for level in &block[..count] {
            samples.push(if level.is_finite() {
                level * volume
            } else {
                0.0
            });
        }
    }
    Some(samples)
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Both files hold a tenth of a second of 440 Hz, at 8,000 samples a second.
    #[test]
    fn wav_and_ogg_files_play_at_their_own_pitch_and_length() {
        let files: [&[u8]; 2] = [
            include_bytes!("../../../tests/fixtures/tone.wav"),
            include_bytes!("../../../tests/fixtures/tone.ogg"),
        ];
        for bytes in files {
            let samples = decode(bytes, 1.0).unwrap();
            let is_rise = |pair: &&[f32]| pair[0] < 0.1 && pair[1] >= 0.1;
            let waves = samples.windows(2).filter(is_rise).count();
            assert!(
                samples.len().abs_diff(4410) < 50,
                "{} samples",
                samples.len()
            );
            assert!(waves.abs_diff(44) <= 1, "{waves} waves");
        }
    }

    #[test]
    fn a_damaged_recording_is_refused() {
        assert_eq!(decode(b"RIFF and no more", 1.0), None);
    }
}
