//! The Luau VM behind a safe interface. It knows nothing of the engine, and holds all the `unsafe`
//! code that scripts can reach.
//!
//! It uses Luau's C API directly, because a field read through mlua's safe layer costs several
//! times as much, and mlua's interrupt doubles the cost of a small handler. For the most frequent
//! reads and pushes even that API is too slow, and `layout.rs` takes its place.
//!
//! # Why it is sound
//!
//! - A [`Value`] names a slot of Luau's stack. Slots are only ever added, and are taken away
//!   together when their [scope](Lua::scope) ends. The scope's lifetime is on the value and on
//!   whatever is borrowed from it, so nothing outlives its slot.
//! - A scope borrows its parent mutably, a binding captures nothing, and a thread runs one VM at a
//!   time. So every value that safe code can name is on the stack that it is used with.
//! - A [`Table`] comes only from a type check, and userdata only from a check of its Rust type.
//! - A [`Ref`] has one owner, which releases it by dropping it, even after the VM has gone.
//! - [`Bytecode`] comes only from the compiler.
//! - Luau grows its stack as it needs, and raises errors as C++ exceptions. They run Rust's
//!   destructors on their way through `extern "C-unwind"` frames, up to [`Vm::run`] at the furthest.
//! - A panic leaves Luau's call frames as they were, so the VM then refuses to run again.
#![allow(unsafe_code)]

mod calls;
mod compiler;
mod coverage;
mod debugging;
mod functions;
mod identity;
mod layout;
mod library;
mod location;
mod memory;
mod operand;
mod reference;
mod shared;
mod stack;
mod storage;
mod tables;
mod timekeeping;
mod timesheet;
mod userdata;
mod value;
mod vm;
#[cfg_attr(target_os = "emscripten", path = "polling.rs")]
mod watchdog;

#[cfg(test)]
mod tests;

pub use calls::{Calls, ENGINE_CHUNK};
pub use compiler::{Bytecode, SyntaxError, compile};
pub use debugging::ScriptCall;
pub use functions::{NOTHING, Returns};
pub use identity::Identity;
pub use location::Location;
pub use operand::Operand;
pub use reference::{Ref, RefList, TableRef};
pub use shared::{Budget, Overrun};
pub use stack::Lua;
pub use storage::Fingerprint;
pub use tables::{EntryPlace, TableKey};
pub use timesheet::{TimeSpent, Work};
pub use userdata::Userdata;
pub use value::{Table, Type, Value};
pub use vm::{RunError, Vm, VmHost};
