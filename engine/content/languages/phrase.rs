//! One text of one language, with its gaps for values and its plural forms.

use crate::Fault;
use crate::content::{Key, Node, NodeValue, Place};
use intl_pluralrules::{PluralCategory, PluralRules};

/// The value that chooses among plural forms.
pub const COUNT: &str = "count";

/// The form that every plural has.
const OTHER: &str = "other";
const FORMS: [&str; 6] = ["zero", "one", "two", "few", "many", OTHER];

/// Something to put into a text, in place of `{name}`.
#[derive(Clone, Copy)]
pub struct Filling<'a> {
    /// What the text calls it.
    pub name: &'a str,
    /// What the player reads.
    pub value: &'a str,
}

enum Piece {
    Words(String),
    Gap(String),
}

struct Form {
    name: &'static str,
    pieces: Vec<Piece>,
}

/// A text. One that is no plural has only the form `other`.
pub struct Phrase {
    forms: Vec<Form>,
    /// Whether its form depends on a count.
    pub is_plural: bool,
    /// Where it is written.
    pub place: Place,
}

impl Phrase {
    /// Returns whether a value is a text or a table of plural forms, and not a group of texts.
    pub(super) fn is_one(node: &Node) -> bool {
        let is_form = |(name, _): (&Key, _)| FORMS.contains(&name.to_string().as_str());
        let is_plural = node.field(OTHER).is_some() && node.entries().all(is_form);
        is_plural || matches!(node.value, NodeValue::Text(_))
    }

    /// Reads a text or a table of plural forms. Fails at a brace that has no partner.
    pub(super) fn read(node: &Node) -> Result<Self, Fault> {
        let is_plural = node.field(OTHER).is_some();
        let mut forms = Vec::new();
        for name in FORMS {
            let plain = Some(node).filter(|_| !is_plural && name == OTHER);
            if let Some(text) = node.field(name).or(plain) {
                let pieces = split(text.text()?).map_err(|cause| text.place.fault(cause))?;
                forms.push(Form { name, pieces });
            }
        }
        Ok(Self {
            forms,
            is_plural,
            place: node.place.clone(),
        })
    }

    /// Returns the names of the values that it needs. A name may come more than once.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let pieces = self.forms.iter().flat_map(|form| &form.pieces);
        let gaps = pieces.filter_map(|piece| match piece {
            Piece::Gap(name) => Some(name.as_str()),
            Piece::Words(_) => None,
        });
        gaps.chain(self.is_plural.then_some(COUNT))
    }

    /// Returns whether it has a plural form of this name.
    pub fn has_form(&self, name: &str) -> bool {
        self.form(name).is_some()
    }

    fn form(&self, name: &str) -> Option<&Form> {
        self.forms.iter().find(|form| form.name == name)
    }

    fn form_for(&self, count: &str, rules: Option<&PluralRules>) -> Option<&Form> {
        // Any language may have its own words for none at all.
        let for_none = self.form("zero").filter(|_| count == "0");
        for_none.or_else(|| self.form(form_name(count, rules)))
    }

    /// Returns it with its gaps filled, and stops soon after `most_bytes`. A gap with no filling
    /// stays as it is written.
    pub(super) fn fill(
        &self,
        fillings: &[Filling],
        rules: Option<&PluralRules>,
        most_bytes: usize,
    ) -> String {
        let value_of = |name: &str| Some(fillings.iter().find(|it| it.name == name)?.value);
        let counted = value_of(COUNT).and_then(|count| self.form_for(count, rules));
        let form = counted.or_else(|| self.form(OTHER));
        let mut text = String::new();
        for piece in form.iter().flat_map(|form| &form.pieces) {
            if text.len() >= most_bytes {
                break;
            }
            match piece {
                Piece::Words(words) => text += words,
                Piece::Gap(name) => match value_of(name) {
                    Some(value) => text += value,
                    None => text += &format!("{{{name}}}"),
                },
            }
        }
        text
    }
}

/// Returns the plural form that a count takes under a language's rules.
pub(super) fn form_name(count: &str, rules: Option<&PluralRules>) -> &'static str {
    match rules.map(|rules| rules.select(count)) {
        Some(Ok(PluralCategory::ZERO)) => "zero",
        Some(Ok(PluralCategory::ONE)) => "one",
        Some(Ok(PluralCategory::TWO)) => "two",
        Some(Ok(PluralCategory::FEW)) => "few",
        Some(Ok(PluralCategory::MANY)) => "many",
        None if count == "1" => "one",
        _ => OTHER,
    }
}

fn split(mut text: &str) -> Result<Vec<Piece>, &'static str> {
    const STRAY_BRACE: &str =
        "a value's place is a name in braces, such as {count}; write {{ or }} for a brace itself";
    let is_name =
        |name: &str| !name.is_empty() && name.chars().all(|it| it.is_alphanumeric() || it == '_');
    let mut pieces = Vec::new();
    while let Some(at) = text.find(['{', '}']) {
        let (words, rest) = text.split_at(at);
        pieces.push(Piece::Words(words.into()));
        if rest.starts_with("{{") || rest.starts_with("}}") {
            pieces.push(Piece::Words(rest[..1].into()));
            text = &rest[2..];
            continue;
        }
        let gap = rest.strip_prefix('{').and_then(|it| it.split_once('}'));
        let (name, after) = gap.filter(|(name, _)| is_name(name)).ok_or(STRAY_BRACE)?;
        pieces.push(Piece::Gap(name.into()));
        text = after;
    }
    pieces.push(Piece::Words(text.into()));
    Ok(pieces)
}
