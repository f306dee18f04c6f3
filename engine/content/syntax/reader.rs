//! RON's grammar.

use super::lexer::{RonToken, RonTokenKind};
use super::literals::{BadEscape, bytes_value, number_value, text_value};
use super::tokens::RonTokens;
use crate::content::budget::key_cost;
use crate::content::node::{NodeTable, TYPE_FIELD};
use crate::content::{EngineVersion, Key, Node, NodeValue, Place, Source, ValueBudget};
use crate::{Fault, limits};
use std::sync::Arc;

/// Past [`limits::NESTING`], reading goes on in search of a missing bracket, which is the likelier
/// cause. It ends at this depth, for the sake of the stack.
const DEEPEST: usize = 2 * limits::NESTING;

const UNCLOSED_STRUCT: &str = "Expected closing `)` or `}` in struct";

/// Reads a RON file as [`parse_for`] does for release 0.1.
pub fn parse(source: &Arc<Source>) -> Result<Node, Fault> {
    parse_for(source, EngineVersion::FIRST)
}

/// Reads a RON file that was written for a release. Release 0.1 kept the `r#` of a raw name, and
/// took each `\x` escape for a character, where RON takes it for a byte of UTF-8.
///
/// Fails at its first syntax error, or else at the first value that content cannot hold. Fails
/// also if the file is past the limit of values or of nesting.
pub fn parse_for(source: &Arc<Source>, version: EngineVersion) -> Result<Node, Fault> {
    let mut reader = RonReader {
        is_for_first_release: version == EngineVersion::FIRST,
        tokens: RonTokens::new(source),
        depth: 0,
        budget: ValueBudget::default(),
        objection: None,
    };
    reader.tokens.skip_attributes()?;
    if reader.tokens.is_at_end() {
        return Err(source.fault(1, None, "the file is empty; write {} for no entries"));
    }
    let node = reader.node()?;
    if !reader.tokens.is_at_end() {
        let complaint = "Non-whitespace trailing characters";
        return Err(reader.tokens.error_here(complaint));
    }
    match reader.objection {
        Some(objection) => Err(objection),
        None => Ok(node),
    }
}

/// The end of a sequence of items, with the complaints about one that goes wrong.
struct Brackets {
    close: char,
    no_comma: &'static str,
    unclosed: &'static str,
}

const LIST: Brackets = Brackets {
    close: ']',
    no_comma: "Expected comma in array",
    unclosed: "Expected closing `]` in array",
};

const MAP: Brackets = Brackets {
    close: '}',
    no_comma: "Expected comma in map",
    unclosed: "Expected closing `}` in map",
};

const TUPLE: Brackets = Brackets {
    close: ')',
    no_comma: "Expected comma in tuple",
    unclosed: UNCLOSED_STRUCT,
};

struct RonReader<'a> {
    tokens: RonTokens<'a>,
    is_for_first_release: bool,
    /// How many values are open around the one being read.
    depth: usize,
    budget: ValueBudget,
    /// The first thing that is good RON but that content cannot hold, such as a repeated key. It
    /// waits for the end of the file, since a later syntax error may be its cause.
    objection: Option<Fault>,
}

impl RonReader<'_> {
    fn object(&mut self, objection: impl FnOnce() -> Fault) {
        if self.objection.is_none() {
            self.objection = Some(objection());
        }
    }

    fn node(&mut self) -> Result<Node, Fault> {
        let token = self.tokens.take();
        let place = self.tokens.place(token.start);
        if self.depth >= DEEPEST {
            return Err(too_deep(&place));
        }
        if self.depth > limits::NESTING {
            self.object(|| too_deep(&place));
        }
        self.depth += 1;
        let value = self.value(token, &place)?;
        self.depth -= 1;
        self.budget.spend(value.own_cost(), &place)?;
        Ok(Node { value, place })
    }

    fn value(&mut self, first: RonToken, place: &Place) -> Result<NodeValue, Fault> {
        match first.kind {
            RonTokenKind::Symbol('[') => self.list(&LIST),
            RonTokenKind::Symbol('{') => self.map(),
            RonTokenKind::Symbol('(') => self.parenthesized(),
            RonTokenKind::Name => self.named(first, place),
            RonTokenKind::String | RonTokenKind::Character => self.text(first),
            RonTokenKind::Number | RonTokenKind::Bytes => {
                let value = self.number_or_bytes(first, place)?;
                if self.tokens.next.kind != RonTokenKind::Range || !first.is_number() {
                    return Ok(value);
                }
                let dots = self.tokens.take();
                self.range(value, dots, place)
            }
            RonTokenKind::Range => self.range(NodeValue::Nil, first, place),
            _ => Err(self.tokens.not_a_value(first)),
        }
    }

    /// A byte is a number, and a string of bytes is a list of them.
    fn number_or_bytes(&mut self, token: RonToken, place: &Place) -> Result<NodeValue, Fault> {
        if token.kind == RonTokenKind::Number {
            let number = number_value(token.text);
            if number.is_none() {
                self.object(|| place.fault(format!("{} is not a usable number", token.text)));
            }
            return Ok(number.map_or(NodeValue::Nil, NodeValue::Number));
        }
        let bytes = bytes_value(token.text).map_err(|escape| self.bad_escape(token, escape))?;
        self.budget.spend(bytes.len(), place)?;
        let number = |byte: u8| NodeValue::Number(byte.into());
        match bytes[..] {
            [byte] if token.is_number() => Ok(number(byte)),
            _ if token.is_number() => Err(place.fault("this character is more than one byte")),
            _ => {
                let items = bytes.into_iter().map(|byte| Node::at(number(byte), place));
                Ok(NodeValue::List(items.collect()))
            }
        }
    }

    /// Reads what follows the dots of a range such as `1..=5`.
    fn range(
        &mut self,
        from: NodeValue,
        dots: RonToken,
        place: &Place,
    ) -> Result<NodeValue, Fault> {
        let is_inclusive = dots.text == "..=";
        let mut to = NodeValue::Nil;
        if self.tokens.next.is_number() {
            let last = self.tokens.take();
            to = self.number_or_bytes(last, place)?;
        } else if is_inclusive {
            return Err(self
                .tokens
                .error(dots.start, "Expected a number after `..=`"));
        }
        let inclusive = NodeValue::Bool(is_inclusive);
        let mut table = NodeTable::new();
        for (name, value) in [("from", from), ("to", to), ("inclusive", inclusive)] {
            self.add_field(&mut table, name.into(), value, place.clone())?;
        }
        Ok(finished(table))
    }

    fn text(&self, token: RonToken) -> Result<NodeValue, Fault> {
        if !self.is_for_first_release
            && let Ok(bytes) = bytes_value(token.text)
            && let Ok(text) = String::from_utf8(bytes)
        {
            return Ok(NodeValue::Text(text));
        }
        let text = text_value(token.text).map_err(|escape| self.bad_escape(token, escape))?;
        Ok(NodeValue::Text(text))
    }

    fn bad_escape(&self, token: RonToken, escape: BadEscape) -> Fault {
        if token.kind == RonTokenKind::Character {
            return self.tokens.error(token.start, escape.cause);
        }
        let backslash = token.start.after(&token.text[..escape.offset]);
        self.tokens.error(backslash, escape.cause)
    }

    fn name_of<'a>(&self, token: RonToken<'a>) -> &'a str {
        match token.text.strip_prefix("r#") {
            Some(name) if !self.is_for_first_release => name,
            _ => token.text,
        }
    }

    /// Reads items with commas between them, and the closing bracket.
    fn items(
        &mut self,
        brackets: &Brackets,
        mut read_item: impl FnMut(&mut Self) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        let mut has_more = !self.tokens.is_at_end();
        while has_more && !self.tokens.is_at(brackets.close) {
            read_item(self)?;
            has_more = self.tokens.eat(',');
        }
        if self.tokens.is_at_end() {
            return Err(self.tokens.error_here(brackets.unclosed));
        }
        self.tokens.expect(brackets.close, brackets.no_comma)
    }

    fn list(&mut self, brackets: &Brackets) -> Result<NodeValue, Fault> {
        let mut list = Vec::new();
        self.items(brackets, |reader| {
            list.push(reader.node()?);
            Ok(())
        })?;
        list.shrink_to_fit();
        Ok(NodeValue::List(list))
    }

    fn map(&mut self) -> Result<NodeValue, Fault> {
        let mut table = NodeTable::new();
        self.items(&MAP, |reader| reader.map_entry(&mut table))?;
        Ok(finished(table))
    }

    fn map_entry(&mut self, table: &mut NodeTable) -> Result<(), Fault> {
        let written = self.node()?;
        let key = key_of(&written.value);
        if key.is_none() {
            self.object(|| written.expected("text, a whole number or a boolean as a key"));
        }
        self.tokens
            .expect(':', "Expected `:` after map key in map entry")?;
        let value = self.node()?.value;
        if let Some(key) = key {
            self.insert(table, key, value, written.place);
        }
        Ok(())
    }

    /// An entry's place is its key's, so that a message about either points at its start.
    fn insert(&mut self, table: &mut NodeTable, key: Key, value: NodeValue, place: Place) {
        let Some(first) = table.get(&key) else {
            table.insert(key, Node { value, place });
            return;
        };
        let line = first.place.line;
        self.object(|| {
            place.fault(format!(
                "the key \"{key}\" is repeated; it is also on line {line}"
            ))
        });
    }

    /// Reads a struct or a tuple that has no name, after its opening bracket.
    fn parenthesized(&mut self) -> Result<NodeValue, Fault> {
        if self.tokens.is_at_field() || self.tokens.is_at(')') {
            let mut table = NodeTable::new();
            self.fields(&mut table)?;
            return Ok(finished(table));
        }
        self.list(&TUPLE)
    }

    fn named(&mut self, name: RonToken, place: &Place) -> Result<NodeValue, Fault> {
        match name.text {
            "true" => return Ok(NodeValue::Bool(true)),
            "false" => return Ok(NodeValue::Bool(false)),
            "None" => return Ok(NodeValue::Nil),
            "Some" => return self.some(name),
            _ => {}
        }
        let word = NodeValue::Word(self.name_of(name).to_owned());
        if !self.tokens.eat('(') {
            return Ok(word);
        }
        let mut table = NodeTable::new();
        self.add_field(&mut table, TYPE_FIELD.into(), word, place.clone())?;
        if self.tokens.is_at_field() {
            self.fields(&mut table)?;
        } else {
            self.numbered_fields(&mut table)?;
        }
        Ok(finished(table))
    }

    fn some(&mut self, name: RonToken) -> Result<NodeValue, Fault> {
        if !self.tokens.eat('(') {
            return Err(self.tokens.error(name.start, "Expected `Some` or `None`"));
        }
        let inner = self.node()?;
        self.tokens.eat(',');
        self.tokens.expect(')', "Expected closing `)` in option")?;
        Ok(inner.value)
    }

    /// Reads the `1, 2)` of `Name(1, 2)`.
    fn numbered_fields(&mut self, table: &mut NodeTable) -> Result<(), Fault> {
        let starts_with_name = self.tokens.is_at_name();
        let mut count = 0;
        while !self.tokens.is_at(')') && !self.tokens.is_at_end() {
            let Node { value, place } = self.node()?;
            count += 1;
            self.add_field(table, Key::Number(count), value, place)?;
            if !self.tokens.eat(',') {
                break;
            }
        }
        // After one name alone, this may as well have been meant as a struct.
        let is_tuple = count > 1 || !starts_with_name;
        if is_tuple && !self.tokens.is_at_end() {
            return self.tokens.expect(')', TUPLE.no_comma);
        }
        self.tokens.expect(')', UNCLOSED_STRUCT)
    }

    /// Reads a struct's fields, and its closing bracket.
    fn fields(&mut self, table: &mut NodeTable) -> Result<(), Fault> {
        while !self.tokens.is_at(')') && !self.tokens.is_at_end() {
            self.field(table)?;
            if !self.tokens.eat(',') {
                break;
            }
        }
        if self.tokens.is_at_name() {
            return Err(self.tokens.error_here("Expected comma in struct"));
        }
        self.tokens.expect(')', UNCLOSED_STRUCT)
    }

    fn field(&mut self, table: &mut NodeTable) -> Result<(), Fault> {
        if !self.tokens.is_at_name() {
            return Err(self.tokens.error_here("Expected identifier"));
        }
        let name = self.tokens.take();
        let after_colon = self.tokens.next.start.plus(1);
        if !self.tokens.eat(':') {
            let complaint = "Expected `:` after map key in struct field";
            return Err(self.tokens.error(name.start, complaint));
        }
        if self.tokens.is_at(',') || self.tokens.is_at(')') {
            // Advice about the text after the colon would take a plain space for a special one.
            let place = self.tokens.place(after_colon);
            return Err(place.fault("Expected value in struct field"));
        }
        let value = self.node()?.value;
        let place = self.tokens.place(name.start);
        self.add_field(table, self.name_of(name).into(), value, place)
    }

    /// Inserts an entry whose key, unlike a map's, has not been counted as a value yet.
    fn add_field(
        &mut self,
        table: &mut NodeTable,
        key: Key,
        value: NodeValue,
        place: Place,
    ) -> Result<(), Fault> {
        self.budget.spend(key_cost(&key), &place)?;
        self.insert(table, key, value, place);
        Ok(())
    }
}

fn key_of(value: &NodeValue) -> Option<Key> {
    match *value {
        NodeValue::Text(ref text) | NodeValue::Word(ref text) => Some(Key::Text(text.clone())),
        NodeValue::Bool(value) => Some(Key::Bool(value)),
        NodeValue::Number(number) if number.fract() == 0.0 => Some(Key::Number(number as i64)),
        _ => None,
    }
}

fn finished(mut table: NodeTable) -> NodeValue {
    table.shrink_to_fit();
    NodeValue::Table(Box::new(table))
}

fn too_deep(place: &Place) -> Fault {
    let most = limits::NESTING;
    place.fault(format!("this is nested past the limit of {most} levels"))
}
