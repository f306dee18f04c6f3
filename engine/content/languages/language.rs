//! The texts of one language, by key.

use super::phrase::{Filling, Phrase, form_name};
use crate::content::{Node, Place};
use crate::{Fault, limits};
use indexmap::IndexMap;
use intl_pluralrules::{PluralRuleType, PluralRules};
use std::collections::BTreeSet;
use unic_langid::LanguageIdentifier;

/// Every plural form that whole numbers can take is taken by one up to this.
const COUNTS_TRIED: u32 = 200;

/// One file of the folder `languages`.
pub struct Language {
    /// Its file's name, such as `de` or `pt-BR`.
    pub code: String,
    /// Its texts. The key of one in a group is a path with dots.
    pub phrases: IndexMap<String, Phrase>,
    /// Where it is written.
    pub place: Place,
    /// A language that Unicode has no rules for counts as English does.
    plurals: Option<PluralRules>,
}

impl Language {
    /// Reads a language's file. Fails if its name is no language code, or at a value that is no
    /// text.
    pub(super) fn read(code: &str, file: &Node) -> Result<Self, Fault> {
        let is_code = |id: &LanguageIdentifier| (2..=3).contains(&id.language.as_str().len());
        let Some(id) = code.parse().ok().filter(is_code) else {
            return Err(file.place.fault(format!(
                "\"{code}\" is no language code; name the file as in en.ron, de.ron or pt-BR.ron"
            )));
        };
        let rules_of = |id| PluralRules::create(id, PluralRuleType::CARDINAL).ok();
        let without_region = LanguageIdentifier::from_parts(id.language, None, None, &[]);
        let mut language = Self {
            code: code.into(),
            phrases: IndexMap::new(),
            place: file.place.clone(),
            plurals: rules_of(id).or_else(|| rules_of(without_region)),
        };
        for (key, node) in file.table()? {
            language.add(key, node)?;
        }
        Ok(language)
    }

    fn add(&mut self, key: String, node: &Node) -> Result<(), Fault> {
        if key.len() > limits::TEXT_KEY_BYTES {
            let most = limits::TEXT_KEY_BYTES;
            let cause = format!("this text's key is past the limit of {most} bytes");
            return Err(node.place.fault(cause));
        }
        if Phrase::is_one(node) {
            if let Some(other) = self.phrases.get(&key) {
                let cause = format!("the text \"{key}\" is also at {}", other.place);
                return Err(node.place.fault(cause));
            }
            self.phrases.insert(key, Phrase::read(node)?);
        } else if let Ok(items) = node.list() {
            for (index, item) in items.iter().enumerate() {
                self.add(format!("{key}.{}", index + 1), item)?;
            }
        } else {
            let group = node.table();
            for (name, item) in group.map_err(|_| node.expected("a text, or a table of texts"))? {
                self.add(format!("{key}.{name}"), item)?;
            }
        }
        Ok(())
    }

    /// Returns a text with its values, if the language has it. It stops soon after `most_bytes`.
    pub fn text(&self, key: &str, fillings: &[Filling], most_bytes: usize) -> Option<String> {
        let phrase = self.phrases.get(key)?;
        Some(phrase.fill(fillings, self.plurals.as_ref(), most_bytes))
    }

    /// Returns the plural forms that whole numbers take.
    pub fn plural_forms(&self) -> BTreeSet<&'static str> {
        let form = |count: u32| form_name(&count.to_string(), self.plurals.as_ref());
        (0..=COUNTS_TRIED).map(form).collect()
    }

    /// Returns how well it serves someone who wants a language such as `pt-BR` or `pt_BR`, or
    /// `None` if it is another. The best is the least.
    pub fn kinship(&self, wanted: &str) -> Option<Kinship> {
        let parts =
            |code: &str| -> Vec<String> { code.split(['-', '_']).map(str::to_lowercase).collect() };
        let (own, wanted) = (parts(&self.code), parts(wanted));
        if own == wanted {
            Some(Kinship::Exact)
        } else if wanted.starts_with(&own) {
            Some(Kinship::General)
        } else {
            (own[0] == wanted[0]).then_some(Kinship::OtherRegion)
        }
    }
}

/// How near a language is to the one that is wanted.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kinship {
    Exact,
    /// As `pt` is to `pt-BR`.
    General,
    OtherRegion,
}
