//! Effects and tunes, described in RON or taken from files.

use super::assets::find_asset;
use super::catalogue::catalogue;
use super::synth::Wave;
use super::{Assets, Node, Place, Tone, Tree};
use crate::fault::{Fault, unknown};
use crate::limits;
use crate::sim::Names;
use std::sync::Arc;

const TONE_FIELDS: &[&str] = &[
    "wave",
    "hertz",
    "to_hertz",
    "seconds",
    "delay_seconds",
    "volume",
    "fade",
];

const WAVES: &[(&str, Wave)] = &[
    ("Square", Wave::Square),
    ("Pulse", Wave::Pulse),
    ("Triangle", Wave::Triangle),
    ("Saw", Wave::Saw),
    ("Sine", Wave::Sine),
    ("Noise", Wave::Noise),
];

/// Decoding all of a tune would hold up every reload, so `check` does that.
const SECONDS_TRIED_AT_LOAD: f64 = 0.0;

const A4_HERTZ: f64 = 440.0;

/// A sound of the greatest length may have this many tones at every moment. It bounds the time
/// that mixing takes.
const FULL_VOICES: f64 = 8.0;

/// An effect or a tune.
#[derive(Clone, PartialEq)]
pub enum Sound {
    /// Tones, and the sound's length in seconds, which keeps a tune's closing rests.
    Tones(Vec<Tone>, f64),
    /// The bytes of a file, and its volume.
    Recording(Arc<[u8]>, f32),
}

/// A file that a sound plays.
pub struct SoundFile {
    path: String,
    /// Where the sound names it.
    place: Place,
    bytes: Arc<[u8]>,
}

impl SoundFile {
    /// Decodes so many seconds, and returns a warning if only a part of them can be played. Fails
    /// if none of the file can.
    #[cfg(any(feature = "window", feature = "dev"))]
    pub fn try_out(&self, seconds: f64) -> Result<Option<Fault>, Fault> {
        let fault = |what, cause| (self.place).fault(format!("{:?} {what}: {cause}", self.path));
        match super::recording::Recording::decode(&self.bytes, seconds) {
            Ok(recording) => {
                Ok((recording.flaw).map(|it| fault("plays only in part", it).warning()))
            }
            Err(cause) => Err(fault("cannot be played", cause)),
        }
    }

    /// A build that plays no sound has no decoder, and so finds no fault.
    #[cfg(not(any(feature = "window", feature = "dev")))]
    pub fn try_out(&self, _seconds: f64) -> Result<Option<Fault>, Fault> {
        let Self {
            path: _path,
            place: _place,
            bytes: _bytes,
        } = self;
        Ok(None)
    }
}

/// All of a game's sounds.
#[derive(Default)]
pub struct Sounds {
    /// Their names, numbered by their places in `list`.
    pub names: Names,
    /// The sounds themselves.
    pub list: Vec<Sound>,
    /// Each file that they play, once.
    pub files: Vec<SoundFile>,
    /// The files that are damaged, but do not keep the game from loading.
    pub warnings: Vec<Fault>,
}

impl Sounds {
    pub(super) fn read(tree: &Tree, assets: &Assets) -> Result<Self, Fault> {
        let mut sounds = Self::default();
        let mut room = limits::TONES;
        for (name, node) in catalogue(tree, "sounds")? {
            if sounds.names.intern(&name) as usize != sounds.list.len() {
                return Err(node.place.fault(format!("two sounds are named \"{name}\"")));
            }
            let sound = match node.field("file") {
                Some(file) => sounds.read_recording(node, file, assets)?,
                None => Score::read(node, room)?.into_sound(node)?,
            };
            if let Sound::Tones(tones, _) = &sound {
                room -= tones.len();
            }
            sounds.list.push(sound);
        }
        Ok(sounds)
    }

    fn read_recording(
        &mut self,
        node: &Node,
        name: &Node,
        assets: &Assets,
    ) -> Result<Sound, Fault> {
        let bytes = find_asset(assets, name)?;
        if !(self.files.iter()).any(|known| Arc::ptr_eq(&known.bytes, bytes)) {
            let file = SoundFile {
                path: name.string()?,
                place: name.place.clone(),
                bytes: bytes.clone(),
            };
            // Release 0.1 loaded any file that began as a WAV or OGG file does.
            let has_old_start = bytes.starts_with(b"RIFF") || bytes.starts_with(b"OggS");
            match file.try_out(SECONDS_TRIED_AT_LOAD) {
                Ok(warning) => self.warnings.extend(warning),
                Err(fault) if has_old_start => self.warnings.push(fault.warning()),
                Err(fault) => return Err(fault),
            }
            self.files.push(file);
        }
        node.only(&["file", "volume"])?;
        let volume = read_volume(node, 1.0)?;
        Ok(Sound::Recording(bytes.clone(), volume as f32))
    }

    /// Returns a sound by its name. Fails with the nearest name if there is none.
    pub fn find(&self, name: &str) -> Result<&Sound, String> {
        match self.names.find(name.as_bytes()) {
            Some(id) => Ok(&self.list[id as usize]),
            None => Err(unknown("sound", name, self.names.iter())),
        }
    }
}

fn read_volume(node: &Node, default: f64) -> Result<f64, Fault> {
    let volume = node.read("volume", |volume| volume.number(0.0..=4.0))?;
    Ok(volume.unwrap_or(default))
}

/// The tones of one sound, while they are read.
struct Score {
    tones: Vec<Tone>,
    seconds: f64,
    /// It multiplies that of each tone.
    volume: f64,
    /// How many tones the limit leaves for this sound.
    room: usize,
}

impl Score {
    fn read(node: &Node, room: usize) -> Result<Self, Fault> {
        let mut score = Self {
            tones: Vec::new(),
            seconds: 0.0,
            volume: read_volume(node, 1.0)?,
            room,
        };
        if let Some(voices) = node.field("voices") {
            node.only(&["voices", "beats_per_minute", "volume"])?;
            let tempo = node.required("beats_per_minute")?.number(1.0..=1e4)?;
            for voice in voices.list()? {
                score.add_voice(voice, 60.0 / tempo)?;
            }
        } else if let Some(tones) = node.field("tones") {
            node.only(&["tones", "volume"])?;
            for tone in tones.list()? {
                score.add(read_tone(tone)?, tone)?;
            }
        } else {
            // The volume of a single tone is that tone's own.
            score.volume = 1.0;
            score.add(read_tone(node)?, node)?;
        }
        Ok(score)
    }

    fn add(&mut self, mut tone: Tone, written_at: &Node) -> Result<(), Fault> {
        if self.tones.len() >= self.room {
            return Err(written_at.place.fault(format!(
                "the sounds are past the limit of {} tones and notes",
                limits::TONES
            )));
        }
        tone.volume *= self.volume;
        self.seconds = self.seconds.max(tone.start + tone.seconds);
        self.tones.push(tone);
        Ok(())
    }

    fn add_voice(&mut self, voice: &Node, beat_seconds: f64) -> Result<(), Fault> {
        voice.only(&["wave", "volume", "fade", "notes"])?;
        let timbre = read_timbre(voice)?;
        let notes = voice.required("notes")?;
        let is_gap = |character: char| character.is_whitespace() || character == '|';
        let mut start = 0.0;
        for word in notes.text()?.split(is_gap).filter(|word| !word.is_empty()) {
            let Some(note) = TuneNote::parse(word) else {
                return Err(notes.place.fault(format!(
                    "{word:?} is not a note such as C4, F#3:2, Bb5:0.5 or - for a rest"
                )));
            };
            let seconds = beat_seconds * note.beats;
            if let Some(hertz) = note.hertz {
                let tone = Tone {
                    hertz: (hertz, hertz),
                    start,
                    seconds,
                    ..timbre
                };
                self.add(tone, notes)?;
            }
            start += seconds;
        }
        self.seconds = self.seconds.max(start);
        Ok(())
    }

    fn into_sound(self, node: &Node) -> Result<Sound, Fault> {
        let most = limits::SOUND_SECONDS;
        let tone_seconds: f64 = self.tones.iter().map(|tone| tone.seconds).sum();
        if self.seconds > most || tone_seconds > FULL_VOICES * most {
            let cause = format!("this is past the limit of {most} seconds");
            return Err(node.place.fault(cause));
        }
        Ok(Sound::Tones(self.tones, self.seconds))
    }
}

/// Reads the fields that tones and voices have in common.
fn read_timbre(node: &Node) -> Result<Tone, Fault> {
    let wave = node.read("wave", |wave| wave.choice("wave", WAVES))?;
    Ok(Tone {
        wave: wave.unwrap_or(Wave::Square),
        volume: read_volume(node, 0.5)?,
        fades: node.read("fade", Node::bool)?.unwrap_or(true),
        hertz: (A4_HERTZ, A4_HERTZ),
        start: 0.0,
        seconds: 0.0,
    })
}

fn read_tone(node: &Node) -> Result<Tone, Fault> {
    node.only(TONE_FIELDS)?;
    let hertz = |name| node.read(name, |value| value.number(1.0..=20_000.0));
    let seconds = |name| node.read(name, |value| value.number(0.0..=limits::SOUND_SECONDS));
    let from = hertz("hertz")?.unwrap_or(A4_HERTZ);
    let to = hertz("to_hertz")?.unwrap_or(from);
    Ok(Tone {
        hertz: (from, to),
        start: seconds("delay_seconds")?.unwrap_or(0.0),
        seconds: seconds("seconds")?.unwrap_or(0.2),
        ..read_timbre(node)?
    })
}

/// One word of a voice's notes.
struct TuneNote {
    /// `None` is a rest.
    hertz: Option<f64>,
    beats: f64,
}

impl TuneNote {
    fn parse(word: &str) -> Option<Self> {
        let (name, beats) = word.split_once(':').unwrap_or((word, "1"));
        let beats = beats.parse().ok().filter(|&beats: &f64| beats > 0.0)?;
        let hertz = match name {
            "-" => None,
            _ => Some(pitch(name)?),
        };
        Some(Self { hertz, beats })
    }
}

/// Returns the frequency of a note such as `F#3`, in equal temperament.
fn pitch(name: &str) -> Option<f64> {
    let (letter, accidental, octave) = match *name.as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let semitones_from_a = match letter {
        b'C' => -9,
        b'D' => -7,
        b'E' => -5,
        b'F' => -4,
        b'G' => -2,
        b'A' => 0,
        b'B' => 2,
        _ => return None,
    };
    let octave = char::from(octave).to_digit(10)? as i32;
    let semitones = semitones_from_a + accidental + 12 * (octave - 4);
    Some(A4_HERTZ * (f64::from(semitones) / 12.0).exp2())
}
