//! The observer that looks at one value before each instruction, and so knows which has changed it.

use super::{
    contents::{Contents, Digest},
    field::{FieldPath, FieldRoot},
    finding::{Finding, SourceLine},
    lookup::{Found, Lookup, content_node},
    preview::{MORE, position_of, preview},
};
use crate::{
    luau::{Location, NOTHING, Returns},
    script::{
        Match,
        host::{Lua, Observer},
    },
    sim::{Direction, EntityId, Event, EventId, Slot, builtin},
};
use std::{
    any::Any,
    cell::{Cell, RefCell},
    rc::Rc,
};

/// Where the scripts were before the last instruction.
#[derive(Clone, Copy)]
struct Instruction {
    thread: usize,
    depth: usize,
    line: usize,
}

/// What has run since the value was last looked at.
#[derive(Clone, Copy, PartialEq)]
enum Actor {
    Script,
    Engine,
    /// The engine has put a checkpoint in the match's place.
    Checkpoint,
}

/// A call whose work the engine does later.
#[derive(Clone)]
struct Request {
    tick: u64,
    lines: Vec<SourceLine>,
}

/// How an entity has been told to move.
#[derive(Clone, Copy, Default, PartialEq)]
struct Motion {
    entity: EntityId,
    step: Option<Direction>,
    going: Option<Direction>,
}

#[derive(Default)]
struct Requests {
    motion: Motion,
    step: Option<Request>,
    go: Option<Request>,
    go_back: Option<Request>,
}

/// Notes each change of one value, with the line that has made it.
pub struct Tracer {
    pub lookup: Lookup,
    digest: Cell<Digest>,
    contents: RefCell<Contents>,
    last_instruction: Cell<Option<Instruction>>,
    requests: RefCell<Requests>,
    changes: RefCell<Vec<Finding>>,
}

impl Tracer {
    pub fn new(path: FieldPath) -> Rc<Self> {
        Rc::new(Self {
            lookup: Lookup::new(path),
            digest: Cell::default(),
            contents: RefCell::default(),
            last_instruction: Cell::new(None),
            requests: RefCell::default(),
            changes: RefCell::default(),
        })
    }

    /// Takes the value as it is in a match, or else `nil`, for the one to compare with.
    pub fn reset(&self, game: Option<&Match>) {
        self.contents.take();
        self.digest.take();
        self.requests.take();
        if let Some(game) = game {
            self.look_between_steps(game);
        }
        self.changes.take();
    }

    /// Returns how many entries the value had when it was last looked at.
    pub fn size(&self) -> usize {
        self.digest.get().entries
    }

    pub fn is_nil(&self) -> bool {
        self.contents.borrow().is_nil()
    }

    /// Follows whatever the match does next.
    pub fn attach(self: &Rc<Self>, game: &Match) {
        self.lookup.forget();
        self.last_instruction.set(None);
        game.host().observer.replace(Some(self.clone()));
        self.inspect(game, |lua| {
            lua.set_step_hook(Some(lua.new_function(c"", before_instruction)));
        });
    }

    pub fn detach(&self, game: &Match) {
        game.host().observer.take();
        self.inspect(game, |lua| lua.set_step_hook(None));
    }

    /// Returns whether a match that was not followed has another value, and notes nothing.
    pub fn differs_in(&self, game: &Match) -> bool {
        self.lookup.forget();
        let mut differs = false;
        self.inspect(game, |lua| {
            let found = self.lookup.find(lua);
            let digest = Digest::of(lua, found.value, self.has_position());
            if digest != self.digest.replace(digest) {
                let contents = Contents::of(lua, found.value, self.has_position());
                differs = contents != *self.contents.borrow();
            }
        });
        if differs {
            self.digest.take();
        }
        differs
    }

    /// Notes what the engine has changed since the last script ran.
    pub fn look_between_steps(&self, game: &Match) {
        self.lookup.forget();
        self.inspect(game, |lua| self.look(lua, Actor::Engine));
    }

    /// Hands out the changes that have been noted.
    pub fn take_changes(&self) -> Vec<Finding> {
        self.changes.take()
    }

    /// A VM that refuses this has failed in its last step, which reports that.
    fn inspect(&self, game: &Match, work: impl FnOnce(&mut Lua)) {
        let result = game.run_engine(|lua| {
            work(lua);
            Ok(())
        });
        result.ok();
    }

    fn has_position(&self) -> bool {
        self.lookup.path.keys.is_empty()
    }

    fn look(&self, lua: &mut Lua, actor: Actor) {
        lua.scope(|lua| {
            let found = self.lookup.find(lua);
            let digest = Digest::of(lua, found.value, self.has_position());
            if digest != self.digest.replace(digest) {
                self.note_change(lua, &found, actor);
            }
            self.note_requests(lua, found.mover, actor);
        });
    }

    fn look_after_engine(&self, lua: &mut Lua, actor: Actor) {
        self.last_instruction.set(None);
        lua.outside_budget(|lua| self.look(lua, actor));
    }

    fn note_change(&self, lua: &mut Lua, found: &Found, actor: Actor) {
        let contents = Contents::of(lua, found.value, self.has_position());
        if contents == *self.contents.borrow() {
            return;
        }
        let path = self.lookup.path.to_string();
        let mut value = preview(lua, found.value);
        if self.has_position() {
            value += &position_of(lua, found.value);
        }
        let summary = if found.value.as_table().is_some() && value.contains(MORE) {
            contents.differences(&self.contents.borrow(), &path)
        } else {
            format!("{path} = {value}")
        };
        let mut change = Finding {
            tick: lua.host().world.borrow().tick,
            summary,
            value: Some(value),
            ..Finding::default()
        };
        self.name_writer(lua, &mut change, found.mover, actor);
        self.contents.replace(contents);
        self.changes.borrow_mut().push(change);
    }

    fn name_writer(&self, lua: &Lua, change: &mut Finding, mover: Option<Slot>, actor: Actor) {
        let rules = &lua.host().rules;
        let requests = self.requests.borrow();
        let has_moved = mover.is_some_and(|slot| {
            lua.host().world.borrow().entity(slot).id == requests.motion.entity
        });
        if self.lookup.path.root == FieldRoot::Content {
            let node = content_node(rules, &self.lookup.path.keys);
            let line = node.and_then(|node| SourceLine::of_content(rules, &node.place));
            change.lines.extend(line);
        } else if actor == Actor::Script {
            change.lines = self.last_lines(lua);
        } else if actor == Actor::Checkpoint {
            change.remark = Some("going back to a checkpoint".into());
            if let Some(request) = &requests.go_back {
                change.lines.clone_from(&request.lines);
            }
        } else if has_moved && requests.motion.step.or(requests.motion.going).is_some() {
            let is_step = requests.motion.step.is_some();
            let request = if is_step {
                &requests.step
            } else {
                &requests.go
            };
            let Some(request) = request else {
                change.remark = Some("a move that was asked for earlier".into());
                change.lacks_line = true;
                return;
            };
            change.remark = Some(format!("a move asked for in tick {}", request.tick));
            change.lines.clone_from(&request.lines);
        }
    }

    fn note_requests(&self, lua: &Lua, mover: Option<Slot>, actor: Actor) {
        let host = lua.host();
        let world = host.world.borrow();
        let request = || {
            (actor == Actor::Script).then(|| Request {
                tick: world.tick,
                lines: self.last_lines(lua),
            })
        };
        let requests = &mut *self.requests.borrow_mut();
        if host.status.borrow().wants_to_go_back.is_none() {
            requests.go_back = None;
        } else if requests.go_back.is_none() {
            requests.go_back = request();
        }
        let Some(entity) = mover.map(|slot| world.entity(slot)) else {
            return;
        };
        let motion = Motion {
            entity: entity.id,
            step: entity.asked_step(),
            going: entity.going,
        };
        let earlier = std::mem::replace(&mut requests.motion, motion);
        if motion.entity != earlier.entity {
            requests.step = None;
            requests.go = None;
            return;
        }
        if motion.step != earlier.step {
            requests.step = request();
        }
        if motion.going != earlier.going {
            requests.go = request();
        }
    }

    /// Returns the lines of the instruction that has just run. A function that has written
    /// something still has its `return` to come, so its call is still there, at a later line.
    fn last_lines(&self, lua: &Lua) -> Vec<SourceLine> {
        let Some(last) = self.last_instruction.get() else {
            return Vec::new();
        };
        let is_same_thread = last.thread == lua.thread_address();
        let newer_calls = lua.call_depth().checked_sub(last.depth);
        // Level 0 is the hook itself.
        let level = newer_calls
            .filter(|_| is_same_thread)
            .map(|count| count + 1);
        let mut calls: Vec<Location> = Vec::new();
        for mut call in lua.script_calls() {
            if Some(call.level) == level {
                call.location.line = last.line;
            }
            if Some(call.level) >= level {
                calls.push(call.location);
            }
        }
        SourceLine::of_calls(lua.host(), &calls)
    }
}

fn before_instruction(lua: &mut Lua) -> Returns {
    let observer = lua.host().observer().map(|it| it as Rc<dyn Any>);
    let Some(tracer) = observer.and_then(|it| it.downcast::<Tracer>().ok()) else {
        return NOTHING;
    };
    let actor = match tracer.last_instruction.get() {
        Some(_) => Actor::Script,
        None => Actor::Engine,
    };
    lua.outside_budget(|lua| tracer.look(lua, actor));
    tracer.last_instruction.set(Some(Instruction {
        thread: lua.thread_address(),
        depth: lua.call_depth(),
        line: lua.argument(1).coerced_number() as usize,
    }));
    NOTHING
}

impl Observer for Tracer {
    fn before_phase(&self, lua: &mut Lua, _: EventId) {
        self.look_after_engine(lua, Actor::Engine);
    }

    fn before_event(&self, lua: &mut Lua, event: &Event) {
        if event.name != builtin::WENT_BACK {
            return self.look_after_engine(lua, Actor::Engine);
        }
        self.lookup.forget();
        self.look_after_engine(lua, Actor::Checkpoint);
    }
}
