//! Drawing the entities that are in view, smoothly between ticks.

use super::host::Host;
use crate::{
    content::{Animate, Content, Look, Rect, Sprite, Turn},
    sim::{ANY, Direction, Entity, EntityId, Slot, World},
    view::{Figure, Frame, Shape, Stamp},
};
use rustc_hash::FxHashMap;

const WHOLE: Rect = Rect {
    x: 0.0,
    y: 0.0,
    width: 1.0,
    height: 1.0,
};

/// Sprites may reach this many cells beyond their own.
const MARGIN: i32 = 4;

/// The latest move of each entity that has made one lately. It is no part of the match.
#[derive(Default)]
pub struct Glides(FxHashMap<EntityId, Glide>);

#[derive(Clone, Copy)]
struct Glide {
    from: (f32, f32),
    tick: u64,
}

impl Glides {
    /// Takes in the moves of the tick that has just run.
    pub fn follow(&mut self, world: &mut World) {
        let tick = world.tick;
        for (id, from) in world.trails.iter_mut().flat_map(|trails| trails.drain(..)) {
            match from {
                Some(from) if self.0.get(&id).is_none_or(|glide| glide.tick != tick) => {
                    self.0.insert(id, Glide { from, tick });
                }
                Some(_) => {}
                None => _ = self.0.remove(&id),
            }
        }
        if tick.is_multiple_of(256) {
            self.0.retain(|_, glide| glide.tick + 1000 > tick);
        }
    }

    /// An entity's top left corner in cells, and whether it is on the move.
    pub fn locate(
        &self,
        world: &World,
        entity: &Entity,
        look: &Look,
        time: f64,
    ) -> ((f32, f32), bool) {
        let to = entity.position();
        let Some(Glide { from, tick }) = self.0.get(&entity.id).copied() else {
            return (to, false);
        };
        let ticks = if entity.going.is_some() || entity.offset != (0, 0) {
            1.0
        } else {
            look.glide_ticks
        };
        let progress = (time - tick as f64) as f32 / ticks;
        let is_far = |way: f32, side: i32| entity.traits.wraps && way.abs() > side as f32 / 2.0;
        if progress >= 1.0
            || ticks == 0.0
            || is_far(to.0 - from.0, world.size().0)
            || is_far(to.1 - from.1, world.size().1)
        {
            return (to, tick == world.tick);
        }
        (
            (
                from.0 + (to.0 - from.0) * progress,
                from.1 + (to.1 - from.1) * progress,
            ),
            true,
        )
    }
}

pub fn with_look<T>(host: &Host, slot: Slot, entity: &Entity, read: impl FnOnce(&Look) -> T) -> T {
    read(
        host.entities
            .looks
            .borrow()
            .get(&slot)
            .unwrap_or(&host.content().kinds.looks[usize::from(entity.kind)]),
    )
}

/// One frame of a sprite, with its middle at a screen position.
pub fn stamp(
    content: &Content,
    sprite: &Sprite,
    frame: usize,
    facing: Direction,
    (x, y): (f32, f32),
    scale: f32,
) -> Stamp {
    let (frames, is_mirrored) = sprite.frames(facing);
    let picture = frames.start + frame % frames.len();
    let (width, height) = content.sprites.pictures[picture].dimensions();
    let (width, height, (dx, dy)) = (width as f32 * scale, height as f32 * scale, facing.offset());
    let radians = if sprite.turn == Turn::Rotate {
        (dy as f32).atan2(dx as f32)
    } else {
        0.0
    };
    Stamp {
        picture,
        area: Rect::new(x - width / 2.0, y - height / 2.0, width, height),
        part: WHOLE,
        is_mirrored,
        radians,
    }
}

fn in_view(world: &World, frame: &Frame) -> Vec<Slot> {
    let ((left, top), (right, bottom)) = frame.camera.visible(MARGIN);
    if left > right || top > bottom {
        return Vec::new();
    }
    if world.count(ANY) < ((right - left + 1) * (bottom - top + 1)) as usize {
        let is_near = |&slot: &Slot| {
            let ((x, y), (width, height)) =
                (world.entity(slot).cell(), world.entity(slot).traits.size);
            x <= right && y <= bottom && x + width > left && y + height > top
        };
        return world.all(ANY).filter(is_near).collect();
    }
    let cells = (top..=bottom).flat_map(|y| (left..=right).map(move |x| (x, y)));
    cells.flat_map(|cell| world.occupants(cell, ANY)).collect()
}

/// Adds the entities to what the handlers drew, and puts everything in order.
pub fn add_entities(host: &Host, frame: &mut Frame) {
    let (world, mut shapes) = (host.world.borrow(), Vec::new());
    let mut slots = if frame.camera.hides_entities {
        Vec::new()
    } else {
        in_view(&world, frame)
    };
    // Within a layer, what is lower on the screen is in front.
    slots.sort_unstable_by_key(|&slot| (world.entity(slot).cell().1, world.entity(slot).id));
    slots.dedup();
    for slot in slots.into_iter().take(crate::limits::SHAPES_IN_A_FRAME) {
        let entity = world.entity(slot);
        with_look(host, slot, entity, |look| {
            add_entity(host, &world, frame, entity, look, &mut shapes)
        });
    }
    shapes.append(&mut frame.shapes);
    shapes.sort_by(|a, b| a.layer.total_cmp(&b.layer));
    frame.shapes = shapes;
}

fn add_entity(
    host: &Host,
    world: &World,
    frame: &Frame,
    entity: &Entity,
    look: &Look,
    shapes: &mut Vec<Shape>,
) {
    if look.hidden
        || world
            .tick
            .checked_div(look.blink_ticks)
            .is_some_and(|turn| turn % 2 == 1)
    {
        return;
    }
    let (content, camera) = (host.content(), frame.camera);
    let ((x, y), is_moving) = host.glides.borrow().locate(world, entity, look, frame.time);
    let (size, zoom) = (
        entity.traits.size,
        camera.cell_pixels / content.game.cell_pixels,
    );
    let middle = camera.to_screen((x + size.0 as f32 / 2.0, y + size.1 as f32 / 2.0));
    let middle = (
        middle.0 + look.shift.0 * zoom,
        middle.1 + look.shift.1 * zoom,
    );
    let Some(sprite) = look.sprite.map(|id| &content.sprites.list[id as usize]) else {
        let (width, height) = (
            size.0 as f32 * camera.cell_pixels * look.scale,
            size.1 as f32 * camera.cell_pixels * look.scale,
        );
        let area = Rect::new(
            middle.0 - width / 2.0,
            middle.1 - height / 2.0,
            width,
            height,
        );
        return shapes.push(Shape {
            layer: look.layer,
            color: look.color.times(look.tint),
            figure: Figure::Rect(area, None),
        });
    };
    let mut add = |stamp| {
        shapes.push(Shape {
            layer: look.layer,
            color: look.tint,
            figure: Figure::Stamp(stamp),
        })
    };
    let whole = |number| {
        stamp(
            content,
            sprite,
            number,
            entity.facing,
            middle,
            look.scale * zoom,
        )
    };
    if sprite.joins.is_empty() || look.frame.is_some() {
        let age = f64::from((world.tick as u32).wrapping_sub(entity.born));
        return add(whole(look.frame.unwrap_or_else(|| match sprite.animate {
            Animate::Moving if !is_moving => 0,
            Animate::Once => {
                ((age / sprite.frame_ticks) as usize).min(sprite.frames(entity.facing).0.len() - 1)
            }
            _ => (frame.time / sprite.frame_ticks) as usize,
        })));
    }
    let joined: Vec<_> = sprite
        .joins
        .iter()
        .filter_map(|name| content.kinds.selectors.find(name.text().ok()?.as_bytes()))
        .collect();
    let joins = |dx, dy| {
        let cell = (entity.cell().0 + dx, entity.cell().1 + dy);
        world.inside(cell)
            && joined
                .iter()
                .any(|&selector| world.occupants(cell, selector).next().is_some())
    };
    for (dx, dy) in [(-1, -1), (1, -1), (-1, 1), (1, 1)] {
        let (across, along) = (joins(dx, 0), joins(0, dy));
        let full = whole(
            usize::from(across)
                + 2 * usize::from(along)
                + usize::from(across && along && joins(dx, dy)),
        );
        let (part, area) = (
            Rect::new(dx.max(0) as f32 / 2.0, dy.max(0) as f32 / 2.0, 0.5, 0.5),
            full.area,
        );
        let area = Rect::new(
            area.x + part.x * area.width,
            area.y + part.y * area.height,
            area.width / 2.0,
            area.height / 2.0,
        );
        add(Stamp { area, part, ..full });
    }
}
