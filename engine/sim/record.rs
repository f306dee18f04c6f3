//! The world as plain data. Equal worlds give equal records, whatever their slots and history.
//!
//! `format` converts these types to the stored ones, field by field.

use super::{Cell, Direction, EntityId, StreamRecord, UNIT};

/// A place in the list of payloads plus one, or 0 for none.
pub(super) type PayloadRef = u32;

/// A place in [`WorldRecord::names`].
pub(super) type NameRef = u32;

/// A living entity, without the fields that scripts gave it.
#[derive(Clone)]
pub struct EntityRecord {
    /// Its number in the match.
    pub id: EntityId,
    /// The name of its kind.
    pub kind: NameRef,
    /// Its top left cell.
    pub cell: Cell,
    /// The ticks since it was spawned.
    pub age: u32,
    /// The way that it faces.
    pub facing: Direction,
    /// How it moves, unless it rests on a centre.
    pub motion: Option<MotionRecord>,
}

/// How an entity moves.
#[derive(Debug, Default, PartialEq, Clone, Copy)]
pub struct MotionRecord {
    /// How far it is from its cell's centre, in [`UNIT`]s.
    pub offset: (i32, i32),
    /// The way that it keeps moving under `go`.
    pub going: Option<Direction>,
    /// The step that it has asked for.
    pub step: Option<Direction>,
}

/// A timer that has not fired.
#[derive(Clone)]
pub struct TimerRecord {
    /// Its entity, or `None` for the match.
    pub owner: Option<EntityId>,
    /// The name of its event.
    pub name: NameRef,
    /// The ticks until it fires.
    pub left: u32,
    /// Whether those ticks stand still.
    pub paused: bool,
    /// The data of its event.
    pub data: PayloadRef,
}

/// A cell that a blast is about to light.
#[derive(Clone)]
pub struct SparkRecord {
    /// The ticks until it lights.
    pub left: u32,
    /// The name of its flame's kind.
    pub kind: NameRef,
    /// Where it lights.
    pub cell: Cell,
    /// The way that its arm spreads, or `None` at the centre.
    pub direction: Option<Direction>,
    /// How many cells its arm still has, with this one.
    pub power: u32,
    /// The fields that its flame gets.
    pub fields: PayloadRef,
}

/// An entity that a blast has lit.
#[derive(Clone)]
pub struct FlameRecord {
    /// The entity.
    pub id: EntityId,
    /// The ticks that it still stays.
    pub left: u32,
    /// Whether it has caught a shield.
    pub shielded: bool,
    /// Those that it has caught, sorted.
    pub caught: Vec<EntityId>,
}

/// A sound that has been made or heard.
#[derive(Clone)]
pub struct SoundRecord {
    /// Where it was made.
    pub source: Cell,
    /// How loud it is there, or at its listener.
    pub volume: u16,
    /// What the script that made it attached.
    pub data: PayloadRef,
}

/// What one entity has heard in this tick.
#[derive(Clone)]
pub struct ListenerRecord {
    /// The entity.
    pub id: EntityId,
    /// The sounds, in the order in which they were made.
    pub sounds: Vec<SoundRecord>,
}

/// A whole world. Its times are counted from `tick`, so that it can be restored at a later one.
#[derive(Clone, Default)]
pub struct WorldRecord {
    /// The tick that ran last.
    pub tick: u64,
    /// The id of the youngest entity that there has been.
    pub last_id: EntityId,
    /// The board's width and height.
    pub size: (i32, i32),
    /// The names of kinds and events, in order of first use.
    pub names: Vec<String>,
    /// The entities, oldest first. A snapshot has none here, and keeps them in pages.
    pub entities: Vec<EntityRecord>,
    /// The timers, in the order in which they were set.
    pub timers: Vec<TimerRecord>,
    /// The sparks, in the order in which they light.
    pub sparks: Vec<SparkRecord>,
    /// The flames, oldest first.
    pub flames: Vec<FlameRecord>,
    /// The sounds that spread in the next tick.
    pub made: Vec<SoundRecord>,
    /// Those who have heard anything in this tick, oldest first.
    pub heard: Vec<ListenerRecord>,
    /// The seed of the random streams.
    pub seed: u64,
    /// The random streams that have been used, sorted by name.
    pub streams: Vec<StreamRecord>,
}

/// A name and a value, for people to read.
type ListingLine = (String, String);

impl WorldRecord {
    /// Returns about how much memory its entities and blasts take.
    pub fn board_bytes(&self) -> usize {
        let caught = self
            .flames
            .iter()
            .map(|flame| size_of_val(&flame.caught[..]));
        size_of_val(&self.entities[..]) + size_of_val(&self.sparks[..]) + caught.sum::<usize>()
    }

    /// Keeps only the entities that pass a test, which may change them. It must have no timers.
    pub fn retain_entities(&mut self, keeps: impl FnMut(&mut EntityRecord) -> bool) {
        self.entities.retain_mut(keeps);
        self.flames.retain(|flame| {
            let found = self
                .entities
                .binary_search_by_key(&flame.id, |entity| entity.id);
            found.is_ok()
        });
    }

    /// Returns names and values for people to read. An entity's names begin with `#` and its id.
    pub fn listing(&self) -> Vec<ListingLine> {
        let mut lines = vec![
            ("board".into(), format!("{:?}", self.size)),
            ("last id".into(), self.last_id.to_string()),
        ];
        for entity in &self.entities {
            self.list_entity(entity, &mut lines);
        }
        lines.extend(self.timers.iter().map(|timer| self.timer_line(timer)));
        lines.push(("spreading flames".into(), self.sparks.len().to_string()));
        lines.push(("sounds made".into(), self.made.len().to_string()));
        lines.extend(self.streams.iter().map(StreamRecord::listing));
        lines
    }

    fn listed_name(&self, name: NameRef) -> &str {
        self.names.get(name as usize).map_or("?", String::as_str)
    }

    fn list_entity(&self, entity: &EntityRecord, lines: &mut Vec<ListingLine>) {
        let mut add = |field, value| lines.push((format!("#{}{field}", entity.id), value));
        add(".kind", format!("{:?}", self.listed_name(entity.kind)));
        add(".x", entity.cell.0.to_string());
        add(".y", entity.cell.1.to_string());
        add(".facing", format!("{:?}", entity.facing.name()));
        let motion = entity.motion.unwrap_or_default();
        if let Some(going) = motion.going {
            add(":going()", format!("{:?}", going.name()));
        }
        if motion.offset != (0, 0) {
            let x = motion.offset.0 as f32 / UNIT as f32;
            let y = motion.offset.1 as f32 / UNIT as f32;
            add(" offset", format!("{x:.3}, {y:.3}"));
        }
    }

    fn timer_line(&self, timer: &TimerRecord) -> ListingLine {
        let owner = timer.owner.map(|id| format!("#{id} ")).unwrap_or_default();
        let name = self.listed_name(timer.name);
        let pause = if timer.paused { ", paused" } else { "" };
        (
            format!("{owner}timer {name}"),
            format!("{} ticks{pause}", timer.left),
        )
    }
}
