//! Loading a game's scripts into a new VM.

use super::{
    modules::{self, Requirer},
    sandbox, vendor,
};
use crate::{
    Fault,
    luau::Table,
    packs::Pack,
    script::{
        convert::{Read, values},
        host::{GAME, Lua, Root},
        run::{dispatch, failure::blame},
        store::naming,
    },
};

pub(super) const ENTRY: &str = "scripts/main.lua";

/// Runs the `main.lua` of the game, and then that of each mod.
pub fn load_scripts(lua: &mut Lua) -> Read<()> {
    let host = lua.host();
    lua.outside_budget(|lua| {
        let content = values::push_read_only(lua, &host.content().tree.root, Root::Content)?;
        host.content_index.borrow_mut().content = Some(lua.keep_table(content));
        keep_kinds(lua, content)?;
        sandbox::build(lua, content.value(), true)
    })?;
    for (index, pack) in host.rules.sources.packs.iter().enumerate().skip(GAME) {
        if pack.files.contains_key(ENTRY) {
            modules::require(
                lua,
                Requirer::script_of(index),
                &format!("{}.main", pack.name),
            )?;
        } else if index == GAME {
            check_has_no_scripts(pack).map_err(|fault| blame(host, fault))?;
        }
    }
    let vendor_globals = vendor::export_roots(lua);
    naming::name_new_exports(lua, vendor_globals);
    dispatch::subscribe(host);
    Ok(())
}

/// Notes each kind's table, where its entities find the fields that they have not set.
fn keep_kinds(lua: &mut Lua, content: Table) -> Read<()> {
    let host = lua.host();
    let mut tables = Vec::new();
    if let Some(written) = host.content().tree.root.child(&"kinds".into()) {
        let kinds = lua.table(lua.get(content, "kinds"), "content.kinds")?;
        // A key need not be text, so the kind's name will not do to look it up.
        let mut keys: Vec<_> = written.entries().map(|(key, _)| key).collect();
        keys.sort_by_cached_key(|key| host.content().kinds.names.find(key.to_string().as_bytes()));
        for key in keys {
            tables.push(lua.scope(|lua| {
                let kind = lua.get(kinds, values::key_operand(key)).as_table();
                lua.keep_table(kind.unwrap_or_else(|| lua.new_table(0, 0)))
            }));
        }
    }
    host.entities.kinds.get_or_init(|| tables);
    Ok(())
}

fn check_has_no_scripts(game: &Pack) -> Result<(), Fault> {
    let Some(file) = game.files.keys().find(|file| file.starts_with("scripts/")) else {
        return Ok(());
    };
    let message = format!(
        "the game has {} but no main.lua, where its scripts begin",
        game.path(file)
    );
    Err(Fault::in_file(game.path(ENTRY), message))
}
