//! The Lua side of a match as plain data. Equal data gives equal graphs, whatever its history.

use super::{
    args::Read,
    order::Rank,
    raw::{Lua, Value},
    values::push_key,
};
use crate::{
    content::Key,
    format::current::{self, Removed, Table},
    sim::{ANY, EntityId, Map, Payload},
};
use rustc_hash::FxHashMap;

pub use crate::format::{
    DAMAGED,
    current::{Graph, Item},
};

pub const ADVICE: &str =
    "a match holds only plain data, so keep a name there and look the function up in a module";

/// How a table was first reached, for errors.
#[derive(Clone, Copy)]
enum Origin {
    State,
    Fields(usize),
    Payload,
    Within(u32, Item),
}

/// A value that has been read, or its place among those that wait for a number.
#[derive(Clone, Copy)]
enum Seen<'a> {
    Text(&'a [u8]),
    Plain(Item),
    Waiting(usize),
}

struct Writer<'a> {
    lua: Lua<'a>,
    graph: Graph,
    /// A Lua list of every table, map and entity met, in no defined order.
    met: i32,
    met_count: usize,
    known: FxHashMap<usize, Item>,
    /// Lua keeps each distinct text once, so its address stands for it.
    texts: FxHashMap<*const u8, u32>,
    /// For each table, its place in `met`.
    queue: Vec<(usize, Origin)>,
}

/// A key as it reads after a table's name.
pub fn step(graph: &Graph, key: Item) -> String {
    let is_name = |text: &[u8]| {
        text.first().is_some_and(|first| !first.is_ascii_digit())
            && text.iter().all(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
            && !"and break do else elseif end false for function if in local nil not or repeat return then true until while"
                .split(' ')
                .any(|word| word.as_bytes() == text)
    };
    match key {
        Item::Text(place)
            if let Some(text) = graph.text(place)
                && is_name(text) =>
        {
            format!(".{}", String::from_utf8_lossy(text))
        }
        _ => format!(
            "[{}]",
            literal(graph, key).unwrap_or_else(|| if let Item::Entity(id) = key {
                format!("#{id}")
            } else {
                "#".into()
            })
        ),
    }
}

/// A plain value as Lua code.
pub fn literal(graph: &Graph, item: Item) -> Option<String> {
    Some(match item {
        Item::Bool(value) => value.to_string(),
        Item::Whole(number) => number.to_string(),
        Item::Number(number) if number.is_nan() => "0 / 0".into(),
        Item::Number(number) if number.is_infinite() => {
            format!("{}math.huge", if number < 0.0 { "-" } else { "" })
        }
        Item::Number(number) => number.to_string(),
        Item::Text(place) => quote(graph.text(place)?),
        _ => return None,
    })
}

pub fn quote(text: &[u8]) -> String {
    let letter = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_ascii_control() => format!("\\{:03}", letter as u8),
        _ => letter.into(),
    };
    let chunks = text.utf8_chunks().flat_map(|chunk| {
        chunk
            .valid()
            .chars()
            .map(letter)
            .chain(chunk.invalid().iter().map(|byte| format!("\\{byte:03}")))
    });
    format!("\"{}\"", chunks.collect::<String>())
}

pub fn write(lua: Lua, payloads: &[Payload]) -> Read<Graph> {
    let host = lua.host();
    lua.new_table(64, 0);
    let mut writer = Writer {
        lua,
        graph: Graph::default(),
        met: lua.top(),
        met_count: 0,
        known: Default::default(),
        texts: Default::default(),
        queue: Vec::new(),
    };
    lua.push(host.state.get());
    writer.root(Origin::State)?;
    let world = host.world.borrow();
    for slot in world
        .all(ANY)
        .filter(|&slot| host.entities.handle(slot).is_some())
    {
        lua.push_entity(slot);
        let fields = writer.fields_of(lua.top());
        writer
            .graph
            .fields
            .extend(fields.map(|table| (world.entity(slot).id, table)));
        lua.pop(1);
    }
    for payload in payloads {
        lua.push_payload(payload);
        let item = writer.root(Origin::Payload)?;
        writer.graph.payloads.push(item);
    }
    while writer.graph.tables.len() < writer.queue.len() {
        writer.next_table()?;
    }
    lua.pop(1);
    Ok(writer.graph)
}

impl<'a> Writer<'a> {
    /// Pops a value.
    fn root(&mut self, origin: Origin) -> Read<Item> {
        let seen = self.see(-1);
        self.lua.pop(1);
        self.number(seen, origin)
    }

    fn meet(&mut self, index: i32) -> usize {
        self.met_count += 1;
        self.lua.copy(index);
        self.lua.set_item(self.met, self.met_count);
        self.met_count
    }

    #[inline]
    fn see(&mut self, index: i32) -> Seen<'a> {
        Seen::Plain(match self.lua.value(index) {
            Value::Bool(value) => Item::Bool(value),
            Value::Number(number) if f64::from(number as i32).to_bits() == number.to_bits() => {
                Item::Whole(number as i32)
            }
            Value::Number(number) => Item::Number(if number.is_nan() { f64::NAN } else { number }),
            Value::Text(text) => return Seen::Text(text),
            Value::Entity(handle) if handle.slot.get().is_ok() => Item::Entity(handle.id),
            _ => return Seen::Waiting(self.meet(index)),
        })
    }

    /// An empty table of fields counts as none.
    fn fields_of(&mut self, entity: i32) -> Option<u32> {
        let lua = self.lua;
        lua.push_fields(entity, lua.handle(entity)?).then_some(())?;
        let table = lua.each(-1, || Err(())).is_err().then(|| {
            let found = (self.meet(-1), Origin::Fields(self.meet(entity)));
            self.queue.push(found);
            self.queue.len() as u32 - 1
        });
        lua.pop(1);
        table
    }

    fn number(&mut self, seen: Seen<'a>, origin: Origin) -> Read<Item> {
        let (lua, place) = match seen {
            Seen::Plain(item) => return Ok(item),
            Seen::Text(text) => {
                let place = self.texts.entry(text.as_ptr());
                let place = place.or_insert_with(|| append(&mut self.graph.texts, text.into()));
                return Ok(Item::Text(*place));
            }
            Seen::Waiting(place) => (self.lua, place),
        };
        lua.get_item(self.met, place);
        let address = lua.address(-1);
        let item = match (self.known.get(&address), lua.value(-1)) {
            (Some(&item), _) => item,
            (_, Value::Table) => {
                match lua
                    .is_frozen(-1)
                    .then(|| lua.host().content_index.borrow().path(address))
                    .flatten()
                {
                    Some(path) => Item::Content(append(&mut self.graph.content, path.into())),
                    None if lua.get_metatable(-1) => {
                        return Err(format!("{} has a metatable; {ADVICE}", self.path(origin)));
                    }
                    None => Item::Table(append(&mut self.queue, (place, origin))),
                }
            }
            (_, Value::Map(map)) => Item::Map(append(
                &mut self.graph.maps,
                current::Map::from(map.clone()),
            )),
            (_, Value::Entity(handle)) => {
                let (kind, fields) = (lua.kind_name(-1), self.fields_of(lua.top()));
                let (cell, facing) = handle.slot.get().err().ok_or(DAMAGED)?;
                Item::Removed(append(
                    &mut self.graph.removed,
                    Removed {
                        id: handle.id,
                        kind,
                        place: (cell, facing.into()),
                        fields,
                    },
                ))
            }
            _ => {
                return Err(format!(
                    "{} is {}; {ADVICE}",
                    self.path(origin),
                    lua.describe(-1)
                ));
            }
        };
        self.known.insert(address, item);
        lua.pop(1);
        Ok(item)
    }

    fn next_table(&mut self) -> Read<()> {
        let (lua, number) = (self.lua, self.graph.tables.len());
        let (place, origin) = self.queue[number];
        lua.get_item(self.met, place);
        let (is_frozen, mut found) = (lua.is_frozen(-1), Vec::new());
        lua.each(-1, || match Rank::of(lua, -2) {
            Rank::Address(_) => {
                let (path, key) = (self.path(origin), lua.describe(-2));
                Err(format!(
                    "{path} has {key} as a key; keys are strings, numbers, booleans or entities"
                ))
            }
            rank => {
                found.push((rank, self.see(-2), self.see(-1)));
                Ok(())
            }
        })?;
        lua.pop(1);
        found.sort_unstable_by(|a, b| a.0.order(&b.0));
        let mut entries = Vec::with_capacity(found.len());
        for (_, key, value) in found {
            let key = self.number(key, origin)?;
            entries.push((key, self.number(value, Origin::Within(number as u32, key))?));
        }
        self.graph
            .tables
            .push(Table::from_sorted(is_frozen, entries));
        Ok(())
    }

    fn path(&self, mut origin: Origin) -> String {
        let mut steps = Vec::new();
        while let Origin::Within(table, key) = origin {
            steps.push(step(&self.graph, key));
            origin = self.queue[table as usize].1;
        }
        steps.push(match origin {
            Origin::Fields(entity) => {
                self.lua.get_item(self.met, entity);
                let name = format!("({})", self.lua.describe(-1));
                self.lua.pop(1);
                name
            }
            Origin::Payload => "(the data of a timer, blast or sound)".into(),
            _ => "state".into(),
        });
        steps.into_iter().rev().take(50).collect()
    }
}

fn append<T>(list: &mut Vec<T>, item: T) -> u32 {
    list.push(item);
    list.len() as u32 - 1
}

/// A graph's values, made in Lua. They wait in one list on the stack.
pub struct Built<'a> {
    lua: Lua<'a>,
    graph: &'a Graph,
    list: i32,
    /// Where the tables, removed entities, content and maps start in the list, and where it ends.
    starts: [usize; 5],
}

impl<'a> Built<'a> {
    /// Refills `state`. `push_living` pushes the entity that has an id.
    pub fn new(
        lua: Lua<'a>,
        graph: &'a Graph,
        push_living: &impl Fn(EntityId) -> Read<()>,
    ) -> Read<Self> {
        let mut starts = [
            1,
            graph.tables.len(),
            graph.removed.len(),
            graph.content.len(),
            graph.maps.len(),
        ];
        (1..5).for_each(|at| starts[at] += starts[at - 1]);
        lua.new_table(starts[4], 0);
        let (built, mut count) = (
            Self {
                lua,
                graph,
                list: lua.top(),
                starts,
            },
            0,
        );
        let mut add = || {
            count += 1;
            lua.set_item(built.list, count);
        };
        for (number, table) in graph.tables.iter().enumerate() {
            match number {
                0 => lua.push(lua.host().state.get()),
                _ => lua.new_table(table.list.len(), table.entries.len()),
            }
            add();
        }
        for removed in &graph.removed {
            lua.push_removed(
                removed.id,
                &removed.kind,
                (removed.place.0, removed.place.1.into()),
            );
            if let Some(fields) = removed.fields {
                lua.push_grave(-1);
                built.push(Item::Table(fields), push_living)?;
                lua.set_field(-2, c"fields");
                lua.pop(1);
            }
            add();
        }
        for path in &graph.content {
            push_content(lua, &Vec::from(path.clone()))?;
            add();
        }
        for map in &graph.maps {
            let map = Map::from(map.clone());
            lua.push_map(map.is_sound().then_some(map).ok_or(DAMAGED)?);
            add();
        }
        for (number, table) in graph.tables.iter().enumerate() {
            lua.get_item(built.list, number + 1);
            for (key, value) in table.pairs() {
                built.push(key, push_living)?;
                built.push(value, push_living)?;
                lua.set(-3);
            }
            if table.is_frozen && number > 0 {
                lua.freeze(-1);
            }
            lua.pop(1);
        }
        Ok(built)
    }

    pub fn push(&self, item: Item, push_living: &impl Fn(EntityId) -> Read<()>) -> Read<()> {
        match item {
            Item::Bool(value) => self.lua.push(value),
            Item::Whole(number) => self.lua.push(number),
            Item::Number(number) => self.lua.push(number),
            Item::Text(place) => self.lua.push(self.graph.text(place).ok_or(DAMAGED)?),
            Item::Entity(id) => push_living(id)?,
            Item::Table(place) => self.push_listed(0, place)?,
            Item::Removed(place) => self.push_listed(1, place)?,
            Item::Content(place) => self.push_listed(2, place)?,
            Item::Map(place) => self.push_listed(3, place)?,
        }
        Ok(())
    }

    fn push_listed(&self, section: usize, place: u32) -> Read<()> {
        let place = self.starts[section] + place as usize;
        if place < self.starts[section + 1] && self.lua.get_item(self.list, place) {
            Ok(())
        } else {
            Err(DAMAGED.into())
        }
    }
}

fn push_content(lua: Lua, path: &[Key]) -> Read<()> {
    lua.push(lua.host().content_index.borrow().root);
    for (depth, key) in path.iter().enumerate() {
        push_key(lua, key);
        lua.get(-2);
        lua.replace(-2);
        if !lua.is_table(-1) {
            // A kind that was renamed is still the same content.
            let kinds = &lua.host().content().kinds;
            let renamed = (depth == 1 && path[0] == "kinds".into())
                .then(|| kinds.follow(&key.to_string()))
                .flatten();
            let lost = || {
                format!(
                    "the match holds content.{}, which has been deleted or renamed",
                    Key::join(&path[..=depth])
                )
            };
            lua.pop(1);
            lua.push(
                renamed
                    .and_then(|kind| {
                        lua.host()
                            .entities
                            .kinds
                            .get()?
                            .get(usize::from(kind))
                            .copied()
                    })
                    .ok_or_else(lost)?,
            );
        }
    }
    Ok(())
}
