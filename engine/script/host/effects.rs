//! What a tick asks of the outside.

use super::{slots::SaveSlotTask, status::ProfileEdit};
use crate::{
    Fault,
    content::{Color, languages::Languages},
    limits,
};

/// Particles that fly from one place.
#[derive(Clone, Debug)]
pub struct Burst {
    pub at: (f32, f32),
    /// Otherwise `at` is a cell.
    pub is_on_screen: bool,
    pub colors: Vec<Color>,
    pub count: usize,
    pub speed: f32,
    pub seconds: f32,
    pub size: f32,
    pub gravity: f32,
}

/// It is carried out once, and not again when its tick is replayed.
#[derive(Clone, Debug)]
pub enum Effect {
    Print(String),
    Warning(Fault),
    Play {
        name: String,
        volume: f32,
        pitch: f32,
        pan: f32,
    },
    /// The change of tune in this tick takes so many seconds.
    FadeMusic(f32),
    Particles(Burst),
    Shake {
        pixels: f32,
        seconds: f32,
    },
    Profile(ProfileEdit),
    /// The session does this itself, and never hands it out.
    SaveSlot(SaveSlotTask),
    Quit,
}

impl Effect {
    /// Puts the placeholders of a printed line into a reader's language.
    pub fn resolve_texts(&mut self, languages: &Languages, wanted: &[String]) {
        if let Self::Print(line) = self {
            *line = languages.resolve(line, wanted).into_owned();
        }
    }

    /// The size of the part that a script can make as large as it likes.
    fn bytes(&self) -> usize {
        match self {
            Self::Print(text) => text.len(),
            Self::Profile(
                ProfileEdit::Set(key, value)
                | ProfileEdit::Rank {
                    key, entry: value, ..
                },
            ) => key.len() + value.to_string().len(),
            _ => 0,
        }
    }
}

/// The effects that have not been taken yet.
#[derive(Default)]
pub struct Effects {
    list: Vec<Effect>,
    bytes: usize,
}

impl Effects {
    /// Fails past the limit for a tick.
    pub fn add(&mut self, effect: Effect) -> Result<(), String> {
        let bytes = self.bytes + effect.bytes();
        if self.list.len() >= limits::EFFECTS || bytes > limits::EFFECT_BYTES {
            return Err(format!(
                "this tick is past its limit of {} prints and effects, or {} MB",
                limits::EFFECTS,
                limits::EFFECT_BYTES >> 20
            ));
        }
        self.bytes = bytes;
        self.list.push(effect);
        Ok(())
    }

    /// Adds a sound or a sight, unless there are so many that nobody could tell. A crowd of
    /// explosions is no mistake.
    pub fn add_if_noticeable(&mut self, effect: Effect) {
        if self.list.len() < limits::EFFECTS / 2 {
            self.list.push(effect);
        }
    }

    pub fn take(&mut self) -> Vec<Effect> {
        std::mem::take(self).list
    }
}
