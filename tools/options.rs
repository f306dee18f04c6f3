//! Flags that several commands share.

use crate::ending::Status;
use crate::{bundled, output};
use anyhow::{Context, Result, bail};
use clap::Args;
use gridwright::Fault;
use gridwright::internal::{
    DataFolder, Driver, MachineCode, PackedGame, Project, Replay, Rules, Save, Selection, Session,
    VmOptions, load_match,
};
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::sync::Arc;

/// The seed of a match without a window, unless `--seed` gives another.
pub const DEFAULT_SEED: u64 = 1;

// Clap would show a doc comment on one of these structs as the help of each command that has it.
#[derive(Args, Clone)]
#[command(next_help_heading = "Shared options")]
pub struct SharedArgs {
    /// The project's folder [default: the nearest that has a game or a mod]
    #[arg(long, global = true, value_name = "DIR")]
    pub root: Option<PathBuf>,
    /// Switch a mod on; repeat it for more
    #[arg(long = "mod", global = true, value_name = "NAME")]
    pub mods: Vec<String>,
    /// Change a value of the content, or a mod's setting mods.NAME.KEY; repeat it for more
    #[arg(long = "set", global = true, value_name = "PATH=RON", value_parser = parse_assignment)]
    pub values: Vec<(String, String)>,
    /// The match's seed [default: 1, or a new one in the window]
    #[arg(long, global = true, value_name = "N")]
    pub seed: Option<u64>,
    /// Where profiles, settings, saves and your own mods are kept [default: the system's data
    /// folder]
    #[arg(long, global = true, value_name = "DIR", env = "GRIDWRIGHT_DATA")]
    pub data: Option<PathBuf>,
}

fn parse_assignment(text: &str) -> Result<(String, String), &'static str> {
    let Some((path, value)) = text.split_once('=') else {
        return Err("write it as kinds.bomb.fuse_ticks=30");
    };
    Ok((path.trim().into(), value.trim().into()))
}

/// Parses `A..B`, `A..=B` or a single seed. Both ends are included.
pub fn parse_seeds(text: &str) -> Result<RangeInclusive<u64>, &'static str> {
    let (first, last) = text.split_once("..").unwrap_or((text, text));
    match (first.parse(), last.trim_start_matches('=').parse()) {
        (Ok(first), Ok(last)) if first <= last => Ok(first..=last),
        _ => Err("write it as 1..100"),
    }
}

/// Returns how to build a VM. `GRIDWRIGHT_INTERPRET` switches machine code off.
pub fn vm_options() -> VmOptions {
    VmOptions {
        machine_code: match std::env::var_os("GRIDWRIGHT_INTERPRET") {
            Some(_) => MachineCode::Never,
            None => MachineCode::WhenBusy,
        },
        ..VmOptions::default()
    }
}

impl SharedArgs {
    /// Returns the project's folder. Fails if the one that was named does not exist.
    pub fn root(&self) -> Result<PathBuf> {
        let Some(root) = &self.root else {
            let here = std::env::current_dir().context("cannot tell the current folder")?;
            return Ok(Project::find_root(&here).unwrap_or(&here).into());
        };
        if !root.is_dir() {
            bail!(Fault::in_file(root.display(), "there is no such folder"));
        }
        Ok(root.clone())
    }

    /// Returns the user's data folder.
    pub fn data(&self) -> DataFolder {
        self.data.clone().map_or_else(DataFolder::usual, DataFolder)
    }

    /// Returns where a command without a window writes the replays of failures. It leaves the
    /// real data folder alone.
    pub fn scratch(&self) -> DataFolder {
        let temporary = || std::env::temp_dir().join("gridwright");
        DataFolder(self.data.clone().unwrap_or_else(temporary))
    }

    /// Returns all that can be played: a game that is packed into this program, then the
    /// project's folder, the user's mods, and the bundled games.
    pub fn project(&self) -> Result<Project> {
        // A relative path would not find a folder that is deleted and made again around us.
        let root = std::path::absolute(self.root()?).context("cannot tell the current folder")?;
        let project = Project::new(root)
            .or(Project::new(self.data().0))
            .or(bundled::project());
        Ok(match PackedGame::in_this_program()? {
            Some(packed) => packed.project.or(project),
            None => project,
        })
    }

    /// Returns a game with the mods and values of the command line.
    pub fn selection(&self, game: &str) -> Selection {
        Selection {
            game: game.into(),
            mods: self.mods.clone(),
            overrides: self.values.iter().cloned().collect(),
        }
    }

    /// Loads a game with the mods and values of the command line.
    pub fn rules(&self, game: &str) -> Result<Arc<Rules>> {
        let sources = self.project()?.load(&self.selection(game))?;
        Ok(Rules::new(sources)?)
    }
}

#[derive(Args, Clone, Copy, Default)]
pub struct PlayerArgs {
    /// The game's bots play every seat, or yours in a network match
    #[arg(long)]
    bots: bool,
    /// Every seat presses, clicks and types at random
    #[arg(long, conflicts_with = "bots")]
    random_input: bool,
}

impl PlayerArgs {
    /// Returns who plays.
    pub fn driver(self) -> Driver {
        if self.bots {
            Driver::Bots
        } else if self.random_input {
            Driver::Random
        } else {
            Driver::People
        }
    }
}

#[derive(Args, Clone, Default)]
pub struct FileArgs {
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

impl FileArgs {
    /// Refuses now the files that would be refused on leaving.
    pub fn check_replaceable(&self) -> Result<()> {
        if let Some(path) = &self.record {
            Replay::check_replaceable(path)?;
        }
        if let Some(path) = &self.save {
            Save::check_replaceable(path)?;
        }
        Ok(())
    }

    /// Opens the save that `--load` names, if it names one.
    pub fn load(&self, rules: &Arc<Rules>) -> Result<Option<Session>> {
        let Some(path) = &self.load else {
            return Ok(None);
        };
        let (session, warning) = load_match(path, rules, vm_options())?;
        if let Some(warning) = warning {
            output::tell(warning);
        }
        Ok(Some(session))
    }

    /// Writes the replay and the save. If one fails, that is printed and the other still written.
    pub fn write(&self, session: &mut Session) -> Status {
        let mut results = Vec::new();
        if let Some(path) = &self.record {
            results.push(Replay::of(session).write(path));
        }
        if let Some(path) = &self.save {
            results.push(Save::of(session).and_then(|save| save.write(path)));
        }
        let mut status = Status::Success;
        for result in results {
            if let Err(fault) = result {
                output::tell(fault);
                status = Status::Failure;
            }
        }
        status
    }
}

/// Fails unless the name of a file that is to be written has an ending. That keeps a picture from
/// taking the place of a replay or a script.
pub fn check_ending(path: &std::path::Path, ending: &str) -> Result<()> {
    if !path
        .extension()
        .is_some_and(|it| it.eq_ignore_ascii_case(ending))
    {
        anyhow::bail!("the name of {} must end in .{ending}", path.display());
    }
    Ok(())
}
