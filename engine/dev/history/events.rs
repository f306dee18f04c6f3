//! Finding the events of a name.

use super::{
    finding::{Finding, Probe},
    preview::preview,
};
use crate::{
    Fault,
    fault::nearest,
    runtime::Retrace,
    script::{
        convert::{entities, payloads},
        host::{Lua, Observer},
        run::dispatch::subscribe,
    },
    sim::{Data, Event, EventId, Subject, builtin},
};
use std::{cell::RefCell, rc::Rc};

/// The probe for the events of one name.
pub struct EventProbe(Rc<Listener>);

struct Listener {
    name: String,
    heard: RefCell<Vec<Finding>>,
}

impl EventProbe {
    pub fn new(name: &str) -> Self {
        Self(Rc::new(Listener {
            name: name.into(),
            heard: RefCell::default(),
        }))
    }
}

impl Probe for EventProbe {
    fn begin(&mut self, _: &Retrace) -> Result<(), Fault> {
        Ok(())
    }

    fn step(&mut self, retrace: &mut Retrace, found: &mut Vec<Finding>) -> Result<(), Fault> {
        self.0.heard.take();
        let result = retrace.step(|game| {
            let host = game.host();
            if host.observer.replace(Some(self.0.clone())).is_none() {
                subscribe(host);
            }
        });
        found.append(&mut self.0.heard.take());
        result
    }

    fn explain_nothing(&mut self, retrace: &Retrace) -> Result<(), Fault> {
        let (name, game) = (&self.0.name, retrace.game());
        let world = game.world();
        let names = &world.events.names;
        if names.find(name.as_bytes()).is_some() || game.rules().words.contains(name) {
            return Ok(());
        }
        let mut message = format!("no script names an event {name:?}");
        if let Some(near) = nearest(name, names.iter()) {
            message += &format!("; did you mean {near:?}?");
        }
        Err(Fault::new(message))
    }
}

impl Listener {
    fn is_wanted(&self, lua: &Lua, event: EventId) -> bool {
        lua.host().world.borrow().events.names.name(event) == self.name
    }

    fn note(&self, lua: &Lua, summary: String) {
        self.heard.borrow_mut().push(Finding {
            tick: lua.host().world.borrow().tick,
            summary,
            ..Finding::default()
        });
    }
}

impl Observer for Listener {
    fn wants_every_event(&self) -> bool {
        builtin::NAMES.contains(&self.name.as_str())
    }

    fn before_phase(&self, lua: &mut Lua, phase: EventId) {
        if self.is_wanted(lua, phase) {
            self.note(lua, self.name.clone());
        }
    }

    fn before_event(&self, lua: &mut Lua, event: &Event) {
        if !self.is_wanted(lua, event.name) {
            return;
        }
        let mut parts = Vec::new();
        for subject in &event.subjects {
            if !matches!(subject, Subject::None) {
                let entity = entities::subject_operand(lua, subject);
                parts.push(lua.describe(lua.push(entity)));
            }
        }
        if let Data::Script(Some(token)) = &event.data {
            let data = lua.push(payloads::token_operand(token));
            parts.push(preview(lua, data));
        }
        self.note(lua, format!("{}({})", self.name, parts.join(", ")));
    }
}
