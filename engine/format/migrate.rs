//! From format 1 to format 2.

use super::{v1, v2};
use indexmap::IndexSet;

impl From<v1::Record<'_>> for v2::Record {
    fn from(old: v1::Record) -> Self {
        Self {
            world: old.world,
            held: old.held,
            input: old.input,
            profile: old.profile,
            outcome: old.outcome,
            music: old.music,
            is_closed: old.is_closed,
            graph: old.graph.into(),
        }
    }
}

impl From<v1::Graph<'_>> for v2::Graph {
    fn from(old: v1::Graph) -> Self {
        let mut texts = Texts::default();
        let mut payloads = Vec::with_capacity(old.payloads.len());
        for item in old.payloads {
            payloads.push(texts.item(item));
        }
        let mut tables = Vec::with_capacity(old.tables.len());
        for table in old.tables {
            tables.push(texts.table(table));
        }
        Self {
            texts: texts.0.into_iter().map(Box::from).collect(),
            tables,
            fields: old.fields,
            payloads,
            removed: old.removed,
            content: old.content,
            maps: old.maps,
            settings: Vec::new(),
        }
    }
}

/// Numbers the distinct texts of the values that pass through it.
#[derive(Default)]
struct Texts<'a>(IndexSet<&'a [u8]>);

impl<'a> Texts<'a> {
    fn table(&mut self, old: v1::Table<'a>) -> v2::Table {
        let entries = old.entries.into_iter();
        let entries = entries.map(|(key, value)| (self.item(key), self.item(value)));
        v2::Table::from_sorted(old.is_frozen, entries)
    }

    fn item(&mut self, old: v1::Item<'a>) -> v2::Item {
        match old {
            v1::Item::Bool(value) => v2::Item::Bool(value),
            v1::Item::Whole(number) => v2::Item::Whole(number),
            v1::Item::Number(number) => v2::Item::Number(number),
            v1::Item::Text(text) => {
                let (place, _) = self.0.insert_full(text.0);
                v2::Item::Text(place as u32)
            }
            v1::Item::Table(place) => v2::Item::Table(place),
            v1::Item::Entity(id) => v2::Item::Entity(id),
            v1::Item::Removed(place) => v2::Item::Removed(place),
            v1::Item::Content(place) => v2::Item::Content(place),
            v1::Item::Map(place) => v2::Item::Map(place),
        }
    }
}
