//! Letters that no font has.

use crate::Fault;
use crate::content::{EngineVersion, Node};
use crate::script::{Match, Rules};
use crate::view::letters_left_to_mono;
use rustybuzz::ttf_parser::Face;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

const MOST_NAMED: usize = 20;
const ADVICE: &str = "in fonts.ron, add a font that has them to the fallbacks of the text's font";

fn is_in_mono(letter: char) -> bool {
    static MONO: LazyLock<Face> = LazyLock::new(|| {
        Face::parse(dejavu::sans_mono::bold(), 0).expect("the bundled font is whole")
    });
    MONO.glyph_index(letter).is_some()
}

fn list_of(letters: &[char]) -> String {
    let name = |&letter: &char| format!("{letter:?} (U+{:04X})", u32::from(letter));
    let names: Vec<_> = letters.iter().take(MOST_NAMED).map(name).collect();
    let mut list = names.join(", ");
    if letters.len() > MOST_NAMED {
        list += &format!(" and {} more", letters.len() - MOST_NAMED);
    }
    list
}

/// Warns of such letters in what an instrumented match has drawn, and in its game's languages.
pub fn missing_letters(played: &Match) -> Vec<Fault> {
    [in_drawing(played), in_languages(played.rules())].concat()
}

/// Returns a warning for each line that has drawn such letters.
fn in_drawing(played: &Match) -> Vec<Fault> {
    let mut by_place = BTreeMap::<_, Vec<char>>::new();
    for (letter, place) in played.mono_letters() {
        if !is_in_mono(letter) {
            let file = place.file().unwrap_or_default().to_owned();
            let line = place.line().unwrap_or(1);
            by_place.entry((file, line)).or_default().push(letter);
        }
    }
    let mut warnings = Vec::new();
    for ((file, line), letters) in by_place {
        let cause = format!("no font of this text has {}", list_of(&letters));
        let fault = played.rules().sources.fault_at(&file, line, &cause);
        warnings.push(fault.note(ADVICE).warning());
    }
    warnings
}

/// Returns a warning for each language with such letters, at the first text that has one. Play
/// cannot find them, since it draws in only one language.
fn in_languages(rules: &Rules) -> Vec<Fault> {
    let content = &rules.content;
    let mut warnings = Vec::new();
    let Some(languages) = content.tree.root.field("languages") else {
        return warnings;
    };
    if content.engine_version == EngineVersion::FIRST {
        return warnings;
    }
    let all_fonts = content.fonts.all_in_one();
    for (code, language) in languages.entries() {
        let mut missing = BTreeSet::new();
        let mut first_place = None;
        for text in texts_in(language) {
            let left = letters_left_to_mono(&all_fonts, text.text().unwrap_or_default());
            for letter in left.into_iter().filter(|&letter| !is_in_mono(letter)) {
                first_place.get_or_insert(&text.place);
                missing.insert(letter);
            }
        }
        if let Some(place) = first_place {
            let letters = list_of(&Vec::from_iter(missing));
            let cause = format!("the language {code} has letters that no font has: {letters}");
            warnings.push(place.fault(cause).note(ADVICE).warning());
        }
    }
    warnings
}

fn texts_in(node: &Node) -> Vec<&Node> {
    if node.text().is_ok() {
        return vec![node];
    }
    let items = node.list().unwrap_or_default().iter();
    let entries = node.entries().map(|(_, entry)| entry);
    items.chain(entries).flat_map(texts_in).collect()
}
