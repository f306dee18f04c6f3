//! The whole match as one tree: the selected entity, `state`, entities, timers and content.

use super::{
    reader::{Reach, RowReader},
    rows::{RowSort, ValueRow},
};
use crate::{
    script::{Match, convert::entities, host::Lua},
    sim::{ANY, EntityId, Slot},
};
use rustc_hash::FxHashSet;
use std::collections::BTreeMap;

/// A search looks at so many values of each of `state`, the entities and the content.
const MOST_SEARCHED: usize = 30_000;
/// An entity's row is within those of all entities and of its kind.
const DEPTH_OF_ENTITIES: usize = 2;

/// Which part of the tree is wanted.
pub struct TreeView {
    /// The trails of the rows that are unfolded.
    pub unfolded: FxHashSet<String>,
    /// If it has words, the rows that have them all are wanted, folded or not.
    pub search: String,
    pub selected: Option<EntityId>,
}

/// The part of a match that a view wants.
#[derive(Default)]
pub struct MatchTree {
    pub rows: Vec<ValueRow>,
    /// Whether the match was too large for all of it to be searched.
    pub is_cut_short: bool,
}

impl TreeView {
    /// The trail of the selected entity's row.
    pub const SELECTED: &str = "selected";
}

impl Default for TreeView {
    fn default() -> Self {
        Self {
            unfolded: [Self::SELECTED, "state", "entities"]
                .map(String::from)
                .into_iter()
                .collect(),
            search: String::new(),
            selected: None,
        }
    }
}

fn heading(row: ValueRow, count: usize) -> ValueRow {
    ValueRow {
        sort: RowSort::Heading,
        text: count.to_string(),
        can_unfold: count > 0,
        ..row
    }
}

fn add_entity(reader: &mut RowReader, lua: &mut Lua, row: ValueRow, slot: Slot) {
    lua.scope(|lua| {
        let entity = entities::operand(lua, slot);
        let entity = lua.push(entity);
        reader.add_value(lua, row, entity);
    });
}

fn add_selected(reader: &mut RowReader, lua: &mut Lua, id: EntityId) {
    let row = ValueRow::top(TreeView::SELECTED);
    let world = lua.host().world.borrow();
    match world.all(ANY).find(|&slot| world.entity(slot).id == id) {
        Some(slot) => add_entity(reader, lua, row, slot),
        None => reader.rows.push(ValueRow {
            text: format!("#{id} is not on the board at this tick"),
            ..row
        }),
    }
}

fn add_state(reader: &mut RowReader, lua: &mut Lua) {
    let row = ValueRow {
        path: "state".into(),
        ..ValueRow::top("state")
    };
    let state = lua.push(lua.host().state());
    reader.add_value(lua, row, state);
}

fn add_entities(reader: &mut RowReader, lua: &mut Lua) {
    let world = lua.host().world.borrow();
    let kinds = &lua.host().content().kinds;
    let top = heading(ValueRow::top("entities"), world.count(ANY));
    reader.rows.push(top.clone());
    reader.deepest_entity = DEPTH_OF_ENTITIES;
    if !reader.enters(&top) {
        return;
    }
    let mut by_kind = BTreeMap::<&str, Vec<Slot>>::new();
    for slot in world.all(ANY) {
        let name = kinds.names.name(world.entity(slot).kind.into());
        by_kind.entry(name).or_default().push(slot);
    }
    for (name, slots) in by_kind {
        let mut group = heading(top.child(&format!(".{name}")), slots.len());
        group.sprite = kinds.looks[usize::from(world.entity(slots[0]).kind)].sprite;
        reader.rows.push(group.clone());
        if !reader.enters(&group) {
            continue;
        }
        let mut shown = 0;
        while shown < slots.len() && reader.has_room(&group, shown) {
            let mut row = group.child(&format!(" #{}", world.entity(slots[shown]).id));
            row.label.clear();
            add_entity(reader, lua, row, slots[shown]);
            shown += 1;
        }
        reader.add_rest(&group, shown, slots.len());
    }
}

fn add_timers(reader: &mut RowReader, lua: &mut Lua) {
    let world = lua.host().world.borrow();
    let timers = world.timers.list(world.tick);
    let count = timers.iter().filter(|timer| timer.owner.is_none()).count();
    let top = heading(ValueRow::top("timers"), count);
    reader.rows.push(top.clone());
    if reader.enters(&top) {
        reader.add_timers(lua, &top, None);
    }
}

fn add_content(reader: &mut RowReader, lua: &mut Lua) {
    let index = lua.host().content_index.borrow();
    let Some(content) = &index.content else {
        return;
    };
    let row = ValueRow {
        path: "content".into(),
        content_path: Some(Vec::new()),
        ..ValueRow::top("content")
    };
    let content = lua.fetch_table(content).value();
    reader.add_value(lua, row, content);
}

/// The parts of the tree that come after the selected entity.
const PARTS: [fn(&mut RowReader, &mut Lua); 4] = [add_state, add_entities, add_timers, add_content];

fn has_words(row: &ValueRow, words: &[&str]) -> bool {
    // A table's text only repeats the rows within it.
    let text = if row.sort == RowSort::Table {
        ""
    } else {
        &row.text
    };
    let line = format!("{} = {text}", row.trail).to_lowercase();
    words.iter().all(|word| line.contains(word))
}

/// Returns the rows that have all of some words, and those that they are within.
fn found_rows(rows: Vec<ValueRow>, words: &[&str]) -> Vec<ValueRow> {
    let mut found = Vec::new();
    // Going backwards, the next row that is less deep than one that was kept is its parent.
    let mut kept_depth = 0;
    for row in rows.into_iter().rev() {
        if row.depth < kept_depth || has_words(&row, words) {
            kept_depth = row.depth;
            found.push(row);
        }
    }
    found.reverse();
    found
}

impl Match {
    /// Returns the rows that a view wants.
    pub fn tree(&self, view: &TreeView) -> MatchTree {
        let search = view.search.to_lowercase();
        let words: Vec<_> = search.split_whitespace().collect();
        self.inspect(|lua, tree: &mut MatchTree| {
            if words.is_empty() {
                let mut reader = RowReader::new(Reach::Unfolded(&view.unfolded));
                if let Some(id) = view.selected {
                    add_selected(&mut reader, lua, id);
                }
                for add_part in PARTS {
                    add_part(&mut reader, lua);
                }
                tree.rows = reader.rows;
                return;
            }
            for add_part in PARTS {
                let mut reader = RowReader::new(Reach::Everything(MOST_SEARCHED));
                add_part(&mut reader, lua);
                tree.is_cut_short |= reader.is_full();
                tree.rows.extend(found_rows(reader.rows, &words));
            }
        })
    }
}
