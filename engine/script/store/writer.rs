//! The Lua side of a match as plain data. Equal data gives equal graphs, whatever its history.
//!
//! Tables are numbered as they are met: `state`, then the fields of the living entities, then the
//! payloads, and then breadth first, in key order. The hash of a match depends on that numbering.

use super::spelling;
use crate::{
    format::current::{self, Graph, Item, Removed, SettingsTable},
    luau::{Table, Type, Value},
    script::{
        convert::{Read, entities, fields::PLAIN_DATA_ADVICE, order::EntryOrder, payloads},
        host::{EntityHandle, HandleKind, Lua, Root, Whereabouts},
    },
    sim::{ANY, EntityId, Payload},
};
use rustc_hash::FxHashMap;

const LONGEST_PATH: usize = 50;

/// How a table was first reached, for errors.
#[derive(Clone, Copy)]
enum Origin {
    State,
    Fields(HandleKind, EntityId),
    Payload,
    Within { table: u32, key: Item },
}

struct Writer<'s> {
    graph: Graph,
    /// Every table that has a number, in order.
    tables: Table<'s>,
    /// For each of `tables`.
    origins: Vec<Origin>,
    /// The texts, tables, maps and removed entities that have been met, by their addresses.
    known: FxHashMap<usize, Item>,
}

/// Fails if the match holds what cannot be stored.
pub fn write(lua: &mut Lua, payloads: &[Payload]) -> Read<Graph> {
    lua.scope(|lua| {
        let mut writer = Writer {
            graph: Graph::default(),
            tables: lua.new_table(64, 0),
            origins: Vec::new(),
            known: FxHashMap::default(),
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
        for slot in world.all(ANY) {
            let Some(fields) = host.entities.fields.get(slot as usize) else {
                continue;
            };
            let entity = world.entity(slot);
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
        } else if let Some(table) = value.as_table() {
            self.new_table(lua, table, origin)
        } else if let Some(map) = lua.map(value) {
            Ok(Item::Map(append(&mut self.graph.maps, map.clone().into())))
        } else if let Some(handle) = lua.entity(value) {
            Ok(self.new_removed(lua, value, handle))
        } else {
            let path = self.path(lua, origin);
            Err(format!(
                "{path} is {}; {PLAIN_DATA_ADVICE}",
                lua.describe(value)
            ))
        }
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
            None if lua.metatable(table.value()).is_some() => Err(format!(
                "{} has a metatable; {PLAIN_DATA_ADVICE}",
                self.path(lua, origin)
            )),
            None => Ok(Item::Table(self.enqueue(lua, table, origin))),
        }
    }

    fn new_removed(&mut self, lua: &mut Lua, entity: Value, handle: &EntityHandle) -> Item {
        debug_assert!(matches!(handle.whereabouts.get(), Whereabouts::Gone { .. }));
        let origin = Origin::Fields(handle.kind, handle.id);
        let fields = entities::own_fields(lua, entity, handle);
        let (cell, facing) = entities::stance(lua.host(), handle);
        let removed = Removed {
            id: handle.id,
            kind: lua.kind_name(handle.kind),
            place: (cell, facing.into()),
            fields: fields.and_then(|fields| self.enqueue_fields(lua, fields, origin)),
        };
        Item::Removed(append(&mut self.graph.removed, removed))
    }

    fn write_next_table(&mut self, lua: &mut Lua) -> Read<()> {
        let number = self.graph.tables.len();
        let table = lua.table(lua.get_item(self.tables, number + 1), "a stored table")?;
        let within = |key| Origin::Within {
            table: number as u32,
            key,
        };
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
                let key = self.key(lua, key, self.origins[number])?;
                Read::Ok((key, self.item(lua, value, within(key))?))
            })?);
        }
        self.graph.tables.push(stored);
        Ok(())
    }

    /// The origin is that of the key's table.
    fn key(&mut self, lua: &mut Lua, key: Value, origin: Origin) -> Read<Item> {
        let is_plain = matches!(key.type_of(), Type::Text | Type::Number | Type::Boolean);
        if is_plain || lua.entity(key).is_some() {
            return self.item(lua, key, origin);
        }
        Err(format!(
            "{} has {} as a key; keys are strings, numbers, booleans or entities",
            self.path(lua, origin),
            lua.describe(key)
        ))
    }

    /// Such as `state.waves[2]`.
    fn path(&self, lua: &Lua, mut origin: Origin) -> String {
        let mut keys = Vec::new();
        let mut path = loop {
            match origin {
                Origin::Within { table, key } => {
                    keys.push(key);
                    origin = self.origins[table as usize];
                }
                Origin::State => break "state".to_owned(),
                Origin::Fields(kind, id) => break format!("({} #{id})", lua.kind_name(kind)),
                Origin::Payload => break "(the data of a timer, blast or sound)".to_owned(),
            }
        };
        for &key in keys.iter().rev().take(LONGEST_PATH) {
            path += &spelling::lookup(&self.graph, key);
        }
        path
    }
}
