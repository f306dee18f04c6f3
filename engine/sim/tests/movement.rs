//! The order of collisions, crowds and rings.

use super::support::{board, take_events};
use crate::sim::cell::area;
use crate::sim::groups::Group;
use crate::sim::{ANY, Cell, Data, Direction, EventId, SelectorId, Traits, builtin};
use proptest::collection::vec;
use proptest::prelude::*;
use std::cmp::Reverse;
use std::collections::BTreeSet;

const SIDE: i32 = 4;
const SOFT: SelectorId = 1;
const SOLID: SelectorId = 100;

#[derive(Clone, Debug)]
struct Piece {
    cell: Cell,
    priority: i32,
    is_solid: bool,
    is_blockable: bool,
    step: Option<Direction>,
}

impl Piece {
    fn traits(&self) -> Traits {
        Traits {
            priority: self.priority,
            selectors: vec![ANY, if self.is_solid { SOLID } else { SOFT }],
            blocked_by: if self.is_blockable {
                vec![SOLID]
            } else {
                Vec::new()
            },
            ..Traits::new(SOFT)
        }
    }
}

/// A collision, or an arrival, which meets nobody and does not fail.
#[derive(Debug, PartialEq)]
struct Meeting {
    mover: usize,
    other: Option<usize>,
    has_failed: bool,
}

#[derive(Debug, PartialEq)]
struct Aftermath {
    cells: Vec<Cell>,
    meetings: Vec<Meeting>,
}

fn all_cells() -> impl Iterator<Item = Cell> {
    area((0, 0), (SIDE, SIDE))
}

fn any_direction() -> impl Strategy<Value = Direction> {
    prop::sample::select(&Direction::ALL[..])
}

prop_compose! {
    fn any_piece()(
        cell in (0..SIDE, 0..SIDE),
        priority in -1..2,
        is_solid in any::<bool>(),
        is_blockable in any::<bool>(),
        step in prop::option::weighted(0.8, any_direction()),
    ) -> Piece {
        Piece { cell, priority, is_solid, is_blockable, step }
    }
}

/// Lets the engine make the pieces' steps, with only some events wanted.
fn simulate(pieces: &[Piece], wanted: &[EventId]) -> Aftermath {
    let mut world = board((SIDE, SIDE), pieces.iter().map(Piece::traits).collect());
    world.events.wanted = Default::default();
    for &event in wanted {
        world.events.wanted[event as usize] = vec![ANY];
    }
    let mut slots = Vec::new();
    for (kind, piece) in (0..).zip(pieces) {
        slots.push(world.spawn(kind, piece.cell).unwrap());
    }
    // The youngest asks first, to show that the order of asking counts for nothing.
    for (&slot, piece) in slots.iter().zip(pieces).rev() {
        if let Some(direction) = piece.step {
            world.step(slot, direction);
        }
    }
    let mut events = Vec::new();
    while world.move_round(|| true) {
        events.extend(take_events(&mut world));
    }

    for cell in all_cells() {
        for selector in [ANY, SOLID] {
            let oldest = world.occupants(cell, selector).min();
            assert_eq!(world.oldest_at(cell, selector), oldest);
        }
    }
    let meetings = events.into_iter().map(|event| Meeting {
        mover: event.first,
        other: event.second,
        has_failed: matches!(event.data, Data::Hit { blocked: true, .. }),
    });
    Aftermath {
        meetings: meetings.collect(),
        cells: slots
            .iter()
            .map(|&slot| world.entity(slot).cell())
            .collect(),
    }
}

/// The model: again and again, the first in order who waits for nobody moves. Those who still
/// have their step afterwards wait on a circle.
fn move_all_who_can(pieces: &mut [Piece]) -> Vec<Meeting> {
    let mut order: Vec<usize> = (0..pieces.len()).collect();
    order.sort_by_key(|&index| precedence(pieces, index));
    let mut meetings = Vec::new();
    while let Some(&mover) = order.iter().find(|&&mover| may_move(pieces, mover)) {
        meetings.extend(make_step(pieces, mover, &order));
    }
    meetings
}

fn precedence(pieces: &[Piece], index: usize) -> (Reverse<i32>, usize) {
    (Reverse(pieces[index].priority), index)
}

/// A mover waits for everyone who is leaving the cell ahead, unless they meet head on and the
/// mover comes first.
fn may_move(pieces: &[Piece], mover: usize) -> bool {
    let Some(direction) = pieces[mover].step else {
        return false;
    };
    let target = direction.ahead_of(pieces[mover].cell);
    let is_awaited = |other: usize| match pieces[other].step {
        None => false,
        Some(step) if step == direction.opposite() => {
            precedence(pieces, other) < precedence(pieces, mover)
        }
        Some(_) => true,
    };
    !(0..pieces.len()).any(|other| pieces[other].cell == target && is_awaited(other))
}

fn make_step(pieces: &mut [Piece], mover: usize, order: &[usize]) -> Vec<Meeting> {
    let direction = pieces[mover].step.take().unwrap();
    let target = direction.ahead_of(pieces[mover].cell);
    let meeting = |other, has_failed| Meeting {
        mover,
        other,
        has_failed,
    };
    if !all_cells().any(|cell| cell == target) {
        return vec![meeting(None, true)];
    }
    let mut met = order.to_vec();
    met.retain(|&other| pieces[other].cell == target);
    let blocks = |&other: &usize| pieces[mover].is_blockable && pieces[other].is_solid;
    let blocker = met.iter().position(blocks);
    match blocker {
        Some(place) => met.truncate(place + 1),
        None => pieces[mover].cell = target,
    }
    met.into_iter()
        .map(|other| meeting(Some(other), blocker.is_some()))
        .collect()
}

/// Returns where a piece ends that waits on a circle: a step on if it is in a ring.
fn cell_after_rings(pieces: &[Piece], piece: &Piece) -> Cell {
    let next_cell = |cell: &Cell| {
        let occupant = pieces.iter().find(|other| other.cell == *cell)?;
        Some(occupant.step?.ahead_of(*cell))
    };
    let route = std::iter::successors(next_cell(&piece.cell), next_cell);
    if route.take(pieces.len()).any(|cell| cell == piece.cell) {
        next_cell(&piece.cell).unwrap()
    } else {
        piece.cell
    }
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn steps_resolve_by_priority_and_age(mut pieces in vec(any_piece(), 1..24)) {
        let aftermath = simulate(&pieces, &[builtin::COLLIDE]);
        let meetings = move_all_who_can(&mut pieces);
        prop_assume!(pieces.iter().all(|piece| piece.step.is_none()));
        let cells = pieces.iter().map(|piece| piece.cell).collect();
        prop_assert_eq!(aftermath, Aftermath { cells, meetings });
    }

    #[test]
    fn crowds_arrive_in_the_same_order_whether_or_not_their_collisions_are_wanted(
        mut pieces in vec(any_piece(), 1..162),
    ) {
        // Most are squeezed into two cells, which then hold crowds that block nobody.
        for piece in &mut pieces {
            let (x, y) = piece.cell;
            piece.cell = (x % 2, y / 3);
            piece.is_solid &= y == 3;
        }
        let mut noticed = simulate(&pieces, &[builtin::COLLIDE, builtin::ARRIVE]);
        noticed.meetings.retain(|meeting| meeting.other.is_none() && !meeting.has_failed);
        prop_assert_eq!(simulate(&pieces, &[builtin::ARRIVE]), noticed);
    }

    #[test]
    fn on_a_packed_board_rings_turn_and_those_behind_them_stand(
        steps in vec(any_direction(), 16),
        gaps in vec((0..SIDE, 0..SIDE), 0..3),
    ) {
        let mut pieces = Vec::new();
        for (cell, step) in all_cells().zip(steps) {
            if !gaps.contains(&cell) {
                let step = Some(step);
                pieces.push(Piece { cell, priority: 0, is_solid: true, is_blockable: true, step });
            }
        }
        let aftermath = simulate(&pieces, &[builtin::COLLIDE]);
        move_all_who_can(&mut pieces);
        let expected = pieces.iter().map(|piece| cell_after_rings(&pieces, piece));
        prop_assert_eq!(aftermath.cells, Vec::from_iter(expected));
    }

    #[test]
    fn a_group_stays_in_order_of_age(starts in vec(0u32..1500, 0..20), stride in 1u32..50) {
        let mut group = Group::default();
        let mut model = BTreeSet::new();
        for start in starts {
            for id in (0..60).map(|step| (start + step * stride) % 1500) {
                if model.remove(&id) {
                    group.leave(id);
                } else {
                    model.insert(id);
                    group.join(id, id);
                }
            }
        }
        prop_assert_eq!(group.count(), model.len());
        prop_assert_eq!(Vec::from_iter(group.slots()), Vec::from_iter(model));
    }
}

proptest! {
    #![proptest_config(crate::seeded(50))]

    #[test]
    fn steps_into_crowds_resolve_by_priority_and_age(mut pieces in vec(any_piece(), 60..100)) {
        // They are squeezed into two cells of the top row, where few block and most meet head on.
        for piece in &mut pieces {
            let (x, y) = piece.cell;
            piece.cell = (x % 2, 0);
            piece.is_solid &= (x, y) == (3, 3);
            if y > 0 {
                piece.step = Some([Direction::Right, Direction::Left][x as usize % 2]);
            }
        }
        let aftermath = simulate(&pieces, &[builtin::COLLIDE]);
        let meetings = move_all_who_can(&mut pieces);
        let cells = pieces.iter().map(|piece| piece.cell).collect();
        prop_assert_eq!(aftermath, Aftermath { cells, meetings });
    }
}
