//! What a running test has done and seen.

use crate::{
    Fault, limits,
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
    time::Instant,
};

const MOST_LINES_OF_OUTPUT: usize = 1000;

/// Reads the start of a recorded test from a file's path and bytes.
pub type StartReader = fn(&str, &[u8]) -> Result<Snapshot, Fault>;

pub struct SeenEvent {
    pub tick: u64,
    pub name: EventId,
    pub subjects: [Payload; 2],
    pub data: Data,
}

pub struct TestContext {
    /// The file of tests, within its pack.
    pub file: String,
    pub read_start: StartReader,
    pub began: Cell<Instant>,
    /// The test has called `pending`.
    pub is_skipped: Cell<bool>,
    /// The input for the next tick.
    pub input: RefCell<Input>,
    pub events: RefCell<Vec<SeenEvent>>,
    pub sounds: RefCell<Vec<String>>,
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
            began: Cell::new(Instant::now()),
            is_skipped: Cell::new(false),
            input: RefCell::default(),
            events: RefCell::default(),
            sounds: RefCell::default(),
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
        let mut output = self.output.borrow_mut();
        for effect in host.effects.borrow_mut().take() {
            match effect {
                Effect::Play { name, .. } => self.sounds.borrow_mut().push(name),
                Effect::Print(line) => output.push(host.resolve_texts(&line).into_owned()),
                Effect::Warning(fault) => output.push(fault.to_string()),
                Effect::SaveSlot(task) => self.slot_tasks.borrow_mut().push(task),
                _ => {}
            }
        }
        output.truncate(MOST_LINES_OF_OUTPUT);
    }

    /// Forgets the events and sounds of the match before.
    pub fn begin_match(&self, host: &Host, input: Input) {
        self.collect_effects(host);
        self.events.take();
        self.sounds.take();
        self.input.replace(input);
    }

    fn note(&self, host: &Host, name: EventId, subjects: [Payload; 2], data: Data) {
        let mut events = self.events.borrow_mut();
        if events.len() < limits::EVENTS_IN_A_TICK {
            events.push(SeenEvent {
                tick: host.world.borrow().tick,
                name,
                subjects,
                data,
            });
        }
    }
}

impl Observer for TestContext {
    fn wants_every_event(&self) -> bool {
        true
    }

    fn before_phase(&self, lua: &mut Lua, phase: EventId) {
        self.note(lua.host(), phase, [None, None], Data::Script(None));
    }

    fn before_event(&self, lua: &mut Lua, event: &Event) {
        let subjects = event.subjects.each_ref().map(|subject| {
            let entity = entities::subject_operand(lua, subject);
            payloads::keep(lua, lua.push(entity))
        });
        self.note(lua.host(), event.name, subjects, event.data.clone());
    }
}
