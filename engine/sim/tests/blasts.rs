//! Where and when a blast burns, and whom it catches.

use super::support::{board, take_events};
use crate::sim::{BlastResponse, Cell, Direction, KindId, SelectorId, Traits};
use BlastResponse::{Blocker, PassThrough, Stopper};
use proptest::collection::vec;
use proptest::prelude::*;
use std::collections::BTreeMap;

const SIDE: i32 = 9;
const FLAME_KIND: KindId = 0;
const FLAME: SelectorId = 1;
const THING: SelectorId = 2;

#[derive(Clone, Debug)]
struct Thing {
    cell: Cell,
    blast: BlastResponse,
    shields: bool,
}

impl Thing {
    fn traits(&self) -> Traits {
        Traits {
            blast: self.blast,
            shields: self.shields,
            ..Traits::new(THING)
        }
    }
}

fn any_thing() -> impl Strategy<Value = Thing> {
    let sorts = vec![
        (PassThrough, false),
        (Stopper, false),
        (Stopper, true),
        (Blocker, false),
    ];
    let parts = ((0..SIDE, 0..SIDE), prop::sample::select(sorts));
    parts.prop_map(|(cell, (blast, shields))| Thing {
        cell,
        blast,
        shields,
    })
}

/// The model: returns each cell that lights, with its distance from the centre.
fn lit_cells(things: &[Thing], centre: Cell, power: u32) -> BTreeMap<Cell, u32> {
    let holds = |cell, response| {
        things
            .iter()
            .any(|it| it.cell == cell && it.blast == response)
    };
    let mut lit = BTreeMap::new();
    if power > 0 {
        lit.insert(centre, 0);
    }
    for &direction in Direction::ways(false) {
        let mut cell = centre;
        for distance in 1..power {
            cell = direction.ahead_of(cell);
            let is_on_board = (0..SIDE).contains(&cell.0) && (0..SIDE).contains(&cell.1);
            if !is_on_board || holds(cell, Blocker) {
                break;
            }
            lit.insert(cell, distance);
            if holds(cell, Stopper) {
                break;
            }
        }
    }
    lit
}

/// The model: a flame catches the oldest shield in its cell, or else everything there.
fn victims(things: &[Thing], cell: Cell) -> Vec<usize> {
    let here: Vec<usize> = (0..things.len())
        .filter(|&at| things[at].cell == cell)
        .collect();
    match here.iter().find(|&&at| things[at].shields) {
        Some(&shield) => vec![shield],
        None => here,
    }
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn a_blast_lights_and_catches_along_its_arms(
        things in vec(any_thing(), 0..40),
        centre in (0..SIDE, 0..SIDE),
        power in 0u32..7,
        spread_ticks in 0u32..3,
        burn_ticks in 0u32..4,
    ) {
        let mut kinds = vec![Traits { spread_ticks, burn_ticks, ..Traits::new(FLAME) }];
        kinds.extend(things.iter().map(Thing::traits));
        let mut world = board((SIDE, SIDE), kinds);
        for (kind, thing) in (1..).zip(&things) {
            world.spawn(kind, thing.cell).unwrap();
        }
        world.blast(FLAME_KIND, centre, power, None).unwrap();

        let lit = lit_cells(&things, centre, power);
        for tick in 1..20 {
            world.tick = tick.into();
            world.expire_flames();
            loop {
                world.light_sparks(|| true).unwrap();
                if !world.catch(|| true) {
                    break;
                }
            }

            let mut expected_flames = Vec::new();
            let mut expected_caught = Vec::new();
            for (&cell, &distance) in &lit {
                let first_tick = 1 + distance * spread_ticks;
                if tick == first_tick {
                    expected_caught.extend(victims(&things, cell));
                }
                if (first_tick..=first_tick + burn_ticks).contains(&tick) {
                    expected_flames.push(cell);
                }
            }
            expected_caught.sort_unstable();

            let mut flames = Vec::from_iter(world.all(FLAME).map(|slot| world.entity(slot).cell()));
            flames.sort_unstable();
            prop_assert_eq!(flames, expected_flames);
            let mut caught = Vec::from_iter(take_events(&mut world).iter().map(|it| it.first));
            caught.sort_unstable();
            prop_assert_eq!(caught, expected_caught);
        }
    }
}
