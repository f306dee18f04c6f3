//! What a running test has done and seen.

use super::journal::{Happening, Journal, SeenEvent, Topic};
use super::pictures::SuitePictures;
use crate::{
    Fault,
    script::{
        Effect, SaveSlotTask, Snapshot,
        convert::{Read, entities, payloads},
        host::{Host, Lua, Observer},
    },
    sim::{Data, Event, EventId, Input, Payload},
};
use std::{
    any::Any,
    cell::{Cell, RefCell},
    collections::BTreeMap,
    rc::Rc,
    time::{Duration, Instant},
};

const MOST_LINES_OF_OUTPUT: usize = 1000;

/// Reads the start of a recorded test from a file's path and bytes.
pub type StartReader = fn(&str, &[u8]) -> Result<Snapshot, Fault>;

/// Runs after each of a test's ticks, and is given its input.
pub type TickHook = Rc<dyn Fn(&mut Lua, &Input) -> Read<()>>;

/// How a test is observed while `sim.solve` searches.
pub struct SearchMode {
    pub began: Instant,
    /// The topics that the goal and the key have asked for. No others are noted.
    pub topics: Vec<Topic>,
    /// An action is being tried, so what the game prints is dropped.
    pub is_muted: bool,
}

pub struct TestContext {
    /// The file of tests, within its pack.
    pub file: String,
    pub read_start: StartReader,
    pub pictures: SuitePictures,
    pub began: Cell<Instant>,
    /// How much of the test's time its finished searches have taken.
    pub time_searching: Cell<Duration>,
    pub search: RefCell<Option<SearchMode>>,
    /// The VM knows the type of what `sim.snapshot` returns.
    pub has_snapshot_class: Cell<bool>,
    /// The test has called `pending`.
    pub is_skipped: Cell<bool>,
    /// The input for the next tick.
    pub input: RefCell<Input>,
    pub tick_hooks: RefCell<Vec<TickHook>>,
    pub journal: RefCell<Journal>,
    pub output: RefCell<Vec<String>>,
    /// The slots that the game has saved itself in during this test.
    pub slots: RefCell<BTreeMap<String, Snapshot>>,
    pub slot_tasks: RefCell<Vec<SaveSlotTask>>,
}

impl TestContext {
    pub fn new(file: &str, read_start: StartReader) -> Self {
        Self {
            file: file.into(),
            read_start,
            pictures: SuitePictures::default(),
            began: Cell::new(Instant::now()),
            time_searching: Cell::default(),
            search: RefCell::default(),
            has_snapshot_class: Cell::new(false),
            is_skipped: Cell::new(false),
            input: RefCell::default(),
            tick_hooks: RefCell::default(),
            journal: RefCell::default(),
            output: RefCell::default(),
            slots: RefCell::default(),
            slot_tasks: RefCell::default(),
        }
    }

    /// Fails unless the match is running tests.
    pub fn of(host: &Host) -> Read<Rc<Self>> {
        let context = host
            .observer()
            .and_then(|observer| (observer as Rc<dyn Any>).downcast().ok());
        context.ok_or_else(|| "this works only in a test".into())
    }

    pub fn collect_effects(&self, host: &Host) {
        let is_muted = self.search.borrow().as_ref().is_some_and(|it| it.is_muted);
        for effect in host.effects.borrow_mut().take() {
            match effect {
                Effect::Play { name, .. } if self.wants(Topic::Sounds) => {
                    let mut journal = self.journal.borrow_mut();
                    journal.add(Topic::Sounds, Happening::Sound(name));
                }
                Effect::Print(line) if !is_muted => {
                    self.print(host.resolve_texts(&line).into_owned());
                }
                Effect::Warning(fault) => self.print(fault.to_string()),
                Effect::SaveSlot(task) => self.slot_tasks.borrow_mut().push(task),
                _ => {}
            }
        }
    }

    /// Adds a line to the test's output, unless that is at its limit.
    pub fn print(&self, line: String) {
        let mut output = self.output.borrow_mut();
        if output.len() < MOST_LINES_OF_OUTPUT {
            output.push(line);
        } else if output.len() == MOST_LINES_OF_OUTPUT {
            output.push(format!(
                "(a test shows only its first {MOST_LINES_OF_OUTPUT} lines)"
            ));
        }
    }

    /// Forgets the events and sounds of the match before.
    pub fn begin_match(&self, host: &Host, input: Input) {
        self.collect_effects(host);
        self.journal.take();
        self.input.replace(input);
    }

    /// Forgets all of a test but its output.
    pub fn end_test(&self, host: &Host) {
        self.collect_effects(host);
        self.journal.take();
        self.slots.take();
        self.slot_tasks.take();
        self.tick_hooks.take();
        self.time_searching.take();
    }

    /// Returns the journal, for a test that asks about a topic.
    pub fn consult(&self, topic: Topic) -> Journal {
        if let Some(search) = &mut *self.search.borrow_mut()
            && !search.topics.contains(&topic)
        {
            search.topics.push(topic);
        }
        self.journal.borrow().clone()
    }

    fn wants(&self, topic: Topic) -> bool {
        match &*self.search.borrow() {
            Some(search) => search.topics.contains(&topic),
            None => self.journal.borrow().keeps(topic),
        }
    }

    fn note(&self, host: &Host, name: EventId, subjects: [Payload; 2], data: Data) {
        let event = Happening::Event(SeenEvent {
            tick: host.world.borrow().tick,
            subjects,
            data,
        });
        self.journal.borrow_mut().add(Topic::Event(name), event);
    }
}

impl Observer for TestContext {
    fn wants_every_event(&self) -> bool {
        true
    }

    fn before_phase(&self, lua: &mut Lua, phase: EventId) {
        if self.wants(Topic::Event(phase)) {
            self.note(lua.host(), phase, [None, None], Data::Script(None));
        }
    }

    fn before_event(&self, lua: &mut Lua, event: &Event) {
        if !self.wants(Topic::Event(event.name)) {
            return;
        }
        let subjects = event.subjects.each_ref().map(|subject| {
            let entity = entities::subject_operand(lua, subject);
            payloads::keep(lua, lua.push(entity))
        });
        self.note(lua.host(), event.name, subjects, event.data.clone());
    }
}
