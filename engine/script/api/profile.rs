//! `profile`.

use super::Namespace;
use crate::{
    limits,
    luau::{NOTHING, Returns},
    script::{
        convert::{
            Read,
            values::{push_json, read_profile_value},
        },
        host::{Effect, Lua, Profile, ProfileEdit},
    },
};

const MOST_RANKED: i64 = 1000;

pub fn install(profile: Namespace) {
    profile.add(c"profile.get", get);
    profile.add(c"profile.set", set);
    profile.add(c"profile.rank", rank);
}

fn get(lua: &mut Lua) -> Returns {
    lua.host().may_read()?;
    let key = lua.string(1, "the key")?;
    let status = lua.host().status.borrow();
    let value = status.profile.get(key).map(|json| push_json(lua, json));
    lua.give(value)
}

fn set(lua: &mut Lua) -> Returns {
    let key = lua.string(1, "the key")?;
    let value = read_profile_value(lua, lua.argument(2))?;
    apply(lua, ProfileEdit::Set(key.into(), value))?;
    NOTHING
}

fn rank(lua: &mut Lua) -> Returns {
    let key = lua.string(1, "the key")?;
    let entry = read_profile_value(lua, lua.table(2, "the entry")?.value())?;
    if !entry["score"].is_number() {
        return Err("the entry needs a number named score".into());
    }
    let keep = lua.whole(3, "the number to keep", 1..=MOST_RANKED)? as usize;
    lua.give(apply(
        lua,
        ProfileEdit::Rank {
            key: key.into(),
            entry,
            keep,
        },
    )?)
}

/// Returns a ranked entry's place. After an error the profile is as it was.
fn apply(lua: &Lua, edit: ProfileEdit) -> Read<Option<usize>> {
    let host = lua.host();
    host.may_change()?;
    let status = &mut *host.status.borrow_mut();
    // Trying the edit on its own entry costs the same however large the profile is.
    let mut entry = Profile::new();
    if let Some((key, value)) = status.profile.get_key_value(edit.key()) {
        entry.insert(key.clone(), value.clone());
    }
    let known_bytes = host.caches.profile_bytes.get();
    let all_bytes = known_bytes.unwrap_or_else(|| stored_bytes(&status.profile));
    let other_bytes = all_bytes.saturating_sub(stored_bytes(&entry));
    edit.apply(&mut entry);
    let bytes = other_bytes + stored_bytes(&entry);
    if bytes >= limits::PROFILE_BYTES {
        return Err(format!(
            "the profile is past its limit of {} MB",
            limits::PROFILE_BYTES >> 20
        ));
    }
    host.effects
        .borrow_mut()
        .add(Effect::Profile(edit.clone()))?;
    host.caches.profile_bytes.set(Some(bytes));
    Ok(edit.apply(&mut status.profile))
}

/// The size of some entries as JSON, each with the comma or brace that follows it.
fn stored_bytes(entries: &Profile) -> usize {
    if entries.is_empty() {
        return 0;
    }
    serde_json::to_vec(entries).map_or(0, |json| json.len() - "{".len())
}
