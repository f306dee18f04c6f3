//! Where the parts of a RON value are in its text, which must have been read without an error.

use super::splices::Span;
use crate::content::{RonLexer, RonTokenKind};

/// A value in brackets, one level deep.
pub(super) struct Outline {
    /// The name before the brackets.
    pub name: Option<Span>,
    /// Which bracket opens it.
    pub bracket: char,
    /// Where that bracket is.
    pub open: usize,
    /// Where the closing one is.
    pub close: usize,
    pub items: Vec<OutlineItem>,
}

/// An item of a list, or an entry of a struct or map.
pub(super) struct OutlineItem {
    pub key: Option<Span>,
    pub value: Span,
    /// Where the comma after it is.
    pub comma: Option<usize>,
}

impl OutlineItem {
    /// Returns where its key starts, or else its value.
    pub fn start(&self) -> usize {
        self.key.as_ref().unwrap_or(&self.value).start
    }

    /// Returns where its comma ends, or else its value.
    pub fn end(&self) -> usize {
        self.comma.map_or(self.value.end, |comma| comma + 1)
    }
}

fn tokens(text: &str, span: Span) -> impl Iterator<Item = (RonTokenKind, Span)> {
    let mut lexer = RonLexer::new(&text[span.clone()]);
    std::iter::from_fn(move || {
        let token = lexer.next_token();
        let start = span.start + token.start.offset;
        (token.kind != RonTokenKind::End).then_some((token.kind, start..start + token.text.len()))
    })
}

/// Returns the span of a file's value, without the attributes and comments around it.
pub(super) fn span_of_file(text: &str) -> Span {
    let mut whole = None;
    let mut is_in_attribute = false;
    for (kind, span) in tokens(text, 0..text.len()) {
        if is_in_attribute || kind == RonTokenKind::Symbol('#') {
            is_in_attribute = kind != RonTokenKind::Symbol(']');
        } else {
            extend(&mut whole, span);
        }
    }
    whole.unwrap_or_default()
}

fn extend(whole: &mut Option<Span>, part: Span) {
    whole.get_or_insert(part.clone()).end = part.end;
}

impl Outline {
    /// Returns `None` for a value that has no brackets.
    pub fn of(text: &str, value: Span) -> Option<Self> {
        let mut tokens = tokens(text, value.clone()).peekable();
        let name = tokens.next_if(|(kind, _)| *kind == RonTokenKind::Name);
        let (RonTokenKind::Symbol(bracket), open) = tokens.next()? else {
            return None;
        };
        let mut items = Vec::new();
        let mut key = None;
        let mut current = None;
        let mut depth = 0;
        for (kind, span) in tokens {
            match kind {
                RonTokenKind::Symbol(':') if depth == 0 => key = current.take(),
                RonTokenKind::Symbol(symbol @ (',' | ')' | ']' | '}')) if depth == 0 => {
                    if let Some(value) = current.take() {
                        let comma = (symbol == ',').then_some(span.start);
                        let key = key.take();
                        items.push(OutlineItem { key, value, comma });
                    }
                }
                _ => {
                    depth += change_of_depth(kind);
                    extend(&mut current, span);
                }
            }
        }
        Some(Self {
            name: name.map(|(_, span)| span),
            bracket,
            open: open.start,
            close: value.end - 1,
            items,
        })
    }

    /// Returns whether its items are told apart by their order, and not by keys.
    pub fn is_positional(&self) -> bool {
        self.items.first().is_some_and(|item| item.key.is_none())
    }
}

fn change_of_depth(kind: RonTokenKind) -> i32 {
    match kind {
        RonTokenKind::Symbol('(' | '[' | '{') => 1,
        RonTokenKind::Symbol(')' | ']' | '}') => -1,
        _ => 0,
    }
}
