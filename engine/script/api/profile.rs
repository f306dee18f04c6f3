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
        host::{Effect, Lua, ProfileEdit},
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
    let mut profile = host.status.borrow().profile.clone();
    let place = edit.apply(&mut profile);
    let bytes = serde_json::to_vec(&profile).map_err(|error| error.to_string())?;
    if bytes.len() > limits::PROFILE_BYTES {
        return Err(format!(
            "the profile is past its limit of {} MB",
            limits::PROFILE_BYTES >> 20
        ));
    }
    host.effects.borrow_mut().add(Effect::Profile(edit))?;
    host.status.borrow_mut().profile = profile;
    Ok(place)
}
