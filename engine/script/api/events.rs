//! `emit`.

use super::Namespace;
use crate::{
    luau::{NOTHING, Returns},
    script::{
        convert::{entities, payloads},
        host::Lua,
        run::{dispatch::too_many_events, event_data::read_sound, failure::stop},
    },
    sim::{Data, Subject, builtin},
};

pub fn install(globals: Namespace) {
    globals.add(c"emit", emit);
}

fn emit(lua: &mut Lua) -> Returns {
    let host = lua.host();
    host.may_change()?;
    let event = lua.event(1)?;
    let mut subjects = [Subject::None, Subject::None];
    let mut free_subjects = subjects.iter_mut();
    let mut data = None;
    for argument in (2..=lua.argument_count()).map(|number| lua.argument(number)) {
        if argument.is_nil() {
            continue;
        }
        if data.is_none()
            && let Some(subject) = entities::subject(lua, argument)
            && let Some(free) = free_subjects.next()
        {
            *free = subject;
        } else if data.is_none() && argument.as_table().is_some() {
            data = payloads::keep(lua, argument);
        } else {
            let found = lua.describe(argument);
            return Err(format!(
                "after the name come up to two entities and then one table, not {found}"
            ));
        }
    }
    if event == builtin::ADD_SOUND {
        // It is read again after its handlers. A mistake is better shown at this line.
        read_sound(lua, lua.push(payloads::operand(&data)))?;
    }
    if host.world.borrow().events.is_overfull() {
        return Err(stop(lua, &too_many_events()));
    }
    host.change()?
        .events
        .emit(event, subjects, Data::Script(data));
    NOTHING
}
