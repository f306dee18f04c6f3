//! The table that an event's handlers get as their last argument.

use crate::{
    luau::{Table, Value},
    script::{
        convert::{Read, payloads},
        host::Lua,
    },
    sim::{Data, Direction, Heard},
};

pub fn push<'s>(lua: &Lua<'s>, data: &Data) -> Value<'s> {
    match data {
        Data::Script(None) => lua.new_table(0, 0).value(),
        Data::Script(payload) => lua.push(payloads::operand(payload)),
        Data::Heard(heard) => push_sound(lua, heard),
        &Data::Arrival(direction) => push_movement(lua, direction, None),
        &Data::Hit {
            direction,
            blocked,
            edge,
        } => push_movement(lua, direction, Some(Hit { blocked, edge })),
    }
}

pub fn push_sound<'s>(lua: &Lua<'s>, sound: &Heard) -> Value<'s> {
    let table = lua.new_table(0, 4);
    lua.set(table, "x", sound.source.0);
    lua.set(table, "y", sound.source.1);
    lua.set(table, "volume", sound.volume);
    lua.set(table, "data", payloads::operand(&sound.data));
    table.value()
}

/// Reads the data of `add_sound`.
pub fn read_sound(lua: &Lua, data: Value) -> Read<Heard> {
    let data = lua.table(data, "the data")?;
    Ok(Heard {
        source: lua.cell_on_board(lua.get(data, "x"), lua.get(data, "y"))?,
        volume: lua.volume(lua.get(data, "volume"))?,
        data: payloads::keep(lua, lua.get(data, "data")),
    })
}

#[derive(Clone, Copy)]
struct Hit {
    blocked: bool,
    edge: bool,
}

/// Copying a table is several times as quick as filling one, and there are few such tables.
fn push_movement<'s>(lua: &Lua<'s>, direction: Direction, hit: Option<Hit>) -> Value<'s> {
    let variant = hit.map_or(4, |hit| {
        usize::from(hit.blocked) + 2 * usize::from(hit.edge)
    });
    let template = lua.host().caches.movement_data[direction as usize][variant]
        .get_or_init(|| lua.keep_table(new_movement(lua, direction, hit)));
    lua.clone_table(lua.fetch_table(template)).value()
}

fn new_movement<'s>(lua: &Lua<'s>, direction: Direction, hit: Option<Hit>) -> Table<'s> {
    let table = lua.new_table(0, if hit.is_some() { 3 } else { 1 });
    lua.set(table, "direction", direction.name());
    if let Some(hit) = hit {
        lua.set(table, "blocked", hit.blocked);
        lua.set(table, "edge", hit.edge);
    }
    table
}
