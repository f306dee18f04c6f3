//! JSON's grammar. `serde_json` reads the strings and numbers, but cannot say where a value is.

use super::lines::Locator;
use crate::content::budget::key_cost;
use crate::content::node::NodeTable;
use crate::content::{Key, Node, NodeValue, Place, Source, ValueBudget};
use crate::{Fault, limits};
use std::sync::Arc;

/// Every whole number that has at most this many digits is exact in an `f64`.
const EXACT_DIGITS: usize = 15;

/// Reads a JSON file, in which `null` is no entry.
///
/// Fails at its first syntax error or repeated key, at a whole number that would lose digits, and
/// if it is past the limit of values or of nesting.
pub fn parse_json(source: &Arc<Source>) -> Result<Node, Fault> {
    let mut reader = JsonReader {
        length: source.text.len(),
        rest: &source.text,
        locator: Locator::new(source),
        budget: ValueBudget::default(),
    };
    if reader.peek().is_none() {
        return Err(source.fault(1, None, "the file is empty; write {} for no entries"));
    }
    let node = reader.node(0)?;
    if reader.peek().is_some() {
        return Err(reader.unexpected("the end of the file, since JSON holds one value"));
    }
    Ok(node)
}

struct JsonReader<'a> {
    /// Of the whole text, in bytes.
    length: usize,
    /// The text that has not been read.
    rest: &'a str,
    locator: Locator,
    budget: ValueBudget,
}

impl JsonReader<'_> {
    /// Skips spaces, and returns the character after them.
    fn peek(&mut self) -> Option<char> {
        self.rest = self.rest.trim_ascii_start();
        self.rest.chars().next()
    }

    /// Skips a symbol and returns true, if it comes next.
    fn eat(&mut self, symbol: char) -> bool {
        let is_next = self.peek() == Some(symbol);
        if is_next {
            self.rest = &self.rest[1..];
        }
        is_next
    }

    /// Returns the place of what comes next.
    fn place(&mut self) -> Place {
        self.peek();
        self.locator.place(self.length - self.rest.len())
    }

    /// Makes a syntax error at what comes next, which names the likely mistake.
    fn unexpected(&mut self, wanted: &str) -> Fault {
        let cause = match self.peek() {
            None => format!("the file ends too soon: expected {wanted}"),
            Some('/' | '#') => "JSON has no comments; remove this, or write the file in RON".into(),
            Some('\'' | '“' | '”' | '‘' | '’' | '„' | '«' | '»') => {
                "JSON takes only straight double quotes (\")".into()
            }
            Some(space) if space.is_whitespace() => {
                let code = u32::from(space);
                format!("this is a special space (U+{code:04X}); write a plain one")
            }
            Some(_) => format!("expected {wanted}"),
        };
        self.place().fault(cause)
    }

    fn node(&mut self, depth: usize) -> Result<Node, Fault> {
        let place = self.place();
        if depth > limits::NESTING {
            let most = limits::NESTING;
            return Err(place.fault(format!("this is nested past the limit of {most} levels")));
        }
        let value = if self.eat('{') {
            self.object(depth)?
        } else if self.eat('[') {
            self.array(depth)?
        } else if self.peek() == Some('"') {
            NodeValue::Text(self.string()?)
        } else {
            self.word(&place)?
        };
        self.budget.spend(value.own_cost(), &place)?;
        Ok(Node { value, place })
    }

    /// Reads items with commas between them, and the closing bracket.
    fn items(
        &mut self,
        close: char,
        mut read_item: impl FnMut(&mut Self) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        if self.eat(close) {
            return Ok(());
        }
        loop {
            read_item(self)?;
            if self.eat(close) {
                return Ok(());
            }
            let comma = self.length - self.rest.len();
            if !self.eat(',') {
                return Err(self.unexpected(&format!("a comma or {close}")));
            }
            if self.peek() == Some(close) {
                let cause = "JSON takes no comma after the last item; remove this one";
                return Err(self.locator.place(comma).fault(cause));
            }
        }
    }

    fn array(&mut self, depth: usize) -> Result<NodeValue, Fault> {
        let mut list = Vec::new();
        self.items(']', |reader| {
            list.push(reader.node(depth + 1)?);
            Ok(())
        })?;
        list.shrink_to_fit();
        Ok(NodeValue::List(list))
    }

    fn object(&mut self, depth: usize) -> Result<NodeValue, Fault> {
        let mut table = NodeTable::new();
        self.items('}', |reader| reader.entry(&mut table, depth))?;
        table.shrink_to_fit();
        Ok(NodeValue::Table(Box::new(table)))
    }

    fn entry(&mut self, table: &mut NodeTable, depth: usize) -> Result<(), Fault> {
        if self.peek() != Some('"') {
            return Err(self.unexpected("a key in double quotes"));
        }
        let place = self.place();
        let key = Key::Text(self.string()?);
        if let Some(first) = table.get(&key) {
            let line = first.place.line;
            let cause = format!("the key \"{key}\" is repeated; it is also on line {line}");
            return Err(place.fault(cause));
        }
        if !self.eat(':') {
            return Err(self.unexpected("a colon after the key"));
        }
        self.budget.spend(key_cost(&key), &place)?;
        let value = self.node(depth + 1)?.value;
        table.insert(key, Node { value, place });
        Ok(())
    }

    fn string(&mut self) -> Result<String, Fault> {
        let start = self.length - self.rest.len();
        let line = serde_json::Deserializer::from_str(self.rest);
        let mut strings = line.into_iter::<String>();
        match strings.next().expect("a quote comes next") {
            Ok(text) => {
                self.rest = &self.rest[strings.byte_offset()..];
                Ok(text)
            }
            Err(error) if error.is_eof() || error.line() > 1 => {
                let cause =
                    "this text is not closed on its line; a line break in it is written \\n";
                Err(self.locator.place(start).fault(cause))
            }
            Err(error) => {
                let place = self.locator.place(start + error.column().saturating_sub(1));
                let complaint = error.to_string();
                let (cause, _) = complaint.split_once(" at line").unwrap_or_default();
                Err(place.fault(format!(
                    "{cause}; a backslash is written \\\\, and a tab \\t"
                )))
            }
        }
    }

    /// Reads a number, `true`, `false` or `null`.
    fn word(&mut self, place: &Place) -> Result<NodeValue, Fault> {
        let is_part = |next: char| next.is_alphanumeric() || matches!(next, '+' | '-' | '.');
        let rest = self.rest.trim_start_matches(is_part);
        let value = match &self.rest[..self.rest.len() - rest.len()] {
            "" => return Err(self.unexpected("a value")),
            "null" => NodeValue::Nil,
            "true" => NodeValue::Bool(true),
            "false" => NodeValue::Bool(false),
            word => NodeValue::Number(number(word).map_err(|cause| place.fault(cause))?),
        };
        self.rest = rest;
        Ok(value)
    }
}

fn number(word: &str) -> Result<f64, String> {
    let Ok(number) = serde_json::from_str::<f64>(word) else {
        return Err(format!(
            "{word} is no JSON value; write a number such as 0.5, true, false, null, or text in \
             double quotes"
        ));
    };
    let digits = word.trim_start_matches('-');
    let is_long = digits.len() > EXACT_DIGITS && digits.bytes().all(|byte| byte.is_ascii_digit());
    if is_long && number.to_string() != word && format!("{number:.0}") != word {
        return Err(format!(
            "{word} has more digits than a Lua number holds; put it in quotes"
        ));
    }
    Ok(number)
}
