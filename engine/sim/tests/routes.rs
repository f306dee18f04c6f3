//! Routes of plain walks, on boards that are several strips wide.

use super::support::board;
use crate::sim::cell::area;
use crate::sim::{Cell, Direction, SelectorId, Traits, Walk};
use proptest::prelude::*;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};
use std::collections::{HashMap, HashSet, VecDeque};

const WALL: SelectorId = 1;
const COIN: SelectorId = 2;

/// The model: a breadth-first search from the goal, and then always the first step that leads down.
fn first_shortest_route(open: &HashSet<Cell>, from: Cell, to: Cell) -> Option<Vec<Direction>> {
    let mut distances = HashMap::from([(to, 0)]);
    let mut queue = VecDeque::from([to]);
    while let Some(cell) = queue.pop_front() {
        for direction in Direction::ways(false) {
            let next = direction.ahead_of(cell);
            if (next == from || open.contains(&next)) && !distances.contains_key(&next) {
                distances.insert(next, distances[&cell] + 1);
                queue.push_back(next);
            }
        }
    }
    let (mut cell, mut steps) = (from, Vec::new());
    for distance in (0..*distances.get(&from)?).rev() {
        let leads_down = |way: &&Direction| distances.get(&way.ahead_of(cell)) == Some(&distance);
        let direction = *Direction::ways(false).iter().find(leads_down).unwrap();
        steps.push(direction);
        cell = direction.ahead_of(cell);
    }
    Some(steps)
}

proptest! {
    #![proptest_config(crate::seeded(100))]

    #[test]
    fn a_route_is_the_first_of_the_shortest(
        width in prop_oneof![Just(64), Just(128), 1..200],
        height in 1..24,
        wall_percent in 0..45,
        seed: u64,
    ) {
        let mut dice = Xoshiro256PlusPlus::seed_from_u64(seed);
        let mut below = |count: i32| (dice.next_u32() % count as u32) as i32;
        let mut world = board((width, height), vec![Traits::new(WALL), Traits::new(COIN)]);
        let mut open = HashSet::new();
        for cell in area((0, 0), (width, height)) {
            if below(100) < wall_percent {
                world.spawn(0, cell).unwrap();
            } else {
                open.insert(cell);
            }
            // So some cells are shared, by a wall and coins or by coins alone.
            while below(4) == 0 {
                world.spawn(1, cell).unwrap();
            }
        }
        let avoid = vec![(below(width), below(height)), (width, 0)];
        open.remove(&avoid[0]);
        let mut walk = Walk { blocked_by: vec![WALL], avoid, ..Walk::default() };

        for _ in 0..4 {
            let (from, to) = ((below(width), below(height)), (below(width), below(height)));
            let expected = first_shortest_route(&open, from, to);
            let length = expected.as_ref().map_or(0, |steps| steps.len() as i32);
            for limit in [None, Some(length)] {
                walk.limit = limit;
                prop_assert_eq!(&world.path(from, to, &walk, || true).unwrap(), &expected);
            }
            if length > 0 {
                walk.limit = Some(length - 1);
                prop_assert_eq!(world.path(from, to, &walk, || true).unwrap(), None);
            }
        }
    }
}
