//! How loud a sound is in each cell, and for each listener.

use super::support::{board, take_events};
use crate::sim::cell::area;
use crate::sim::{Cell, Data, Direction, Heard, Traits};
use proptest::collection::vec;
use proptest::prelude::*;
use std::collections::BTreeMap;

const WIDTH: i32 = 9;
const HEIGHT: i32 = 7;
const EAR_SIZE: (i32, i32) = (2, 2);

#[derive(Clone, Debug)]
struct Damper {
    cell: Cell,
    damping: u16,
}

fn any_damper() -> impl Strategy<Value = Damper> {
    let parts = (
        (0..WIDTH, 0..HEIGHT),
        prop::sample::select(vec![1, 2, 5, 1000]),
    );
    parts.prop_map(|(cell, damping)| Damper { cell, damping })
}

/// The model: again and again, each cell takes its loudest neighbour's volume less its own cost.
fn volumes(dampers: &[Damper], source: Cell, volume: i32) -> BTreeMap<Cell, i32> {
    let cells = || area((0, 0), (WIDTH, HEIGHT));
    let mut volumes: BTreeMap<Cell, i32> = cells().map(|cell| (cell, 0)).collect();
    volumes.insert(source, volume);
    for _ in 0..volume {
        for cell in cells() {
            let here = dampers.iter().filter(|damper| damper.cell == cell);
            let damping: i32 = here.map(|damper| i32::from(damper.damping)).sum();
            let neighbours = Direction::ALL.map(|direction| direction.ahead_of(cell));
            let loudest = neighbours.iter().filter_map(|next| volumes.get(next)).max();
            let arriving = loudest.unwrap() - 1 - damping;
            volumes.insert(cell, volumes[&cell].max(arriving));
        }
    }
    volumes
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn each_cell_hears_the_loudest_route(
        dampers in vec(any_damper(), 0..50),
        ears in vec((0..WIDTH - 1, 0..HEIGHT - 1), 0..4),
        source in (0..WIDTH, 0..HEIGHT),
        volume in 0..20,
    ) {
        let ear = Traits { hears: true, size: EAR_SIZE, ..Traits::new(1) };
        let mut world = board((WIDTH, HEIGHT), vec![ear, Traits::new(2)]);
        for &cell in &ears {
            world.spawn(0, cell).unwrap();
        }
        for &Damper { cell, damping } in &dampers {
            let traits = Traits { damping, ..Traits::new(2) };
            world.spawn_with(1, cell, Some(traits)).unwrap();
        }

        let volumes = volumes(&dampers, source, volume);
        let map = world.sound_map(source, volume, || true).unwrap();
        for (&cell, &expected) in &volumes {
            prop_assert_eq!(map.at(cell).unwrap_or(0), expected, "at {:?}", cell);
        }

        let mut expected = Vec::new();
        for (number, &cell) in ears.iter().enumerate() {
            let loudest = area(cell, EAR_SIZE).map(|part| volumes[&part]).max().unwrap();
            if loudest > 0 {
                expected.push((number, loudest));
            }
        }
        world.sound(Heard { source, volume, data: None }).unwrap();
        prop_assert!(world.spread_sounds(|_| true));
        let heard = take_events(&mut world).into_iter().map(|event| match event.data {
            Data::Heard(sound) => (event.first, sound.volume),
            other => panic!("{other:?} is no sound"),
        });
        prop_assert_eq!(Vec::from_iter(heard), expected);
    }
}
