//! The only `unsafe` code that touches Luau.
//!
//! A field read through mlua's safe layer costs several times what it does here, and its interrupt
//! doubles the cost of a small handler, so the bindings use Luau's C API through this wrapper.
//!
//! The wrapper trusts the rest of `script` for what Luau does not check:
//! - An index names a value on the stack, and a table where a method says so.
//! - Text that is borrowed from a value is used only while Lua can still reach that value.
//! - Anything that allocates runs inside [`Vm::protect`].
//!
//! Luau grows the stack by itself. It raises errors as C++ exceptions, which run Rust's destructors
//! on their way through `extern "C-unwind"` frames.
#![allow(unsafe_code)]

mod debug;
mod stack;
mod vm;
mod watchdog;

pub use debug::Frame;
pub use stack::{Binding, Handle, Lua, Ref, Returns, Value};
pub use vm::{Overrun, Vm};
