//! The menu over a match.

use super::{
    mod_list::ModList,
    options::{self, OptionItem},
    playing::Playing,
    screen::Next,
    shell::Shell,
};
use crate::content::Permissions;
use crate::shell::gfx::{Choice, Menu, ROW_HEIGHT, Row};

/// What a player can ask of the playing screen, by the menu or by a key.
#[derive(Clone, Copy)]
pub enum PlayCommand {
    Resume,
    Restart,
    QuickSave,
    QuickLoad,
    Rewind,
    Help,
    Leave,
}

impl PlayCommand {
    /// Returns whether a game lets its players ask for this.
    pub fn is_allowed(self, may: Permissions) -> bool {
        match self {
            Self::QuickSave | Self::QuickLoad => may.quick_save,
            Self::Rewind => may.rewind,
            Self::Resume | Self::Restart | Self::Help | Self::Leave => true,
        }
    }
}

/// What a row of the menu stands for.
pub enum PauseItem {
    Command(PlayCommand),
    Option(OptionItem),
}

/// The open menu.
pub struct PauseMenu {
    menu: Menu,
    mods: ModList,
}

impl PauseMenu {
    /// The width of its rows, in lines.
    pub const WIDTH: f32 = 26.0;

    /// Opens the menu, with the mods that there are now.
    pub fn new(shell: &Shell, playing: &Playing) -> Self {
        let mut mods = ModList::find(&shell.places.project, &playing.plan.selection.game);
        if !shell.permissions(playing.session.rules()).add_mods {
            mods.0.clear();
        }
        Self {
            menu: Menu::default(),
            mods,
        }
    }

    /// Draws the menu, and returns what was chosen.
    pub fn show(&mut self, shell: &mut Shell, playing: &Playing) -> Option<Choice<PauseItem>> {
        let words = &shell.words;
        let row =
            |command, label, key| Row::new(PauseItem::Command(command), words.say(label), key);
        let may = shell.permissions(playing.session.rules());
        let commands = [
            (PlayCommand::Resume, "pause.resume", "Esc"),
            (PlayCommand::Restart, "pause.restart", "F2"),
            (PlayCommand::QuickSave, "pause.quick_save", "F5"),
            (PlayCommand::QuickLoad, "pause.quick_load", "F9"),
            (PlayCommand::Rewind, "pause.rewind", "F4"),
        ];
        let mut rows = Vec::new();
        for (command, label, key) in commands {
            if command.is_allowed(may) {
                rows.push(row(command, label, key));
            }
        }
        let selection = &playing.plan.selection;
        rows.extend(options::rows(
            shell,
            &self.mods,
            selection,
            PauseItem::Option,
        ));
        rows.push(row(PlayCommand::Help, "pause.all_keys", "F1"));
        rows.push(row(PlayCommand::Leave, "pause.leave", ""));
        let title = &shell.words.title(playing.session.rules());
        // A dialog that grew would move every row away from under the pointer.
        let most_rows = rows.len() + self.mods.hidden_settings(selection);
        let height = most_rows as f32 * ROW_HEIGHT + 3.5;
        let area = shell.ui.dialog(title, Self::WIDTH, height);
        self.menu.show(&mut shell.ui, area, rows)
    }

    /// Carries out the choice of an option, and moves the match to other mods if that takes it.
    pub fn change_option(
        &self,
        shell: &mut Shell,
        playing: &mut Playing,
        choice: Choice<OptionItem>,
    ) -> Next {
        let selection = &mut playing.plan.selection;
        let before = selection.clone();
        let next = options::apply(
            shell,
            &self.mods,
            selection,
            playing.session.rules(),
            choice,
        );
        if *selection != before {
            switch_mods(shell, playing);
        }
        next
    }
}

fn switch_mods(shell: &mut Shell, playing: &mut Playing) {
    let sources = playing.read_files();
    let do_files_load = sources.is_ok();
    playing.reload(shell, sources);
    // If the files load and none of them is blamed, it is the match that stands in the way.
    let blames_no_file = playing
        .refusal
        .as_ref()
        .is_some_and(|fault| fault.file().is_none());
    if do_files_load && blames_no_file {
        playing.refusal = None;
        shell.tell("news.mod_waits", &[]);
    }
    if playing.plan.remembers_mods {
        options::remember(shell, &playing.plan.selection);
    }
}
