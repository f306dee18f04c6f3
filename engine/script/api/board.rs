//! Making a board, and asking for its size.

use super::Namespace;
use crate::{
    content::Place,
    limits,
    luau::{NOTHING, Returns, Table, Type},
    script::{
        convert::Read,
        host::Lua,
        run::{
            failure::{blame, check_budget},
            tile_maps, visits,
        },
    },
};

const LONGEST_SIDE: usize = limits::BOARD_SIDE as usize;

pub(super) fn install(world: Namespace) {
    world.add(c"world.reset", reset);
    world.add(c"world.load", load);
    world.add(c"world.width", |lua| lua.give(lua.host().read()?.size().0));
    world.add(c"world.height", |lua| lua.give(lua.host().read()?.size().1));
    world.add(c"world.inside", |lua| {
        lua.give(lua.host().read()?.inside(lua.cell(1, 2)?))
    });
}

fn reset(lua: &mut Lua) -> Returns {
    lua.host().may_change()?;
    let width = lua.whole(1, "the width", 0..=limits::BOARD_SIDE.into())?;
    let height = lua.whole(2, "the height", 0..=limits::BOARD_SIDE.into())?;
    visits::note_removal(lua);
    lua.host().change()?.reset(width as i32, height as i32)?;
    NOTHING
}

fn too_large() -> String {
    format!("this board is past the limit of {LONGEST_SIDE} cells a side")
}

fn load(lua: &mut Lua) -> Returns {
    lua.host().may_change()?;
    if lua.argument(1).type_of() == Type::Text {
        let text = lua.string(1, "the rows")?;
        let rows: Vec<&str> = text
            .trim_end_matches('\n')
            .lines()
            .take(LONGEST_SIDE + 1)
            .collect();
        load_rows(lua, &rows, |_, _| None)?;
        return NOTHING;
    }
    let list = lua.table(1, "the rows")?;
    if let Some(entities) = tile_maps::load(lua, list)? {
        return lua.give(entities);
    }
    if list.length() > LONGEST_SIDE {
        return Err(too_large());
    }
    let mut rows = Vec::new();
    for position in 1..=list.length() {
        rows.push(lua.string(lua.get_item(list, position), "a row")?);
    }
    load_rows(lua, &rows, |x, y| place_in_content(lua, list, x, y))?;
    NOTHING
}

/// Where a cell was written, if the rows are content.
fn place_in_content(lua: &Lua, rows: Table, x: usize, y: usize) -> Option<Place> {
    let host = lua.host();
    let path = host
        .content_index
        .borrow()
        .content_path(rows.value().address())?;
    let row = &host
        .content()
        .tree
        .root
        .find(&path)?
        .list()
        .ok()?
        .get(y)?
        .place;
    // A row's place is that of its opening quote.
    Some(Place {
        column: row.column + 1 + x as u32,
        ..row.clone()
    })
}

/// Replaces the board. `place_of` tells where the cell at an x and a y was written, if it can.
pub fn load_rows(
    lua: &Lua,
    rows: &[&str],
    place_of: impl Fn(usize, usize) -> Option<Place>,
) -> Read<()> {
    let host = lua.host();
    let legend = &host.content().game.legend;
    let widths = rows
        .iter()
        .map(|row| row.chars().take(LONGEST_SIDE + 1).count());
    let width = widths.max().unwrap_or(0);
    if width > LONGEST_SIDE || rows.len() > LONGEST_SIDE {
        return Err(too_large());
    }
    for (y, row) in rows.iter().enumerate() {
        let is_unknown =
            |&(_, letter): &(usize, char)| letter != ' ' && !legend.contains_key(&letter);
        if let Some((x, letter)) = row.chars().enumerate().find(is_unknown) {
            let known: String = legend.keys().collect();
            let (row, column) = (y + 1, x + 1);
            let message = format!(
                "the legend has no {letter:?}, in row {row} at column {column}; it has {known:?}"
            );
            return Err(match place_of(x, y) {
                Some(place) => blame(host, place.fault(message)),
                None => message,
            });
        }
        check_budget(lua)?;
    }
    visits::note_removal(lua);
    host.change()?.reset(width as i32, rows.len() as i32)?;
    for (y, row) in (0..).zip(rows) {
        for (x, letter) in (0..).zip(row.chars()) {
            for &kind in &legend[&letter] {
                host.world.borrow_mut().spawn(kind, (x, y))?;
            }
        }
        check_budget(lua)?;
    }
    Ok(())
}
