//! From a script's text to bytecode.

use super::{inline_pairs::inline_pairs, loops::order_loops, syntax_errors, zero_bytes};
use crate::{
    Fault,
    content::Source,
    luau::{self, Bytecode, SyntaxError},
};
use rustc_hash::FxHashMap;
use std::sync::{LazyLock, Mutex, MutexGuard, PoisonError};
use xxhash_rust::xxh3::xxh3_128_with_seed;

/// Luau must not take `state` for a constant, nor use its own `pairs` and `next`.
const MUTABLE_GLOBALS: [&str; 3] = ["state", "pairs", "next"];
const MOST_CACHED: usize = 1000;

/// Bytecode by the hash of its text, so that a reload compiles only what has changed.
fn cache() -> MutexGuard<'static, FxHashMap<u128, Bytecode>> {
    static CACHE: LazyLock<Mutex<FxHashMap<u128, Bytecode>>> = LazyLock::new(Mutex::default);
    CACHE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Compiles a script, or takes it from a cache that all threads share.
pub fn compile(source: &Source, is_instrumented: bool) -> Result<Bytecode, Fault> {
    // The inspector would show an inlined loop's variables, and a library may have its own `pairs`.
    let inlines_pairs = !is_instrumented && !source.path.contains("/vendor/");
    let seed = u64::from(is_instrumented) + 2 * u64::from(inlines_pairs);
    let key = xxh3_128_with_seed(source.text.as_bytes(), seed);
    if let Some(bytecode) = cache().get(&key) {
        return Ok(bytecode.clone());
    }
    // Lua skips a first line such as `#!/usr/bin/env lua`.
    let comment = if source.text.starts_with('#') {
        "--"
    } else {
        ""
    };
    let code = order_loops(&format!("{comment}{}", source.text));
    let translate = |code: &str| luau::compile(code, &MUTABLE_GLOBALS, is_instrumented);
    let inlined = inlines_pairs.then(|| translate(&inline_pairs(&code)));
    let bytecode = match inlined {
        Some(Ok(bytecode)) => bytecode,
        // An error must be about the code as it was written.
        _ => translate(&code).map_err(|error| syntax_errors::explain(source, &error))?,
    };
    let mut cache = cache();
    if cache.len() >= MOST_CACHED {
        cache.clear();
    }
    cache.insert(key, bytecode.clone());
    Ok(bytecode)
}

/// Compiles text that a script has made.
pub fn compile_text(text: &str) -> Result<Bytecode, SyntaxError> {
    zero_bytes::check_text(text)?;
    luau::compile(&order_loops(text), &MUTABLE_GLOBALS, false)
}

/// Compiles Lua that is part of the engine. Its loops are left as they are written.
pub fn compile_engine_chunk(text: &str) -> Bytecode {
    luau::compile(text, &MUTABLE_GLOBALS, false).expect("the engine's own Lua compiles")
}
