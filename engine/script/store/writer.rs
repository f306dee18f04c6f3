//! The Lua side of a match as plain data. Equal data gives equal graphs, whatever its history.
//!
//! Tables are numbered as they are met: `state`, then the fields of the living entities, then the
//! payloads, and then breadth first, in key order. The hash of a match depends on that numbering.
//! A table's metatable comes after its entries.

use super::{spelling, stashes};
use crate::{
    format::current::{self, Graph, Item, Metatable, Removed, SettingsTable},
    luau::{Identity, Table, Type, Value},
    script::{
        convert::{
            Read, entities,
            fields::storage_advice,
            order::{EntryOrder, Rank},
            payloads,
        },
        host::{EntityHandle, ExportId, HandleKind, Lua, Root},
    },
    sim::{EntityId, Map, Payload, Slot},
};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

const LONGEST_PATH: usize = 50;

/// How a table was first reached, for errors.
#[derive(Clone, Copy)]
enum Origin {
    State,
    Fields(HandleKind, EntityId),
    Payload,
    Within { table: u32, key: Item },
    KeyOf { table: u32 },
    MetatableOf { table: u32 },
}

struct Writer<'s> {
    graph: Graph,
    /// Every table that has a number, in order.
    tables: Table<'s>,
    /// For each of `tables`.
    origins: Vec<Origin>,
    /// The texts, tables, maps and removed entities that have been met, by their addresses.
    known: FxHashMap<usize, Item>,
    /// The exports that have been met.
    named: FxHashMap<ExportId, Item>,
    /// The tables, functions and maps that are keys, in their order.
    object_keys: BTreeMap<Identity, Item>,
}

/// Fails if the match holds what cannot be stored.
pub fn write(lua: &mut Lua, payloads: &[Payload]) -> Read<Graph> {
    lua.scope(|lua| {
        let mut writer = Writer {
            graph: Graph::default(),
            tables: lua.new_table(64, 0),
            origins: Vec::new(),
            known: FxHashMap::default(),
            named: FxHashMap::default(),
            object_keys: BTreeMap::new(),
        };
        let state = lua.push(lua.host().state());
        writer.item(lua, state, Origin::State)?;
        writer.add_fields_of_the_living(lua);
        for payload in payloads {
            let item = lua.scope(|lua| {
                let value = lua.push(payloads::operand(payload));
                writer.item(lua, value, Origin::Payload)
            })?;
            writer.graph.payloads.push(item);
        }
        while writer.graph.tables.len() < writer.origins.len() {
            lua.scope(|lua| writer.write_next_table(lua))?;
        }
        writer.graph.objects.keys = writer.object_keys.into_values().collect();
        Ok(writer.graph)
    })
}

fn append<T>(list: &mut Vec<T>, item: T) -> u32 {
    list.push(item);
    list.len() as u32 - 1
}

fn number_item(number: f64) -> Item {
    // Comparing the bits keeps -0 apart from 0.
    if f64::from(number as i32).to_bits() == number.to_bits() {
        Item::Whole(number as i32)
    } else if number.is_nan() {
        // Processors differ in the bits of the NaN that they make.
        Item::Number(f64::NAN)
    } else {
        Item::Number(number)
    }
}

impl Writer<'_> {
    /// Gives a table its number. Its entries are written when its turn comes.
    fn enqueue(&mut self, lua: &Lua, table: Table, origin: Origin) -> u32 {
        let number = append(&mut self.origins, origin);
        lua.set_item(self.tables, self.origins.len(), table);
        number
    }

    /// An empty table of fields counts as none.
    fn enqueue_fields(&mut self, lua: &mut Lua, fields: Table, origin: Origin) -> Option<u32> {
        (!lua.is_empty(fields)).then(|| self.enqueue(lua, fields, origin))
    }

    fn add_fields_of_the_living(&mut self, lua: &mut Lua) {
        let host = lua.host();
        let world = host.world.borrow();
        let mut indexes = host.entities.fields.indexes();
        indexes.sort_by_key(|&index| world.entity(index as Slot).id);
        for index in indexes {
            let fields = host.entities.fields.get(index);
            let entity = world.entity(index as Slot);
            let origin = Origin::Fields(HandleKind::Known(entity.kind), entity.id);
            let number = lua.scope(|lua| {
                let fields = lua.push(fields).as_table()?;
                self.enqueue_fields(lua, fields, origin)
            });
            if let Some(number) = number {
                self.graph.fields.push((entity.id, number));
            }
        }
    }

    #[inline]
    fn item(&mut self, lua: &mut Lua, value: Value, origin: Origin) -> Read<Item> {
        match value.type_of() {
            Type::Boolean => return Ok(Item::Bool(value.is_truthy())),
            Type::Number => return Ok(number_item(value.coerced_number())),
            Type::Userdata
                if let Some(handle) = lua.entity(value)
                    && handle.slot().is_some() =>
            {
                return Ok(Item::Entity(handle.id));
            }
            _ => {}
        }
        if let Some(&item) = self.known.get(&value.address()) {
            return Ok(item);
        }
        let item = self.new_item(lua, value, origin)?;
        self.known.insert(value.address(), item);
        Ok(item)
    }

    fn new_item(&mut self, lua: &mut Lua, value: Value, origin: Origin) -> Read<Item> {
        if let Some(text) = value.as_bytes() {
            Ok(Item::Text(append(&mut self.graph.texts, text.into())))
        } else if let Some(id) = lua
            .host()
            .modules
            .borrow()
            .exports
            .find_code(value.address())
        {
            Ok(self.name(lua, id))
        } else if let Some(table) = value.as_table() {
            self.new_table(lua, table, origin)
        } else if let Some(map) = lua.map(value) {
            Ok(self.new_map(map))
        } else if let Some(board) = lua.userdata(value) {
            let enqueue = |lua: &Lua, table: Table| self.enqueue(lua, table, Origin::Payload);
            let board = stashes::store_board(lua, value, board, enqueue);
            Ok(Item::Board(append(&mut self.graph.stashes.boards, board)))
        } else if let Some(handle) = lua.entity(value) {
            Ok(self.new_removed(lua, value, handle))
        } else {
            let path = self.path(lua, origin);
            let advice = storage_advice(lua, value);
            Err(format!("{path} is {}; {advice}", lua.describe(value)))
        }
    }

    fn name(&mut self, lua: &Lua, id: ExportId) -> Item {
        let exports = &lua.host().modules.borrow().exports;
        let names = &mut self.graph.objects.names;
        let new_name = || Item::Named(append(names, exports.name(id)));
        *self.named.entry(id).or_insert_with(new_name)
    }

    /// As [`Self::item`], for a value that acts as a class. Even a table of data then has a name.
    fn class(&mut self, lua: &mut Lua, value: Value, origin: Origin) -> Read<Item> {
        let export = lua.host().modules.borrow().exports.find(value.address());
        match export {
            Some(id) => Ok(self.name(lua, id)),
            None => self.item(lua, value, origin),
        }
    }

    /// A metatable that was made in play, such as `{ __index = Class }`, is stored as any table is.
    /// A copy of one that the scripts hold would neither equal it nor follow a reload.
    fn write_metatable(&mut self, lua: &mut Lua, table: u32, metatable: Value) -> Read<()> {
        let exports = &lua.host().modules.borrow().exports;
        let address = metatable.address();
        if exports.private.contains_key(&address) && exports.find(address).is_none() {
            return Err(format!(
                "{} has a metatable that no module exports; return its class from a module, \
                 or name it as scripts load, with storable(\"name\", getmetatable(an_instance))",
                self.path(lua, self.origins[table as usize])
            ));
        }
        let metatable = self.class(lua, metatable, Origin::MetatableOf { table })?;
        let metatables = &mut self.graph.objects.metatables;
        metatables.push(Metatable { table, metatable });
        Ok(())
    }

    fn new_table(&mut self, lua: &mut Lua, table: Table, origin: Origin) -> Read<Item> {
        let host = lua.host();
        let source = table
            .is_frozen()
            .then(|| host.content_index.borrow().path(table.value().address()));
        match source.flatten() {
            Some((Root::Content, path)) => {
                Ok(Item::Content(append(&mut self.graph.content, path.into())))
            }
            Some((Root::Settings(pack), path)) => {
                let number = self.enqueue(lua, table, origin);
                self.graph.settings.push(SettingsTable {
                    table: number,
                    pack: host.rules.packs[pack].name.clone(),
                    path: path.into_iter().map(Into::into).collect(),
                });
                Ok(Item::Table(number))
            }
            None => Ok(Item::Table(self.enqueue(lua, table, origin))),
        }
    }

    fn new_map(&mut self, map: &Map) -> Item {
        let place = append(&mut self.graph.maps, map.clone().into());
        if !map.ways.is_empty() {
            let ways = map.ways.iter().map(|way| way.map(Into::into)).collect();
            self.graph.ways.push(current::MapWays { map: place, ways });
        }
        Item::Map(place)
    }

    /// An entity that is off the board, whether it has been removed or is only away.
    fn new_removed(&mut self, lua: &mut Lua, entity: Value, handle: &EntityHandle) -> Item {
        let origin = Origin::Fields(handle.kind, handle.id);
        let fields = entities::own_fields(lua, entity, handle);
        let (cell, facing) = entities::stance(lua.host(), handle);
        let removed = Removed {
            id: handle.id,
            kind: lua.kind_name(handle.kind),
            place: (cell, facing.into()),
            fields: fields.and_then(|fields| self.enqueue_fields(lua, fields, origin)),
        };
        let place = append(&mut self.graph.removed, removed);
        let enqueue = |timers: Table| self.enqueue(lua, timers, Origin::Payload);
        let away = stashes::store_away(lua, entity, place, enqueue);
        self.graph.stashes.away.extend(away);
        Item::Removed(place)
    }

    fn write_next_table(&mut self, lua: &mut Lua) -> Read<()> {
        let number = self.graph.tables.len();
        let table = lua.table(lua.get_item(self.tables, number + 1), "a stored table")?;
        let within = |key| Origin::Within {
            table: number as u32,
            key,
        };
        let is_metatable = matches!(self.origins[number], Origin::MetatableOf { .. });
        let order = EntryOrder::of(lua, table);
        let mut stored = current::Table {
            is_frozen: table.is_frozen(),
            list: Vec::with_capacity(order.list_length),
            entries: Vec::with_capacity(order.others.len()),
        };
        for position in 1..=order.list_length {
            stored.list.push(lua.scope(|lua| {
                let value = lua.get_item(table, position);
                self.item(lua, value, within(Item::Whole(position as i32)))
            })?);
        }
        for place in order.others {
            stored.entries.push(lua.scope(|lua| {
                let (_, key, value) = lua.entry(table, place).expect("the table has not changed");
                let is_class = is_metatable && key.as_str() == Some("__index");
                let key = self.key(lua, key, number as u32)?;
                if is_class {
                    return Ok((key, self.class(lua, value, within(key))?));
                }
                Read::Ok((key, self.item(lua, value, within(key))?))
            })?);
        }
        if let Some(metatable) = lua.metatable(table.value()) {
            self.write_metatable(lua, number as u32, metatable.value())?;
        }
        self.graph.tables.push(stored);
        Ok(())
    }

    fn key(&mut self, lua: &mut Lua, key: Value, table: u32) -> Read<Item> {
        let origin = Origin::KeyOf { table };
        let Rank::Object(identity) = Rank::of(lua, key) else {
            return self.item(lua, key, origin);
        };
        let exports = &lua.host().modules.borrow().exports;
        let address = key.address();
        let is_of_scripts =
            exports.private.contains_key(&address) || exports.find(address).is_some();
        if is_of_scripts && key.as_table().is_some() && exports.find_code(address).is_none() {
            return Err(format!(
                "{} has a table as a key that a module also holds, and a stored copy would be \
                 another key; name it as scripts load, with storable(\"name\", that_table)",
                self.path(lua, self.origins[table as usize])
            ));
        }
        let item = self.item(lua, key, origin)?;
        self.object_keys.insert(identity, item);
        Ok(item)
    }

    /// Such as `state.waves[2]`.
    fn path(&self, lua: &Lua, mut origin: Origin) -> String {
        let mut steps = Vec::new();
        let mut path = loop {
            match origin {
                Origin::Within { table, key } => {
                    steps.push(spelling::lookup(&self.graph, key));
                    origin = self.origins[table as usize];
                }
                Origin::KeyOf { table } => {
                    steps.push(".(a key)".into());
                    origin = self.origins[table as usize];
                }
                Origin::MetatableOf { table } => {
                    steps.push(".(its metatable)".into());
                    origin = self.origins[table as usize];
                }
                Origin::State => break "state".to_owned(),
                Origin::Fields(kind, id) => break format!("({} #{id})", lua.kind_name(kind)),
                Origin::Payload => break "(the data of a timer, blast or sound)".to_owned(),
            }
        };
        for step in steps.iter().rev().take(LONGEST_PATH) {
            path += step;
        }
        path
    }
}
