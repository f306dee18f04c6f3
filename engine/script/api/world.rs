//! The board and its entities, checkpoints, and the outcome.

use crate::{
    content::Place,
    limits,
    script::{
        Effect,
        args::Read,
        facts::Outcome,
        failure::blame,
        fields,
        host::Host,
        raw::{Lua, Returns},
        values, visits,
    },
    sim::{ANY, Cell, SelectorId},
};

pub fn install(lua: Lua) {
    lua.define(c"world.reset", |lua: Lua, host: &Host| {
        let side = |index, name| {
            lua.whole(index, name, 0..=limits::BOARD_SIDE.into())
                .map(|side| side as i32)
        };
        visits::note_removal(lua);
        host.change()?
            .reset(side(1, "the width")?, side(2, "the height")?)
            .map(|()| 0)
    });
    lua.define(c"world.load", load);
    lua.define(c"world.width", |lua: Lua, host: &Host| {
        lua.give(host.read()?.size().0)
    });
    lua.define(c"world.height", |lua: Lua, host: &Host| {
        lua.give(host.read()?.size().1)
    });
    lua.define(c"world.tick", |lua: Lua, host: &Host| {
        lua.give(host.read()?.tick)
    });
    lua.define(c"world.inside", |lua: Lua, host: &Host| {
        lua.give(host.read()?.inside(lua.cell(1)?))
    });
    lua.define(c"world.spawn", spawn);
    lua.define(c"world.all", |lua: Lua, host: &Host| {
        let (selector, world) = (lua.selector(1)?, host.read()?);
        lua.push_entities(world.all(selector), world.count(selector));
        Ok(1)
    });
    lua.define(c"world.first", |lua: Lua, host: &Host| {
        give_entity(lua, host.read()?.all(lua.selector(1)?).next())
    });
    lua.define(c"world.count", |lua: Lua, host: &Host| {
        lua.give(host.read()?.count(lua.selector(1)?))
    });
    lua.define(c"world.at", |lua: Lua, host: &Host| {
        let ((cell, selector), world) = (cell_and_selector(lua, host)?, host.world.borrow());
        give_entity(lua, world.oldest_at(cell, selector))
    });
    lua.define(c"world.all_at", |lua: Lua, host: &Host| {
        let ((cell, selector), world) = (cell_and_selector(lua, host)?, host.world.borrow());
        let mut slots: Vec<_> = world.occupants(cell, selector).collect();
        slots.sort_unstable_by_key(|&slot| world.entity(slot).id);
        lua.push_entities(slots.iter().copied(), slots.len());
        Ok(1)
    });
    lua.define(c"world.blast", blast);

    lua.define(c"world.checkpoint", |_: Lua, host: &Host| {
        host.may_change()
            .map(|()| host.facts.borrow_mut().wants_checkpoint = true)
            .map(|()| 0)
    });
    lua.define(c"world.go_back", go_back);
    lua.define(c"world.checkpoints", |lua: Lua, host: &Host| {
        host.may_read()
            .and_then(|()| lua.give(host.facts.borrow().checkpoints.len()))
    });
    lua.define(c"world.forget_checkpoints", |_: Lua, host: &Host| {
        host.may_change()?;
        let facts = &mut *host.facts.borrow_mut();
        (facts.checkpoints, facts.wants_to_go_back) = (Vec::new(), None);
        Ok(0)
    });
    lua.define(c"world.finish", finish);
    lua.define(c"world.outcome", |lua: Lua, host: &Host| {
        host.may_read()?;
        lua.give(
            host.facts
                .borrow()
                .outcome
                .as_ref()
                .map(|outcome| &*outcome.name),
        )
    });
    lua.define(c"world.quit", |_: Lua, host: &Host| {
        host.may_change()?;
        host.facts.borrow_mut().is_closed = true;
        host.effect(Effect::Quit).map(|()| 0)
    });
}

fn give_entity(lua: Lua, slot: Option<u32>) -> Returns {
    slot.map_or_else(|| lua.push(()), |slot| lua.push_entity(slot));
    Ok(1)
}

#[inline]
fn cell_and_selector(lua: Lua, host: &Host) -> Read<(Cell, SelectorId)> {
    Ok((
        host.read()?.check_inside(lua.cell(1)?)?,
        lua.optional(3, |index| lua.selector(index))?.unwrap_or(ANY),
    ))
}

fn load(lua: Lua, host: &Host) -> Returns {
    host.may_change()?;
    visits::note_removal(lua);
    let rows = lua.list(1, "the rows", |row| lua.string(row, "a row"))?;
    let path = host.content_index.borrow().path(lua.address(1));
    let written = path.and_then(|path| host.content().tree.root.find(&path)?.list().ok());
    load_rows(host, &rows, |x, y| {
        let place = &written?.get(y)?.place;
        Some(Place {
            column: place.column + 1 + x as u32,
            ..place.clone()
        })
    })
}

/// `place` tells where a cell was written, if that is known.
pub fn load_rows(
    host: &Host,
    rows: &[&str],
    place: impl Fn(usize, usize) -> Option<Place>,
) -> Returns {
    let (legend, side) = (&host.content().game.legend, limits::BOARD_SIDE as usize + 1);
    let width = rows
        .iter()
        .take(side)
        .map(|row| row.chars().take(side).count())
        .max()
        .unwrap_or(0);
    if width >= side || rows.len() >= side {
        return Err(format!(
            "this board is past the limit of {} cells a side",
            limits::BOARD_SIDE
        ));
    }
    let cells = || {
        rows.iter().enumerate().flat_map(|(y, row)| {
            row.chars()
                .enumerate()
                .map(move |(x, letter)| (x, y, letter))
        })
    };
    if let Some((x, y, letter)) =
        cells().find(|cell| cell.2 != ' ' && !legend.contains_key(&cell.2))
    {
        let known: String = legend.keys().collect();
        let message = format!(
            "the legend has no {letter:?}, in row {} at column {}; it has {known:?}",
            y + 1,
            x + 1
        );
        return Err(place(x, y)
            .map(|place| blame(host, place.fault(&message)))
            .unwrap_or(message));
    }
    let mut world = host.change()?;
    world.reset(width as i32, rows.len() as i32)?;
    for (x, y, letter) in cells() {
        legend[&letter]
            .iter()
            .try_for_each(|&kind| world.spawn(kind, (x as i32, y as i32)).map(drop))?;
    }
    Ok(0)
}

fn spawn(lua: Lua, host: &Host) -> Returns {
    host.may_change()?;
    let (kind, cell) = (lua.kind(1)?, lua.cell(2)?);
    let fields = lua.optional(4, |index| fields::push_copy(lua, kind, index))?;
    let own_traits = fields
        .as_ref()
        .and_then(|mirror| Some(mirror.as_ref()?.0.clone()));
    let slot = host.world.borrow_mut().spawn_with(kind, cell, own_traits)?;
    fields
        .map(|mirror| fields::adopt(lua, slot, mirror))
        .transpose()?;
    give_entity(lua, Some(slot))
}

fn blast(lua: Lua, host: &Host) -> Returns {
    host.may_change()?;
    let (kind, cell, power) = (
        lua.kind(1)?,
        lua.cell(2)?,
        lua.whole(4, "the power", 0..=1_000_000)?,
    );
    let fields = lua
        .optional(5, |index| fields::push_copy(lua, kind, index))?
        .and_then(|_| lua.payload(-1));
    host.change()?
        .blast(kind, cell, power as u32, fields)
        .map(|()| 0)
}

fn go_back(lua: Lua, host: &Host) -> Returns {
    host.may_change()?;
    let forget = lua
        .optional(1, |index| {
            lua.whole(index, "the number to forget", 0..=1_000_000)
        })?
        .unwrap_or(0) as usize;
    let facts = &mut *host.facts.borrow_mut();
    if forget >= facts.checkpoints.len() {
        return Err(format!(
            "there are {} checkpoints, so none would be left; test world.checkpoints() first",
            facts.checkpoints.len()
        ));
    }
    facts.wants_to_go_back = Some(forget);
    Ok(0)
}

fn finish(lua: Lua, host: &Host) -> Returns {
    host.may_change()?;
    let details = lua
        .optional(2, |index| {
            values::read_json(lua, lua.table(index, "the details")?)
        })?
        .unwrap_or_default();
    let name = lua.optional(1, |index| lua.string(index, "the outcome"))?;
    host.facts.borrow_mut().outcome = name.map(|name| Outcome {
        name: name.into(),
        details: crate::format::json::write(&details),
    });
    Ok(0)
}
