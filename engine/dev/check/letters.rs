//! Letters that were drawn although no font has them.

use crate::Fault;
use crate::script::Match;
use rustybuzz::ttf_parser::Face;
use std::collections::BTreeMap;

const MOST_NAMED: usize = 20;

/// Returns a warning for each line that has drawn such letters in an instrumented match.
pub fn missing_letters(played: &Match) -> Vec<Fault> {
    let mono = Face::parse(dejavu::sans_mono::bold(), 0).expect("the bundled font is whole");
    let mut by_place = BTreeMap::<_, Vec<char>>::new();
    for (letter, place) in played.mono_letters() {
        if mono.glyph_index(letter).is_none() {
            let file = place.file().unwrap_or_default().to_owned();
            let line = place.line().unwrap_or(1);
            by_place.entry((file, line)).or_default().push(letter);
        }
    }
    let mut warnings = Vec::new();
    for ((file, line), letters) in by_place {
        let name = |&letter: &char| format!("{letter:?} (U+{:04X})", u32::from(letter));
        let names: Vec<_> = letters.iter().take(MOST_NAMED).map(name).collect();
        let mut cause = format!("no font of this text has {}", names.join(", "));
        if letters.len() > MOST_NAMED {
            cause += &format!(" and {} more", letters.len() - MOST_NAMED);
        }
        let advice = "in fonts.ron, add a font that has them to the fallbacks of the text's font";
        let fault = played.rules().sources.fault_at(&file, line, &cause);
        warnings.push(fault.note(advice).warning());
    }
    warnings
}
