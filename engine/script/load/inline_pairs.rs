//! Turning `for k, v in pairs(t) do` into a loop over a list of the keys.
//!
//! Luau steps through a list by itself, whereas each step of `pairs` is a call into Rust that takes
//! several times as long. The loop visits what `pairs` would: the keys that the table had at the
//! start and still has, each with its value of the moment.

use super::lexer::{self, Token, TokenKind};
use super::loops::is_only_called;

/// The global that gives a table's keys in order.
pub const KEYS: &str = "gw_keys";

/// The head of a loop, as in `for key, value in pairs(table) do`.
struct LoopHead<'a> {
    key: &'a str,
    value: &'a str,
    table: &'a str,
    /// The offset in the code just after its `do`.
    end: usize,
}

/// Rewrites each such loop whose head is on one line. Every line stays where it was. Each loop takes
/// two more local variables, so the result may be past Luau's limit on those.
pub fn inline_pairs(code: &str) -> String {
    let tokens = lexer::tokens(code);
    if !is_only_called(&tokens, "pairs") || !is_only_called(&tokens, "rawget") {
        return code.into();
    }
    let mut result = String::new();
    let mut copied = 0;
    for (at, token) in tokens.iter().enumerate() {
        if !token.is("for") {
            continue;
        }
        let Some(head) = read_head(code, &tokens[at + 1..]) else {
            continue;
        };
        if code[token.start..head.end].contains('\n') {
            continue;
        }
        let LoopHead {
            key, value, table, ..
        } = head;
        result += &code[copied..token.start];
        result += &format!(
            "local gw_table = ({table}) for gw_at, {key} in {KEYS}(gw_table) do \
             local {value} = rawget(gw_table, {key}) if {value} == nil then continue end "
        );
        copied = head.end;
    }
    result + &code[copied..]
}

/// Reads the tokens after a `for`.
fn read_head<'a>(code: &'a str, tokens: &[Token<'a>]) -> Option<LoopHead<'a>> {
    let (key, value, rest) = match tokens {
        [key, comma, value, rest @ ..] if comma.is(",") => (key, Some(value), rest),
        [key, rest @ ..] => (key, None, rest),
        [] => return None,
    };
    let [word_in, pairs, opening, rest @ ..] = rest else {
        return None;
    };
    let are_names = [Some(key), value]
        .iter()
        .flatten()
        .all(|name| name.kind == TokenKind::Word);
    if !are_names || !word_in.is("in") || !pairs.is("pairs") || !opening.is("(") {
        return None;
    }
    let [closing, word_do, ..] = &rest[argument_length(rest)?..] else {
        return None;
    };
    word_do.is("do").then(|| LoopHead {
        key: key.text,
        value: value.map_or("gw_value", |name| name.text),
        table: &code[opening.start + 1..closing.start],
        end: word_do.start + word_do.text.len(),
    })
}

/// Counts the tokens before the closing bracket of a call, if they are one argument that has no
/// function in it.
fn argument_length(tokens: &[Token]) -> Option<usize> {
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate() {
        if token.is_any(&["function", "for"]) || (depth == 0 && token.is(",")) {
            return None;
        } else if token.is_any(&["(", "{", "["]) {
            depth += 1;
        } else if token.is_any(&[")", "}", "]"]) {
            if depth == 0 {
                return (at > 0 && token.is(")")).then_some(at);
            }
            depth -= 1;
        }
    }
    None
}
