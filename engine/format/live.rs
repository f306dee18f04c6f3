//! Conversions between the live types and the stored ones.
//!
//! A live type can change freely. The compiler then points here, where the change meets the format.

use super::{v1, v2};
use crate::{content, packs, sim};

/// Converts both ways between two enums whose variants have the same names and no data.
macro_rules! same_variants {
    ($live:ty, $stored:ty, [$($variant:ident),+]) => {
        same_variants!(@from $live, $stored, [$($variant),+]);
        same_variants!(@from $stored, $live, [$($variant),+]);
    };
    (@from $from:ty, $to:ty, [$($variant:ident),+]) => {
        impl From<$from> for $to {
            #[inline]
            fn from(value: $from) -> Self {
                type Source = $from;
                match value {
                    $(Source::$variant => Self::$variant),+
                }
            }
        }
    };
}

/// Converts both ways between two structs whose fields have the same names. The fields under `each`
/// are lists, and those under `optional` are options, whose items are converted in turn.
macro_rules! same_fields {
    ($live:ty, $stored:ty, $($fields:tt)+) => {
        same_fields_from!($live, $stored, $($fields)+);
        same_fields_from!($stored, $live, $($fields)+);
    };
}

macro_rules! same_fields_from {
    (
        $from:ty, $to:ty, [$($field:ident),*]
        $(, optional [$($option:ident),+])?
        $(, each [$($list:ident),+])?
    ) => {
        impl From<$from> for $to {
            #[inline]
            fn from(value: $from) -> Self {
                Self {
                    $($field: value.$field.into(),)*
                    $($($option: value.$option.map(Into::into),)+)?
                    $($($list: value.$list.into_iter().map(Into::into).collect(),)+)?
                }
            }
        }
    };
}

same_variants! {
    sim::Direction, v1::Direction,
    [Up, Left, Down, Right, UpLeft, DownLeft, DownRight, UpRight]
}
same_variants! { sim::Seat, v1::Seat, [Empty, Keyboard, Gamepad, Network, Bot] }
same_variants! { packs::Role, v1::Role, [Library, Game, Mod] }

same_fields! { sim::Pointer, v1::Pointer, [at, cell, held, again] }
same_fields_from! { sim::Controls, v1::Controls, [seat, held, again, text], optional [pointer] }
same_fields! { sim::MotionRecord, v1::Motion, [offset], optional [going, step] }
same_fields! { sim::EntityRecord, v1::Entity, [id, kind, cell, age, facing], optional [motion] }
same_fields! {
    sim::PagedEntity, v2::PagedEntity,
    [id, kind, cell, born, facing], optional [motion]
}
same_fields! { sim::TimerRecord, v1::Timer, [owner, name, left, paused, data] }
same_fields! {
    sim::SparkRecord, v1::Spark,
    [left, kind, cell, power, fields], optional [direction]
}
same_fields! { sim::FlameRecord, v1::Flame, [id, left, shielded, caught] }
same_fields! { sim::SoundRecord, v1::Sound, [source, volume, data] }
same_fields! { sim::ListenerRecord, v1::Listener, [id], each [sounds] }
same_fields! { sim::StreamRecord, v1::Stream, [name, state] }
same_fields! {
    sim::WorldRecord, v1::World,
    [tick, last_id, size, names, seed],
    each [entities, timers, sparks, flames, made, heard, streams]
}

// A map's ways are stored beside it.
same_fields_from! { sim::Map, v1::Map, [kind, corner, size, values] }

impl From<v1::Map> for sim::Map {
    fn from(map: v1::Map) -> Self {
        Self {
            kind: map.kind.into(),
            corner: map.corner,
            size: map.size,
            values: map.values,
            ways: Vec::new(),
        }
    }
}

impl From<v1::Controls> for sim::Controls {
    fn from(controls: v1::Controls) -> Self {
        Self {
            seat: controls.seat.into(),
            held: controls.held,
            again: controls.again,
            pointer: controls.pointer.map(Into::into),
            text: controls.text,
            wheel: 0,
        }
    }
}

impl From<sim::Input> for v1::Input {
    fn from(input: sim::Input) -> Self {
        Self(input.0.into_iter().map(Into::into).collect())
    }
}

impl From<v1::Input> for sim::Input {
    fn from(input: v1::Input) -> Self {
        Self(input.0.into_iter().map(Into::into).collect())
    }
}

impl From<sim::Input> for v2::TickInput {
    fn from(input: sim::Input) -> Self {
        let mut wheels: Vec<i8> = input.0.iter().map(|controls| controls.wheel).collect();
        while wheels.last() == Some(&0) {
            wheels.pop();
        }
        Self {
            wheels,
            seats: input.into(),
        }
    }
}

impl From<v2::TickInput> for sim::Input {
    fn from(input: v2::TickInput) -> Self {
        let mut live = Self::from(input.seats);
        for (controls, wheel) in live.0.iter_mut().zip(input.wheels) {
            controls.wheel = wheel;
        }
        live
    }
}

impl From<sim::MapKind> for v1::MapKind {
    fn from(kind: sim::MapKind) -> Self {
        match kind {
            sim::MapKind::Sound => Self::Sound,
            sim::MapKind::Sight => Self::Sight,
            sim::MapKind::Distance { diagonal, wraps } => Self::Distance { diagonal, wraps },
        }
    }
}

impl From<v1::MapKind> for sim::MapKind {
    fn from(kind: v1::MapKind) -> Self {
        match kind {
            v1::MapKind::Sound => Self::Sound,
            v1::MapKind::Sight => Self::Sight,
            v1::MapKind::Distance { diagonal, wraps } => Self::Distance { diagonal, wraps },
        }
    }
}

impl From<content::Key> for v1::Key {
    fn from(key: content::Key) -> Self {
        match key {
            content::Key::Number(number) => Self::Number(number),
            content::Key::Text(text) => Self::Text(text),
            content::Key::Bool(value) => Self::Bool(value),
        }
    }
}

impl From<v1::Key> for content::Key {
    fn from(key: v1::Key) -> Self {
        match key {
            v1::Key::Number(number) => Self::Number(number),
            v1::Key::Text(text) => Self::Text(text),
            v1::Key::Bool(value) => Self::Bool(value),
        }
    }
}

impl From<Vec<content::Key>> for v1::ContentPath {
    fn from(path: Vec<content::Key>) -> Self {
        Self(path.into_iter().map(Into::into).collect())
    }
}

impl From<v1::ContentPath> for Vec<content::Key> {
    fn from(path: v1::ContentPath) -> Self {
        path.0.into_iter().map(Into::into).collect()
    }
}
