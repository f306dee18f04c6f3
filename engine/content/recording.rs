//! Decoding WAV, Ogg Vorbis, MP3 and FLAC files.

use crate::limits;
use std::borrow::Cow;
use std::io::{Cursor, ErrorKind};
use std::ops::Range;
use symphonia::core::{
    codecs::audio::{AudioDecoder, AudioDecoderOptions},
    errors::Error,
    formats::{FormatOptions, FormatReader, TrackType, probe::Hint},
    io::{MediaSourceStream, MediaSourceStreamOptions},
    meta::MetadataOptions,
};

const MOST_FRAMES_IN_A_SECOND: u32 = 384_000;

/// The sound in a file, or the start of it.
#[derive(Default)]
pub struct Recording {
    /// One sample for each channel, frame after frame.
    pub samples: Vec<i16>,
    /// Whether a frame has a left and a right sample. If not, it has one.
    pub is_stereo: bool,
    /// Frames in a second.
    pub rate: u32,
    /// What is wrong with the file, if only a part of it could be decoded.
    pub flaw: Option<String>,
}

impl Recording {
    /// Decodes a file, and stops soon after `seconds` of it. Fails with the cause if none of it
    /// can be decoded.
    pub fn decode(bytes: &[u8], seconds: f64) -> Result<Self, String> {
        let mended = with_open_riff_length(bytes);
        let mut stream = Stream::open(&mended).map_err(describe)?;
        let is_piped = riff_length(bytes).is_some_and(|length| length >= PIPED_RIFF_LENGTH);
        let mut recording = Self::default();
        while recording.seconds() <= seconds {
            match stream.decode_into(&mut recording) {
                Ok(Progress::More) => {}
                Ok(Progress::Ended) => {
                    recording.note_missing_end(stream.promised_frames);
                    break;
                }
                Ok(Progress::SkippedDamage) => recording.note("a part of it is damaged".into()),
                Err(Error::IoError(_)) if is_piped => break,
                Err(error) => {
                    recording.note(describe(error));
                    break;
                }
            }
        }
        if recording.seconds() > limits::SOUND_SECONDS {
            let most = limits::SOUND_SECONDS;
            recording.note(format!("it is past the limit of {most} seconds"));
        }
        if recording.samples.is_empty() {
            return Err(recording.flaw.unwrap_or("it holds no sound".into()));
        }
        Ok(recording)
    }

    /// Returns its length in frames.
    pub fn frames(&self) -> usize {
        self.samples.len() / if self.is_stereo { 2 } else { 1 }
    }

    fn seconds(&self) -> f64 {
        self.frames() as f64 / f64::from(self.rate.max(1))
    }

    fn note(&mut self, flaw: String) {
        self.flaw.get_or_insert(flaw);
    }

    fn note_missing_end(&mut self, promised_frames: Option<u64>) {
        // The length of an MP3 file with no header for it is only an estimate.
        if promised_frames.is_some_and(|promised| (self.frames() as u64) < promised / 10 * 9) {
            self.note(CUT_SHORT.into());
        }
    }

    /// Adds frames of any number of channels. Those after the first two are heard on both sides.
    fn append(&mut self, levels: &[f32], channels: usize) {
        for frame in levels.chunks_exact(channels) {
            let (front, others) = frame.split_at(channels.min(2));
            let shared: f32 = others.iter().sum();
            let mix = |level: f32| quantise((level + shared) / (1 + others.len()) as f32);
            let (left, right) = (front[0], front[front.len() - 1]);
            self.samples.push(mix(left));
            if self.is_stereo {
                self.samples.push(mix(right));
            }
        }
    }
}

/// A program that writes a WAV file into a pipe cannot know its length, and gives at least this.
const PIPED_RIFF_LENGTH: u32 = 0x7fff_0000;

/// Where a WAV file gives the length of all that follows.
const RIFF_LENGTH: Range<usize> = 4..8;

fn riff_length(bytes: &[u8]) -> Option<u32> {
    let length = bytes
        .get(RIFF_LENGTH)
        .filter(|_| bytes.starts_with(b"RIFF"))?;
    Some(u32::from_le_bytes(length.try_into().ok()?))
}

/// Many programs write too small a length, which players overlook and the decoder does not.
fn with_open_riff_length(bytes: &[u8]) -> Cow<'_, [u8]> {
    let mut mended = Cow::from(bytes);
    if riff_length(bytes).is_some_and(|length| (length as usize) < bytes.len() - RIFF_LENGTH.end) {
        mended.to_mut()[RIFF_LENGTH].fill(u8::MAX);
    }
    mended
}

/// The sample of a level of 1.
pub const FULL_SCALE: f32 = 32_768.0;

/// Returns the sample nearest to a level from -1 to 1. One that is not a number is silence.
pub fn quantise(level: f32) -> i16 {
    (level * FULL_SCALE).round() as i16
}

const CUT_SHORT: &str = "it is cut short";

fn describe(error: Error) -> String {
    match error {
        Error::IoError(error) if error.kind() == ErrorKind::UnexpectedEof => CUT_SHORT.into(),
        Error::Unsupported(_) => "it is not WAV, Ogg Vorbis, MP3 or FLAC that can be read".into(),
        Error::ResetRequired => "it holds several recordings, one after another".into(),
        other => format!("it is damaged ({other})"),
    }
}

enum Progress {
    More,
    SkippedDamage,
    Ended,
}

/// A file that is being decoded.
struct Stream<'a> {
    reader: Box<dyn FormatReader + 'a>,
    decoder: Box<dyn AudioDecoder>,
    track: u32,
    /// The length that the file's header gives.
    promised_frames: Option<u64>,
    levels: Vec<f32>,
}

impl<'a> Stream<'a> {
    fn open(bytes: &'a [u8]) -> Result<Self, Error> {
        let source = Box::new(Cursor::new(bytes));
        let reader = symphonia::default::get_probe().probe(
            &Hint::new(),
            MediaSourceStream::new(source, MediaSourceStreamOptions::default()),
            FormatOptions::default(),
            MetadataOptions::default(),
        )?;
        let no_sound = || Error::Unsupported("no track of sound");
        let track = reader.default_track(TrackType::Audio);
        let track = track.ok_or_else(no_sound)?;
        let codec = track.codec_params.as_ref().and_then(|codec| codec.audio());
        let decoder = symphonia::default::get_codecs()
            .make_audio_decoder(codec.ok_or_else(no_sound)?, &AudioDecoderOptions::default())?;
        Ok(Self {
            track: track.id,
            promised_frames: track.num_frames,
            reader,
            decoder,
            levels: Vec::new(),
        })
    }

    /// Adds the next packet's frames to a recording.
    fn decode_into(&mut self, recording: &mut Recording) -> Result<Progress, Error> {
        let Some(packet) = self.reader.next_packet()? else {
            return Ok(Progress::Ended);
        };
        if packet.track_id != self.track {
            return Ok(Progress::More);
        }
        let block = match self.decoder.decode(&packet) {
            Err(Error::DecodeError(_) | Error::IoError(_)) => return Ok(Progress::SkippedDamage),
            other => other?,
        };
        let (rate, channels) = (block.spec().rate(), block.spec().channels().count());
        if channels == 0 || !(1..=MOST_FRAMES_IN_A_SECOND).contains(&rate) {
            return Err(Error::DecodeError("impossible sample rate or channels"));
        }
        if recording.samples.is_empty() {
            recording.rate = rate;
            recording.is_stereo = channels > 1;
        }
        block.copy_to_vec_interleaved(&mut self.levels);
        recording.append(&self.levels, channels);
        Ok(Progress::More)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::f32::consts::TAU;

    /// Half a second at 22,050 frames a second: 440 Hz at a level of 0.5 on the left, and 880 Hz at
    /// 0.25 on the right.
    const FLAC: &[u8] = include_bytes!("../../tests/fixtures/stereo.flac");
    const MP3: &[u8] = include_bytes!("../../tests/fixtures/stereo.mp3");

    /// Both files hold a tenth of a second of 440 Hz, at 8,000 samples a second.
    #[test]
    fn wav_and_ogg_files_have_their_own_pitch_and_length() {
        let files: [&[u8]; 2] = [
            include_bytes!("../../tests/fixtures/tone.wav"),
            include_bytes!("../../tests/fixtures/tone.ogg"),
        ];
        for bytes in files {
            let recording = Recording::decode(bytes, 1.0).unwrap();
            let is_rise = |pair: &&[i16]| pair[0] < quantise(0.1) && pair[1] >= quantise(0.1);
            let waves = recording.samples.windows(2).filter(is_rise).count();
            assert_eq!((recording.rate, recording.is_stereo), (8000, false));
            assert_eq!((recording.frames(), recording.flaw), (800, None));
            assert!(waves.abs_diff(44) <= 1, "{waves} waves");
        }
    }

    #[test]
    fn flac_and_mp3_files_keep_their_sides_and_have_no_gap_at_either_end() {
        for (bytes, tolerance) in [(FLAC, 0.0001), (MP3, 0.05)] {
            let recording = Recording::decode(bytes, 1.0).unwrap();
            assert_eq!((recording.rate, recording.is_stereo), (22_050, true));
            assert_eq!((recording.frames(), &recording.flaw), (11_025, &None));
            // MP3 blurs a sudden start and end.
            for (index, frame) in recording
                .samples
                .chunks(2)
                .enumerate()
                .take(10_000)
                .skip(1000)
            {
                let wave = |hertz: usize| (TAU * (index * hertz % 22_050) as f32 / 22_050.0).sin();
                for (&sample, level) in frame.iter().zip([0.5 * wave(440), 0.25 * wave(880)]) {
                    let error = (f32::from(sample) / FULL_SCALE - level).abs();
                    assert!(error < tolerance, "frame {index} is off by {error}");
                }
            }
        }
    }

    #[test]
    fn a_file_that_is_cut_short_gives_its_start_and_says_so() {
        for bytes in [FLAC, MP3] {
            let recording = Recording::decode(&bytes[..bytes.len() * 7 / 10], 1.0).unwrap();
            assert!((1..11_025).contains(&recording.frames()));
            assert_eq!(recording.flaw.as_deref(), Some(CUT_SHORT));
        }
    }

    #[test]
    fn a_wav_file_with_wrong_lengths_in_its_header_plays_whole() {
        let clean = include_bytes!("../../tests/fixtures/tone.wav");
        let data = clean.windows(4).position(|word| word == b"data").unwrap() + 4;
        let data_length = u32::from_le_bytes(clean[data..data + 4].try_into().unwrap());
        for (riff_length, data_length) in
            [(0, data_length), (99, data_length), (u32::MAX, u32::MAX)]
        {
            let mut bytes = clean.to_vec();
            bytes[RIFF_LENGTH].copy_from_slice(&u32::to_le_bytes(riff_length));
            bytes[data..data + 4].copy_from_slice(&data_length.to_le_bytes());
            let recording = Recording::decode(&bytes, 1.0).unwrap();
            assert_eq!((recording.frames(), recording.flaw), (800, None));
        }
    }

    #[test]
    fn a_damaged_recording_is_refused() {
        assert!(Recording::decode(b"RIFF and no more", 1.0).is_err());
    }
}
