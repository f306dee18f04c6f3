//! Long work can be stopped, and nothing grows without a limit.

use super::support::{board, spawn_crowd, take_events};
use crate::limits;
use crate::sim::world::MOST_TRAILS;
use crate::sim::{ANY, Direction, Heard, SelectorId, Slot, Stopped, Traits, Walk, World};
use std::cell::Cell as Counter;
use std::rc::Rc;

/// Returns a `go_on` that says yes so many times, and then no.
fn allow(polls: usize) -> impl Fn() -> bool {
    let asked = Counter::new(0);
    move || asked.replace(asked.get() + 1) < polls
}

/// Makes a board with one kind, on which no events are wanted.
fn quiet_board(size: (i32, i32), kind: Traits) -> World {
    let mut world = board(size, vec![kind]);
    world.events.wanted = Default::default();
    world
}

/// Spawns a crowd in each cell of a board of 2 × 2, and lets all step clockwise.
fn crowds_in_a_ring(world: &mut World, count: usize) -> Vec<Slot> {
    let mut slots = Vec::new();
    for (cell, direction) in [
        ((0, 0), Direction::Right),
        ((1, 0), Direction::Down),
        ((1, 1), Direction::Left),
        ((0, 1), Direction::Up),
    ] {
        for slot in spawn_crowd(world, 0, cell, count) {
            world.step(slot, direction);
            slots.push(slot);
        }
    }
    slots
}

#[test]
fn maps_and_paths_stop_part_way_across_an_empty_board() {
    let world = quiet_board((200, 200), Traits::new(1));
    let walk = Walk::default();
    assert_eq!(
        world.distance_map(&[(0, 0)], &walk, allow(50)),
        Err(Stopped)
    );
    assert_eq!(
        world.path((199, 199), (0, 0), &walk, allow(50)),
        Err(Stopped)
    );
    assert_eq!(world.sight_map((0, 0), 256, None, allow(50)), Err(Stopped));
    // The first stops while it fills in the rows' costs, and the second during the flood.
    assert_eq!(world.sound_map((0, 0), 500, allow(50)), Err(Stopped));
    assert_eq!(world.sound_map((0, 0), 500, allow(250)), Err(Stopped));
}

#[test]
fn work_stops_part_way_through_one_crowded_cell() {
    let mut world = quiet_board((3, 1), Traits::new(1));
    spawn_crowd(&mut world, 0, (1, 0), 1000);
    let walk = Walk {
        blocked_by: vec![2],
        ..Walk::default()
    };
    assert_eq!(world.sees((0, 0), (2, 0), allow(500)), Err(Stopped));
    assert_eq!(world.sees((0, 0), (2, 0), allow(1000)), Ok(true));
    assert_eq!(world.sight_map((0, 0), 2, None, allow(500)), Err(Stopped));
    assert_eq!(
        world.distance_map(&[(0, 0)], &walk, allow(500)),
        Err(Stopped)
    );

    world.blast(0, (0, 0), 3, None).unwrap();
    world.light_sparks(|| true).unwrap();
    world.tick += 1;
    assert_eq!(world.light_sparks(allow(500)).err(), Some(Stopped.into()));
}

#[test]
fn spreading_stops_within_one_sound() {
    let ear = Traits {
        hears: true,
        ..Traits::new(1)
    };
    let mut world = board((200, 200), vec![ear]);
    world.spawn(0, (199, 199)).unwrap();
    let sound = Heard {
        source: (0, 0),
        volume: 500,
        data: None,
    };
    world.sound(sound).unwrap();
    let go_on = allow(50);
    assert!(!world.spread_sounds(|_| go_on()));
    assert_eq!(world.heard_count(), 0);
}

#[test]
fn a_round_stops_part_way_through_moves_into_empty_cells() {
    let mut world = quiet_board((1000, 2), Traits::new(1));
    for x in 0..1000 {
        let slot = world.spawn(0, (x, 0)).unwrap();
        world.step(slot, Direction::Down);
    }
    world.move_round(allow(2));
    let moved = world
        .all(ANY)
        .filter(|&slot| world.entity(slot).cell().1 == 1);
    assert!((1..1000).contains(&moved.count()));
}

#[test]
fn a_round_stops_part_way_through_a_circle_of_crowds() {
    let mut world = quiet_board((2, 2), Traits::new(1));
    let slots = crowds_in_a_ring(&mut world, 100);
    let cells = |world: &World| Vec::from_iter(slots.iter().map(|&slot| world.entity(slot).cell()));
    let before = cells(&world);
    // Each of the 400 is tried once and waits, and then the search through the circle begins.
    world.move_round(allow(450));
    assert_eq!(cells(&world), before);
}

#[test]
fn a_circle_of_crowds_moves_on_in_memory_that_grows_only_with_their_size() {
    let mut world = quiet_board((2, 2), Traits::new(1));
    let slots = crowds_in_a_ring(&mut world, 200);
    while world.move_round(|| true) {}
    for (crowd, cell) in slots.chunks(200).zip([(1, 0), (1, 1), (0, 1), (0, 0)]) {
        assert!(crowd.iter().all(|&slot| world.entity(slot).cell() == cell));
    }
    assert!(world.movement.stack.capacity() <= 10 * slots.len());
}

#[test]
fn a_long_list_blocks_just_what_it_names_whether_alone_or_in_a_crowd() {
    let listed: Vec<SelectorId> = (10..1000).rev().step_by(2).collect();
    let mut walker = Traits::new(1);
    walker.set_blocked_by(listed.clone());
    let walk = Walk {
        blocked_by: listed,
        ..Walk::default()
    };
    for count in [1, 20, 2000] {
        for (selector, is_free) in [(500, true), (501, false)] {
            let mut world = board((3, 1), vec![walker.clone(), Traits::new(selector)]);
            let mover = world.spawn(0, (0, 0)).unwrap();
            spawn_crowd(&mut world, 1, (1, 0), count);
            assert_eq!(world.can_step(mover, Direction::Right), is_free);
            let route = world.path((0, 0), (2, 0), &walk, || true).unwrap();
            assert_eq!(route.is_some(), is_free);
            world.step(mover, Direction::Right);
            world.move_round(|| true);
            assert_eq!(world.entity(mover).cell() == (1, 0), is_free);
        }
    }
}

#[test]
fn a_flame_catches_a_crowd_once_and_by_priority() {
    let mut world = board((1, 1), vec![Traits::new(1)]);
    for priority in 0..100 {
        let traits = Traits {
            priority,
            ..Traits::new(1)
        };
        world.spawn_with(0, (0, 0), Some(traits)).unwrap();
    }
    world.blast(0, (0, 0), 1, None).unwrap();
    for tick in 0..2 {
        world.tick = tick;
        world.expire_flames();
        world.light_sparks(|| true).unwrap();
        assert!(world.catch(|| true));
    }
    let caught = take_events(&mut world).into_iter().map(|event| event.first);
    assert!(caught.eq((0..100).rev()));
}

#[test]
fn flames_cannot_remember_more_than_the_limit() {
    for are_passing in [false, true] {
        let mut world = quiet_board((2, 1), Traits::new(1));
        for _ in 0..100 {
            world.blast(0, (1, 0), 1, None).unwrap();
        }
        world.light_sparks(|| true).unwrap();
        if are_passing {
            let mover = world.spawn(0, (0, 0)).unwrap();
            for _ in 0..limits::CATCHES + 100 {
                world.walk_into_flame(mover, 0);
            }
            assert_eq!(world.blasts.passers.len(), limits::CATCHES + 1);
        } else {
            spawn_crowd(&mut world, 0, (1, 0), limits::CATCHES / 100 + 1);
            assert!(world.catch(|| true));
        }
        let error = world.light_sparks(|| true).err().unwrap();
        assert!(error.contains("limit of 16000000 catches"), "{error}");
    }
}

#[test]
fn sparks_cannot_gather_past_the_limit() {
    let mut world = quiet_board((1, 1), Traits::new(1));
    for _ in 0..limits::SPARKS {
        world.blast(0, (0, 0), 1, None).unwrap();
        // A tick's own count of blasts starts again after each round that has no flames.
        world.catch(|| true);
    }
    let error = world.blast(0, (0, 0), 1, None).unwrap_err();
    assert!(error.contains("limit of 8000000 cells"), "{error}");
}

#[test]
fn trails_stop_growing_if_nobody_takes_them() {
    let mut world = quiet_board((2, 1), Traits::new(1));
    world.trails = Some(Vec::new());
    let slot = world.spawn(0, (0, 0)).unwrap();
    for _ in 0..MOST_TRAILS + 1 {
        world.place(slot, (0, 0), (0, 0)).unwrap();
    }
    world.step(slot, Direction::Right);
    world.move_round(|| true);
    assert_eq!(world.entity(slot).cell(), (1, 0));
    assert_eq!(world.trails.unwrap().len(), MOST_TRAILS);
}

#[test]
fn entities_cannot_grow_past_the_limit_of_entities() {
    let mut world = quiet_board((64, 64), Traits::new(1));
    let large = Rc::new(Traits {
        size: (64, 64),
        ..Traits::new(1)
    });
    let fitting = limits::ENTITIES / (64 * 64);
    let slots = spawn_crowd(&mut world, 0, (0, 0), fitting + 1);
    for &slot in &slots[..fitting] {
        world.set_traits(slot, large.clone()).unwrap();
    }
    let error = world.set_traits(slots[fitting], large).unwrap_err();
    assert!(error.contains("limit of 2000000 entities"), "{error}");
    assert!(!world.entity(slots[fitting]).traits.is_large());
}

#[test]
fn tags_and_own_long_lists_count_towards_a_limit_until_their_entities_are_swept() {
    let tagged = Traits {
        size: (50, 40),
        selectors: (0..4000).collect(),
        ..Traits::new(1)
    };
    let mut wary = Traits::new(1);
    wary.set_blocked_by(vec![1; limits::ENTITY_TAGS / 4 - 2]);
    for traits in [tagged, wary] {
        let mut world = quiet_board((64, 64), Traits::new(1));
        let traits = Rc::new(traits);
        for slot in spawn_crowd(&mut world, 0, (0, 0), 4) {
            world.set_traits(slot, traits.clone()).unwrap();
        }
        world.remove(0);
        let error = world.spawn(0, (0, 0)).unwrap_err();
        assert!(error.contains("limit of 32000000 tags"), "{error}");
        world.sweep(|_, _| {});
        assert!(world.spawn(0, (0, 0)).is_ok());
    }
}
