//! The rules of the layout. Each function returns a line for each violation.

use super::modules::{ImportGraph, ModuleTree, SourceFiles};
use super::syntax::words_in;
use std::collections::BTreeSet;

/// The folders and files in `engine`. Each imports only from those before it.
const PARTS: [&str; 16] = [
    "limits", "fault", "sim", "content", "packs", "luau", "view", "format", "script", "runtime",
    "graphics", "embed", "net", "dev", "shell", "lib",
];

/// The same holds for the folders in these parts. A file beside them comes after them all.
fn ordered_folders(part: &str) -> Option<&'static [&'static str]> {
    match part {
        "script" => Some(&["host", "convert", "store", "run", "api", "load"]),
        "shell" => Some(&["platform", "gfx", "audio", "screens", "workbench"]),
        _ => None,
    }
}

/// Each word may appear only in files whose paths begin in one of these ways.
const CONFINED_WORDS: [(&str, &[&str]); 4] = [
    // Only C functions tell which physical key was pressed, capture the mouse, reach a page or
    // tell how much memory is in use.
    (
        "unsafe",
        &[
            "engine/luau/",
            "engine/shell/platform/x11.rs",
            "engine/shell/platform/windows.rs",
            "engine/shell/platform/web/page.rs",
            "tools/bench/measure.rs",
        ],
    ),
    ("mlua", &["engine/luau/"]),
    ("mlua_sys", &["engine/luau/"]),
    ("macroquad", &["engine/shell/"]),
];

/// The ways to the world outside a match.
const OUTSIDE_WORLD: [&str; 11] = [
    "std::env",
    "std::fs",
    "std::io",
    "std::net",
    "std::os",
    "std::path",
    "std::process",
    "std::thread",
    "std::time",
    "directories",
    "tempfile",
];

const LARGEST_CIRCLE: usize = 2;

/// A file's place in the order.
#[derive(PartialEq, PartialOrd)]
struct Rank {
    part: usize,
    folder: usize,
}

fn part_of(file: &str) -> Option<&str> {
    let name = file.strip_prefix("engine/")?.split('/').next()?;
    Some(name.trim_end_matches(".rs"))
}

/// Returns `None` for a file in a part or folder that the layout does not have.
fn rank_of(file: &str) -> Option<Rank> {
    let name = part_of(file)?;
    let part = PARTS.iter().position(|&known| known == name)?;
    let Some(folders) = ordered_folders(name) else {
        return Some(Rank { part, folder: 0 });
    };
    let within_part = file.split('/').nth(2)?;
    let folder = if within_part.ends_with(".rs") {
        folders.len()
    } else {
        folders.iter().position(|&known| known == within_part)?
    };
    Some(Rank { part, folder })
}

/// Finds imports from a later part, or from a later folder of the same part.
pub fn backward_imports(tree: &ModuleTree) -> Vec<String> {
    let mut violations = Vec::new();
    for (file, sources) in tree.imports() {
        let Some(rank) = rank_of(file) else {
            violations.push(format!("{file} is in no part or folder of the layout"));
            continue;
        };
        for source in sources {
            if rank_of(source).is_some_and(|other| other > rank) {
                violations.push(format!("{file} imports from {source}, which comes later"));
            }
        }
    }
    violations
}

/// Finds the strongly connected sets of more than two files.
pub fn large_circles(tree: &ModuleTree) -> Vec<String> {
    let graph = tree.imports();
    let mut reachable = ImportGraph::new();
    for &file in graph.keys() {
        reachable.insert(file, reachable_from(&graph, file));
    }
    let mut violations = BTreeSet::new();
    for (file, others) in &reachable {
        let leads_back = |other: &&str| reachable[other].contains(file);
        let circle: Vec<&str> = others.iter().copied().filter(leads_back).collect();
        if circle.len() > LARGEST_CIRCLE {
            let names = circle.join(" ");
            violations.insert(format!("{} files import each other: {names}", circle.len()));
        }
    }
    violations.into_iter().collect()
}

fn reachable_from<'a>(graph: &ImportGraph<'a>, start: &'a str) -> BTreeSet<&'a str> {
    let mut reached = BTreeSet::new();
    let mut waiting = vec![start];
    while let Some(file) = waiting.pop() {
        if reached.insert(file) {
            waiting.extend(&graph[file]);
        }
    }
    reached
}

/// Finds `unsafe`, mlua and macroquad outside their parts, unit tests included.
pub fn misplaced_words(files: &SourceFiles) -> Vec<String> {
    let mut violations = Vec::new();
    for (file, text) in files {
        let words = words_in(text);
        for (word, homes) in CONFINED_WORDS {
            if words.contains(word) && !homes.iter().any(|home| file.starts_with(home)) {
                violations.push(format!("{file} has {word}"));
            }
        }
    }
    violations
}

/// Finds where `sim` names a file system, a clock, a network or the like.
pub fn impurities(tree: &ModuleTree) -> Vec<String> {
    let mut violations = Vec::new();
    for (file, paths) in tree.foreign_paths() {
        if part_of(file) != Some("sim") {
            continue;
        }
        for outside in OUTSIDE_WORLD {
            let prefix: Vec<String> = outside.split("::").map(String::from).collect();
            if paths.iter().any(|path| path.starts_with(&prefix)) {
                violations.push(format!("{file} names {outside}"));
            }
        }
    }
    violations
}
