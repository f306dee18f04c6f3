//! `gridwright play`, and the launcher.

use crate::{
    Outcome,
    options::{Keeping, Players, Shared, catch_interrupt},
    run::{closing_line, load, summary},
    say, warn,
};
use clap::Args;
use gridwright::internal::{Opening, Places, Plan, Rules, Session, open_window};
use std::{cell::Cell, rc::Rc};

/// Play a game in a window, and reload its files when they change
#[derive(Args, Default)]
#[command(after_help = "Examples:
  gridwright play bomberman
  gridwright play pacman --mod fifth_ghost --record match.gwreplay

In the window, F1 lists the keys.")]
pub struct Play {
    game: String,
    #[command(flatten)]
    players: Players,
    #[command(flatten)]
    keeping: Keeping,
}

pub fn open(shared: &Shared, opening: Opening) -> Outcome {
    let places = Places {
        project: shared.project()?,
        root: shared.root()?,
        data: shared.data(),
    };
    open_window(places, opening, catch_interrupt()).map(|()| true)
}

/// An executable that `pack` has made goes straight to its game.
pub fn launch(mut shared: Shared) -> Outcome {
    let Some((_, selection)) = crate::pack::packed()? else {
        return open(&shared, Opening::Launcher);
    };
    shared.mods.extend(selection.mods);
    shared.values.splice(..0, selection.overrides);
    Play {
        game: selection.game,
        ..Play::default()
    }
    .run(&shared)
}

impl Play {
    pub fn run(self, shared: &Shared) -> Outcome {
        let Self {
            game,
            players,
            keeping,
        } = self;
        keeping.check()?;
        let (selection, is_kept) = (shared.selection(&game), Rc::new(Cell::new(true)));
        // A fault in a file is shown in the window, which waits for the mend. A wrong name is not.
        let session = match (shared.project()?.load(&selection), &keeping.load) {
            (sources, Some(path)) => Some(load(path, &Rules::new(sources?)?)?),
            (Err(fault), None) if fault.file().is_none() => return Err(fault),
            _ => None,
        };
        let (keeps_everything, verdict) = (keeping.record.is_some(), is_kept.clone());
        let on_leaving = move |session: &mut Session| {
            verdict.set(keeping.write(session));
            summary(session).map_or_else(
                |fault| warn(&fault),
                |summary| say(closing_line(&summary, false)),
            );
        };
        let (seed, driver) = (shared.seed, players.driver());
        let plan = Plan {
            selection,
            seed,
            driver,
            session,
            keeps_everything,
            on_leaving: Some(Box::new(on_leaving)),
            ..Plan::default()
        };
        Ok(open(shared, Opening::Play(plan.into()))? && is_kept.get())
    }
}
