//! All of a game's languages, and the placeholders that stand for texts in a match.

use super::{
    language::Language,
    phrase::{Filling, Phrase},
};
use crate::content::{Source, Tree, parse};
use crate::{Fault, fault::unknown, limits};
use std::borrow::Cow;
use std::sync::{Arc, LazyLock};

/// The group of a language's texts that the window reads.
pub const MENU_PREFIX: &str = "gridwright.";

/// A placeholder is a key and its values between these marks, as in `⟦coins⫶count=3⟧`. Saves hold
/// placeholders, so the marks never change.
const OPENING: char = '⟦';
const CLOSING: char = '⟧';
const DIVIDER: char = '⫶';

/// The first is the one that the menus are written in.
const MENU_FILES: [(&str, &str); 5] = [
    ("en", include_str!("menus/en.ron")),
    ("de", include_str!("menus/de.ron")),
    ("es", include_str!("menus/es.ron")),
    ("fr", include_str!("menus/fr.ron")),
    ("ru", include_str!("menus/ru.ron")),
];

static MENUS: LazyLock<Languages> = LazyLock::new(|| {
    let read = |(code, text): (&str, &str)| {
        let source = Source {
            path: format!("menus/{code}.ron"),
            pack: String::new(),
            text: text.into(),
        };
        let language = parse(&Arc::new(source)).and_then(|file| Language::read(code, &file));
        language.expect("a test reads the engine's own languages")
    };
    Languages {
        list: MENU_FILES.map(read).into(),
    }
});

/// The languages of a game, or those of the window's own menus.
#[derive(Default)]
pub struct Languages {
    /// The first is the one that the game is written in.
    pub list: Vec<Language>,
}

impl Languages {
    /// Returns the languages that the engine has for its own menus.
    pub fn of_menus() -> &'static Self {
        &MENUS
    }

    /// Reads the folder `languages`. Fails if a file is malformed, or if `game.ron` names a
    /// language that has none.
    pub fn read(tree: &Tree) -> Result<Self, Fault> {
        let mut languages = Self::default();
        if let Some(folder) = tree.root.field("languages") {
            for (code, file) in folder.table()? {
                if languages.list.len() == limits::LANGUAGES {
                    let cause =
                        format!("this is past the limit of {} languages", limits::LANGUAGES);
                    return Err(file.place.fault(cause));
                }
                languages.list.push(Language::read(&code, file)?);
            }
        }
        let game = tree.root.field("game");
        let own = match game.and_then(|game| game.field("language")) {
            Some(line) => {
                let found = languages.find(line.text()?);
                found.map_err(|cause| line.place.fault(cause))?;
                line.text()?
            }
            None => "en",
        };
        (languages.list).sort_by_key(|language| language.code != own);
        Ok(languages)
    }

    /// Returns the language with just this code. Fails with the nearest if there is none.
    pub fn find(&self, code: &str) -> Result<&Language, String> {
        let found = self.list.iter().find(|language| language.code == code);
        let codes = self.list.iter().map(|language| language.code.as_str());
        found.ok_or_else(|| unknown("language", code, codes))
    }

    /// Returns the languages that serve someone who wants one, the best first.
    pub fn akin_to(&self, wanted: &str) -> Vec<&Language> {
        let mut akin: Vec<&Language> = self.list.iter().collect();
        akin.retain(|language| language.kinship(wanted).is_some());
        akin.sort_by_key(|language| language.kinship(wanted));
        akin
    }

    /// Returns the languages in which to look for a text, for someone who wants these in order.
    pub fn for_reader(&self, wanted: &[String]) -> impl Iterator<Item = &Language> {
        let akin = wanted.iter().flat_map(|code| self.akin_to(code));
        akin.chain(&self.list)
    }

    /// Returns a text in the game's own language, or else in the first that has it.
    pub fn original(&self, key: &str) -> Option<&Phrase> {
        (self.list.iter()).find_map(|language| language.phrases.get(key))
    }

    /// Returns every key, once for each language that has it.
    pub fn keys(&self) -> impl Iterator<Item = &str> {
        let keys = self.list.iter().flat_map(|it| it.phrases.keys());
        keys.map(String::as_str)
    }

    /// Returns what stands for a text until it is shown. It is the same in every language.
    pub fn placeholder(key: &str, fillings: &[Filling]) -> String {
        let mut text = format!("{OPENING}{key}");
        for Filling { name, value } in fillings {
            text += &format!("{DIVIDER}{name}={value}");
        }
        text.push(CLOSING);
        text
    }

    /// Returns a text with its placeholders in the reader's language. One whose key is unknown,
    /// or that comes after the limit on a text's size, stays as it is.
    pub fn resolve<'a>(&self, text: &'a str, wanted: &[String]) -> Cow<'a, str> {
        if self.list.is_empty() || !text.contains(OPENING) {
            return text.into();
        }
        let languages: Vec<&Language> = self.for_reader(wanted).collect();
        let mut room = limits::TEXT_BYTES;
        let mut shown = String::new();
        // Where the placeholders begin that are still open, since a value may be one too.
        let mut starts = Vec::new();
        for letter in text.chars() {
            if letter == OPENING {
                starts.push(shown.len());
            }
            if letter == CLOSING
                && room > 0
                && let Some(start) = starts.pop()
            {
                let inside = &shown[start + OPENING.len_utf8()..];
                let filled = fill(inside, &languages, room);
                room = room.saturating_sub(inside.len() + filled.as_ref().map_or(0, String::len));
                if let Some(filled) = filled {
                    shown.replace_range(start.., &filled);
                    continue;
                }
            }
            shown.push(letter);
        }
        shown.into()
    }
}

/// Returns the text that the inside of a placeholder stands for.
fn fill(inside: &str, languages: &[&Language], most_bytes: usize) -> Option<String> {
    let mut parts = inside.split(DIVIDER);
    let key = parts.next()?;
    let pairs = parts.filter_map(|part| part.split_once('='));
    let fillings: Vec<Filling> = pairs.map(|(name, value)| Filling { name, value }).collect();
    (languages.iter()).find_map(|language| language.text(key, &fillings, most_bytes))
}
