//! The Lua that games are written in: classes, libraries, `print` and calls.

mod calls;
mod classes;
mod libraries;
mod order;
mod scenes;
mod support;
