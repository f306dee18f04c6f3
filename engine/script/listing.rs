//! A snapshot as names and values that people can read and compare.

use super::{
    graph::{Graph, Item, literal, step},
    snapshot::Snapshot,
};
use crate::{content::Key, sim::WorldRecord};
use indexmap::IndexMap;

/// Paths such as `state.level` and `#12.power`, with plain values as Lua code.
#[derive(Default)]
pub struct Listing(pub IndexMap<String, String>);

impl Snapshot {
    pub fn listing(&self) -> Listing {
        let listing = self.now.open().map(|record| {
            let mut lister = Lister {
                graph: &record.graph,
                names: vec![None; record.graph.tables.len()],
                lines: IndexMap::new(),
            };
            lister.add("state".into(), Item::Table(0), 0);
            for (name, value) in WorldRecord::from(record.world).listing() {
                lister
                    .lines
                    .entry(name)
                    .and_modify(|known| *known += &format!("; {value}"))
                    .or_insert(value);
            }
            for &(id, table) in &record.graph.fields {
                lister.add(format!("#{id}"), Item::Table(table), 0);
            }
            for (number, &item) in (1..).zip(&record.graph.payloads) {
                lister.add(format!("(pending data {number})"), item, 0);
            }
            let mut lines = lister.lines;
            lines.extend(
                record
                    .outcome
                    .map(|outcome| ("world.outcome()".into(), format!("{:?}", outcome.name))),
            );
            lines.extend(record.music.map(|music| ("music".into(), music)));
            lines.insert("profile".into(), record.profile);
            Listing(lines)
        });
        listing.unwrap_or_default()
    }
}

impl Listing {
    /// A path with its entity's kind, such as `(bomb #12).power`.
    pub fn spell(&self, path: &str) -> String {
        let entity = &path[..path.find(['.', '[', ':', ' ']).unwrap_or(path.len())];
        match self
            .0
            .get(&format!("{entity}.kind"))
            .filter(|_| path.starts_with('#'))
        {
            Some(kind) => format!(
                "({} {entity}){}",
                kind.trim_matches('"'),
                &path[entity.len()..]
            ),
            None => path.into(),
        }
    }

    /// The first few values that are not as they are in `other`.
    pub fn differences(&self, other: &Self) -> Vec<String> {
        let paths = self
            .0
            .keys()
            .chain(other.0.keys().filter(|path| !self.0.contains_key(*path)));
        let show = |listing: &Self, path| {
            listing.0.get(path).map_or("nil".into(), |value: &String| {
                value.chars().take(80).collect::<String>()
            })
        };
        let differing = paths
            .filter(|&path| self.0.get(path) != other.0.get(path))
            .take(5);
        differing
            .map(|path| {
                format!(
                    "{} is {}, not {}",
                    self.spell(path),
                    show(self, path),
                    show(other, path)
                )
            })
            .collect()
    }
}

struct Lister<'a> {
    graph: &'a Graph,
    names: Vec<Option<String>>,
    lines: IndexMap<String, String>,
}

impl Lister<'_> {
    fn add(&mut self, path: String, item: Item, depth: usize) {
        let graph = self.graph;
        let value = match item {
            Item::Table(number) => match (
                graph.tables.get(number as usize),
                self.names.get(number as usize),
            ) {
                (_, Some(Some(name))) => format!("(the same as {name})"),
                (Some(table), _) if depth < 32 && !table.is_empty() => {
                    self.names[number as usize] = Some(path.clone());
                    return table.pairs().for_each(|(key, value)| {
                        self.add(format!("{path}{}", step(graph, key)), value, depth + 1)
                    });
                }
                (Some(table), _) if table.is_empty() => "(empty)".into(),
                _ => "(a table)".into(),
            },
            Item::Entity(id) => format!("(entity #{id})"),
            Item::Removed(at) => graph
                .removed
                .get(at as usize)
                .map(|gone| format!("(removed {} #{})", gone.kind, gone.id))
                .unwrap_or_default(),
            Item::Content(at) => graph
                .content
                .get(at as usize)
                .map(|path| format!("(content.{})", Key::join(&Vec::from(path.clone()))))
                .unwrap_or_default(),
            Item::Map(_) => "(a map)".into(),
            _ => literal(graph, item).unwrap_or_default(),
        };
        self.lines.insert(path, value);
    }
}
