//! The rules, held against slow models that read as the manual does, and the limits.

mod blasts;
mod bounds;
mod movement;
mod routes;
mod sound;
mod support;
