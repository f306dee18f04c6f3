//! Particles and screen shake, which are no part of the match.

use super::canvas::Point;
use crate::{
    content::{Color, Rect},
    script::Burst,
    view::{Camera, Figure, Shape},
};
use macroquad::rand::gen_range;

const MOST_PARTICLES: usize = 20_000;

struct Particle {
    /// Its burst's place: a cell's centre, or a screen position.
    source: Point,
    is_on_screen: bool,
    /// From the source, in pixels.
    offset: Point,
    velocity: Point,
    gravity: f32,
    color: Color,
    size: f32,
    /// Left, and in all.
    seconds: (f32, f32),
}

#[derive(Default)]
pub struct Fx {
    particles: Vec<Particle>,
    /// Pixels, and how many of them it loses in a second.
    shake: (f32, f32),
}

impl Fx {
    pub fn burst(&mut self, burst: &Burst) {
        for number in 0..burst.count.min(MOST_PARTICLES - self.particles.len()) {
            let ((sine, cosine), speed) = (
                gen_range(0.0, std::f32::consts::TAU).sin_cos(),
                burst.speed * gen_range(0.3, 1.0),
            );
            let seconds = burst.seconds * gen_range(0.6, 1.0);
            self.particles.push(Particle {
                source: burst.at,
                is_on_screen: burst.is_on_screen,
                offset: (0.0, 0.0),
                velocity: (cosine * speed, sine * speed),
                gravity: burst.gravity,
                color: burst
                    .colors
                    .get(number % burst.colors.len().max(1))
                    .copied()
                    .unwrap_or(Color::WHITE),
                size: burst.size,
                seconds: (seconds, seconds),
            });
        }
    }

    pub fn shake(&mut self, pixels: f32, seconds: f32) {
        if pixels >= self.shake.0 {
            self.shake = (pixels, pixels / seconds.max(0.01));
        }
    }

    /// Lets time pass, and returns how far the screen is shaken.
    pub fn advance(&mut self, seconds: f32) -> Point {
        self.particles.retain_mut(
            |Particle {
                 offset,
                 velocity,
                 gravity,
                 seconds: life,
                 ..
             }| {
                velocity.1 += *gravity * seconds;
                *offset = (
                    offset.0 + velocity.0 * seconds,
                    offset.1 + velocity.1 * seconds,
                );
                life.0 -= seconds;
                life.0 > 0.0
            },
        );
        self.shake.0 = (self.shake.0 - self.shake.1 * seconds).max(0.0);
        let jolt = || {
            if seconds > 0.0 {
                gen_range(-1.0, 1.0) * self.shake.0
            } else {
                0.0
            }
        };
        (jolt(), jolt())
    }

    pub fn shapes(&self, camera: Camera) -> Vec<Shape> {
        let shape = |&Particle {
                         source,
                         is_on_screen,
                         offset,
                         color,
                         size,
                         seconds,
                         ..
                     }: &Particle| {
            let (x, y) = if is_on_screen {
                source
            } else {
                camera.to_screen((source.0 + 0.5, source.1 + 0.5))
            };
            let area = Rect::new(
                x + offset.0 - size / 2.0,
                y + offset.1 - size / 2.0,
                size,
                size,
            );
            Shape {
                layer: 0.0,
                color: color.faded(2.0 * seconds.0 / seconds.1),
                figure: Figure::Rect(area, None),
            }
        };
        self.particles.iter().map(shape).collect()
    }
}
