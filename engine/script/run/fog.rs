//! Reading the fog that a `draw` handler has asked for.

use crate::{
    script::{
        convert::Read,
        host::{FogRequest, Lua},
    },
    view::{Camera, Fog, MARGIN, Visibility},
};

/// Reads only the cells near the view, which is why this waits until the camera is final.
pub fn read(lua: &mut Lua, request: FogRequest, camera: Camera) -> Read<Fog> {
    let (corner, (right, bottom)) = camera.visible(MARGIN);
    let table = lua.fetch_table(&request.rows);
    let mut rows = Vec::new();
    for y in corner.1..=bottom {
        let number = y as usize + 1;
        let row: Read<Vec<_>> = lua.scope(|lua| {
            let row = lua.get_item(table, number);
            let marks = lua.optional(row, |row| lua.bytes(row, "a row"))?;
            let marks = marks
                .unwrap_or_default()
                .iter()
                .take((right + 1).max(0) as usize);
            marks.skip(corner.0 as usize).map(read_mark).collect()
        });
        rows.push(row.map_err(|cause| format!("draw.fog: row {number}: {cause}"))?);
    }
    Ok(Fog {
        style: request.style,
        corner,
        rows,
    })
}

fn read_mark(&mark: &u8) -> Read<Visibility> {
    Visibility::of_mark(mark).ok_or_else(|| {
        let found = mark.escape_ascii();
        format!("a cell is \"*\" in sight, \".\" remembered or \" \" unknown, not \"{found}\"")
    })
}
