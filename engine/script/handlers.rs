//! `on`, `before` and `off`.

use super::{
    host::{Host, Phase},
    modules,
    raw::{Frame, Lua, Ref, Returns},
};
use crate::{
    fault::unknown,
    sim::{ANY, EventId, SelectorId, builtin},
};
use std::{cell::Cell, rc::Rc, time::Duration};

#[derive(Clone)]
pub struct Handler {
    /// Its place in [`Handlers::all`].
    pub number: u32,
    pub event: EventId,
    pub function: Ref,
    pub selectors: Vec<SelectorId>,
    pub is_before: bool,
    /// Most handlers of the engine's events never look at the data, and need no table made.
    pub takes_data: bool,
    pub place: Frame,
    /// The game or mod that registered it.
    pub pack: usize,
    module: Option<Rc<str>>,
    pub spent: Cell<Duration>,
}

pub type List = Rc<Vec<Rc<Handler>>>;

#[derive(Clone, Default)]
pub struct Handlers {
    /// Dropped ones too.
    pub all: Vec<Rc<Handler>>,
    by_event: Vec<List>,
}

impl Handlers {
    /// In the order in which they run.
    #[inline]
    pub fn of(&self, event: EventId) -> Option<List> {
        self.by_event
            .get(event as usize)
            .filter(|list| !list.is_empty())
            .cloned()
    }

    pub fn active(&self) -> impl Iterator<Item = &Rc<Handler>> {
        self.by_event.iter().flat_map(|list| list.iter())
    }

    pub fn list(&mut self, event: EventId) -> &mut Vec<Rc<Handler>> {
        if self.by_event.len() <= event as usize {
            self.by_event.resize_with(event as usize + 1, Rc::default);
        }
        Rc::make_mut(&mut self.by_event[event as usize])
    }

    /// Points the handlers of one function at the function on top of the stack.
    pub fn replace(&mut self, lua: Lua, address: usize) {
        for handler in self
            .by_event
            .iter_mut()
            .flat_map(|list| Rc::make_mut(list).iter_mut())
        {
            lua.push(handler.function);
            let is_replaced = lua.address(-1) == address;
            lua.pop(1);
            if is_replaced {
                *handler = Rc::new(Handler {
                    function: lua.keep(-1),
                    takes_data: true,
                    ..(**handler).clone()
                });
                self.all[handler.number as usize] = handler.clone();
            }
        }
    }
}

/// Tells the simulation which of its events somebody handles.
pub fn subscribe(host: &Host) {
    let (handlers, kinds) = (
        host.handlers.borrow(),
        host.content().kinds.names.len() as SelectorId,
    );
    for (event, wanted) in (0..).zip(&mut host.world.borrow_mut().events.wanted) {
        // A new entity's own tags are set after `spawn` is emitted.
        let first = |handler: &Rc<Handler>| {
            handler
                .selectors
                .first()
                .copied()
                .filter(|&id| event != builtin::SPAWN || id <= kinds)
        };
        *wanted = handlers
            .of(event)
            .iter()
            .flat_map(|list| list.iter())
            .map(|handler| first(handler).unwrap_or(ANY))
            .collect();
        wanted.sort_unstable();
        wanted.dedup();
        if wanted.first() == Some(&ANY) || host.bench.borrow().is_some() {
            *wanted = vec![ANY];
        }
    }
}

pub fn may_register(host: &Host) -> Result<(), String> {
    match host.phase.get() {
        Phase::Loading | Phase::Testing => Ok(()),
        Phase::Requiring => Err("this module is first required during a match; require it while scripts load".into()),
        _ => Err("handlers are registered while scripts load, not during a match; keep a flag in state instead".into()),
    }
}

pub fn register(lua: Lua, host: &Host, is_before: bool) -> Returns {
    may_register(host)?;
    let (event, last) = (lua.event(1)?, lua.top().max(2));
    lua.function(last, "the last argument")?;
    let selectors = (2..last)
        .map(|index| lua.selector(index))
        .collect::<Result<Vec<_>, _>>()?;
    let most = match event {
        builtin::START | builtin::WENT_BACK | builtin::MIGRATE => 0,
        builtin::TICK
        | builtin::TICK_END
        | builtin::DRAW
        | builtin::SPAWN
        | builtin::REMOVE
        | builtin::ARRIVE
        | builtin::HEARD => 1,
        _ => 2,
    };
    if selectors.len() > most {
        return Err(format!(
            "{} takes {}",
            lua.describe(1),
            [
                "no selector",
                "one selector at most",
                "two selectors at most"
            ][most]
        ));
    }
    let (modules, mut handlers) = (host.modules.borrow(), host.handlers.borrow_mut());
    if handlers.all.len() >= crate::limits::HANDLERS {
        return Err(format!(
            "this is past the limit of {} handlers",
            handlers.all.len()
        ));
    }
    let handler = Rc::new(Handler {
        number: handlers.all.len() as u32,
        event,
        function: lua.keep(last),
        takes_data: lua.takes_more_than(selectors.len()),
        selectors,
        is_before,
        place: lua.frames().next().unwrap_or_default(),
        pack: lua
            .find_caller(|path| {
                modules
                    .chunk(path)
                    .map(|chunk| chunk.pack)
                    .filter(|&pack| pack > 0)
            })
            .unwrap_or(0),
        module: modules.loading.last().cloned(),
        spent: Cell::default(),
    });
    handlers.all.push(handler.clone());
    let list = handlers.list(event);
    list.insert(
        if is_before {
            list.partition_point(|other| other.is_before)
        } else {
            list.len()
        },
        handler,
    );
    Ok(0)
}

pub fn off(lua: Lua, host: &Host) -> Returns {
    may_register(host)?;
    let event = lua.event(2)?;
    let Some(module) = modules::push_named_module(lua)? else {
        return Ok(0);
    };
    let (world, mut handlers) = (host.world.borrow(), host.handlers.borrow_mut());
    let own = handlers
        .all
        .iter()
        .filter(|handler| handler.module.as_ref() == Some(&module));
    let mut events: Vec<_> = own
        .map(|handler| world.events.names.name(handler.event))
        .collect();
    events.sort_unstable();
    events.dedup();
    let name = world.events.names.name(event);
    if !events.contains(&name) {
        return Err(unknown(&format!("handler in {module} for"), name, events));
    }
    handlers
        .list(event)
        .retain(|handler| handler.module.as_ref() != Some(&module));
    Ok(0)
}
