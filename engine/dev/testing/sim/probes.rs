//! What a test can see and hear of the match.

use super::clock::{draw, settle};
use crate::{
    dev::testing::journal::{Happening, SeenEvent, Topic},
    luau::{Returns, Value},
    script::{api::Namespace, convert::payloads, host::Lua, run::event_data, store::snapshot},
    view::Figure,
};

pub fn install(sim: Namespace) {
    sim.add(c"sim.events", events);
    sim.add(c"sim.sounds", sounds);
    sim.add(c"sim.music", music);
    sim.add(c"sim.closed", closed);
    sim.add(c"sim.hash", hash);
    sim.add(c"sim.texts", texts);
    sim.add(c"sim.sprites", sprites);
    sim.add(c"sim.shows", shows);
}

fn events(lua: &mut Lua) -> Returns {
    let context = settle(lua)?;
    let topic = Topic::Event(lua.event(1)?);
    let list = lua.new_list(context.consult(topic).of(topic)?, push_happening);
    lua.give(list)
}

fn push_happening<'s>(lua: &mut Lua<'s>, happening: &Happening) -> Value<'s> {
    match happening {
        Happening::Event(event) => push_event(lua, event),
        Happening::Sound(name) => lua.push(name),
    }
}

/// The fields of an event's data are copied into its record, for short.
fn push_event<'s>(lua: &mut Lua<'s>, event: &SeenEvent) -> Value<'s> {
    let record = lua.new_table(0, 8);
    let data = event_data::push(lua, &event.data);
    lua.set(record, "data", data);
    lua.set(record, "first", payloads::operand(&event.subjects[0]));
    lua.set(record, "second", payloads::operand(&event.subjects[1]));
    if let Some(data) = data.as_table() {
        lua.for_each(data, |lua, key, value| lua.set(record, key, value));
    }
    lua.set(record, "tick", event.tick);
    record.value()
}

fn sounds(lua: &mut Lua) -> Returns {
    let context = settle(lua)?;
    let journal = context.consult(Topic::Sounds);
    let list = lua.new_list(journal.of(Topic::Sounds)?, push_happening);
    lua.give(list)
}

fn music(lua: &mut Lua) -> Returns {
    settle(lua)?;
    lua.give(lua.host().status.borrow().music.as_ref())
}

fn closed(lua: &mut Lua) -> Returns {
    settle(lua)?;
    lua.give(lua.host().status.borrow().is_closed)
}

fn hash(lua: &mut Lua) -> Returns {
    settle(lua)?;
    let hash = lua.outside_budget(snapshot::take)?.hash();
    lua.give(&format!("{hash:016x}"))
}

fn texts(lua: &mut Lua) -> Returns {
    let frame = draw(lua)?;
    let list = lua.new_list(frame.texts(), |lua, (text, color)| {
        let entry = lua.new_table(0, 4);
        lua.set(entry, "text", &text.text);
        lua.set(entry, "x", text.at.0);
        lua.set(entry, "y", text.at.1);
        lua.set(entry, "color", &color.to_string());
        entry.value()
    });
    lua.give(list)
}

fn sprites(lua: &mut Lua) -> Returns {
    let frame = draw(lua)?;
    let stamps = frame.shapes.iter().filter_map(|shape| match shape.figure {
        Figure::Stamp(stamp) => Some(stamp),
        _ => None,
    });
    let list = lua.new_list(stamps, |lua, stamp| {
        let entry = lua.new_table(0, 3);
        lua.set(
            entry,
            "name",
            lua.host().content().sprites.name_of(stamp.picture),
        );
        lua.set(entry, "x", stamp.area.x);
        lua.set(entry, "y", stamp.area.y);
        entry.value()
    });
    lua.give(list)
}

fn shows(lua: &mut Lua) -> Returns {
    let wanted = &*lua.host().resolve_texts(lua.string(1, "the text")?);
    let frame = draw(lua)?;
    lua.give(frame.texts().any(|(text, _)| text.text.contains(wanted)))
}
