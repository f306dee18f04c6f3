//! Collisions, blasts and sound, held against slow models that read like the rules.

use super::{entity::area, *};
use proptest::{collection::vec, prelude::*};
use std::collections::BTreeMap;

const SOLID: SelectorId = 100;

fn world(size: (i32, i32), kinds: Vec<Traits>) -> World {
    let mut world = World::new(kinds);
    world.reset(size.0, size.1).unwrap();
    for event in [builtin::COLLIDE, builtin::CAUGHT, builtin::HEARD] {
        world.events.wanted[event as usize] = vec![ANY];
    }
    world
}

/// The queue's events, each with its entities' slots. In these tests a slot is the order of spawning.
fn take_events(world: &mut World) -> Vec<(usize, Option<usize>, Data)> {
    let slot = |subject: &Subject| {
        if let Subject::Slot(slot) = subject {
            Some(*slot as usize)
        } else {
            None
        }
    };
    world
        .events
        .queue
        .drain(..)
        .map(|event| {
            (
                slot(&event.subjects[0]).unwrap(),
                slot(&event.subjects[1]),
                event.data,
            )
        })
        .collect()
}

fn ahead((x, y): Cell, way: Direction) -> Cell {
    (x + way.offset().0, y + way.offset().1)
}

#[derive(Clone, Debug)]
struct Piece {
    cell: Cell,
    priority: i32,
    is_solid: bool,
    is_blockable: bool,
    way: Option<Direction>,
}

/// Mover, other, and whether the move failed.
type Hit = (usize, Option<usize>, bool);

const SIDE: i32 = 4;

fn pieces() -> impl Strategy<Value = Vec<Piece>> {
    let way = prop::option::weighted(0.8, prop::sample::select(&Direction::ALL[..]));
    let piece = ((0..SIDE, 0..SIDE), -1..2, any::<bool>(), any::<bool>(), way);
    vec(
        piece.prop_map(|(cell, priority, is_solid, is_blockable, way)| Piece {
            cell,
            priority,
            is_solid,
            is_blockable,
            way,
        }),
        1..24,
    )
}

fn simulate(pieces: &[Piece]) -> (Vec<Cell>, Vec<Hit>) {
    simulate_with(pieces, |_| {})
}

fn simulate_with(pieces: &[Piece], prepare: fn(&mut World)) -> (Vec<Cell>, Vec<Hit>) {
    let traits = |piece: &Piece| Traits {
        priority: piece.priority,
        selectors: vec![ANY, if piece.is_solid { SOLID } else { 1 }],
        blocked_by: Vec::from_iter(piece.is_blockable.then_some(SOLID)),
        ..Traits::new(1)
    };
    let mut world = world((SIDE, SIDE), pieces.iter().map(traits).collect());
    let slots: Vec<_> = (0..)
        .zip(pieces)
        .map(|(kind, piece)| world.spawn(kind, piece.cell).unwrap())
        .collect();
    // The order of asking counts for nothing.
    slots
        .iter()
        .zip(pieces)
        .rev()
        .for_each(|(&slot, piece)| piece.way.into_iter().for_each(|way| world.step(slot, way)));
    prepare(&mut world);
    while world.move_round(|| true) {}
    for (cell, selector) in area((0, 0), (SIDE, SIDE)).flat_map(|cell| [(cell, ANY), (cell, SOLID)])
    {
        assert_eq!(
            world.oldest_at(cell, selector),
            world.occupants(cell, selector).min()
        );
    }
    let hits = take_events(&mut world)
        .into_iter()
        .map(|(mover, other, data)| {
            (
                mover,
                other,
                matches!(data, Data::Hit { blocked: true, .. }),
            )
        });
    (
        slots
            .iter()
            .map(|&slot| world.entity(slot).cell())
            .collect(),
        hits.collect(),
    )
}

/// Again and again, the first in order who waits for nobody moves. Those left wait on a circle.
fn move_all_who_can(pieces: &mut [Piece]) -> Vec<Hit> {
    let (mut order, mut hits) = (Vec::from_iter(0..pieces.len()), Vec::new());
    order.sort_by_key(|&index| (-pieces[index].priority, index));
    loop {
        let waits = |place: usize, way: Direction| {
            let is_leaving = |(other_place, &other): (usize, &usize)| {
                let is_first = |other_way| other_way != way.opposite() || other_place < place;
                pieces[other].cell == ahead(pieces[order[place]].cell, way)
                    && pieces[other].way.is_some_and(is_first)
            };
            order.iter().enumerate().any(is_leaving)
        };
        let free = (0..order.len()).find(|&place| {
            pieces[order[place]]
                .way
                .is_some_and(|way| !waits(place, way))
        });
        let Some(mover) = free.map(|place| order[place]) else {
            return hits;
        };
        let target = ahead(pieces[mover].cell, pieces[mover].way.take().unwrap());
        if !area((0, 0), (SIDE, SIDE)).any(|cell| cell == target) {
            hits.push((mover, None, true));
            continue;
        }
        let mut met: Vec<_> = order
            .iter()
            .copied()
            .filter(|&other| pieces[other].cell == target)
            .collect();
        let blocker = met
            .iter()
            .position(|&other| pieces[mover].is_blockable && pieces[other].is_solid);
        met.truncate(blocker.map_or(met.len(), |place| place + 1));
        hits.extend(
            met.into_iter()
                .map(|other| (mover, Some(other), blocker.is_some())),
        );
        if blocker.is_none() {
            pieces[mover].cell = target;
        }
    }
}

proptest! {
    #![proptest_config(crate::seeded(1500))]

    #[test]
    fn steps_resolve_by_priority_and_age(mut pieces in pieces()) {
        let (cells, hits) = simulate(&pieces);
        let expected = move_all_who_can(&mut pieces);
        prop_assume!(pieces.iter().all(|piece| piece.way.is_none()));
        prop_assert_eq!(hits, expected);
        prop_assert_eq!(cells, Vec::from_iter(pieces.iter().map(|piece| piece.cell)));
    }

    #[test]
    fn crowds_arrive_in_the_same_order_whether_or_not_their_collisions_are_wanted(lots in vec(pieces(), 1..8)) {
        let squeeze = |piece: &Piece| Piece { cell: (piece.cell.0 % 2, piece.cell.1 / 3), is_solid: piece.is_solid && piece.cell.1 == 3, ..piece.clone() };
        let pieces: Vec<_> = lots.iter().flatten().map(squeeze).collect();
        let (cells, mut events) = simulate_with(&pieces, |world| world.events.wanted[builtin::ARRIVE as usize] = vec![ANY]);
        events.retain(|&(_, other, is_blocked)| other.is_none() && !is_blocked);
        let only_arrivals = |world: &mut World| world.events.wanted.swap(builtin::ARRIVE as usize, builtin::COLLIDE as usize);
        prop_assert_eq!(simulate_with(&pieces, only_arrivals), (cells, events));
    }

    #[test]
    fn a_group_stays_in_order_of_age(ids in vec(0u32..1500, 0..20), stride in 1u32..50) {
        let (mut group, mut model) = (groups::Group::default(), std::collections::BTreeSet::new());
        for id in ids.into_iter().flat_map(|start| (0..60).map(move |step| (start + step * stride) % 1500)) {
            if model.remove(&id) { group.leave(id) } else { model.insert(id); group.join(id, id) }
        }
        prop_assert_eq!((group.count(), Vec::from_iter(group.slots())), (model.len(), Vec::from_iter(model)));
    }

    #[test]
    fn in_a_solid_crowd_rings_turn_and_those_behind_them_stand(ways in vec(prop::sample::select(&Direction::ALL[..]), 16), gaps in vec(0usize..16, 0..3)) {
        let cells = area((0, 0), (SIDE, SIDE)).zip(ways).enumerate().filter(|(index, _)| !gaps.contains(index));
        let mut pieces: Vec<_> = cells.map(|(_, (cell, way))| Piece { cell, priority: 0, is_solid: true, is_blockable: true, way: Some(way) }).collect();
        let (cells, _) = simulate(&pieces);
        move_all_who_can(&mut pieces);
        let next = |cell: &Cell| pieces.iter().find(|piece| piece.cell == *cell)?.way.map(|way| ahead(*cell, way));
        let is_in_ring = |start| std::iter::successors(Some(start), next).skip(1).take(16).any(|cell| cell == start);
        let expected = pieces.iter().map(|piece| if is_in_ring(piece.cell) { next(&piece.cell).unwrap() } else { piece.cell });
        prop_assert_eq!(cells, Vec::from_iter(expected));
    }

    #[test]
    fn a_blast_lights_and_catches_along_its_arms(
        things in vec(((0..9, 0..9), 1u16..5), 0..40),
        centre in (0..9, 0..9),
        power in 0u32..7,
        (spread_ticks, burn_ticks) in (0u32..3, 0u32..4),
    ) {
        use BlastResponse::*;
        let thing = |blast, shields| Traits { blast, shields, ..Traits::new(2) };
        let flame = Traits { spread_ticks, burn_ticks, ..Traits::new(1) };
        let kinds = vec![flame, thing(PassThrough, false), thing(Stopper, false), thing(Stopper, true), thing(Blocker, false)];
        let here = |cell| things.iter().enumerate().filter(move |(_, thing)| thing.0 == cell).map(|(index, thing)| (index, &kinds[usize::from(thing.1)]));

        let mut lit = BTreeMap::from_iter((power > 0).then_some((centre, 1)));
        for &way in Direction::ways(false) {
            let mut cell = centre;
            for distance in 1..power {
                cell = ahead(cell, way);
                if !(0..9).contains(&cell.0) || !(0..9).contains(&cell.1) || here(cell).any(|thing| thing.1.blast == Blocker) {
                    break;
                }
                lit.insert(cell, u64::from(1 + distance * spread_ticks));
                if here(cell).any(|thing| thing.1.blast == Stopper) {
                    break;
                }
            }
        }
        let victims = |cell| here(cell).find(|thing| thing.1.shields).map_or_else(|| here(cell).collect(), |shield| vec![shield]);
        let mut expected: Vec<_> = lit.iter().flat_map(|(&cell, &tick)| victims(cell).into_iter().map(move |thing| (thing.0, tick))).collect();

        let (mut world, mut caught) = (world((9, 9), kinds.clone()), Vec::new());
        things.iter().for_each(|&(cell, kind)| _ = world.spawn(kind, cell));
        world.blast(0, centre, power, None).unwrap();
        for tick in 1..20 {
            world.tick = tick;
            world.expire_flames();
            while world.light_sparks().is_ok() && world.catch(|| true) {}
            caught.extend(take_events(&mut world).into_iter().map(|event| (event.0, tick)));
            let mut burning: Vec<_> = world.all(1).map(|slot| world.entity(slot).cell()).collect();
            burning.sort_unstable();
            let due = lit.iter().filter(|&(_, &since)| (since..=since + u64::from(burn_ticks)).contains(&tick));
            prop_assert_eq!(burning, Vec::from_iter(due.map(|(&cell, _)| cell)));
        }
        caught.sort_unstable();
        expected.sort_unstable();
        prop_assert_eq!(caught, expected);
    }

    #[test]
    fn each_cell_hears_the_loudest_route(
        dampers in vec(((0..9, 0..7), 0u16..4), 0..50),
        ears in vec((0..8, 0..6), 0..4),
        source in (0..9, 0..7),
        volume in 0i32..20,
    ) {
        const DAMPING: [u16; 4] = [1, 2, 5, 1000];
        let cost = |cell| 1 + dampers.iter().filter(|damper| damper.0 == cell).map(|damper| i32::from(DAMPING[usize::from(damper.1)])).sum::<i32>();
        let mut levels: BTreeMap<_, _> = area((0, 0), (9, 7)).map(|cell| (cell, if cell == source { volume } else { 0 })).collect();
        for cell in (0..volume).flat_map(|_| area((0, 0), (9, 7))) {
            let loudest = Direction::ALL.iter().filter_map(|&way| levels.get(&ahead(cell, way))).max().unwrap() - cost(cell);
            levels.insert(cell, levels[&cell].max(loudest));
        }

        let dampers_and_ear = DAMPING.map(|damping| Traits { damping, ..Traits::new(1) }).into_iter().chain([Traits { hears: true, size: (2, 2), ..Traits::new(2) }]);
        let mut world = world((9, 7), dampers_and_ear.collect());
        ears.iter().map(|&cell| (cell, 4)).chain(dampers.iter().copied()).for_each(|(cell, kind)| _ = world.spawn(kind, cell));
        let map = world.sound_map(source, volume);
        for (&cell, &level) in &levels {
            prop_assert_eq!(map.at(cell).unwrap_or(0), level, "at {:?}", cell);
        }
        world.sound(Heard { source, volume, data: None }).unwrap();
        world.spread_sounds(|_| true);
        let heard = take_events(&mut world).into_iter().map(|(ear, _, data)| (ear, if let Data::Heard(sound) = data { sound.volume } else { 0 }));
        let expected = ears.iter().map(|&ear| area(ear, (2, 2)).map(|cell| levels[&cell]).max().unwrap()).enumerate();
        prop_assert_eq!(Vec::from_iter(heard), Vec::from_iter(expected.filter(|ear| ear.1 > 0)));
    }
}
