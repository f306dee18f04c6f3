//! Opening the window, with the parts that this build has.

use super::{
    platform::{Appearance, Places, window},
    screens::{self, Extensions, Launcher, Notices, Plan, Screen, ScreenStack, Shell},
};
use crate::{Fault, content::Picture, runtime::Settings};
use std::sync::atomic::AtomicBool;

/// What the window opens on.
pub enum Opening {
    /// The list of games.
    Launcher,
    /// One game.
    Play(Box<Plan>),
    /// A lobby that is already open, with the terms and the driver of the player at this window.
    #[cfg(feature = "network")]
    Lobby(
        Box<dyn crate::net::Lobby>,
        crate::net::Terms,
        crate::runtime::Driver,
    ),
}

/// Whose window it is: ours by default, or a packed game's.
pub struct Presence {
    pub title: String,
    pub icon: Option<Picture>,
    /// Whether it has the console, the inspector and the test recorder, if this build does.
    pub has_workbench: bool,
}

impl Default for Presence {
    fn default() -> Self {
        Self {
            title: "Gridwright".into(),
            icon: None,
            has_workbench: true,
        }
    }
}

#[allow(clippy::needless_update, reason = "a smaller build leaves fields out")]
fn extensions() -> Extensions {
    Extensions {
        #[cfg(feature = "workbench")]
        workbench: Some(super::workbench::HOOKS),
        #[cfg(feature = "network")]
        multiplayer: &screens::network::LAUNCHER_ENTRIES,
        ..Extensions::NONE
    }
}

fn first_screen(shell: &mut Shell, opening: Opening, extensions: Extensions) -> Box<dyn Screen> {
    match opening {
        Opening::Launcher => Box::new(Launcher::new(shell, extensions)),
        Opening::Play(plan) => screens::begin(shell, *plan, extensions),
        #[cfg(feature = "network")]
        Opening::Lobby(lobby, terms, driver) => {
            Box::new(screens::network::LobbyScreen::inside(lobby, terms, driver))
        }
    }
}

/// Runs the window until its last screen is left, it is closed, or `is_interrupted` is set.
///
/// It fails if there is no display. If the display goes away later, the screens are left as usual
/// and the process then ends with status 1.
pub fn open(
    places: Places,
    presence: Presence,
    opening: Opening,
    is_interrupted: &'static AtomicBool,
) -> Result<(), Fault> {
    let mut notices = Notices::default();
    let settings = places.data.settings().unwrap_or_else(|fault| {
        notices.report(&fault);
        Settings::default()
    });
    let Presence {
        title,
        icon,
        has_workbench,
    } = presence;
    window::run(
        Appearance { title, icon },
        settings.is_full_screen,
        move || {
            let mut extensions = extensions();
            extensions.workbench.take_if(|_| !has_workbench);
            let watching = extensions.workbench.map(|hooks| hooks.watching);
            let mut shell = Shell::new(places, settings, notices, watching);
            let screen = first_screen(&mut shell, opening, extensions);
            ScreenStack::new(shell, screen, is_interrupted)
        },
    )
}
