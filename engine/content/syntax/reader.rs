//! RON's grammar.

use super::lexer::{RonToken, RonTokenKind, TextPosition};
use super::literals::{number_value, text_value};
use super::tokens::RonTokens;
use crate::content::budget::key_cost;
use crate::content::node::{NodeTable, TYPE_FIELD};
use crate::content::{Key, Node, NodeValue, Place, Source, ValueBudget};
use crate::{Fault, limits};
use std::sync::Arc;

/// Past [`limits::NESTING`], reading goes on in search of a missing bracket, which is the likelier
/// cause. It ends at this depth, for the sake of the stack.
const DEEPEST: usize = 2 * limits::NESTING;

const UNCLOSED_STRUCT: &str = "Expected closing `)` or `}` in struct";

/// Reads a RON file.
///
/// Fails at its first syntax error, or else at the first value that content cannot hold. Fails
/// also if the file is past the limit of values or of nesting.
pub fn parse(source: &Arc<Source>) -> Result<Node, Fault> {
    let mut reader = RonReader {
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
            RonTokenKind::Number => Ok(self.number(first, place)),
            RonTokenKind::Bytes => {
                self.object(|| place.fault("content cannot hold bytes; drop the b"));
                Ok(NodeValue::Nil)
            }
            _ => Err(self.tokens.not_a_value(first)),
        }
    }

    fn number(&mut self, token: RonToken, place: &Place) -> NodeValue {
        let Some(number) = number_value(token.text) else {
            self.object(|| place.fault(format!("{} is not a usable number", token.text)));
            return NodeValue::Nil;
        };
        NodeValue::Number(number)
    }

    fn text(&self, token: RonToken) -> Result<NodeValue, Fault> {
        text_value(token.text)
            .map(NodeValue::Text)
            .map_err(|escape| {
                if token.kind == RonTokenKind::Character {
                    return self.tokens.error(token.start, escape.cause);
                }
                let characters_before = token.text[..escape.offset].chars().count();
                let backslash = TextPosition {
                    offset: token.start.offset + escape.offset,
                    ..token.start.plus(characters_before)
                };
                self.tokens.error(backslash, escape.cause)
            })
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
        let word = NodeValue::Word(name.text.to_owned());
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
        self.add_field(table, name.text.into(), value, place)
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
