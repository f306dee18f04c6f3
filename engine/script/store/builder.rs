//! Making a graph's values in Lua.

use super::{objects, roster::Roster, stashes};
use crate::{
    content::Key,
    format::{
        DAMAGED,
        current::{self, Graph, Item, Metatable, Removed, SettingsTable},
    },
    luau::{Table, Value},
    script::{
        convert::{Read, entities, values::key_operand},
        host::Lua,
    },
    sim::Map,
};
use rustc_hash::FxHashMap;

/// A graph's values, in a Lua list for each of the graph's own lists.
pub struct Built<'s, 'r> {
    roster: &'r Roster<'r>,
    texts: Table<'s>,
    tables: Table<'s>,
    boards: Table<'s>,
    removed: Table<'s>,
    content: Table<'s>,
    maps: Table<'s>,
    named: Table<'s>,
}

fn try_list<'s, T>(
    lua: &mut Lua<'s>,
    items: impl ExactSizeIterator<Item = T>,
    mut make: impl for<'i> FnMut(&mut Lua<'i>, T) -> Read<Value<'i>>,
) -> Read<Table<'s>> {
    let list = lua.new_table(items.len(), 0);
    for (position, item) in (1..).zip(items) {
        lua.scope(|lua| {
            let value = make(lua, item)?;
            lua.set_item(list, position, value);
            Read::Ok(())
        })?;
    }
    Ok(list)
}

/// A place counts from 0.
fn listed<'s>(lua: &Lua<'s>, list: Table, place: u32) -> Read<Value<'s>> {
    let value = lua.get_item(list, (place as usize).saturating_add(1));
    if value.is_nil() {
        Err(DAMAGED.into())
    } else {
        Ok(value)
    }
}

impl<'s, 'r> Built<'s, 'r> {
    /// Makes every value, and fills `state`, which must be empty.
    pub fn new(lua: &mut Lua<'s>, graph: &Graph, roster: &'r Roster<'r>) -> Read<Self> {
        let tables = new_tables(lua, graph)?;
        let built = Self {
            roster,
            tables,
            texts: try_list(lua, graph.texts.iter(), |lua, text| Ok(lua.push(&**text)))?,
            boards: try_list(lua, graph.stashes.boards.iter(), |lua, board| {
                stashes::new_board(lua, board, tables)
            })?,
            removed: try_list(lua, graph.removed.iter(), |lua, removed| {
                new_removed(lua, removed, tables)
            })?,
            content: try_list(lua, graph.content.iter(), |lua, path| {
                find_content(lua, &Vec::from(path.clone()))
            })?,
            maps: new_maps(lua, graph)?,
            named: try_list(lua, graph.objects.names.iter(), |lua, name| {
                objects::find_named(lua, name)
            })?,
        };
        for &mark in &graph.objects.metatables {
            lua.scope(|lua| built.set_metatable(lua, graph, mark))?;
        }
        for (number, stored) in (0..).zip(&graph.tables) {
            lua.scope(|lua| built.fill(lua, number, stored))?;
        }
        for &key in &graph.objects.keys {
            lua.scope(|lua| built.order_last(lua, key))?;
        }
        stashes::mark_away(lua, graph, |lua, item| built.value(lua, item))?;
        Ok(built)
    }

    pub fn value<'i>(&self, lua: &mut Lua<'i>, item: Item) -> Read<Value<'i>> {
        match item {
            Item::Bool(flag) => Ok(lua.push(flag)),
            Item::Whole(number) => Ok(lua.push(number)),
            Item::Number(number) => Ok(lua.push(number)),
            Item::Entity(id) => self.roster.entity(lua, id),
            Item::Board(place) => listed(lua, self.boards, place),
            Item::Text(place) => listed(lua, self.texts, place),
            Item::Table(place) => listed(lua, self.tables, place),
            Item::Removed(place) => listed(lua, self.removed, place),
            Item::Content(place) => listed(lua, self.content, place),
            Item::Map(place) => listed(lua, self.maps, place),
            Item::Named(place) => listed(lua, self.named, place),
        }
    }

    pub fn table<'i>(&self, lua: &Lua<'i>, number: u32) -> Read<Table<'i>> {
        Ok(listed(lua, self.tables, number)?
            .as_table()
            .ok_or(DAMAGED)?)
    }

    fn set_metatable(&self, lua: &mut Lua, graph: &Graph, mark: Metatable) -> Read<()> {
        let table = self.table(lua, mark.table)?;
        match (self.value(lua, mark.metatable)?.as_table(), mark.metatable) {
            (Some(metatable), _) if !table.is_frozen() => {
                lua.set_metatable(table.value(), Some(metatable));
                Ok(())
            }
            (None, Item::Named(place)) => Err(objects::lost(&graph.objects.names[place as usize])),
            _ => Err(DAMAGED.into()),
        }
    }

    fn order_last(&self, lua: &mut Lua, key: Item) -> Read<()> {
        let key = self.value(lua, key)?;
        lua.order_last(key);
        Ok(())
    }

    fn fill(&self, lua: &mut Lua, number: u32, stored: &current::Table) -> Read<()> {
        let table = self.table(lua, number)?;
        if table.is_frozen() {
            // It is one of the live settings.
            return Ok(());
        }
        for (key, value) in stored.pairs() {
            lua.scope(|lua| {
                let (key, value) = (self.value(lua, key)?, self.value(lua, value)?);
                lua.set(table, key, value);
                Read::Ok(())
            })?;
        }
        if stored.is_frozen && number > 0 {
            table.freeze();
        }
        Ok(())
    }
}

/// The tables are empty, but for those of a pack's settings, which are the live ones.
fn new_tables<'s>(lua: &mut Lua<'s>, graph: &Graph) -> Read<Table<'s>> {
    let settings: FxHashMap<_, _> = graph
        .settings
        .iter()
        .map(|mark| (mark.table as usize, mark))
        .collect();
    try_list(
        lua,
        graph.tables.iter().enumerate(),
        |lua, (number, stored)| {
            if number == 0 {
                return Ok(lua.push(lua.host().state()));
            }
            let live = settings
                .get(&number)
                .and_then(|mark| find_settings(lua, mark));
            Ok(live
                .unwrap_or_else(|| lua.new_table(stored.list.len(), stored.entries.len()))
                .value())
        },
    )
}

/// `None` if the pack is off, or no longer has that table. The stored copy then stands in.
fn find_settings<'s>(lua: &Lua<'s>, mark: &SettingsTable) -> Option<Table<'s>> {
    let host = lua.host();
    let pack = host
        .rules
        .packs
        .iter()
        .position(|pack| pack.name == mark.pack)?;
    let mut table = lua.fetch_table(&host.content_index.borrow().settings[pack]);
    for key in &mark.path {
        table = lua
            .get(table, key_operand(&key.clone().into()))
            .as_table()?;
    }
    Some(table)
}

fn new_removed<'s>(lua: &mut Lua<'s>, removed: &Removed, tables: Table) -> Read<Value<'s>> {
    let (cell, facing) = removed.place;
    let entity = entities::new_removed(lua, removed.id, &removed.kind, cell, facing.into());
    if let (Some(number), Some(handle)) = (removed.fields, lua.entity(entity)) {
        let fields = listed(lua, tables, number)?.as_table().ok_or(DAMAGED)?;
        entities::set_own_fields(lua, entity, handle, fields);
    }
    Ok(entity)
}

fn new_maps<'s>(lua: &mut Lua<'s>, graph: &Graph) -> Read<Table<'s>> {
    let mut all_ways = graph.ways.iter().peekable();
    try_list(
        lua,
        graph.maps.iter().enumerate(),
        |lua, (place, stored)| {
            let mut map = Map::from(stored.clone());
            if let Some(own) = all_ways.next_if(|ways| ways.map as usize == place) {
                map.ways = own.ways.iter().map(|way| way.map(Into::into)).collect();
            }
            if !map.is_valid() {
                return Err(DAMAGED.into());
            }
            Ok(lua.new_userdata(map))
        },
    )
}

fn find_content<'s>(lua: &Lua<'s>, path: &[Key]) -> Read<Value<'s>> {
    let root = lua.push(lua.host().content_index.borrow().content.as_ref());
    let mut table = root.as_table().ok_or(DAMAGED)?;
    for (depth, key) in path.iter().enumerate() {
        let so_far = &path[..=depth];
        let child = lua.get(table, key_operand(key)).as_table();
        table = child
            .or_else(|| find_renamed_kind(lua, so_far))
            .ok_or_else(|| {
                let lost = Key::join(so_far);
                format!("the match holds content.{lost}, which has been deleted or renamed")
            })?;
    }
    Ok(table.value())
}

/// A kind that was renamed is still the same content.
fn find_renamed_kind<'s>(lua: &Lua<'s>, path: &[Key]) -> Option<Table<'s>> {
    let host = lua.host();
    match path {
        [Key::Text(file), name] if file == "kinds" => {
            let kind = host.content().kinds.follow(&name.to_string())?;
            Some(lua.fetch_table(host.entities.kinds.get()?.get(usize::from(kind))?))
        }
        _ => None,
    }
}
