//! Drawing the entities that are in view.

use super::{
    camera::Camera,
    fog::Fog,
    frame::{Figure, Frame, Shape},
    glides::{Glides, Pose},
    scenery::Scenery,
    stamp::{Stamp, turned_about},
};
use crate::{
    content::{Animate, Content, Look, Rect, Sprite},
    limits,
    sim::{ANY, Entity, Slot, World},
};
use rustc_hash::FxHashMap;

/// Sprites may reach this many cells beyond their own.
pub const MARGIN: i32 = 4;
const CORNERS: [(i32, i32); 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];

/// All that decides how the entities look.
pub struct Scene<'a> {
    pub content: &'a Content,
    pub world: &'a World,
    /// The looks of the entities that differ from their kinds.
    pub own_looks: &'a FxHashMap<Slot, Look>,
    pub glides: &'a Glides,
}

impl Scene<'_> {
    pub fn look(&self, slot: Slot) -> &Look {
        let kind = self.world.entity(slot).kind;
        self.own_looks
            .get(&slot)
            .unwrap_or(&self.content.kinds.looks[usize::from(kind)])
    }

    pub fn pose(&self, slot: Slot, time: f64) -> Pose {
        self.glides.pose(self.world, slot, self.look(slot), time)
    }

    /// Adds the entities to what the handlers drew, and puts everything in order.
    pub fn add_to(&self, frame: &mut Frame, fog: Option<&Fog>) {
        let mut slots = self.in_view(frame.camera);
        slots.extend(self.gliding_through_view(frame));
        if let Some(fog) = fog {
            slots.retain(|&slot| fog.shows(self.world.entity(slot)));
        }
        // Within a layer, what is lower on the screen is in front.
        slots.sort_unstable_by_key(|&slot| {
            let entity = self.world.entity(slot);
            (entity.cell().1, entity.id)
        });
        slots.dedup();
        slots.truncate(limits::SHAPES_IN_A_FRAME);
        let mut shapes = Vec::new();
        let scenery = Scenery::of(self.content, self.world, frame);
        if let Some(scenery) = &scenery {
            scenery.add_shapes(&mut shapes);
        }
        for slot in slots {
            self.add_entity(slot, frame, scenery.as_ref(), &mut shapes);
        }
        if let Some(fog) = fog {
            fog.add_shapes(frame.camera, &mut shapes);
        }
        shapes.append(&mut frame.shapes);
        shapes.sort_by(|a, b| a.layer.total_cmp(&b.layer));
        frame.shapes = shapes;
    }

    /// It goes through the entities or the cells, whichever are fewer.
    fn in_view(&self, camera: Camera) -> Vec<Slot> {
        let world = self.world;
        let ((left, top), (right, bottom)) = camera.visible(MARGIN);
        if camera.hides_entities || left > right || top > bottom {
            return Vec::new();
        }
        let cell_count = (right - left + 1) * (bottom - top + 1);
        if world.count(ANY) < cell_count as usize {
            let is_in_view = |&slot: &Slot| {
                let entity = world.entity(slot);
                let ((x, y), (width, height)) = (entity.cell(), entity.traits.size);
                x <= right && y <= bottom && x + width > left && y + height > top
            };
            return world.all(ANY).filter(is_in_view).collect();
        }
        let cells = (top..=bottom).flat_map(|y| (left..=right).map(move |x| (x, y)));
        cells.flat_map(|cell| world.occupants(cell, ANY)).collect()
    }

    /// An entity that has been placed out of view may still be drawn in it.
    fn gliding_through_view(&self, frame: &Frame) -> impl Iterator<Item = Slot> {
        let (camera, time) = (frame.camera, frame.time);
        let ((left, top), (right, bottom)) = camera.visible(MARGIN);
        self.glides.placed().filter(move |&slot| {
            if camera.hides_entities || !self.world.get(slot).is_some_and(|entity| entity.alive) {
                return false;
            }
            let Pose { corner, is_moving } = self.pose(slot, time);
            let (x, y) = (corner.0 as i32, corner.1 as i32);
            is_moving && (left..=right).contains(&x) && (top..=bottom).contains(&y)
        })
    }

    fn add_entity(
        &self,
        slot: Slot,
        frame: &Frame,
        scenery: Option<&Scenery>,
        shapes: &mut Vec<Shape>,
    ) {
        let (entity, look) = (self.world.entity(slot), self.look(slot));
        let is_blinked_out = self
            .world
            .tick
            .checked_div(look.blink_ticks)
            .is_some_and(|turn| turn % 2 == 1);
        if look.hidden || is_blinked_out {
            return;
        }
        let camera = frame.camera;
        let zoom = camera.cell_pixels / self.content.game.cell_pixels;
        let pose = self.pose(slot, frame.time);
        if let Some(scenery) = scenery
            && scenery.add_entity(entity, look, &pose, shapes)
        {
            return;
        }
        let (columns, rows) = (entity.traits.size.0 as f32, entity.traits.size.1 as f32);
        let (x, y) = camera.to_screen((pose.corner.0 + columns / 2.0, pose.corner.1 + rows / 2.0));
        let (x, y) = (x + look.shift.0 * zoom, y + look.shift.1 * zoom);
        let mut add = |color, figure| {
            shapes.push(Shape {
                layer: look.layer,
                color,
                figure,
            })
        };

        let Some(sprite) = look.sprite else {
            let width = columns * camera.cell_pixels * look.scale;
            let height = rows * camera.cell_pixels * look.scale;
            add(
                look.color.times(look.tint),
                block((x, y), width, height, look),
            );
            return;
        };
        let sprite = &self.content.sprites.list[sprite as usize];
        let stamp = |number| {
            Stamp::new(
                self.content,
                sprite,
                number,
                entity.facing,
                (x, y),
                look.scale * zoom,
            )
        };
        let mut add_stamp = |stamp: Stamp| {
            let stretched = stamp.stretched((x, y), look.stretch);
            add(
                look.tint,
                Figure::Stamp(stretched.turned((x, y), look.degrees)),
            );
        };
        if let Some(number) = look.frame {
            add_stamp(stamp(number as u64));
        } else if sprite.joins.is_empty() {
            let number = self.animated_frame(entity, sprite, &pose, frame.time);
            add_stamp(stamp(number));
        } else {
            for (corner, number) in CORNERS.into_iter().zip(self.joined_frames(entity, sprite)) {
                add_stamp(stamp(number).quarter(corner));
            }
        }
    }

    fn animated_frame(&self, entity: &Entity, sprite: &Sprite, pose: &Pose, time: f64) -> u64 {
        let ticks_per_second = self.content.game.ticks_per_second;
        let frames_in = |ticks| sprite.frames_in(ticks, entity.facing, ticks_per_second);
        match sprite.animate {
            Animate::Moving if !pose.is_moving => 0,
            Animate::Once => {
                let age = f64::from(self.world.age_of(entity));
                let (frames, _) = sprite.frames(entity.facing);
                frames_in(age).min(frames.len() as u64 - 1)
            }
            _ => frames_in(time),
        }
    }

    /// The frame for each corner of a sprite that joins its neighbours.
    fn joined_frames(&self, entity: &Entity, sprite: &Sprite) -> [u64; 4] {
        let selectors = &self.content.kinds.selectors;
        let joined: Vec<_> = sprite
            .joins
            .iter()
            .filter_map(|name| selectors.find(name.text().ok()?.as_bytes()))
            .collect();
        let joins = |dx, dy| {
            let cell = (entity.cell().0 + dx, entity.cell().1 + dy);
            let is_there = |&selector| self.world.occupants(cell, selector).next().is_some();
            self.world.inside(cell) && joined.iter().any(is_there)
        };
        CORNERS.map(|(dx, dy)| match (joins(dx, 0), joins(0, dy)) {
            (false, false) => 0,
            (true, false) => 1,
            (false, true) => 2,
            (true, true) if !joins(dx, dy) => 3,
            (true, true) => 4,
        })
    }
}

/// The shape of an entity that has no sprite.
fn block(middle: (f32, f32), width: f32, height: f32, look: &Look) -> Figure {
    let (across, down) = look.stretch;
    let area = Rect::around(middle, width * across.abs(), height * down.abs());
    if look.degrees == 0.0 {
        return Figure::Rect(area, None);
    }
    let turn = |corner| turned_about(middle, corner, look.degrees.to_radians());
    Figure::Polygon(area.corners().map(turn).into())
}
