//! Particles, which are no part of the match.

use super::{canvas::direction, draw_list::Point, jitter::Jitter};
use crate::{
    content::{Color, Rect},
    script::Burst,
    view::{Camera, Figure, Shape},
};
use glam::Vec2;
use std::f32::consts::TAU;

const MOST_PARTICLES: usize = 20_000;

struct Particle {
    /// Its burst's place: a cell, or a position on the screen.
    source: Point,
    is_on_screen: bool,
    /// From the source, in pixels.
    offset: Vec2,
    velocity: Vec2,
    gravity: f32,
    color: Color,
    size: f32,
    lifetime: f32,
    seconds_left: f32,
}

/// All the particles that are in the air.
#[derive(Default)]
pub struct Particles {
    in_air: Vec<Particle>,
    jitter: Jitter,
}

impl Particle {
    fn new(burst: &Burst, color: Color, jitter: &mut Jitter) -> Self {
        let heading = direction(jitter.between(0.0, TAU));
        let lifetime = burst.seconds * jitter.between(0.6, 1.0);
        Self {
            source: burst.at,
            is_on_screen: burst.is_on_screen,
            offset: Vec2::ZERO,
            velocity: heading * burst.speed * jitter.between(0.3, 1.0),
            gravity: burst.gravity,
            color,
            size: burst.size,
            lifetime,
            seconds_left: lifetime,
        }
    }

    fn shape(&self, camera: Camera) -> Shape {
        let source = if self.is_on_screen {
            self.source
        } else {
            camera.to_screen((self.source.0 + 0.5, self.source.1 + 0.5))
        };
        let corner = Vec2::from(source) + self.offset - self.size / 2.0;
        // It fades over the second half of its life.
        let opacity = 2.0 * self.seconds_left / self.lifetime;
        Shape {
            layer: 0.0,
            color: self.color.faded(opacity),
            figure: Figure::Rect(Rect::new(corner.x, corner.y, self.size, self.size), None),
        }
    }
}

impl Particles {
    /// Adds as many of a burst's particles as there is room for.
    pub fn burst(&mut self, burst: &Burst) {
        let count = burst.count.min(MOST_PARTICLES - self.in_air.len());
        let mut colors = burst.colors.iter().copied().cycle();
        for _ in 0..count {
            let color = colors.next().unwrap_or(Color::WHITE);
            self.in_air
                .push(Particle::new(burst, color, &mut self.jitter));
        }
    }

    /// Lets time pass.
    pub fn advance(&mut self, seconds: f32) {
        for particle in &mut self.in_air {
            particle.velocity.y += particle.gravity * seconds;
            particle.offset += particle.velocity * seconds;
            particle.seconds_left -= seconds;
        }
        self.in_air.retain(|particle| particle.seconds_left > 0.0);
    }

    /// Returns the particles as shapes on the game's screen.
    pub fn shapes(&self, camera: Camera) -> Vec<Shape> {
        self.in_air
            .iter()
            .map(|particle| particle.shape(camera))
            .collect()
    }
}
