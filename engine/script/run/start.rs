//! The start of a match, and the arrival of new packs and versions in one.

use super::tick::{begin_era, run_and_settle};
use crate::{
    luau::Table,
    packs::Role,
    script::{
        convert::{Read, payloads},
        host::{GAME, Lua, MatchStatus, PackInfo, Profile},
        store::snapshot,
    },
    sim::{Data, Input, Subject, builtin},
};

const NO_SUBJECTS: [Subject; 2] = [Subject::None, Subject::None];

pub fn start(lua: &mut Lua, seed: u64, profile: Profile, input: Input) -> Read<()> {
    let host = lua.host();
    snapshot::clear(lua);
    host.world.borrow_mut().streams.reseed(seed);
    host.status.replace(MatchStatus {
        previous_input: input.clone(),
        input,
        profile,
        ..MatchStatus::default()
    });
    begin_era(lua, false);
    run_and_settle(lua, |lua| {
        admit_packs(lua);
        host.world
            .borrow_mut()
            .events
            .emit(builtin::START, NO_SUBJECTS, Data::Script(None));
        Ok(())
    })
}

/// Emits `migrate` for each game or mod whose version is new to the match.
pub fn migrate(lua: &mut Lua) -> Read<()> {
    begin_era(lua, false);
    run_and_settle(lua, |lua| {
        for change in admit_packs(lua) {
            let data = lua.new_table(0, 3);
            lua.set(data, "name", change.name);
            lua.set(data, "from", change.from.as_ref());
            lua.set(data, "to", change.to);
            let data = Data::Script(payloads::keep(lua, data.value()));
            lua.host()
                .world
                .borrow_mut()
                .events
                .emit(builtin::MIGRATE, NO_SUBJECTS, data);
        }
        Ok(())
    })
}

struct VersionChange<'h> {
    name: &'h str,
    /// `None` for a pack that is new to the match.
    from: Option<String>,
    to: &'h str,
}

/// Notes the packs' versions in the match, and gives new mods their tables in `state.mods`.
fn admit_packs<'s>(lua: &mut Lua<'s>) -> Vec<VersionChange<'s>> {
    let host = lua.host();
    let mut changes = Vec::new();
    for pack in &host.rules.packs[GAME..] {
        let version = if pack.role == Role::Game {
            &host.content().game.version
        } else {
            &pack.version
        };
        let earlier = host
            .status
            .borrow_mut()
            .versions
            .insert(pack.name.clone(), version.clone());
        if earlier.is_none() {
            lua.scope(|lua| make_room_in_state(lua, pack));
        }
        if earlier.as_ref() != Some(version) {
            changes.push(VersionChange {
                name: &pack.name,
                from: earlier,
                to: version,
            });
        }
    }
    changes
}

fn make_room_in_state(lua: &Lua, pack: &PackInfo) {
    let mods = child_table(lua, lua.fetch_table(lua.host().state()), "mods");
    if let Some(mods) = mods
        && pack.role == Role::Mod
    {
        child_table(lua, mods, &pack.name);
    }
}

/// Makes the table if the key has no value. Gives `None` if it has one of another type.
fn child_table<'s>(lua: &Lua<'s>, parent: Table, key: &str) -> Option<Table<'s>> {
    if let Some(value) = lua.find(parent, key) {
        return value.as_table();
    }
    let child = lua.new_table(0, 0);
    lua.set(parent, key, child);
    Some(child)
}
