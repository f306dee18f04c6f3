//! The observer that is there when a script fails for the second time.

use super::{
    preview::variable,
    suspects::{Suspect, SuspectOrigin, suspects_of},
};
use crate::{
    Fault,
    fault::{FailedCall, Variable},
    luau::{Location, NOTHING, Returns, ScriptCall},
    packs::Role,
    script::{
        Rules,
        host::{Host, Lua, Observer},
        run::{
            explain::fault_at,
            ownership::{pack_of_script, users_line},
        },
    },
    sim::{Event, EventId},
};
use std::{
    any::Any,
    cell::{Cell, RefCell},
    collections::VecDeque,
    rc::Rc,
};

/// The locals of so many calls are read.
const MOST_CALLS: usize = 30;

/// A mod's line that has caused an event, itself or through other events.
struct Sender {
    line: Location,
    event: String,
}

/// It adds the calls and their locals to a fault. If no mod is among the calls, it looks for one
/// that has sent the event, or that has written content which the failing line reads.
#[derive(Default)]
pub struct Examiner {
    /// Following the events takes a look before each instruction, which is slow.
    pub is_hurried: Cell<bool>,
    is_following: Cell<bool>,
    /// For each event in the queue.
    senders: RefCell<VecDeque<Option<Rc<Sender>>>>,
    /// For the event that is being delivered.
    sender: RefCell<Option<Rc<Sender>>>,
    last_line: Cell<usize>,
    /// The fields that a mod may have written, where nothing else has led to a mod.
    pub suspects: RefCell<Vec<Suspect>>,
}

impl Examiner {
    /// For [`VmOptions::observer`](crate::script::VmOptions::observer).
    pub fn observer() -> Rc<dyn Observer> {
        Rc::new(Self::default())
    }

    fn follow_events(&self, lua: &Lua) {
        let is_wanted = has_mods(&lua.host().rules) && !self.is_hurried.get();
        if is_wanted && !self.is_following.replace(true) {
            lua.set_step_hook(Some(lua.new_function(c"", before_instruction)));
        }
    }

    /// Notes who has sent the events that the last instruction has added to the queue.
    fn note_senders(&self, lua: &Lua) {
        let host = lua.host();
        let events = &host.world.borrow().events;
        let mut senders = self.senders.borrow_mut();
        let Some(event) = events.queue.get(senders.len()) else {
            return;
        };
        let mut calls = lua.script_calls().into_iter();
        let sender = match calls.find(|call| is_in_mod(&host.rules, &call.location.file)) {
            Some(mut call) => {
                // Level 0 is the hook itself.
                if call.level == 1 {
                    call.location.line = self.last_line.get();
                }
                Some(Rc::new(Sender {
                    line: call.location,
                    event: events.names.name(event.name).into(),
                }))
            }
            None => self.sender.borrow().clone(),
        };
        senders.resize(events.queue.len(), sender);
    }

    fn lead_with_mod(&self, lua: &mut Lua, fault: Fault, calls: &[ScriptCall]) -> Fault {
        let host = lua.host();
        let suspects = suspects_of(lua, calls, fault.message());
        if let Some(lead) = suspects.iter().find_map(|it| lead_to_content(host, it)) {
            return fault.led_by(lead);
        }
        if let (Some(sender), Some(file)) = (&*self.sender.borrow(), fault.file())
            && users_line(&host.rules, file, [&sender.line]).is_some()
        {
            let label = format!("this sends {:?}, which leads to the failure", sender.event);
            return fault.led_by(fault_at(host, &sender.line, &label));
        }
        self.suspects.replace(suspects);
        fault
    }
}

fn has_mods(rules: &Rules) -> bool {
    rules.sources.mods().next().is_some()
}

fn is_in_mod(rules: &Rules, file: &str) -> bool {
    pack_of_script(rules, file).is_some_and(|pack| pack.role == Role::Mod)
}

fn lead_to_content(host: &Host, suspect: &Suspect) -> Option<Fault> {
    let SuspectOrigin::Content(place) = &suspect.origin else {
        return None;
    };
    let mut mods = host.rules.sources.mods();
    let Suspect { name, value, .. } = suspect;
    mods.any(|pack| pack == place.pack()).then(|| {
        place.fault(format!(
            "the failing code reads this as {name}, and gets {value}"
        ))
    })
}

fn before_instruction(lua: &mut Lua) -> Returns {
    let observer = lua.host().observer().map(|it| it as Rc<dyn Any>);
    if let Some(examiner) = observer.and_then(|it| it.downcast::<Examiner>().ok()) {
        examiner.note_senders(lua);
        let line = lua.argument(1).coerced_number();
        examiner.last_line.set(line as usize);
    }
    NOTHING
}

fn read_call(lua: &mut Lua, call: &ScriptCall) -> FailedCall {
    let mut locals: Vec<Variable> = Vec::new();
    for number in 1..=u8::MAX {
        let local = lua.scope(|lua| {
            let (name, value) = lua.local_of(call, number)?;
            Some(variable(lua, name, value))
        });
        match local {
            Some(local) if local.name == "_" => {}
            Some(local) => locals.push(local),
            None => break,
        }
    }
    FailedCall {
        file: call.location.file.clone(),
        line: call.location.line,
        function: call.function.clone(),
        locals,
    }
}

impl Observer for Examiner {
    fn before_phase(&self, lua: &mut Lua, _: EventId) {
        self.follow_events(lua);
        self.sender.take();
        let waiting = lua.host().world.borrow().events.queue.len();
        self.senders.borrow_mut().resize(waiting, None);
    }

    fn before_event(&self, lua: &mut Lua, _: &Event) {
        self.follow_events(lua);
        let waiting = lua.host().world.borrow().events.queue.len();
        let mut senders = self.senders.borrow_mut();
        // A timer's event has not come through the queue.
        let mut sender = None;
        while senders.len() > waiting {
            sender = senders.pop_front().flatten();
        }
        senders.resize(waiting, None);
        self.sender.replace(sender);
    }

    fn on_failure(&self, lua: &mut Lua, mut fault: Fault) -> Fault {
        let rules = &lua.host().rules;
        let mut calls = lua.script_calls();
        calls.truncate(MOST_CALLS);
        let is_led_by_mod = fault.file().is_some_and(|file| is_in_mod(rules, file));
        if has_mods(rules) && !is_led_by_mod {
            fault = self.lead_with_mod(lua, fault, &calls);
        }
        let mut failed_calls = Vec::new();
        for call in &calls {
            failed_calls.push(read_call(lua, call));
        }
        fault.with_calls(failed_calls)
    }
}
