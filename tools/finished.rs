//! Playing a packed game as its author's. The player program does nothing else.

use crate::ending::{self, Status};
use anyhow::{Result, bail};
use gridwright::internal::{
    DataFolder, Opening, PackedGame, Places, Plan, Presence, Project, Selection, open_window,
};
use std::path::PathBuf;

/// What the player has asked for on the command line.
pub struct PlayerWishes {
    pub mods: Vec<String>,
    pub values: Vec<(String, String)>,
    pub seed: Option<u64>,
    pub data: Option<PathBuf>,
}

/// Runs the window until it is closed. `selection` is what the game was packed with.
pub fn play(packed: &PackedGame, selection: &Selection, wishes: PlayerWishes) -> Result<Status> {
    let mut presence = Presence {
        has_workbench: packed.has_workbench,
        ..Presence::default()
    };
    let mut data = DataFolder::usual();
    if let Some(identity) = packed.own_identity()? {
        let adds_mods = !wishes.mods.is_empty() || !wishes.values.is_empty();
        if adds_mods && !identity.players_may.add_mods && !packed.has_workbench {
            bail!("{} takes no mods", identity.title);
        }
        presence.title = identity.title;
        presence.icon = identity.icon;
        data = DataFolder::of_packed_game(&selection.game);
    }
    let data = wishes.data.map_or(data, DataFolder);
    let places = Places {
        project: packed.project.clone().or(Project::new(&data.0)),
        root: data.0.clone(),
        data,
    };

    let mut selection = selection.clone();
    selection.mods.extend(wishes.mods);
    selection.overrides.extend(wishes.values);
    let plan = Plan {
        selection,
        seed: wishes.seed,
        ..Plan::default()
    };
    let opening = Opening::Play(plan.into());
    open_window(places, presence, opening, ending::catch_signals()?)?;
    Ok(Status::Success)
}
