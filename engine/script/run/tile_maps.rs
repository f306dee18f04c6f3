//! Starting a board from a Tiled map or an LDtk level.

use super::{
    failure::{blame, check_budget},
    visits,
};
use crate::{
    content::{EngineVersion, Key, MapLayer, Maps, Node, ObjectSpawn, TileMap},
    luau::Table,
    script::{
        convert::{Read, entities, fields::NewFields, values},
        host::Lua,
    },
    sim::{Cell, KindId, Slot},
};

/// Replaces the board if a table is a map, and returns the entities of its objects by their ids.
///
/// Fails if an entity cannot be spawned, or if the table is content that is neither a map nor rows.
pub fn load<'s>(lua: &mut Lua<'s>, table: Table) -> Read<Option<Table<'s>>> {
    let host = lua.host();
    let content = host.content();
    let address = table.value().address();
    let Some(path) = host.content_index.borrow().content_path(address) else {
        return Ok(None);
    };
    let Some(node) = content.tree.root.find(&path) else {
        return Ok(None);
    };
    let name = Maps::name_of(&path);
    let Some(map) = content.tree.maps.get(&name) else {
        if node.list().is_err() && content.engine_version > EngineVersion::FIRST {
            return Err(not_a_map(&path, node));
        }
        return Ok(None);
    };
    let spawns = content.object_spawns(node);
    let spawns = spawns.map_err(|fault| blame(host, fault))?;

    visits::note_removal(lua);
    host.change()?.reset(map.size.0, map.size.1)?;
    host.change()?.set_scenery(Some(name));
    for layer in &map.layers {
        spawn_tiles(lua, map, layer)?;
    }
    let by_id = lua.new_table(0, 0);
    for spawn in &spawns {
        spawn_object(lua, spawn, by_id)?;
    }
    Ok(Some(by_id))
}

fn not_a_map(path: &[Key], node: &Node) -> String {
    let name = format!("content.{}", Key::join(path));
    let first_level = node.field("levels").and_then(|all| all.entries().next());
    if let Some((level, _)) = first_level {
        format!("{name} holds levels; load one of them, such as {name}.levels.{level}")
    } else if node.field("tiledversion").is_some() {
        format!("{name} is plain JSON; rename its file to end in .tmj, and it is a map")
    } else {
        format!("{name} is neither a list of rows, nor a Tiled map, nor an LDtk level")
    }
}

fn spawn_tiles(lua: &mut Lua, map: &TileMap, layer: &MapLayer) -> Read<()> {
    if let Some(grid) = &layer.grid
        && map.tiles.iter().any(|tile| tile.kind.is_some())
    {
        for y in 0..map.size.1 {
            for x in 0..map.size.0 {
                if let Some(tile) = map.tile_in(grid, (x, y)).map(|index| &map.tiles[index])
                    && let Some(kind) = tile.kind
                {
                    spawn(lua, kind, (x, y), &tile.properties)?;
                }
            }
            check_budget(lua)?;
        }
    }
    for piece in layer.pieces.iter().filter(|piece| piece.object.is_none()) {
        if let Some(kind) = piece.kind {
            spawn(lua, kind, piece.cell, &map.tiles[piece.tile].properties)?;
        }
    }
    Ok(())
}

fn spawn_object(lua: &mut Lua, object: &ObjectSpawn, by_id: Table) -> Read<()> {
    let slot = spawn(lua, object.kind, object.cell, &object.fields)?;
    if let Some(id) = object.object.field("id") {
        lua.scope(|lua| {
            let id = values::push_writable(lua, id);
            let entity = entities::operand(lua, slot);
            lua.set(by_id, id, entity);
        });
    }
    Ok(())
}

/// Spawns an entity. An error in that points at its fields' place in the map.
fn spawn(lua: &mut Lua, kind: KindId, cell: Cell, fields: &Node) -> Read<Slot> {
    let host = lua.host();
    let spawned = if fields.entries().next().is_none() {
        host.world.borrow_mut().spawn(kind, cell)
    } else {
        check_budget(lua)?;
        lua.scope(|lua| spawn_with_fields(lua, kind, cell, fields))
    };
    spawned.map_err(|cause| blame(host, fields.place.fault(cause)))
}

fn spawn_with_fields(lua: &mut Lua, kind: KindId, cell: Cell, fields: &Node) -> Read<Slot> {
    let given = values::push_writable(lua, fields);
    let fields = NewFields::copy(lua, kind, given)?;
    let own_traits = fields.mirror.as_ref().map(|mirror| mirror.traits.clone());
    let mut world = lua.host().world.borrow_mut();
    let slot = world.spawn_with(kind, cell, own_traits)?;
    drop(world);
    fields.give_to(lua, slot)?;
    Ok(slot)
}
