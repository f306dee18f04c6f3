//! From a script's text to bytecode.

use super::lexer::{self, Token};
use crate::{Fault, content::Source};
use mlua::chunk::Compiler;
use rustc_hash::FxHashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

/// Compiled in place of `pairs` where a loop names a table alone.
pub const ITERATE: &str = "gw_iterate";

/// Luau would inline the platform's own versions of these.
const PORTABLE_MATH: &str = "sin cos tan asin acos atan atan2 sinh cosh tanh exp log log10 pow";

/// Compiles a script, or takes it from a cache that all threads share.
pub fn compile(source: &Source, instrumented: bool) -> Result<Arc<[u8]>, Fault> {
    static CACHE: LazyLock<Mutex<FxHashMap<u128, Arc<[u8]>>>> = LazyLock::new(Mutex::default);
    let cache = || CACHE.lock().unwrap_or_else(PoisonError::into_inner);
    let key = xxhash_rust::xxh3::xxh3_128_with_seed(source.text.as_bytes(), instrumented.into());
    if let Some(bytecode) = cache().get(&key) {
        return Ok(bytecode.clone());
    }
    let compiler = Compiler::new()
        .set_debug_level(1 + u8::from(instrumented))
        .set_coverage_level(instrumented.into())
        .set_mutable_globals(["state", "pairs", "next"])
        .set_disabled_builtins(PORTABLE_MATH.split(' ').map(|name| format!("math.{name}")));
    let bytecode: Arc<[u8]> = match compiler.compile(order_loops(&source.text)) {
        Ok(bytecode) => bytecode.into(),
        Err(mlua::Error::SyntaxError { message, .. }) => return Err(explain(source, &message)),
        Err(other) => return Err(Fault::in_file(&source.path, other)),
    };
    let mut cache = cache();
    if cache.len() > 1000 {
        cache.clear();
    }
    Ok(cache.entry(key).or_insert(bytecode).clone())
}

/// Luau's `for k, v in t do` would visit `t` in an order that depends on its history.
fn order_loops(code: &str) -> String {
    let tokens = lexer::tokens(code);
    let mut edits = Vec::new();
    for at in (0..tokens.len()).filter(|&at| tokens[at].is("in")) {
        let list = &tokens[at + 1..];
        if let Some(end) = loop_body(list).filter(|_| !list[0].is("pairs") && !list[0].is("ipairs"))
        {
            edits.extend([
                (tokens[at].start + 2, format!(" {ITERATE}(")),
                (list[end].start, ")".into()),
            ]);
        }
    }
    edits.sort();
    let (mut ordered, mut done) = (String::new(), 0);
    for (at, text) in edits {
        ordered.extend([&code[done..at], &text]);
        done = at;
    }
    ordered + &code[done..]
}

/// The place of the `do` that ends a loop's list, unless the list is a function written out.
fn loop_body(tokens: &[Token]) -> Option<usize> {
    let mut depth = 0;
    for (at, token) in tokens.iter().enumerate().take(10_000) {
        depth +=
            i32::from(token.is("(") || token.is("{")) - i32::from(token.is(")") || token.is("}"));
        if depth <= 0
            && ["do", "function", "for", "end"]
                .iter()
                .any(|word| token.is(word))
        {
            return (token.is("do") && depth == 0 && at > 0).then_some(at);
        }
    }
    None
}

fn explain(source: &Source, message: &str) -> Fault {
    let (line, message) = message
        .trim_start_matches(':')
        .split_once(": ")
        .unwrap_or(("1", message));
    let line = line
        .parse()
        .unwrap_or(1)
        .clamp(1, source.text.lines().count().max(1));
    let text = source.text.lines().nth(line - 1).unwrap_or_default();
    let tokens = lexer::tokens(text);
    let find = |words: &[&str]| {
        let found = tokens
            .windows(words.len())
            .find(|run| run.iter().zip(words).all(|(token, word)| token.is(word)));
        found.map(|run| text[..run[0].start].chars().count() + 1)
    };
    const GOTO: &str = "there is no goto here; use break, return or a flag";
    const CONST: &str = "there are no attributes here; write a plain local";
    const BITS: &str =
        "there are no bit operators here; use bit32.band, bor, bxor, bnot, lshift or rshift";
    const QUOTE: &str = "this is a curly quote; write a straight one (\")";
    let slips: [(&[&str], &str); 15] = [
        (&["goto"], GOTO),
        (&[":", ":"], GOTO),
        (&["<", "const", ">"], CONST),
        (&["<", "close", ">"], CONST),
        (&["!", "="], "write ~= for \"not equal\""),
        (&["&", "&"], "write and, not &&"),
        (&["|", "|"], "write or, not ||"),
        (&["&"], BITS),
        (&["|"], BITS),
        (&["<", "<"], BITS),
        (&[">", ">"], BITS),
        (&["“"], QUOTE),
        (&["”"], QUOTE),
        (&["‘"], QUOTE),
        (&["’"], QUOTE),
    ];
    let tilde = || {
        find(&["~"])
            .filter(|_| find(&["~", "="]).is_none())
            .map(|column| (column, BITS))
    };
    match slips
        .iter()
        .find_map(|(words, hint)| Some((find(words)?, *hint)))
        .or_else(tilde)
    {
        Some((column, hint)) => source.fault(line, Some(column), hint).note(message),
        None => {
            let culprit = message
                .rsplit_once("got '")
                .and_then(|(_, rest)| rest.strip_suffix('\''));
            let follows_value = |run: &&[Token]| {
                run[2].is("=")
                    && !["{", ",", ";", ".", "]", "local"]
                        .iter()
                        .any(|word| run[0].is(word))
            };
            let field = tokens
                .windows(3)
                .find(follows_value)
                .filter(|_| message.starts_with("Expected ','"));
            let column = field.map(|run| text[..run[1].start].chars().count() + 1);
            source.fault(line, column.or_else(|| find(&[culprit?])), message)
        }
    }
}
