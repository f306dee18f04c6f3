//! `gridwright play`, and the launcher.

use crate::ending::{self, Status};
use crate::finished::{self, PlayerWishes};
use crate::options::{FileArgs, PlayerArgs, SharedArgs};
use crate::output;
use anyhow::{Result, bail};
use clap::Args;
use gridwright::internal::{
    Opening, PackedGame, Places, Plan, Presence, Rules, Session, Summary, open_window,
};
use std::cell::Cell;
use std::rc::Rc;

/// Play a game in a window, and reload its files when they change
#[derive(Args, Default)]
#[command(after_help = "Examples:
  gridwright play bomberman
  gridwright play pacman --mod fifth_ghost --record match.gwreplay

In the window, F1 lists the keys.")]
pub struct PlayCommand {
    game: String,
    #[command(flatten)]
    players: PlayerArgs,
    #[command(flatten)]
    files: FileArgs,
}

/// Runs the window until it is closed. Fails if there is no display.
pub fn show_window(shared: &SharedArgs, opening: Opening) -> Result<Status> {
    let places = Places {
        project: shared.project()?,
        root: shared.root()?,
        data: shared.data(),
    };
    open_window(
        places,
        Presence::default(),
        opening,
        ending::catch_signals()?,
    )?;
    Ok(Status::Success)
}

/// Opens the launcher. An executable that `pack` has made goes straight to its game.
pub fn launch(mut shared: SharedArgs) -> Result<Status> {
    let packed = PackedGame::in_this_program()?;
    let Some(
        packed @ PackedGame {
            selection: Some(selection),
            ..
        },
    ) = &packed
    else {
        return show_window(&shared, Opening::Launcher);
    };
    if packed.own_identity()?.is_some() {
        let wishes = PlayerWishes {
            mods: shared.mods,
            values: shared.values,
            seed: shared.seed,
            data: shared.data,
        };
        return finished::play(packed, selection, wishes);
    }
    shared.mods.extend(selection.mods.iter().cloned());
    // The later of two values wins, and that should be the command line's.
    let packed_values = selection.overrides.clone().into_iter();
    shared.values = packed_values.chain(shared.values).collect();
    let command = PlayCommand {
        game: selection.game.clone(),
        ..PlayCommand::default()
    };
    command.run(&shared)
}

impl PlayCommand {
    /// Plays until the window is closed, and then writes the save and the replay.
    pub fn run(self, shared: &SharedArgs) -> Result<Status> {
        self.files.check_replaceable()?;
        let selection = shared.selection(&self.game);
        let sources = shared.project()?.load(&selection);
        let mut plan = Plan {
            selection,
            seed: shared.seed,
            driver: self.players.driver(),
            keeps_everything: self.files.record.is_some(),
            ..Plan::default()
        };
        if let Some(path) = &self.files.load {
            if let Some(warning) = plan.load_save(path, Rules::new(sources?)?, &shared.data())? {
                output::tell(warning);
            }
        } else if let Err(fault) = sources
            && fault.file().is_none()
        {
            // The window shows a fault in a file and waits for the mend. A wrong name has none.
            bail!(fault);
        }

        let status = Rc::new(Cell::new(Status::Success));
        let status_on_leaving = status.clone();
        let files = self.files.clone();
        let on_leaving = move |session: &mut Session| {
            status_on_leaving.set(files.write(session));
            match Summary::of(session) {
                Ok(summary) => output::print(summary),
                Err(fault) => output::tell(fault),
            }
        };
        plan.on_leaving = Some(Box::new(on_leaving));
        show_window(shared, Opening::Play(plan.into()))?;
        Ok(status.get())
    }
}
