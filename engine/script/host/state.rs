//! The host itself, and what scripts may do in each phase.

use super::{
    caches::Caches, chain::Chain, content_index::ContentIndex, drawing::Drawing, effects::Effects,
    entities::Entities, handlers::Handlers, modules::Modules, observer::Observer, rules::Rules,
    status::MatchStatus,
};
use crate::{
    Fault,
    content::Content,
    limits,
    luau::{self, Budget, TableRef},
    sim::{Slot, World},
    view::{Scene, Viewer},
};
use std::{
    borrow::Cow,
    cell::{Cell, OnceCell, Ref, RefCell, RefMut},
    rc::Rc,
    sync::Arc,
    time::Duration,
};

/// A scope of a VM that runs a match.
pub type Lua<'s> = luau::Lua<'s, Host>;

/// What scripts may use for loading, for a tick or for a frame.
pub const BUDGET: Budget = Budget {
    time: Duration::from_millis(limits::SCRIPT_MILLISECONDS),
    live_bytes: limits::SCRIPT_MEMORY,
};

pub const NO_MATCH: &str =
    "there is no match while scripts load; do this in a handler, such as on(\"start\", ...)";

#[derive(Clone, Copy, PartialEq)]
pub enum Phase {
    /// There is no match yet, and handlers can be registered.
    Loading,
    /// A module is loaded during the match. It must behave as it would have at the start.
    Requiring,
    Playing,
    /// Code from outside the match runs between ticks, and may register handlers too.
    Driving,
    Drawing,
    /// Code from outside the match looks at it between ticks, as an invariant does.
    Observing,
}

/// The errors of the run that is in progress.
#[derive(Default)]
pub struct Failures {
    /// The error that nothing caught.
    pub uncaught: RefCell<Option<Fault>>,
    /// A limit was passed. No `pcall` gets round it.
    pub fatal: RefCell<Option<Fault>>,
    /// The true place of the error that is being raised, where that is not the running line.
    pub blamed: RefCell<Option<Fault>>,
}

pub struct Host {
    // What the scripts have loaded.
    pub rules: Arc<Rules>,
    pub is_instrumented: bool,
    pub content_index: RefCell<ContentIndex>,
    pub modules: RefCell<Modules>,
    pub handlers: RefCell<Handlers>,

    // The match.
    pub world: RefCell<World>,
    pub status: RefCell<MatchStatus>,
    pub entities: Entities,
    /// The table `state`. It is set before any script runs.
    pub state: OnceCell<TableRef>,

    // The run that is in progress.
    pub phase: Cell<Phase>,
    pub budget: Cell<Budget>,
    pub chain: Chain,
    pub failures: Failures,
    pub caches: Caches,

    // What goes out.
    pub effects: RefCell<Effects>,
    pub drawing: RefCell<Drawing>,
    pub viewer: RefCell<Viewer>,
    pub observer: RefCell<Option<Rc<dyn Observer>>>,
}

/// Puts the earlier phase back when it is dropped, also by an error.
pub struct PhaseGuard<'a> {
    host: &'a Host,
    earlier: Phase,
}

impl Drop for PhaseGuard<'_> {
    fn drop(&mut self) {
        self.host.phase.set(self.earlier);
    }
}

impl Host {
    pub fn new(rules: Arc<Rules>, is_instrumented: bool) -> Self {
        Self {
            world: RefCell::new(World::new(rules.content.kinds.traits.clone())),
            rules,
            is_instrumented,
            content_index: RefCell::default(),
            modules: RefCell::default(),
            handlers: RefCell::default(),
            status: RefCell::default(),
            entities: Entities::default(),
            state: OnceCell::new(),
            phase: Cell::new(Phase::Loading),
            budget: Cell::new(BUDGET),
            chain: Chain::default(),
            failures: Failures::default(),
            caches: Caches::default(),
            effects: RefCell::default(),
            drawing: RefCell::default(),
            viewer: RefCell::default(),
            observer: RefCell::default(),
        }
    }

    #[inline]
    pub fn content(&self) -> &Content {
        &self.rules.content
    }

    pub fn state(&self) -> &TableRef {
        self.state.get().expect("the sandbox has made it")
    }

    #[inline]
    pub fn observer(&self) -> Option<Rc<dyn Observer>> {
        self.observer.borrow().clone()
    }

    /// Lends out what is needed to draw the entities.
    pub fn with_scene<T>(&self, read: impl FnOnce(&Scene) -> T) -> T {
        read(&Scene {
            content: self.content(),
            world: &self.world.borrow(),
            own_looks: &self.entities.looks.borrow(),
            glides: &self.drawing.borrow().glides,
        })
    }

    /// Tells the glides of the moves since the last call.
    pub fn follow_moves(&self) {
        let (own, of_kinds) = (self.entities.looks.borrow(), &self.content().kinds.looks);
        let look_of = |world: &World, slot: Slot| {
            let of_kind = &of_kinds[usize::from(world.entity(slot).kind)];
            own.get(&slot).unwrap_or(of_kind)
        };
        let glides = &mut self.drawing.borrow_mut().glides;
        glides.follow(&mut self.world.borrow_mut(), look_of);
    }

    /// The phase lasts until the guard is dropped.
    pub fn enter(&self, phase: Phase) -> PhaseGuard<'_> {
        PhaseGuard {
            host: self,
            earlier: self.phase.replace(phase),
        }
    }

    /// Fails while scripts load.
    #[inline]
    pub fn may_read(&self) -> Result<(), String> {
        match self.phase.get() {
            Phase::Loading | Phase::Requiring => Err(NO_MATCH.into()),
            Phase::Playing | Phase::Driving | Phase::Drawing | Phase::Observing => Ok(()),
        }
    }

    /// Fails while scripts load, draw or only look.
    #[inline]
    pub fn may_change(&self) -> Result<(), String> {
        match self.phase.get() {
            Phase::Playing | Phase::Driving => Ok(()),
            Phase::Drawing => {
                Err("a draw handler may not change the match; do this in a tick handler".into())
            }
            Phase::Observing => Err("an invariant may only look at the match".into()),
            Phase::Loading | Phase::Requiring => Err(NO_MATCH.into()),
        }
    }

    /// The viewer, if a frame is being drawn.
    pub fn viewer(&self) -> Result<Ref<'_, Viewer>, String> {
        if self.phase.get() != Phase::Drawing {
            let refusal = "this differs from player to player, so only a draw handler may ask";
            return Err(refusal.into());
        }
        Ok(self.viewer.borrow())
    }

    /// Puts the placeholders of a text into the viewer's language. What it returns is for showing,
    /// and must not reach the match.
    pub fn resolve_texts<'a>(&self, text: &'a str) -> Cow<'a, str> {
        (self.content().languages).resolve(text, &self.viewer.borrow().languages)
    }

    /// Fails during a match.
    pub fn may_register(&self) -> Result<(), String> {
        let refusal = match self.phase.get() {
            Phase::Loading | Phase::Driving => return Ok(()),
            Phase::Requiring => {
                "this module is first required during a match; require it while scripts load"
            }
            Phase::Playing | Phase::Drawing | Phase::Observing => {
                "handlers are registered while scripts load, not during a match; \
                 keep a flag in state instead"
            }
        };
        Err(refusal.into())
    }

    /// The world, if a script [may read](Self::may_read) it now.
    #[inline]
    pub fn read(&self) -> Result<Ref<'_, World>, String> {
        self.may_read()?;
        Ok(self.world.borrow())
    }

    /// The world, if a script [may change](Self::may_change) it now.
    #[inline]
    pub fn change(&self) -> Result<RefMut<'_, World>, String> {
        self.may_change()?;
        Ok(self.world.borrow_mut())
    }
}
