//! A file's tokens, with a look at the next one and errors that point at them.

use super::advice::advise;
use super::lexer::{RADIX_PREFIX_BYTES, RonLexer, RonToken, RonTokenKind, TextPosition, radix_of};
use crate::Fault;
use crate::content::{Place, Source};
use std::sync::Arc;

pub struct RonTokens<'a> {
    source: &'a Arc<Source>,
    lexer: RonLexer<'a>,
    /// The token that [`RonTokens::take`] gives next.
    pub next: RonToken<'a>,
}

impl<'a> RonTokens<'a> {
    pub fn new(source: &'a Arc<Source>) -> Self {
        let mut lexer = RonLexer::new(&source.text);
        let next = lexer.next_token();
        Self {
            source,
            lexer,
            next,
        }
    }

    pub fn take(&mut self) -> RonToken<'a> {
        std::mem::replace(&mut self.next, self.lexer.next_token())
    }

    pub fn is_at(&self, symbol: char) -> bool {
        self.next.kind == RonTokenKind::Symbol(symbol)
    }

    pub fn is_at_name(&self) -> bool {
        self.next.kind == RonTokenKind::Name
    }

    pub fn is_at_end(&self) -> bool {
        self.next.kind == RonTokenKind::End
    }

    /// Returns whether a name and a colon come next, which tell a struct from a tuple.
    pub fn is_at_field(&self) -> bool {
        self.is_at_name() && self.lexer.clone().next_token().kind == RonTokenKind::Symbol(':')
    }

    /// Takes a symbol and returns true, if it comes next.
    pub fn eat(&mut self, symbol: char) -> bool {
        let is_next = self.is_at(symbol);
        if is_next {
            self.take();
        }
        is_next
    }

    /// Takes a symbol. Fails with the complaint if anything else comes next.
    pub fn expect(&mut self, symbol: char, complaint: &str) -> Result<(), Fault> {
        if self.eat(symbol) {
            return Ok(());
        }
        Err(self.error_here(complaint))
    }

    pub fn place(&self, position: TextPosition) -> Place {
        Place {
            source: Some(self.source.clone()),
            line: position.line,
            column: position.column,
        }
    }

    /// Makes a syntax error, which names the likely mistake if the text around it shows one.
    pub fn error(&self, position: TextPosition, complaint: &str) -> Fault {
        let (before, after) = self.source.text.split_at(position.offset);
        self.place(position).fault(advise(before, after, complaint))
    }

    /// Makes a syntax error at the next token.
    pub fn error_here(&self, complaint: &str) -> Fault {
        self.error(self.next.start, complaint)
    }

    /// Makes the syntax error for a token that stands where a value should start.
    pub fn not_a_value(&self, token: RonToken) -> Fault {
        let RonToken { kind, text, start } = token;
        if kind == RonTokenKind::End {
            return self.error(start, "Unexpected end of RON");
        }
        if text.starts_with("/*") {
            return self.error(start, "Unclosed block comment");
        }
        if text.starts_with('"') || text.starts_with("r#") {
            return self.error(start, "Expected end of string");
        }
        if let Some(count) = characters_in_single_quotes(&self.source.text[start.offset..]) {
            let complaint = format!(
                "single quotes hold one character, and this is {count} characters; write text in \
                 double quotes"
            );
            let advice = "an emoji or an accented letter can look like one and be two or more; \
                          a legend or a palette needs one that is not";
            return self.place(start).fault(complaint).note(advice);
        }
        let valid_bytes = match radix_of(text) {
            Some(_) => RADIX_PREFIX_BYTES,
            None => 0,
        };
        let culprit = text[valid_bytes..].chars().next().unwrap_or('?');
        let complaint = format!("Unexpected char {culprit:?}");
        self.error(start.plus(valid_bytes), &complaint)
    }

    /// Skips the lines such as `#![enable(implicit_some)]` at the top of a file. They tell a reader
    /// with types what may be left out, and content has no types.
    pub fn skip_attributes(&mut self) -> Result<(), Fault> {
        while self.is_at('#') {
            let start = self.take().start;
            if !self.eat('!') || !self.eat('[') {
                return Err(self.error(start, "Expected attribute"));
            }
            if !self.is_at_name() {
                return Err(self.error(start, "Expected identifier"));
            }
            let name = self.take();
            self.skip_attribute_value(name)?;
            if !self.eat(']') {
                return Err(self.error(start, "Expected closing `]` in attribute"));
            }
        }
        Ok(())
    }

    fn skip_attribute_value(&mut self, name: RonToken) -> Result<(), Fault> {
        if self.eat('=') {
            if self.take().kind != RonTokenKind::String {
                return Err(self.error(name.start, "Expected string"));
            }
        } else if self.eat('(') {
            while !self.eat(')') {
                if !self.is_at_name() {
                    return Err(self.error_here("Expected identifier"));
                }
                self.take();
                self.eat(',');
            }
        }
        Ok(())
    }
}

/// Counts what is within the single quotes that a text starts with, if that is several characters.
fn characters_in_single_quotes(text: &str) -> Option<usize> {
    let (inside, _) = text.lines().next()?.strip_prefix('\'')?.split_once('\'')?;
    Some(inside.chars().count()).filter(|&count| count > 1)
}
