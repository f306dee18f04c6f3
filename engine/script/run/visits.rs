//! Running the handlers of `tick`, `tick_end` and `draw`, each over all its entities.

use super::{
    dispatch::{call, observed},
    failure::check_budget,
};
use crate::{
    luau::Operand,
    script::{
        convert::{Read, entities},
        host::{Handler, Lua, Phase, VisitList},
    },
    sim::{EventId, SelectorId, Slot, builtin},
    view::SCREEN_LAYER,
};
use rustc_hash::FxHashSet;
use std::rc::Rc;

/// For fewer entities than this, a Lua list of them is not worth keeping.
const MANY: usize = 16;
/// The prelude's `visit` reads this in the list.
const IS_STALE: &str = "is_stale";

pub fn run_phase(lua: &mut Lua, event: EventId) -> Read<()> {
    let host = lua.host();
    let Some(handlers) = host.handlers.borrow().of(event) else {
        return Ok(());
    };
    let observer = host.observer();
    let mut vetoed = FxHashSet::default();
    for handler in handlers.iter() {
        host.world.borrow_mut().events.cause = handler.number + 1;
        let vetoes_all = observed(observer.as_deref(), handler, || {
            match handler.selectors.first() {
                Some(&selector) => {
                    visit(lua, handler, selector, &mut vetoed);
                    false
                }
                None => {
                    host.chain.note(handler.number, 1);
                    call_once(lua, handler, None)
                }
            }
        });
        if vetoes_all {
            break;
        }
    }
    check_budget(lua)
}

/// Calls a handler for each of a selector's entities that is still on the board when its turn
/// comes, and that no handler has vetoed.
fn visit(lua: &mut Lua, handler: &Handler, selector: SelectorId, vetoed: &mut FxHashSet<Slot>) {
    let host = lua.host();
    let count = host.world.borrow().count(selector);
    host.chain.note(handler.number, count + 1);
    let is_plain = handler.event != builtin::DRAW && !handler.is_before && !handler.takes_data;
    if count >= MANY && is_plain && vetoed.is_empty() {
        lua.scope(|lua| visit_from_lua(lua, handler, selector));
        return;
    }
    let slots: Vec<_> = host.world.borrow().all(selector).collect();
    for slot in slots {
        let is_due = host.world.borrow().entity(slot).alive && !vetoed.contains(&slot);
        if is_due && call_once(lua, handler, Some(slot)) {
            vetoed.insert(slot);
        }
    }
}

/// Returns whether the handler vetoes.
#[inline]
fn call_once(lua: &mut Lua, handler: &Handler, slot: Option<Slot>) -> bool {
    let host = lua.host();
    if host.phase.get() == Phase::Drawing {
        host.drawing.borrow_mut().layer = SCREEN_LAYER;
    }
    lua.scope(|lua| {
        let mut arguments = [Operand::NIL; 2];
        let mut count = 0;
        if let Some(slot) = slot {
            arguments[count] = entities::operand(lua, slot);
            count += 1;
        }
        if handler.takes_data {
            arguments[count] = lua.new_table(0, 0).into();
            count += 1;
        }
        call(lua, handler, &arguments[..count])
    })
}

/// From a loop in Lua, a call costs half as much as from Rust.
fn visit_from_lua(lua: &mut Lua, handler: &Handler, selector: SelectorId) {
    let host = lua.host();
    let list = list_of(lua, selector);
    let entities = lua.fetch_table(&list.entities);
    lua.set(entities, IS_STALE, false);
    host.caches.current_visit.replace(Some(list));
    let visit = lua.push(&host.modules.borrow().prelude().visit);
    let is_on_board = lua.new_closure(c"", [], |lua| {
        let slot = lua
            .entity(1)
            .and_then(|handle| entities::living_slot(lua.host(), handle));
        lua.give(slot.is_some())
    });
    let [] = lua.call(
        visit,
        &[
            (&*handler.function).into(),
            entities.into(),
            is_on_board.into(),
        ],
    );
    host.caches.current_visit.take();
}

fn list_of(lua: &mut Lua, selector: SelectorId) -> Rc<VisitList> {
    let host = lua.host();
    let world = host.world.borrow();
    let version = world.version(selector);
    let mut lists = host.caches.visit_lists.borrow_mut();
    if let Some(list) = lists.get(&selector)
        && list.version == version
    {
        return list.clone();
    }
    let entities = entities::new_list(lua, world.all(selector), world.count(selector));
    let list = Rc::new(VisitList {
        version,
        entities: lua.keep_table(entities),
    });
    lists.insert(selector, list.clone());
    list
}

/// Call it before an entity leaves the board. Until then, the loop need not ask after each.
pub fn note_removal(lua: &Lua) {
    if let Some(list) = lua.host().caches.current_visit.take() {
        lua.set(lua.fetch_table(&list.entities), IS_STALE, true);
    }
}
