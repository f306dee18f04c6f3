//! Turning tables and entities into rows.

use super::{
    entries::{for_each_entry, step_to},
    preview::preview,
    rows::{RowSort, ValueRow},
};
use crate::{
    content::Key,
    luau::{Table, Type, Value},
    script::{
        convert::entities,
        host::{EntityHandle, HandleKind, Lua},
    },
    sim::{Slot, Timer, UNIT},
};
use rustc_hash::FxHashSet;

/// A long list unfolds by so many rows at a time.
const PAGE: usize = 200;
/// Where everything is read, tables within so many others are not.
const DEEPEST: usize = 24;

/// How far a reader goes into tables and entities.
#[derive(Clone, Copy)]
pub enum Reach<'a> {
    /// Into the rows with these trails.
    Unfolded(&'a FxHashSet<String>),
    /// Into each table and entity once, until there are so many rows.
    Everything(usize),
}

/// Gathers rows, each before those that are within it.
pub struct RowReader<'a> {
    reach: Reach<'a>,
    pub rows: Vec<ValueRow>,
    /// Where everything is read, entities within so many rows are only named.
    pub deepest_entity: usize,
    /// The addresses of the tables and entities that have been gone into.
    seen: FxHashSet<usize>,
    /// They are listed when they are first needed.
    timers: Option<Vec<Timer>>,
}

/// Returns a value and all that is in it, as about so many rows at most. The trails begin with
/// `trail`.
pub fn rows_of_value(lua: &mut Lua, trail: &str, value: Value, most: usize) -> Vec<ValueRow> {
    let mut reader = RowReader::new(Reach::Everything(most));
    reader.deepest_entity = 1;
    let row = ValueRow {
        label: String::new(),
        ..ValueRow::top(trail)
    };
    reader.add_value(lua, row, value);
    reader.rows
}

fn content_key(key: Value) -> Option<Key> {
    match key.type_of() {
        Type::Boolean => Some(Key::Bool(key.is_truthy())),
        Type::Number => Some(Key::Number(key.as_number()? as i64)),
        _ => Some(key.as_str()?.into()),
    }
}

fn sprite_of(lua: &Lua, handle: &EntityHandle) -> Option<u32> {
    let host = lua.host();
    let looks = host.entities.looks.borrow();
    if let Some(look) = handle.slot().and_then(|slot| looks.get(&slot)) {
        return look.sprite;
    }
    match handle.kind {
        HandleKind::Known(kind) => host.content().kinds.looks[usize::from(kind)].sprite,
        HandleKind::Lost(_) => None,
    }
}

impl<'a> RowReader<'a> {
    /// Returns a reader that has no rows yet.
    pub fn new(reach: Reach<'a>) -> Self {
        Self {
            reach,
            rows: Vec::new(),
            deepest_entity: 0,
            seen: FxHashSet::default(),
            timers: None,
        }
    }

    /// Returns whether it has as many rows as it may read.
    pub fn is_full(&self) -> bool {
        matches!(self.reach, Reach::Everything(most) if self.rows.len() >= most)
    }

    /// Returns whether the rows within one are to be read.
    pub fn enters(&self, row: &ValueRow) -> bool {
        match self.reach {
            Reach::Unfolded(trails) => trails.contains(&row.trail),
            Reach::Everything(_) => !self.is_full() && row.depth < DEEPEST,
        }
    }

    /// Returns whether the row after so many others is to be read, within a parent.
    pub fn has_room(&self, parent: &ValueRow, shown: usize) -> bool {
        let is_within_page = shown == 0 || !shown.is_multiple_of(PAGE);
        !self.is_full() && (is_within_page || self.enters(&parent.child(&format!(" +{shown}"))))
    }

    /// Adds a row for those within a parent that have been left out, if any have.
    pub fn add_rest(&mut self, parent: &ValueRow, shown: usize, count: usize) {
        if shown < count {
            self.rows.push(ValueRow {
                label: format!("… {} more", count - shown),
                sort: RowSort::More,
                can_unfold: matches!(self.reach, Reach::Unfolded(_)),
                ..parent.child(&format!(" +{shown}"))
            });
        }
    }

    fn is_first_visit(&mut self, value: Value) -> bool {
        matches!(self.reach, Reach::Unfolded(_)) || self.seen.insert(value.address())
    }

    /// Fills in a row for a value, and adds it with what is in it.
    pub fn add_value(&mut self, lua: &mut Lua, mut row: ValueRow, value: Value) {
        row.text = preview(lua, value);
        if let Some(handle) = lua.entity(value) {
            self.add_entity(lua, row, value, handle);
            return;
        }
        row.sort = match value.type_of() {
            Type::Number => RowSort::Number,
            Type::Text => RowSort::Text,
            Type::Nil | Type::Boolean => RowSort::Word,
            Type::Table => RowSort::Table,
            _ => RowSort::Other,
        };
        let table = value.as_table().filter(|&table| !lua.is_empty(table));
        let is_entered = table.is_some() && self.enters(&row) && self.is_first_visit(value);
        row.can_unfold = is_entered || (table.is_some() && self.can_read_later());
        self.rows.push(row.clone());
        if let Some(table) = table.filter(|_| is_entered) {
            self.add_entries(lua, &row, table);
        }
    }

    fn can_read_later(&self) -> bool {
        matches!(self.reach, Reach::Unfolded(_))
    }

    fn add_entries(&mut self, lua: &mut Lua, parent: &ValueRow, table: Table) {
        let mut shown = 0;
        let count = for_each_entry(lua, table, |lua, key, value| {
            if !self.has_room(parent, shown) {
                return false;
            }
            let mut row = parent.member(&step_to(lua, key));
            row.is_writable = !table.is_frozen() && !row.path.is_empty();
            if let (Some(keys), Some(key)) = (&parent.content_path, content_key(key)) {
                row.content_path = Some([keys.as_slice(), &[key]].concat());
            }
            self.add_value(lua, row, value);
            shown += 1;
            true
        });
        self.add_rest(parent, shown, count);
    }

    fn add_entity(
        &mut self,
        lua: &mut Lua,
        mut row: ValueRow,
        value: Value,
        handle: &EntityHandle,
    ) {
        let slot = entities::living_slot(lua.host(), handle);
        let ((x, y), _) = entities::stance(lua.host(), handle);
        row.text += &match slot {
            Some(_) => format!(" at {x}, {y}"),
            None if handle.away().is_some() => ", off the board".into(),
            None => ", removed".into(),
        };
        row.sort = RowSort::Entity(handle.id);
        row.sprite = sprite_of(lua, handle);
        let is_near_top = self.can_read_later() || row.depth <= self.deepest_entity;
        let is_entered = is_near_top && self.enters(&row) && self.is_first_visit(value);
        row.can_unfold = is_entered || self.can_read_later();
        self.rows.push(row.clone());
        if !is_entered {
            return;
        }
        if slot.is_some() {
            row.path = format!("#{}", handle.id);
        }
        self.add_stance(lua, &row, handle);
        let own = entities::own_fields(lua, value, handle);
        if let Some(own) = own {
            self.add_entries(lua, &row, own);
        }
        if let Some(slot) = slot {
            self.add_motion(lua, &row, slot);
            self.add_timers(lua, &row, Some(slot));
        }
        self.add_inherited(lua, &row, handle, own);
    }

    fn add_stance(&mut self, lua: &mut Lua, entity: &ValueRow, handle: &EntityHandle) {
        let ((x, y), facing) = entities::stance(lua.host(), handle);
        let is_on_board = entities::living_slot(lua.host(), handle).is_some();
        let fields = [
            (".x", lua.push(f64::from(x))),
            (".y", lua.push(f64::from(y))),
            (".facing", lua.push(facing.name())),
        ];
        for (step, value) in fields {
            let mut row = entity.member(step);
            row.is_writable = is_on_board;
            self.add_value(lua, row, value);
        }
    }

    fn add_remark(&mut self, row: ValueRow, text: String) {
        self.rows.push(ValueRow { text, ..row });
    }

    fn add_motion(&mut self, lua: &Lua, row: &ValueRow, slot: Slot) {
        let world = lua.host().world.borrow();
        let entity = world.entity(slot);
        if let Some(going) = entity.going {
            self.add_remark(row.child(":going()"), format!("{:?}", going.name()));
        }
        if entity.offset != (0, 0) {
            let [x, y] = [entity.offset.0, entity.offset.1].map(|it| it as f32 / UNIT as f32);
            self.add_remark(row.child(":offset()"), format!("{x:.3}, {y:.3}"));
        }
    }

    /// Adds the timers of an entity, or with none those of the match.
    pub fn add_timers(&mut self, lua: &Lua, parent: &ValueRow, owner: Option<Slot>) {
        let world = lua.host().world.borrow();
        let timers = self.timers.take();
        let timers = timers.unwrap_or_else(|| world.timers.list(world.tick));
        let own: Vec<_> = timers.iter().filter(|it| it.owner == owner).collect();
        let mut shown = 0;
        while shown < own.len() && self.has_room(parent, shown) {
            let timer = own[shown];
            let label = format!("timer {}", world.events.names.name(timer.name));
            let row = parent.child(&format!(" {label} {shown}"));
            let pause = if timer.paused { ", paused" } else { "" };
            let text = format!("{} ticks{pause}", timer.left);
            self.add_remark(ValueRow { label, ..row }, text);
            shown += 1;
        }
        self.add_rest(parent, shown, own.len());
        self.timers = Some(timers);
    }

    fn add_inherited(
        &mut self,
        lua: &mut Lua,
        entity: &ValueRow,
        handle: &EntityHandle,
        own: Option<Table>,
    ) {
        let (HandleKind::Known(kind), Some(kinds)) = (handle.kind, lua.host().entities.kinds.get())
        else {
            return;
        };
        let fields = lua.fetch_table(&kinds[usize::from(kind)]);
        for_each_entry(lua, fields, |lua, key, value| {
            let is_own = own.is_some_and(|own| lua.find(own, key).is_some());
            if !is_own && key.as_str() != Some("facing") {
                let mut row = entity.member(&step_to(lua, key));
                row.is_inherited = true;
                row.is_writable = !row.path.is_empty();
                self.add_value(lua, row, value);
            }
            !self.is_full()
        });
    }
}
