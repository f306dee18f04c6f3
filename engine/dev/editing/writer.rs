//! Writing a value as RON, laid out as a person would.

use super::values::{NAME_KEY, item_key, struct_name};
use crate::content::{Key, Node, NodeValue};
use unicode_ident::{is_xid_continue, is_xid_start};

/// A value goes on one line if it is no longer than this, which leaves room for its key.
const LONGEST_LINE: usize = 80;

/// Shorter texts of one length are more likely names than the rows of a picture.
const SHORTEST_ROW: usize = 3;

const USUAL_STEP: &str = "    ";

/// Names that RON reads as something else.
const KEYWORDS: [&str; 6] = ["true", "false", "None", "Some", "inf", "NaN"];

/// Writes a value as RON, on one line if it is short.
pub fn to_ron(node: &Node) -> String {
    RonWriter::like("").value(node, "")
}

/// Writes a new file. Its outer tables get a line for each entry, since more will be added to them.
pub(super) fn to_ron_file(node: &Node) -> String {
    let writer = RonWriter {
        step: USUAL_STEP,
        leaves_room: true,
    };
    writer.value(node, "") + "\n"
}

/// Returns whether a text can be written without quotes.
pub(super) fn is_plain_name(text: &str) -> bool {
    text.starts_with(|first| first == '_' || is_xid_start(first))
        && text.chars().all(is_xid_continue)
        && !KEYWORDS.contains(&text)
}

/// Writes a map's key. One character is written as such, as legends and palettes have it.
pub(super) fn map_key(key: &Key) -> String {
    match key {
        Key::Text(text) => match text.parse::<char>() {
            Ok(character) => character_literal(character),
            Err(_) => format!("{text:?}"),
        },
        other => other.to_string(),
    }
}

pub(super) fn character_literal(character: char) -> String {
    format!("{character:?}")
}

pub(super) fn word(name: &str) -> String {
    if is_plain_name(name) || name.starts_with("r#") {
        name.into()
    } else {
        format!("r#{name}")
    }
}

/// Returns the entries of a table that are not its name.
pub(super) fn fields(node: &Node) -> Vec<(&Key, &Node)> {
    let name_key = struct_name(node).map(|_| Key::from(NAME_KEY));
    let entries = node.entries();
    entries
        .filter(|(key, _)| Some(*key) != name_key.as_ref())
        .collect()
}

/// Returns the values of `Name(a, b)`, if a table can be written so.
pub(super) fn positional_fields(node: &Node) -> Option<Vec<Node>> {
    struct_name(node)?;
    let item = |index| node.child(&item_key(index)).cloned();
    (0..fields(node).len()).map(item).collect()
}

pub(super) fn is_field_name(key: &Key) -> bool {
    matches!(key, Key::Text(name) if is_plain_name(name))
}

/// Writes values in the manner of one file.
pub(super) struct RonWriter<'a> {
    /// One level of indentation.
    pub step: &'a str,
    /// Whether the outermost table, and each that holds tables, has a line for each entry.
    leaves_room: bool,
}

impl<'a> RonWriter<'a> {
    /// Takes the indentation of a file's first indented line.
    pub fn like(text: &'a str) -> Self {
        let is_code = |line: &&str| !line.trim().is_empty() && !line.trim().starts_with('*');
        let mut steps = text.lines().filter(is_code).map(indentation);
        let step = steps.find(|step| !step.is_empty()).unwrap_or(USUAL_STEP);
        Self {
            step,
            leaves_room: false,
        }
    }

    /// Writes a value that starts on a line with some indentation.
    pub fn value(&self, node: &Node, indent: &str) -> String {
        match &node.value {
            NodeValue::Word(name) => word(name),
            NodeValue::List(items) => {
                let written = self.items(items, indent);
                self.bracketed("[", &written, "]", indent, are_rows(items))
            }
            NodeValue::Table(_) => self.table(node, indent),
            _ => node.to_string(),
        }
    }

    fn items(&self, items: &[Node], indent: &str) -> Vec<String> {
        let inner = format!("{indent}{}", self.step);
        items.iter().map(|item| self.value(item, &inner)).collect()
    }

    fn table(&self, node: &Node, indent: &str) -> String {
        let name = struct_name(node).map(word).unwrap_or_default();
        let open = format!("{name}(");
        match positional_fields(node).as_deref() {
            Some([operand]) => return format!("{open}{})", self.value(operand, indent)),
            Some(items) => {
                return self.bracketed(&open, &self.items(items, indent), ")", indent, false);
            }
            None => {}
        }
        let inner = format!("{indent}{}", self.step);
        let entry = |key: String, value| format!("{key}: {}", self.value(value, &inner));
        let holds_tables = node.entries().any(|(_, value)| is_table(value));
        let is_tall = self.leaves_room && (indent.is_empty() || holds_tables);
        if reads_as_struct(node) {
            let written = fields(node).into_iter();
            let written = written.map(|(key, value)| entry(key.to_string(), value));
            return self.bracketed(&open, &Vec::from_iter(written), ")", indent, is_tall);
        }
        let written = node.entries();
        let written = written.map(|(key, value)| entry(map_key(key), value));
        self.bracketed("{", &Vec::from_iter(written), "}", indent, is_tall)
    }

    fn bracketed(
        &self,
        open: &str,
        items: &[String],
        close: &str,
        indent: &str,
        is_tall: bool,
    ) -> String {
        let line = items.join(", ");
        let fits = !line.contains('\n') && indent.len() + line.chars().count() <= LONGEST_LINE;
        if items.is_empty() || (fits && !is_tall) {
            let is_spaced = open == "{" && !items.is_empty();
            let space = if is_spaced { " " } else { "" };
            return format!("{open}{space}{line}{space}{close}");
        }
        let mut text = format!("{open}\n");
        for item in items {
            text += &format!("{indent}{}{item},\n", self.step);
        }
        text + indent + close
    }
}

/// Content does not say which of the two a table was. One of tables, or of characters, is a map.
fn reads_as_struct(node: &Node) -> bool {
    let fields = fields(node);
    let is_character = |key: &Key| key.to_string().chars().count() == 1;
    let is_colour = |value: &Node| value.text().is_ok_and(|text| text.starts_with('#'));
    let is_like_map = (fields.iter())
        .all(|(key, value)| is_table(value) || (is_character(key) && is_colour(value)));
    fields.iter().all(|(key, _)| is_field_name(key))
        && (struct_name(node).is_some() || !is_like_map)
}

fn is_table(node: &Node) -> bool {
    matches!(node.value, NodeValue::Table(_))
}

fn are_rows(items: &[Node]) -> bool {
    let width = |item: &Node| Some(item.text().ok()?.chars().count());
    let first = items.first().and_then(width);
    items.len() > 1 && first >= Some(SHORTEST_ROW) && items.iter().all(|item| width(item) == first)
}

/// Returns the spaces and tabs that a line starts with.
pub(super) fn indentation(line: &str) -> &str {
    &line[..line.len() - line.trim_start_matches([' ', '\t']).len()]
}
