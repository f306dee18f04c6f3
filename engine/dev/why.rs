//! Who set a value, who handles an event, and who overrides a function.

use crate::Fault;
use crate::content::{Key, Node, NodeValue};
use crate::fault::unknown;
use crate::script::{Match, Rules, VmOptions};
use std::sync::Arc;

/// A longer value is cut off.
const MOST_VALUE_CHARACTERS: usize = 100;

/// A place in the files, and what it does to the name that was asked about.
pub struct Contribution {
    /// A file and line, or "the engine".
    pub place: String,
    /// The value that it sets, the call that adds its handler, or its part in a function.
    pub what: String,
}

/// All that bears on one name. Every list is empty for an event that nothing handles.
pub struct Explanation {
    /// The places that set the value at this path, in order.
    pub values: Vec<Contribution>,
    /// The handlers of this event, in the order in which they run.
    pub handlers: Vec<Contribution>,
    /// The overrides of this function, outermost first, and then the original.
    pub functions: Vec<Contribution>,
}

impl Explanation {
    /// Returns whether nothing sets, handles or defines the name.
    pub fn is_empty(&self) -> bool {
        self.values.is_empty() && self.handlers.is_empty() && self.functions.is_empty()
    }
}

/// Explains a path in the content, an event, or a module's function.
///
/// Fails if the scripts do not load, or if the name is none of those.
pub fn why(rules: &Arc<Rules>, name: &str) -> Result<Explanation, Fault> {
    let game = Match::new(rules.clone(), VmOptions::default())?;
    let path = Key::path(name.strip_prefix("content.").unwrap_or(name));
    let explanation = Explanation {
        values: values_at(rules, &path),
        handlers: handlers_of(&game, name),
        functions: definitions_of(&game, name),
    };
    let could_be_event = game.emitted().contains(name) || rules.strings.contains(name);
    if explanation.is_empty() && !could_be_event {
        let candidates = similar_names(&game, &path);
        let candidates = candidates.iter().map(String::as_str);
        let message = unknown("value, event or function", name, candidates);
        return Err(Fault::new(message));
    }
    Ok(explanation)
}

fn values_at(rules: &Rules, path: &[Key]) -> Vec<Contribution> {
    let mut values = Vec::new();
    if path.is_empty() {
        return values;
    }
    for (place, node) in rules.content.tree.history(path) {
        let place = match place.source {
            Some(_) => place.to_string(),
            None => "the engine".into(),
        };
        let what = abbreviate(&node);
        values.push(Contribution { place, what });
    }
    values
}

fn abbreviate(node: &Node) -> String {
    if node.value == NodeValue::Nil {
        return "(removed)".into();
    }
    let text = node.to_string();
    match text.char_indices().nth(MOST_VALUE_CHARACTERS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text,
    }
}

fn handlers_of(game: &Match, event: &str) -> Vec<Contribution> {
    let handlers = game.handlers().into_iter();
    handlers
        .filter(|handler| handler.event == event)
        .map(|handler| Contribution {
            place: handler.place.to_string(),
            what: handler.call,
        })
        .collect()
}

/// The game's own name can be left off the front of a function's.
fn definitions_of(game: &Match, name: &str) -> Vec<Contribution> {
    let functions = game.functions();
    let full_name = format!("{}.{name}", game.rules().sources.game());
    let Some(places) = functions.get(name).or(functions.get(&full_name)) else {
        return Vec::new();
    };
    let mut definitions = Vec::new();
    for (index, place) in places.iter().enumerate() {
        let is_last = index + 1 == places.len();
        let what = if is_last {
            "the original"
        } else {
            "an override"
        };
        definitions.push(Contribution {
            place: place.to_string(),
            what: what.into(),
        });
    }
    definitions
}

/// The path with each existing key in place of its first wrong one. If its very first key is
/// wrong, it may be meant as an event or a function.
fn similar_names(game: &Match, path: &[Key]) -> Vec<String> {
    let root = &game.rules().content.tree.root;
    let exists = |depth: &usize| root.find(&path[..*depth]).is_some();
    let depth = (0..path.len()).rfind(exists).unwrap_or(0);
    let known = &path[..depth];
    let rest = path.get(depth + 1..).unwrap_or_default();

    let mut names = Vec::new();
    if let Some(parent) = root.find(known) {
        for (key, _) in parent.entries() {
            let corrected = [known, std::slice::from_ref(key), rest].concat();
            names.push(Key::join(&corrected));
        }
    }
    if depth == 0 {
        names.extend(game.handlers().into_iter().map(|handler| handler.event));
        names.extend(game.functions().into_keys());
    }
    names
}
