//! From source text to bytecode.

use mlua::{chunk::Compiler, ffi::luau_setfflag};
use std::sync::{Arc, Once};

/// The output of [`compile`]. Luau does not check bytecode, so it can come from nowhere else.
#[derive(Clone)]
pub struct Bytecode(Arc<[u8]>);

impl Bytecode {
    pub(super) fn bytes(&self) -> &[u8] {
        &self.0
    }
}

#[derive(Debug)]
pub struct SyntaxError {
    pub line: usize,
    pub message: String,
}

/// Luau inlines calls of its standard functions, whatever the globals hold. These must be real
/// calls, so that the interpreter and machine code give one result on every system.
const NEVER_INLINED: &[&str] = &[
    // The system's C library would work these out.
    "math.sin math.cos math.tan math.asin math.acos math.atan math.atan2 math.sinh math.cosh \
     math.tanh math.exp math.log math.log10 math.pow math.frexp",
    // Machine code has its own versions of these, which may round or treat NaN differently.
    "math.lerp vector.lerp vector.dot vector.cross vector.magnitude vector.normalize vector.min \
     vector.max vector.clamp vector.floor vector.ceil vector.abs vector.sign",
    // Machine code loses an argument when the bounds are the wrong way round.
    "math.clamp",
    // This has to give its key an identity.
    "rawset",
    // Inlined, these convert numbers that are out of range as the processor does.
    #[cfg(not(target_arch = "x86_64"))]
    "bit32.arshift bit32.extract bit32.lrotate bit32.lshift bit32.replace bit32.rrotate \
     bit32.rshift math.ldexp string.byte string.char string.sub table.unpack unpack",
];

/// Sets Luau's flags, which are the whole process's. Call it before Luau does anything else.
pub(super) fn set_flags() {
    static FLAGS: Once = Once::new();
    FLAGS.call_once(|| {
        // mlua sets some of its own when it first compiles.
        Compiler::new()
            .compile("")
            .expect("an empty script compiles");
        // Without this, `table.move` visits a range of billions with no interrupt.
        // SAFETY: the name ends in a zero, and none of our VMs exists yet.
        let is_known = unsafe { luau_setfflag(c"LuauTableMoveTimeoutFix".as_ptr(), 1) };
        assert!(
            is_known != 0,
            "Luau has dropped a flag that the time limit relies on"
        );
    });
}

/// Compiles a script. No assumption is made about the values of `mutable_globals`. An instrumented
/// script keeps its variables' names and counts the lines that run.
pub fn compile(
    text: &str,
    mutable_globals: &[&str],
    is_instrumented: bool,
) -> Result<Bytecode, SyntaxError> {
    set_flags();
    let compiler = Compiler::new()
        .set_debug_level(if is_instrumented { 2 } else { 1 })
        .set_coverage_level(is_instrumented.into())
        .set_mutable_globals(mutable_globals.iter().copied())
        .set_disabled_builtins(
            NEVER_INLINED
                .iter()
                .flat_map(|names| names.split_whitespace()),
        );
    match compiler.compile(text) {
        Ok(bytes) => Ok(Bytecode(bytes.into())),
        Err(mlua::Error::SyntaxError { message, .. }) => {
            let (line, cause) = message
                .trim_start_matches(':')
                .split_once(": ")
                .unwrap_or(("1", &message));
            Err(SyntaxError {
                line: line.parse().unwrap_or(1),
                message: cause.into(),
            })
        }
        Err(other) => Err(SyntaxError {
            line: 1,
            message: other.to_string(),
        }),
    }
}
