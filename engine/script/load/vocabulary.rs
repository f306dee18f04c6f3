//! The names and strings that scripts have, which tell a misspelt key from one that is read.

use super::lexer::{self, TokenKind};
use crate::{
    Fault,
    content::{FileCache, Source},
    packs::Pack,
};
use std::{collections::BTreeSet, sync::Arc};

const KEPT_BYTES: usize = 16 << 20;
/// About what a short string takes in a set.
const BYTES_IN_A_WORD: usize = 64;

static OF_SCRIPTS: FileCache<Vocabulary> = FileCache::new(KEPT_BYTES, |vocabulary| {
    let count = vocabulary.words.len() + vocabulary.strings.len() + vocabulary.tags.len();
    count * BYTES_IN_A_WORD
});

/// What one script or several have.
#[derive(Default)]
pub struct Vocabulary {
    /// Every name and string.
    pub words: BTreeSet<String>,
    /// The strings that are more than the name of an event to handle.
    pub strings: BTreeSet<String>,
    /// The tags that are given to entities.
    pub tags: Vec<String>,
}

impl Vocabulary {
    /// Adds that of one of a pack's scripts. Fails if the file is not text.
    pub fn add_script(&mut self, pack: &Pack, file: &str, bytes: &Arc<[u8]>) -> Result<(), Fault> {
        let path = pack.path(file);
        let script = OF_SCRIPTS.get_or_decode(path.clone(), bytes, || {
            Source::decode(&path, &pack.name, bytes).map(|source| Self::of_code(&source.text))
        })?;
        for word in &script.words {
            note(&mut self.words, word);
        }
        for string in &script.strings {
            note(&mut self.strings, string);
        }
        self.tags.extend_from_slice(&script.tags);
        Ok(())
    }

    fn of_code(code: &str) -> Self {
        let tokens = lexer::tokens(code);
        let mut found = Self::default();
        let tags = lexer::tags(&tokens).into_iter();
        found.tags.extend(tags.map(str::to_owned));
        for (at, token) in tokens.iter().enumerate() {
            if token.kind != TokenKind::Symbol {
                note(&mut found.words, token.text);
            }
            let is_handled_event = at >= 2 && tokens[at - 2].is_any(&["on", "before"]);
            if token.kind == TokenKind::Text && !is_handled_event {
                note(&mut found.strings, token.text);
            }
        }
        found
    }
}

/// It copies the word only if it is new.
fn note(set: &mut BTreeSet<String>, word: &str) {
    if !set.contains(word) {
        set.insert(word.into());
    }
}
