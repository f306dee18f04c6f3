//! Flags that several commands share.

use clap::Args;
use gridwright::{
    Fault,
    internal::{DataFolder, Driver, Project, Replay, Save, Selection, Session},
};
use std::{
    path::PathBuf,
    sync::atomic::{AtomicBool, Ordering},
};

#[derive(Args, Clone)]
#[command(next_help_heading = "Shared options")]
pub struct Shared {
    /// The project's folder [default: the nearest that has a game or a mod]
    #[arg(long, global = true, value_name = "DIR")]
    pub root: Option<PathBuf>,
    /// Switch a mod on; repeat it for more
    #[arg(long = "mod", global = true, value_name = "NAME")]
    pub mods: Vec<String>,
    /// Change a value of the content, or a mod's setting mods.NAME.KEY; repeat it for more
    #[arg(long = "set", global = true, value_name = "PATH=RON", value_parser = assignment)]
    pub values: Vec<(String, String)>,
    /// The match's seed [default: 1, or a new one in the window]
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// Where profiles, settings, saves and your own mods are kept [default: the system's data folder]
    #[arg(long, global = true, value_name = "DIR", env = "GRIDWRIGHT_DATA")]
    pub data: Option<PathBuf>,
}

fn assignment(text: &str) -> Result<(String, String), String> {
    let (path, value) = text
        .split_once('=')
        .ok_or("write it as kinds.bomb.fuse_ticks=30")?;
    Ok((path.trim().into(), value.trim().into()))
}

impl Shared {
    pub fn root(&self) -> Result<PathBuf, Fault> {
        match &self.root {
            Some(root) if root.is_dir() => Ok(root.clone()),
            Some(root) => Err(Fault::in_file(root.display(), "there is no such folder")),
            None => {
                let here = std::env::current_dir().map_err(|cause| {
                    Fault::new(format!("cannot tell the current folder: {cause}"))
                })?;
                Ok(Project::find_root(&here).unwrap_or(&here).into())
            }
        }
    }

    pub fn data(&self) -> DataFolder {
        self.data.clone().map_or_else(DataFolder::usual, DataFolder)
    }

    /// Commands without a window leave the real data folder alone.
    pub fn scratch(&self) -> DataFolder {
        DataFolder(
            self.data
                .clone()
                .unwrap_or_else(|| std::env::temp_dir().join("gridwright")),
        )
    }

    pub fn project(&self) -> Result<Project, Fault> {
        let project = Project::new(self.root()?)
            .or(Project::new(self.data().0))
            .or(crate::bundled::project());
        Ok(crate::pack::packed()?
            .into_iter()
            .fold(project, |project, (packed, _)| packed.or(project)))
    }

    pub fn selection(&self, game: &str) -> Selection {
        Selection {
            game: game.into(),
            mods: self.mods.clone(),
            overrides: self.values.iter().cloned().collect(),
        }
    }
}

#[derive(Args, Clone, Copy, Default)]
pub struct Players {
    /// The game's bots play every seat, or yours in a network match
    #[arg(long)]
    pub bots: bool,
    /// Every seat presses, clicks and types at random
    #[arg(long, conflicts_with = "bots")]
    pub random_input: bool,
}

impl Players {
    pub fn driver(self) -> Driver {
        match (self.bots, self.random_input) {
            (true, _) => Driver::Bots,
            (_, true) => Driver::Random,
            _ => Driver::People,
        }
    }
}

#[derive(Args, Clone, Default)]
pub struct Keeping {
    /// Write a replay on leaving
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Write a save on leaving
    #[arg(long, value_name = "FILE")]
    pub save: Option<PathBuf>,
    /// Start from a save
    #[arg(long, value_name = "FILE")]
    pub load: Option<PathBuf>,
}

impl Keeping {
    /// Refuses now what would be refused on leaving.
    pub fn check(&self) -> Result<(), Fault> {
        self.record
            .as_deref()
            .map(Replay::check_replaceable)
            .transpose()?;
        self.save
            .as_deref()
            .map(Save::check_replaceable)
            .transpose()
            .map(drop)
    }

    /// Returns whether all was written.
    pub fn write(&self, session: &mut Session) -> bool {
        let recorded = self
            .record
            .as_ref()
            .map(|path| Replay::of(session).write(path));
        let saved = self
            .save
            .as_ref()
            .map(|path| Save::of(session)?.write(path));
        [recorded, saved]
            .iter()
            .flatten()
            .filter_map(|result| result.as_ref().err())
            .map(crate::warn)
            .count()
            == 0
    }
}

/// From now on Ctrl+C asks the command to finish, so that it can write its files.
pub fn catch_interrupt() -> &'static AtomicBool {
    static IS_ASKED: AtomicBool = AtomicBool::new(false);
    let ask = || {
        if IS_ASKED.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
    };
    ctrlc::set_handler(ask).ok();
    &IS_ASKED
}
