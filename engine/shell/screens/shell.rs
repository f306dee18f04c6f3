//! What all screens share.

use super::{
    bindings::Bindings,
    devices::Devices,
    gif_maker::GifMaker,
    notices::Notices,
    watching::{GameFiles, ProjectWatch, Watching},
    words::Words,
};
use crate::{
    content::Permissions,
    packs::Selection,
    runtime::Settings,
    script::Rules,
    shell::{
        audio::Audio,
        gfx::Ui,
        platform::{Places, window},
    },
};
use std::fmt::Display;

/// The window's files, settings, widgets, sound and devices.
pub struct Shell {
    pub places: Places,
    /// To change these, use `change_settings`.
    pub settings: Settings,
    pub ui: Ui,
    pub audio: Audio,
    pub devices: Devices,
    pub notices: Notices,
    pub words: Words,
    pub gifs: GifMaker,
    /// The time since the last frame.
    pub seconds: f32,
    /// The work in a frame, without the graphics driver's, averaged over the last few.
    pub work_seconds: f32,
    /// Whether the window is ending because its display has gone.
    pub is_display_lost: bool,
    /// Only a build with the workbench has it.
    watching: Option<Watching>,
}

impl Shell {
    /// Loads the fonts and opens the audio device.
    pub fn new(
        places: Places,
        settings: Settings,
        notices: Notices,
        watching: Option<Watching>,
    ) -> Self {
        Self {
            words: Words::new(settings.language.clone()),
            places,
            settings,
            ui: Ui::new(),
            audio: Audio::new(),
            devices: Devices::default(),
            notices,
            gifs: GifMaker::default(),
            seconds: 0.0,
            work_seconds: 0.0,
            is_display_lost: false,
            watching,
        }
    }

    /// Returns whether the window has the workbench, and so notices changes to files.
    pub fn has_workbench(&self) -> bool {
        self.watching.is_some()
    }

    /// Returns what the player may do in a game. With the workbench, that is everything.
    pub fn permissions(&self, rules: &Rules) -> Permissions {
        if self.has_workbench() {
            Permissions::default()
        } else {
            rules.content.game.presentation.players_may
        }
    }

    /// Begins to watch all of the project's games and mods.
    pub fn watch_project(&self) -> ProjectWatch {
        let watching = self.watching.unwrap_or(Watching::NEVER);
        (watching.project)(&self.places.project)
    }

    /// Begins to watch one game and its mods.
    pub fn watch_game(&self, selection: &Selection) -> Box<dyn GameFiles> {
        let watching = self.watching.unwrap_or(Watching::NEVER);
        (watching.game)(&self.places.project, selection)
    }

    /// Returns a game's keys and buttons, as the player has chosen them.
    pub fn bindings<'a>(&'a self, rules: &'a Rules) -> Bindings<'a> {
        Bindings::of(rules, &self.settings)
    }

    /// Shows one of the menus' texts as news, with values by their names.
    pub fn tell(&mut self, key: &str, values: &[(&str, &dyn Display)]) {
        self.notices.tell(self.words.say_with(key, values));
    }

    /// Makes a change to the settings in force, and to those on disk, which may be newer.
    pub fn change_settings(&mut self, change: impl Fn(&mut Settings)) {
        let was_full_screen = self.settings.is_full_screen;
        change(&mut self.settings);
        self.words.chosen.clone_from(&self.settings.language);
        if self.settings.is_full_screen != was_full_screen {
            window::set_full_screen(self.settings.is_full_screen);
        }
        if let Err(fault) = self.places.data.edit_settings(change) {
            self.notices.report(&fault);
        }
    }

    /// Switches between a window and the full screen.
    pub fn toggle_full_screen(&mut self) {
        let is_full_screen = !self.settings.is_full_screen;
        self.change_settings(|settings| settings.is_full_screen = is_full_screen);
    }
}
