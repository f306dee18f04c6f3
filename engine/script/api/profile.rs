//! `profile`.

use crate::{
    limits,
    script::{
        Effect, ProfileEdit,
        host::Host,
        raw::{Lua, Returns},
        values::{push_json, read_json},
    },
};

pub fn install(lua: Lua) {
    lua.define(c"profile.get", |lua: Lua, host: &Host| {
        host.may_read()?;
        push_json(
            lua,
            host.facts
                .borrow()
                .profile
                .get(lua.string(1, "the key")?)
                .unwrap_or_default(),
        );
        Ok(1)
    });
    lua.define(c"profile.set", |lua: Lua, host: &Host| {
        lua.set_top(2);
        edit(
            lua,
            host,
            ProfileEdit::Set(lua.string(1, "the key")?.into(), read_json(lua, 2)?),
        )
        .map(|_| 0)
    });
    lua.define(c"profile.rank", |lua: Lua, host: &Host| {
        let (key, entry) = (
            lua.string(1, "the key")?.into(),
            read_json(lua, lua.table(2, "the entry")?)?,
        );
        entry
            .get("score")
            .and_then(|score| score.as_f64())
            .ok_or("the entry needs a number named score")?;
        edit(
            lua,
            host,
            ProfileEdit::Rank {
                key,
                entry,
                keep: lua.whole(3, "the number to keep", 1..=1000)? as usize,
            },
        )
    });
}

fn edit(lua: Lua, host: &Host, edit: ProfileEdit) -> Returns {
    host.may_change()?;
    let mut profile = host.facts.borrow().profile.clone();
    let place = edit.apply(&mut profile);
    if serde_json::to_vec(&profile).map_or(0, |bytes| bytes.len()) > limits::PROFILE_BYTES {
        return Err(format!(
            "the profile is past its limit of {} MB",
            limits::PROFILE_BYTES >> 20
        ));
    }
    host.effect(Effect::Profile(edit))?;
    host.facts.borrow_mut().profile = profile;
    lua.give(place)
}
