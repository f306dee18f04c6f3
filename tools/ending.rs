//! How a command ends: what asks it to stop, and its exit status.
//!
//! Nothing here ends the process but a second Ctrl+C. A command that plays a match looks at
//! [`is_stopping`] between ticks, so that it can still write its save and its replay.

use anyhow::{Context, Result};
use signal_hook::consts::signal;
use signal_hook::flag;
use std::ffi::c_int;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};

/// Shells give a program that a signal has ended this status, plus the signal's number.
const SIGNALLED: c_int = 128;

static IS_STOPPING: AtomicBool = AtomicBool::new(false);
static IS_INTERRUPTED: AtomicBool = AtomicBool::new(false);
static IS_OUTPUT_LOST: AtomicBool = AtomicBool::new(false);
/// The exit status that a signal calls for, or 0.
static SIGNAL_STATUS: AtomicUsize = AtomicUsize::new(0);

/// Whether a command found everything in order. It has already printed what it did not.
#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Success,
    Failure,
}

impl Status {
    /// Returns `Success` if the condition holds.
    pub fn success_if(condition: bool) -> Self {
        if condition {
            Self::Success
        } else {
            Self::Failure
        }
    }
}

/// From now on Ctrl+C, SIGTERM and SIGHUP ask the command to stop, by setting the flag that this
/// returns. Call it once. Fails if the system refuses a handler.
pub fn catch_signals() -> Result<&'static AtomicBool> {
    register_handlers().context("cannot catch signals")?;
    Ok(&IS_STOPPING)
}

fn register_handlers() -> std::io::Result<()> {
    // Handlers run in this order, so only a second Ctrl+C finds the flag set.
    let status = SIGNALLED + signal::SIGINT;
    flag::register_conditional_shutdown(signal::SIGINT, status, &IS_INTERRUPTED)?;
    flag::register(signal::SIGINT, &IS_INTERRUPTED)?;
    flag::register(signal::SIGINT, &IS_STOPPING)?;

    stop_on(signal::SIGTERM)?;
    #[cfg(unix)]
    if !is_ignored(signal::SIGHUP) {
        stop_on(signal::SIGHUP)?;
    }
    Ok(())
}

/// A repeat changes nothing, since `timeout` and a closing terminal send their signals twice.
fn stop_on(signal: c_int) -> std::io::Result<()> {
    flag::register_usize(signal, &SIGNAL_STATUS, (SIGNALLED + signal) as usize)?;
    flag::register(signal, &IS_STOPPING)?;
    Ok(())
}

/// `nohup` has a signal ignored, which a handler would undo. Only Linux tells without `unsafe`.
#[cfg(unix)]
fn is_ignored(signal: c_int) -> bool {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    let Some(mask) = status.lines().find_map(|line| line.strip_prefix("SigIgn:")) else {
        return false;
    };
    u64::from_str_radix(mask.trim(), 16).is_ok_and(|mask| mask & (1 << (signal - 1)) != 0)
}

/// Asks the command to stop as Ctrl+C does.
pub fn ask_to_stop() {
    IS_STOPPING.store(true, Ordering::Relaxed);
}

/// Returns whether a signal or a closed pipe has asked the command to stop.
pub fn is_stopping() -> bool {
    IS_STOPPING.load(Ordering::Relaxed)
}

/// Notes that something could not be printed, and returns whether that is the first time.
pub fn note_lost_output() -> bool {
    !IS_OUTPUT_LOST.swap(true, Ordering::Relaxed)
}

/// A fault counts before a signal, so that a signal's status means that all files were written.
pub fn exit_code(status: Status) -> ExitCode {
    let signal_status = SIGNAL_STATUS.load(Ordering::Relaxed);
    if status == Status::Failure {
        ExitCode::FAILURE
    } else if signal_status != 0 {
        ExitCode::from(signal_status as u8)
    } else if IS_OUTPUT_LOST.load(Ordering::Relaxed) {
        ExitCode::FAILURE
    } else {
        ExitCode::SUCCESS
    }
}
