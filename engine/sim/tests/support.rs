//! Small worlds to try the rules on.

use crate::sim::{ANY, Cell, Data, KindId, Slot, Subject, Traits, World, builtin};

/// Makes an empty board on which all collisions, catches and sounds are wanted.
pub fn board(size: (i32, i32), kinds: Vec<Traits>) -> World {
    let mut world = World::new(kinds);
    world.reset(size.0, size.1).unwrap();
    for event in [builtin::COLLIDE, builtin::CAUGHT, builtin::HEARD] {
        world.events.wanted[event as usize] = vec![ANY];
    }
    world
}

pub fn spawn_crowd(world: &mut World, kind: KindId, cell: Cell, count: usize) -> Vec<Slot> {
    (0..count)
        .map(|_| world.spawn(kind, cell).unwrap())
        .collect()
}

/// An event, with its entities numbered from 0 in the order of their spawning.
pub struct Emitted {
    pub first: usize,
    pub second: Option<usize>,
    pub data: Data,
}

/// Empties the queue. These tests reuse no slots, so a slot gives the order of spawning.
pub fn take_events(world: &mut World) -> Vec<Emitted> {
    let number = |subject: &Subject| match subject {
        Subject::Slot(slot) => Some(*slot as usize),
        _ => None,
    };
    let events = std::iter::from_fn(|| world.next_event());
    events
        .map(|event| Emitted {
            first: number(&event.subjects[0]).unwrap(),
            second: number(&event.subjects[1]),
            data: event.data,
        })
        .collect()
}
