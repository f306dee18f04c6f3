//! The parts that only some builds have, as the screens see them.

use super::{attachment::Attachment, screen::Screen, shell::Shell, watching::Watching};
use crate::{Fault, packs::Selection, runtime::Start, script::Rules};
use std::sync::Arc;

/// How the workbench joins the window.
#[derive(Clone, Copy)]
pub struct WorkbenchHooks {
    pub watching: Watching,
    /// Makes the workbench for a match.
    pub attach: fn() -> Box<dyn Attachment>,
    /// Adds the locals, and a mod's part in it, to the fault of a match that will not start.
    pub examine_start: fn(Arc<Rules>, Start, Fault) -> Fault,
    /// Opens a fault's first place in the user's editor, or says why it cannot.
    pub open_in_editor: fn(&mut Shell, &Fault),
}

/// A row of the launcher that opens a screen for the chosen game.
pub struct LauncherEntry {
    /// The key of its text.
    pub label: &'static str,
    pub open: fn(&Selection) -> Box<dyn Screen>,
}

/// What this build adds to the plain window.
#[derive(Clone, Copy)]
pub struct Extensions {
    pub workbench: Option<WorkbenchHooks>,
    /// What the launcher offers for a game of several players.
    pub multiplayer: &'static [LauncherEntry],
}

impl Extensions {
    /// What a finished game needs.
    pub const NONE: Self = Self {
        workbench: None,
        multiplayer: &[],
    };
}
