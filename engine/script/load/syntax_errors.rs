//! Giving a syntax error its column, and advice for the habits of other languages.

use super::lexer::{self, Token};
use crate::{Fault, content::Source, luau::SyntaxError};

const NO_GOTO: &str = "there is no goto here; use break, return or a flag";
const NO_ATTRIBUTES: &str = "there are no attributes here; write a plain local";
const NO_BIT_OPERATORS: &str =
    "there are no bit operators here; use bit32.band, bor, bxor, bnot, lshift or rshift";
const CURLY_QUOTE: &str = "this is a curly quote; write a straight one (\")";

/// Runs of tokens, and the advice for a line that has one. The first that is found counts.
const MISTAKES: [(&[&str], &str); 15] = [
    (&["goto"], NO_GOTO),
    (&[":", ":"], NO_GOTO),
    (&["<", "const", ">"], NO_ATTRIBUTES),
    (&["<", "close", ">"], NO_ATTRIBUTES),
    (&["!", "="], "write ~= for \"not equal\""),
    (&["&", "&"], "write and, not &&"),
    (&["|", "|"], "write or, not ||"),
    (&["&"], NO_BIT_OPERATORS),
    (&["|"], NO_BIT_OPERATORS),
    (&["<", "<"], NO_BIT_OPERATORS),
    (&[">", ">"], NO_BIT_OPERATORS),
    (&["“"], CURLY_QUOTE),
    (&["”"], CURLY_QUOTE),
    (&["‘"], CURLY_QUOTE),
    (&["’"], CURLY_QUOTE),
];

pub fn explain(source: &Source, error: &SyntaxError) -> Fault {
    let line = error.line.clamp(1, source.text.lines().count().max(1));
    let text = source.text.lines().nth(line - 1).unwrap_or_default();
    let tokens = lexer::tokens(text);
    let column_of = |token: &Token| text[..token.start].chars().count() + 1;
    if let Some((token, advice)) = find_mistake(&tokens) {
        return source
            .fault(line, Some(column_of(token)), advice)
            .note(&error.message);
    }
    let column = find_culprit(&tokens, &error.message).map(column_of);
    source.fault(line, column, &error.message)
}

/// The first token of a run.
fn find<'t, 'c>(tokens: &'t [Token<'c>], run: &[&str]) -> Option<&'t Token<'c>> {
    let is_run = |window: &&[Token]| window.iter().zip(run).all(|(token, code)| token.is(code));
    tokens.windows(run.len()).find(is_run)?.first()
}

fn find_mistake<'t, 'c>(tokens: &'t [Token<'c>]) -> Option<(&'t Token<'c>, &'static str)> {
    for (run, advice) in MISTAKES {
        if let Some(token) = find(tokens, run) {
            return Some((token, advice));
        }
    }
    let tilde = find(tokens, &["~"])?;
    find(tokens, &["~", "="])
        .is_none()
        .then_some((tilde, NO_BIT_OPERATORS))
}

/// The token that Luau's message is about.
fn find_culprit<'t, 'c>(tokens: &'t [Token<'c>], message: &str) -> Option<&'t Token<'c>> {
    let lacks_comma_before =
        |run: &&[Token]| run[2].is("=") && !run[0].is_any(&["{", ",", ";", ".", "]", "local"]);
    if message.starts_with("Expected ','")
        && let Some(run) = tokens.windows(3).find(lacks_comma_before)
    {
        return Some(&run[1]);
    }
    let (_, quoted) = message.rsplit_once("got '")?;
    find(tokens, &[quoted.strip_suffix('\'')?])
}
