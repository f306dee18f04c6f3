//! A snapshot as names and values that people can read and compare.

use super::spelling::{literal, lookup, name};
use crate::{
    content::Key,
    format::{
        Snapshot,
        current::{Away, Graph, Item, Record},
    },
    sim::WorldRecord,
};
use indexmap::IndexMap;
use rustc_hash::FxHashMap;
use xxhash_rust::xxh3::Xxh3;

const DEEPEST: usize = 32;
/// A longer text is written out only once, however many places hold it.
const LONG_TEXT: usize = 1000;
const DIFFERENCES_SHOWN: usize = 5;
const LETTERS_SHOWN: usize = 80;

/// Paths such as `state.level` and `#12.power`, with plain values as Lua code. Other values are
/// described in brackets.
#[derive(Default)]
pub struct Listing(pub IndexMap<String, String>);

impl Snapshot {
    /// It is empty if the snapshot is damaged.
    pub fn listing(&self) -> Listing {
        self.now.open().map(Listing::of).unwrap_or_default()
    }
}

impl Listing {
    fn of(record: Record) -> Self {
        let graph = &record.graph;
        let away = &graph.stashes.away;
        let mut lister = Lister {
            graph,
            away: away.iter().map(|mark| (mark.entity, mark)).collect(),
            table_paths: FxHashMap::default(),
            text_paths: FxHashMap::default(),
            lines: IndexMap::new(),
        };
        lister.add("state".into(), Item::Table(0), 0);
        for (name, value) in WorldRecord::from(record.world).listing() {
            let line = lister.lines.entry(name).or_default();
            if !line.is_empty() {
                line.push_str("; ");
            }
            line.push_str(&value);
        }
        for &(id, table) in &graph.fields {
            lister.add(format!("#{id}"), Item::Table(table), 0);
        }
        for mark in away {
            if let Some(entity) = graph.removed.get(mark.entity as usize)
                && let Some(table) = entity.fields
            {
                lister.add(format!("#{}", entity.id), Item::Table(table), 0);
            }
        }
        for (number, &item) in (1..).zip(&graph.payloads) {
            lister.add(format!("(pending data {number})"), item, 0);
        }
        lister.add_objects();
        let mut lines = lister.lines;
        if let Some(outcome) = record.outcome {
            lines.insert("world.outcome()".into(), format!("{:?}", outcome.name));
        }
        if let Some(music) = record.music {
            lines.insert("music".into(), music);
        }
        if let Some(scenery) = record.scenery {
            lines.insert("scenery".into(), scenery);
        }
        lines.insert("profile".into(), record.profile);
        Self(lines)
    }

    /// A path with its entity's kind, such as `(bomb #12).power`.
    pub fn spell(&self, path: &str) -> String {
        let (entity, rest) = path.split_at(path.find(['.', '[', ':', ' ']).unwrap_or(path.len()));
        match self.0.get(&format!("{entity}.kind")) {
            Some(kind) if path.starts_with('#') => {
                format!("({} {entity}){rest}", kind.trim_matches('"'))
            }
            _ => path.into(),
        }
    }

    fn value(&self, path: &str) -> &str {
        self.0.get(path).map_or("nil", String::as_str)
    }

    /// The first few values that are not as they are in `other`.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let only_in_other = other.0.keys().filter(|path| !self.0.contains_key(*path));
        let paths = self.0.keys().chain(only_in_other);
        let differing = paths.filter(|path| self.value(path) != other.value(path));
        let describe = |path: &String| {
            let (ours, theirs) = (self.value(path), other.value(path));
            let (ours, theirs) = (excerpt(ours, theirs), excerpt(theirs, ours));
            format!("{} is {ours}, not {theirs}", self.spell(path))
        };
        differing.take(DIFFERENCES_SHOWN).map(describe).collect()
    }
}

/// The part of a value around the first letter in which it differs from another.
fn excerpt(value: &str, other: &str) -> String {
    let equal_letters = value
        .chars()
        .zip(other.chars())
        .take_while(|(a, b)| a == b)
        .count();
    let skipped = if equal_letters < LETTERS_SHOWN {
        0
    } else {
        equal_letters - LETTERS_SHOWN / 2
    };
    let mut letters = value.chars().skip(skipped);
    let shown: String = letters.by_ref().take(LETTERS_SHOWN).collect();
    let before = if skipped > 0 { "…" } else { "" };
    let after = if letters.next().is_some() { "…" } else { "" };
    format!("{before}{shown}{after}")
}

struct Lister<'a> {
    graph: &'a Graph,
    /// The marks of those among the graph's removed entities that are only away, by their places.
    away: FxHashMap<u32, &'a Away>,
    /// Where each table was first listed.
    table_paths: FxHashMap<u32, String>,
    /// Where each long text was first listed.
    text_paths: FxHashMap<u32, String>,
    lines: IndexMap<String, String>,
}

impl Lister<'_> {
    /// Lists the tables that are keys, and the metatables of all that have been listed.
    fn add_objects(&mut self) {
        let objects = &self.graph.objects;
        for (number, &key) in (1..).zip(&objects.keys) {
            self.add(format!("(key {number})"), key, 0);
        }
        for mark in &objects.metatables {
            if let Some(path) = self.table_paths.get(&mark.table) {
                self.add(format!("getmetatable({path})"), mark.metatable, 0);
            }
        }
    }

    fn add(&mut self, path: String, item: Item, depth: usize) {
        if let Item::Table(number) = item
            && let Some(table) = self.graph.tables.get(number as usize)
            && !table.is_empty()
            && !self.table_paths.contains_key(&number)
            && depth < DEEPEST
        {
            self.table_paths.insert(number, path.clone());
            for (key, value) in table.pairs() {
                self.add(
                    format!("{path}{}", lookup(self.graph, key)),
                    value,
                    depth + 1,
                );
            }
            return;
        }
        let value = self.describe(item).unwrap_or_default();
        if let Item::Text(place) = item
            && value.len() > LONG_TEXT
        {
            self.text_paths.entry(place).or_insert_with(|| path.clone());
        }
        self.lines.insert(path, value);
    }

    /// `None` only in a damaged graph.
    fn describe(&self, item: Item) -> Option<String> {
        let graph = self.graph;
        Some(match item {
            Item::Table(number) if let Some(path) = self.table_paths.get(&number) => {
                format!("(the same as {path})")
            }
            Item::Text(place) if let Some(path) = self.text_paths.get(&place) => {
                format!("(the same as {path})")
            }
            Item::Table(number) if graph.tables.get(number as usize)?.is_empty() => {
                "(empty)".into()
            }
            Item::Table(_) => "(a table)".into(),
            Item::Entity(id) => format!("(entity #{id})"),
            Item::Removed(place) => {
                let removed = graph.removed.get(place as usize)?;
                let mark = self.away.get(&place);
                let state = match mark.map(|mark| mark.board) {
                    None => "removed",
                    Some(None) => "lifted",
                    Some(Some(_)) => "stashed",
                };
                format!("({state} {} #{})", removed.kind, removed.id)
            }
            Item::Board(place) => {
                let board = graph.stashes.boards.get(place as usize)?;
                match &board.contents {
                    Some(contents) => {
                        let count = contents.world.entities.len();
                        format!("(stashed board #{} with {count} entities)", board.id)
                    }
                    None => format!("(restored board #{})", board.id),
                }
            }
            Item::Content(place) => {
                let path = Vec::from(graph.content.get(place as usize)?.clone());
                format!("(content.{})", Key::join(&path))
            }
            Item::Named(place) => {
                format!("({})", name(graph.objects.names.get(place as usize)?))
            }
            Item::Map(place) => {
                let mut checksum = Xxh3::new();
                for value in &graph.maps.get(place as usize)?.values {
                    checksum.update(&value.to_le_bytes());
                }
                format!("(a map with the checksum {:08x})", checksum.digest() as u32)
            }
            _ => literal(graph, item)?,
        })
    }
}
