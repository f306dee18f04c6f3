//! The Lua that games are written in: classes, libraries, `print` and calls.

mod calls;
mod classes;
mod libraries;
mod scenes;
mod support;
