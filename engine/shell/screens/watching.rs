//! Reading a game's files, and hearing of changes to them in a build that has the workbench.

use super::notices::Notices;
use crate::{
    Fault,
    packs::{Project, Selection, Sources},
};

/// Returns whether any of a project's files have changed since it was last called.
pub type ProjectWatch = Box<dyn FnMut() -> bool>;

/// Where the files of a game and its mods come from.
pub trait GameFiles {
    /// Reads them as they are now. It fails if one is missing or cannot be read.
    fn read(&mut self, selection: &Selection) -> Result<Sources, Fault>;

    /// Returns them if they have changed since they were last read.
    fn read_if_changed(&mut self, notices: &mut Notices) -> Option<Result<Sources, Fault>>;
}

/// The ways in which a build watches files.
#[derive(Clone, Copy)]
pub struct Watching {
    pub project: fn(&Project) -> ProjectWatch,
    pub game: fn(&Project, &Selection) -> Box<dyn GameFiles>,
}

impl Watching {
    /// Notices no change at all.
    pub const NEVER: Self = Self {
        project: |_| Box::new(|| false),
        game: |project, _| Box::new(project.clone()),
    };
}

impl GameFiles for Project {
    fn read(&mut self, selection: &Selection) -> Result<Sources, Fault> {
        self.load(selection)
    }

    fn read_if_changed(&mut self, _: &mut Notices) -> Option<Result<Sources, Fault>> {
        None
    }
}
