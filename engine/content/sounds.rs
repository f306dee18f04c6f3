//! Effects and tunes, described in RON or taken from files.

use super::{
    Assets, Node, Tree, asset,
    synth::{Tone, Wave},
};
use crate::{Fault, fault::unknown, limits, sim::Names};
use std::sync::Arc;

#[derive(Clone, PartialEq)]
pub enum Sound {
    /// With its length in seconds, which keeps a tune's closing rests.
    Tones(Vec<Tone>, f64),
    /// WAV or OGG, and its volume.
    Recording(Arc<[u8]>, f32),
}

#[derive(Default)]
pub struct Sounds {
    pub names: Names,
    pub list: Vec<Sound>,
}

impl Sounds {
    pub(super) fn read(tree: &Tree, assets: &Assets) -> Result<Self, Fault> {
        let mut sounds = Self::default();
        for (name, node) in tree.catalogue("sounds")? {
            if sounds.names.intern(&name) as usize != sounds.list.len() {
                return Err(node.place.fault(format!("two sounds are named \"{name}\"")));
            }
            sounds.list.push(read_sound(node, assets)?);
        }
        Ok(sounds)
    }

    pub fn find(&self, name: &str) -> Result<&Sound, String> {
        let found = self
            .names
            .find(name.as_bytes())
            .map(|id| &self.list[id as usize]);
        found.ok_or_else(|| unknown("sound", name, self.names.iter()))
    }
}

fn volume(node: &Node, default: f64) -> Result<f64, Fault> {
    Ok(node
        .read("volume", |n| n.number(0.0..=4.0))?
        .unwrap_or(default))
}

fn read_sound(node: &Node, assets: &Assets) -> Result<Sound, Fault> {
    if let Some(file) = node.field("file") {
        let bytes = asset(assets, file)?;
        if !bytes.starts_with(b"RIFF") && !bytes.starts_with(b"OggS") {
            return Err(file.place.fault(format!("{file} is not a WAV or OGG file")));
        }
        return Ok(Sound::Recording(
            bytes.clone(),
            volume(node.only(&["file", "volume"])?, 1.0)? as f32,
        ));
    }
    let (mut tones, mut seconds, mut loudness) = (Vec::new(), 0.0f64, volume(node, 1.0)?);
    if let Some(voices) = node.field("voices") {
        let beat = 60.0
            / node
                .only(&["voices", "beats_per_minute", "volume"])?
                .required("beats_per_minute")?
                .number(1.0..=1e4)?;
        for voice in voices.list()? {
            seconds = seconds.max(read_voice(voice, beat, &mut tones)?);
        }
    } else if let Some(list) = node.field("tones") {
        node.only(&["tones", "volume"])?;
        tones = list.each(read_tone)?;
    } else {
        (tones, loudness) = (vec![read_tone(node)?], 1.0);
    }
    for tone in &mut tones {
        tone.volume *= loudness;
        seconds = seconds.max(tone.start + tone.seconds);
    }
    if seconds > limits::SOUND_SECONDS
        || tones.iter().map(|tone| tone.seconds).sum::<f64>() > 8.0 * limits::SOUND_SECONDS
    {
        return Err(node.place.fault(format!(
            "this is past the limit of {} seconds",
            limits::SOUND_SECONDS
        )));
    }
    Ok(Sound::Tones(tones, seconds))
}

/// What tones and voices have in common.
fn read_timbre(node: &Node) -> Result<Tone, Fault> {
    use Wave::*;
    let waves = [
        ("Square", Square),
        ("Pulse", Pulse),
        ("Triangle", Triangle),
        ("Saw", Saw),
        ("Sine", Sine),
        ("Noise", Noise),
    ];
    Ok(Tone {
        wave: node
            .read("wave", |n| n.choice("wave", &waves))?
            .unwrap_or(Square),
        volume: volume(node, 0.5)?,
        fades: node.read("fade", Node::bool)?.unwrap_or(true),
        hertz: (440.0, 440.0),
        start: 0.0,
        seconds: 0.0,
    })
}

fn read_tone(node: &Node) -> Result<Tone, Fault> {
    node.only(&[
        "wave",
        "hertz",
        "to_hertz",
        "seconds",
        "delay_seconds",
        "volume",
        "fade",
    ])?;
    let hertz = |name| node.read(name, |n| n.number(1.0..=20_000.0));
    let seconds = |name| node.read(name, |n| n.number(0.0..=limits::SOUND_SECONDS));
    let from = hertz("hertz")?.unwrap_or(440.0);
    Ok(Tone {
        hertz: (from, hertz("to_hertz")?.unwrap_or(from)),
        start: seconds("delay_seconds")?.unwrap_or(0.0),
        seconds: seconds("seconds")?.unwrap_or(0.2),
        ..read_timbre(node)?
    })
}

/// Adds a voice's notes, and returns its length in seconds.
fn read_voice(node: &Node, beat: f64, tones: &mut Vec<Tone>) -> Result<f64, Fault> {
    let timbre = read_timbre(node.only(&["wave", "volume", "fade", "notes"])?)?;
    let (notes, mut start) = (node.required("notes")?, 0.0);
    for word in notes
        .text()?
        .split(|letter: char| letter.is_whitespace() || letter == '|')
        .filter(|word| !word.is_empty())
    {
        let wrong = || {
            notes.place.fault(format!(
                "{word:?} is not a note such as C4, F#3:2, Bb5:0.5 or - for a rest"
            ))
        };
        let (name, beats) = word.split_once(':').unwrap_or((word, "1"));
        let seconds = beat
            * beats
                .parse()
                .ok()
                .filter(|beats: &f64| *beats > 0.0)
                .ok_or_else(wrong)?;
        if name != "-" {
            let hertz = pitch(name).ok_or_else(wrong)?;
            tones.push(Tone {
                hertz: (hertz, hertz),
                start,
                seconds,
                ..timbre
            });
        }
        start += seconds;
    }
    Ok(start)
}

fn pitch(name: &str) -> Option<f64> {
    let (letter, shift, octave) = match *name.as_bytes() {
        [letter, octave] => (letter, 0, octave),
        [letter, b'#', octave] => (letter, 1, octave),
        [letter, b'b', octave] => (letter, -1, octave),
        _ => return None,
    };
    let from_a = [0, 2, -9, -7, -5, -4, -2].get(usize::from(letter.checked_sub(b'A')?))?;
    let semitones = from_a + shift + 12 * (char::from(octave).to_digit(10)? as i32 - 4);
    Some(440.0 * (f64::from(semitones) / 12.0).exp2())
}
