//! Moving the match to its files whenever they change.

use crate::{
    Fault,
    dev::Reloader,
    packs::{Selection, Sources},
    shell::screens::{GameFiles, Notices, Playing, Shell, Watching},
};

/// Watches files by the system's means, or else by polling.
pub const WATCHING: Watching = Watching {
    project: |project| {
        let mut watcher = crate::dev::Watcher::new(project);
        Box::new(move || watcher.has_changed())
    },
    game: |project, selection| Box::new(Reloader::new(project.clone(), selection.clone())),
};

impl GameFiles for Reloader {
    fn read(&mut self, selection: &Selection) -> Result<Sources, Fault> {
        self.selection.clone_from(selection);
        self.load()
    }

    fn read_if_changed(&mut self, notices: &mut Notices) -> Option<Result<Sources, Fault>> {
        if let Some(notice) = self.watcher.take_notice() {
            notices.report(&notice);
        }
        self.poll()
    }
}

/// Reloads the match if the files of its game or mods are not as they were.
pub fn follow_files(shell: &mut Shell, playing: &mut Playing) {
    if let Some(sources) = playing.files.read_if_changed(&mut shell.notices) {
        playing.reload(shell, sources);
    }
}
