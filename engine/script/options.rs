//! How a match's VM is built.

use super::host::Observer;
use std::rc::Rc;

/// When scripts are compiled from bytecode to machine code.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum MachineCode {
    /// One script a tick, once the handlers are busy, so that a reload is quick.
    #[default]
    WhenBusy,
    Never,
    /// All scripts before the next tick, to compare machine code with the interpreter.
    AtOnce,
}

/// None of these changes a match's results.
#[derive(Clone, Copy, Default)]
pub struct VmOptions {
    /// Keeps variables' names and counts the lines that run. It rules out machine code.
    pub instrumented: bool,
    pub machine_code: MachineCode,
    /// Makes an observer that is there from before the match starts.
    pub observer: Option<fn() -> Rc<dyn Observer>>,
}
