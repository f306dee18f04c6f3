//! The scripts that have been loaded.

use super::{exports::Exports, rules::LIBRARY};
use crate::{
    Fault,
    content::Source,
    luau::{Calls, Location, Ref, TableRef},
    packs::Pack,
};
use rustc_hash::FxHashMap;
use std::{collections::BTreeMap, rc::Rc, sync::Arc};

/// One script, as a function.
pub struct Chunk {
    pub source: Arc<Source>,
    pub function: Ref,
    pub pack: usize,
    /// Whether it runs under its pack's [`VendorGlobals`].
    pub is_vendor: bool,
}

/// What the libraries in one pack's `vendor` folder share.
pub struct VendorGlobals {
    pub globals: TableRef,
    /// `package.loaded`.
    pub loaded: TableRef,
}

/// A module's function that `override` has replaced.
pub struct Override {
    pub module_name: Rc<str>,
    pub module: TableRef,
    pub function_name: String,
    pub previous: Ref,
    pub location: Location,
}

/// What Rust uses of `prelude.lua`.
pub struct Prelude {
    pub chunk: Ref,
    pub visit: Ref,
    pub wrap: Ref,
}

/// Where a test's `require` looks before it looks among the scripts.
pub struct TestModules {
    /// In the order in which they are searched.
    pub folders: Vec<Pack>,
    pub globals: TableRef,
}

#[derive(Default)]
pub struct Modules {
    pub prelude: Option<Prelude>,
    /// The globals that every pack's are copied from.
    pub common_globals: Option<TableRef>,
    /// For each pack.
    pub globals: Vec<TableRef>,
    /// For each pack that has libraries.
    pub vendors: BTreeMap<usize, VendorGlobals>,
    pub tests: Option<TestModules>,
    /// What each module returned, by its full name.
    pub loaded: BTreeMap<Rc<str>, Ref>,
    /// Those that are being loaded, outermost first.
    pub loading: Vec<Rc<str>>,
    /// In the order of loading.
    pub chunks: Vec<Chunk>,
    chunks_by_path: FxHashMap<Box<[u8]>, usize>,
    /// What the console's last line returned, until the workbench takes it to show.
    pub line_values: Vec<Ref>,
    pub overrides: Vec<Override>,
    pub exports: Exports,
    /// Warnings about lines that do no harm. Each line gets one.
    pub advice: BTreeMap<Location, Fault>,
    /// For a line and a binding that it gave too much, whether that came as a function's results.
    pub calls_with_results: BTreeMap<(Location, String), bool>,
}

impl Modules {
    pub fn prelude(&self) -> &Prelude {
        self.prelude.as_ref().expect("the sandbox has loaded it")
    }

    pub fn common_globals(&self) -> &TableRef {
        self.common_globals
            .as_ref()
            .expect("the sandbox has made them")
    }

    pub fn add_chunk(&mut self, chunk: Chunk) {
        self.chunks_by_path
            .insert(chunk.source.path.as_bytes().into(), self.chunks.len());
        self.chunks.push(chunk);
    }

    fn chunk(&self, path: &[u8]) -> Option<&Chunk> {
        self.chunks_by_path
            .get(path)
            .map(|&index| &self.chunks[index])
    }

    pub fn source(&self, path: &str) -> Option<&Arc<Source>> {
        self.chunk(path.as_bytes()).map(|chunk| &chunk.source)
    }

    /// The pack of the innermost script among the callers.
    pub fn calling_pack(&self, calls: Calls) -> Option<usize> {
        calls.find_caller(|path| Some(self.chunk(path)?.pack))
    }

    /// The innermost script among the callers.
    pub fn calling_source(&self, calls: Calls) -> Option<Arc<Source>> {
        calls.find_caller(|path| Some(self.chunk(path)?.source.clone()))
    }

    /// The pack of the script that has itself made the running call, unless that is a library's.
    pub fn pack_of_own_call(&self, calls: Calls) -> Option<usize> {
        let chunk = calls.find_direct_caller(|path| self.chunk(path))?;
        (!chunk.is_vendor).then_some(chunk.pack)
    }

    /// As [`Self::calling_pack`], but `lib` acts for whoever called it.
    pub fn calling_game_or_mod(&self, calls: Calls) -> Option<usize> {
        calls.find_caller(|path| Some(self.chunk(path)?.pack).filter(|&pack| pack != LIBRARY))
    }
}
