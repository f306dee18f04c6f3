//! Everything on the Rust side of one VM.

use super::{
    Effect, Rules,
    entities::Entities,
    facts::MatchStatus,
    failure::Failure,
    handlers::Handlers,
    modules::Modules,
    order::Traversal,
    raw::{Lua, Ref},
    scene::Glides,
    testing::Bench,
    trace::Trace,
    values::ContentIndex,
    visits::Visits,
};
use crate::{
    content::Content,
    limits,
    sim::{Payload, Streams, Token, World},
    view::Frame,
};
use std::{
    cell::{self, Cell, RefCell, RefMut},
    rc::Rc,
    sync::Arc,
    time::Duration,
};

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    /// There is no match yet, and handlers can be registered.
    Loading,
    /// A module is loaded late. It must behave as it would have at the start.
    Requiring,
    Playing,
    /// A test's own code runs, between ticks.
    Testing,
    Drawing,
}

/// How a VM is built. None of it changes a match's results.
#[derive(Clone, Copy, Default)]
pub struct VmOptions {
    /// Keep line counts and variables' names.
    pub instrumented: bool,
    pub never_native: bool,
}

pub struct Host {
    pub rules: Arc<Rules>,
    pub build: VmOptions,
    pub phase: Cell<Phase>,
    pub budget: Cell<Duration>,
    pub world: RefCell<World>,
    pub facts: RefCell<MatchStatus>,
    pub state: Cell<Ref>,
    pub entities: Entities,
    pub content_index: RefCell<ContentIndex>,
    pub modules: RefCell<Modules>,
    pub handlers: RefCell<Handlers>,
    /// The data of `collide` and `arrive`, by direction and then by kind of hit.
    pub movement_data: [[Cell<Ref>; 5]; 8],
    pub visits: Visits,
    pub traversal: RefCell<Traversal>,
    pub failure: Failure,
    pub trace: Trace,
    pub effects: RefCell<Vec<Effect>>,
    effect_bytes: Cell<usize>,
    pub frame: RefCell<Frame>,
    pub glides: RefCell<Glides>,
    /// What `random` draws from in `draw`.
    pub idle_stream: RefCell<Streams>,
    pub bench: RefCell<Option<Bench>>,
    dropped_tokens: Rc<RefCell<Vec<i32>>>,
}

/// Puts the earlier phase back when it is dropped, also by an error.
pub struct PhaseGuard<'a>(&'a Host, Phase);

impl Drop for PhaseGuard<'_> {
    fn drop(&mut self) {
        self.0.phase.set(self.1);
    }
}

pub const BUDGET: Duration = Duration::from_millis(limits::SCRIPT_MILLISECONDS);
pub const NO_MATCH: &str =
    "there is no match while scripts load; do this in a handler, such as on(\"start\", ...)";

impl Host {
    pub fn new(rules: Arc<Rules>, build: VmOptions) -> Self {
        let mut idle_stream = Streams::default();
        idle_stream.open("");
        Self {
            world: World::new(rules.content.kinds.traits.clone()).into(),
            rules,
            build,
            phase: Phase::Loading.into(),
            budget: BUDGET.into(),
            facts: Default::default(),
            state: Default::default(),
            entities: Default::default(),
            content_index: Default::default(),
            modules: Default::default(),
            handlers: Default::default(),
            movement_data: Default::default(),
            visits: Default::default(),
            traversal: Default::default(),
            failure: Default::default(),
            trace: Default::default(),
            effects: Default::default(),
            effect_bytes: Default::default(),
            frame: Default::default(),
            glides: Default::default(),
            idle_stream: idle_stream.into(),
            bench: Default::default(),
            dropped_tokens: Default::default(),
        }
    }

    #[inline]
    pub fn content(&self) -> &Content {
        &self.rules.content
    }

    pub fn enter(&self, phase: Phase) -> PhaseGuard<'_> {
        PhaseGuard(self, self.phase.replace(phase))
    }

    #[inline]
    pub fn may_read(&self) -> Result<(), String> {
        if matches!(self.phase.get(), Phase::Loading | Phase::Requiring) {
            Err(NO_MATCH.into())
        } else {
            Ok(())
        }
    }

    #[inline]
    pub fn may_change(&self) -> Result<(), String> {
        match self.phase.get() {
            Phase::Playing | Phase::Testing => Ok(()),
            Phase::Drawing => {
                Err("a draw handler may not change the match; do this in a tick handler".into())
            }
            Phase::Loading | Phase::Requiring => Err(NO_MATCH.into()),
        }
    }

    #[inline]
    pub fn read(&self) -> Result<cell::Ref<'_, World>, String> {
        self.may_read().map(|()| self.world.borrow())
    }

    #[inline]
    pub fn change(&self) -> Result<RefMut<'_, World>, String> {
        self.may_change().map(|()| self.world.borrow_mut())
    }

    pub fn effect(&self, effect: Effect) -> Result<(), String> {
        let mut effects = self.effects.borrow_mut();
        self.effect_bytes.set(
            effect.bytes()
                + if effects.is_empty() {
                    0
                } else {
                    self.effect_bytes.get()
                },
        );
        if effects.len() >= limits::EFFECTS || self.effect_bytes.get() > limits::EFFECT_BYTES {
            let megabytes = limits::EFFECT_BYTES >> 20;
            return Err(format!(
                "this tick is past its limit of {} prints and effects, or {megabytes} MB",
                limits::EFFECTS
            ));
        }
        effects.push(effect);
        Ok(())
    }
}

impl Lua<'_> {
    /// Hands a value to the simulation.
    pub fn payload(self, index: i32) -> Payload {
        (!self.is_nil(index)).then(|| {
            Token {
                key: self.keep(index).0,
                dropped: self.host().dropped_tokens.clone(),
            }
            .into()
        })
    }

    pub fn push_payload(self, payload: &Payload) {
        self.push(payload.as_ref().map(|token| Ref(token.key)));
    }

    pub fn release_payloads(self) {
        self.host()
            .dropped_tokens
            .borrow_mut()
            .drain(..)
            .for_each(|key| self.release(Ref(key)));
    }
}
