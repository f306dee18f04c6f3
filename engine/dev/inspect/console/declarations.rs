//! Finding the variables that a line sets, outside any block of its own.

use crate::script::{
    convert::lexer::{Token, TokenKind, tokens},
    store::spelling::is_name,
};
use std::collections::{BTreeMap, BTreeSet};

/// What a line does with variables.
#[derive(Default)]
pub struct Declarations {
    /// Those that it gives a value, with `local` or without.
    pub assigned: BTreeSet<String>,
    /// Those of them that it declares `local`.
    pub locals: BTreeSet<String>,
    /// The code of the functions that it gives them.
    pub functions: BTreeMap<String, String>,
}

/// Returns the names in some code that could be variables: not keywords, and not fields.
pub fn names_in(code: &str) -> BTreeSet<String> {
    let tokens = tokens(code);
    let found = (0..tokens.len()).filter(|&index| is_variable(&tokens, index));
    found.map(|index| tokens[index].text.into()).collect()
}

fn is_variable(tokens: &[Token], index: usize) -> bool {
    let token = tokens[index];
    let is_field = match tokens[..index] {
        [.., first, second] if first.is(".") && second.is(".") => false,
        [.., last] => last.is_any(&[".", ":"]),
        [] => false,
    };
    token.kind == TokenKind::Word && is_name(token.text.as_bytes()) && !is_field
}

/// Luau's `if` is also an expression, which has no `end`.
fn is_if_statement(tokens: &[Token], index: usize) -> bool {
    let Some(before) = index.checked_sub(1).map(|before| tokens[before]) else {
        return true;
    };
    match before.kind {
        TokenKind::Symbol => before.is_any(&[")", "]", "}", ";"]),
        _ => !before.is_any(&["return", "and", "or", "not"]),
    }
}

/// Returns, for each token, how many blocks and brackets are open after it.
fn depths(tokens: &[Token]) -> Vec<usize> {
    let mut depth = 0_usize;
    let mut depths = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let opens = token.is_any(&["(", "[", "{", "function", "repeat", "do"])
            || (token.is("if") && is_if_statement(tokens, index));
        if opens {
            depth += 1;
        } else if token.is_any(&[")", "]", "}", "end", "until"]) {
            depth = depth.saturating_sub(1);
        }
        depths.push(depth);
    }
    depths
}

/// Returns the names of a list such as `a, b` that begins at a token, and the index after it.
fn name_list<'a>(tokens: &[Token<'a>], mut index: usize) -> (Vec<&'a str>, usize) {
    let mut names = Vec::new();
    while index < tokens.len() && is_variable(tokens, index) {
        names.push(tokens[index].text);
        index += 1;
        if !is_at(tokens, index, ",") {
            break;
        }
        index += 1;
    }
    (names, index)
}

fn is_at(tokens: &[Token], index: usize, code: &str) -> bool {
    tokens.get(index).is_some_and(|token| token.is(code))
}

impl Declarations {
    /// Reads a line, which must be valid Lua.
    pub fn of(code: &str) -> Self {
        let tokens = tokens(code);
        let depths = depths(&tokens);
        let mut found = Self::default();
        let mut index = 0;
        while index < tokens.len() {
            if index > 0 && depths[index - 1] > 0 {
                index += 1;
            } else if tokens[index].is("function") {
                found.add_function(code, &tokens, &depths, index);
                index += 1;
            } else {
                index = found.add_names(&tokens, index);
            }
        }
        found
    }

    /// Notes the names that begin at a token, if they get values. Returns the next index to read.
    fn add_names(&mut self, tokens: &[Token], index: usize) -> usize {
        let (names, after) = name_list(tokens, index);
        let follows = |word| index > 0 && tokens[index - 1].is(word);
        let is_assignment = is_at(tokens, after, "=") && !is_at(tokens, after + 1, "=");
        for name in names {
            if follows("local") {
                self.locals.insert(name.into());
            }
            if follows("local") || (is_assignment && !follows("for")) {
                self.assigned.insert(name.into());
            }
        }
        after.max(index + 1)
    }

    /// Notes `function name() … end` or `name = function() … end`, given its keyword's index.
    fn add_function(&mut self, code: &str, tokens: &[Token], depths: &[usize], keyword: usize) {
        let is_anonymous = is_at(tokens, keyword + 1, "(");
        let (name, bracket) = if !is_anonymous {
            (keyword + 1, keyword + 2)
        } else if keyword >= 2 && tokens[keyword - 1].is("=") {
            (keyword - 2, keyword + 1)
        } else {
            return;
        };
        let end = (keyword..tokens.len()).find(|&index| depths[index] == 0);
        let Some(end) = end.filter(|_| is_at(tokens, bracket, "(") && is_variable(tokens, name))
        else {
            return;
        };
        let name = tokens[name].text.to_owned();
        if keyword > 0 && tokens[keyword - 1].is("local") {
            self.locals.insert(name.clone());
        }
        let body = &code[tokens[bracket].start..tokens[end].start];
        self.functions
            .insert(name.clone(), format!("function{body}end"));
        self.assigned.insert(name);
    }
}
