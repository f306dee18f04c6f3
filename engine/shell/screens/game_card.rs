//! One game in the launcher, with its picture.

use super::{mod_list::ModList, shell::Shell, words::Words};
use crate::{
    Fault,
    content::Rect,
    graphics::{END_OF_TICK, Fit, paint},
    packs::{Project, Selection},
    runtime::Driver,
    script::{Match, Profile, Rules, VmOptions},
    shell::{
        gfx::{
            Ui,
            theme::{ACCENT, FAINT, PANEL, RAISED},
        },
        platform::jobs,
    },
    view::Frame,
};
use std::sync::{Arc, OnceLock};

/// A game with no mods, and its picture. Both are worked out in the background.
#[derive(Default)]
struct Preview {
    rules: OnceLock<Result<Arc<Rules>, Fault>>,
    /// A game that fails while its bots play has no picture, and says why once it is played.
    frame: OnceLock<Option<Frame>>,
}

/// A game that can be chosen.
pub struct GameCard {
    pub mods: ModList,
    pub selection: Selection,
    preview: Arc<Preview>,
    /// The preview of newer files. The old one serves until this is whole, so that no row of the
    /// menu vanishes under the player's hand.
    next_preview: Option<Arc<Preview>>,
}

/// Returns a frame of the game as its bots play it.
fn take_picture(rules: &Arc<Rules>, languages: Vec<String>) -> Result<Frame, Fault> {
    let game = Match::new(rules.clone(), VmOptions::default())?;
    let input = Driver::Bots.seating().input(&rules.content.game);
    game.start(1, Profile::default(), input.clone())?;
    for _ in 0..rules.content.game.picture_tick {
        game.tick(&input)?;
        game.take_effects();
    }
    game.host().viewer.borrow_mut().languages = languages;
    game.draw(END_OF_TICK)
}

impl Preview {
    /// Begins to load a game, and returns the preview that it will fill in.
    fn begin(shell: &Shell, game: &str) -> Arc<Self> {
        let preview = Arc::<Self>::default();
        let shared = preview.clone();
        let project = shell.places.project.clone();
        let languages = shell.words.wanted().to_vec();
        let selection = Selection::new(game);
        jobs::spawn(move || shared.fill_in(&project, &selection, languages));
        preview
    }

    fn fill_in(&self, project: &Project, selection: &Selection, languages: Vec<String>) {
        let rules = self
            .rules
            .get_or_init(|| project.load(selection).and_then(Rules::new));
        self.frame
            .get_or_init(|| take_picture(rules.as_ref().ok()?, languages).ok());
    }
}

impl GameCard {
    /// Returns a game's card, with the mods that the player chose last time.
    pub fn new(shell: &Shell, game: &str) -> Self {
        let project = &shell.places.project;
        let mods = ModList::find(project, game);
        Self {
            selection: mods.recall(&shell.settings, game),
            mods,
            preview: Preview::begin(shell, game),
            next_preview: None,
        }
    }

    /// Finds the mods and the player's choices again, and the preview too if files have changed.
    pub fn renew(&mut self, shell: &Shell, have_files_changed: bool) {
        let project = &shell.places.project;
        let game = self.selection.game.clone();
        self.mods = ModList::find(project, &game);
        self.selection = self.mods.recall(&shell.settings, &game);
        if have_files_changed {
            self.next_preview = Some(Preview::begin(shell, &game));
        }
    }

    /// Takes the preview of newer files, once that is whole. A game that takes no mods loses them.
    pub fn update(&mut self, shell: &Shell) {
        if let Some(next) = self.next_preview.take_if(|next| next.frame.get().is_some()) {
            self.preview = next;
        }
        if (self.rules()).is_some_and(|rules| !shell.permissions(rules).add_mods) {
            self.mods.0.clear();
            self.selection = Selection::new(&self.selection.game);
        }
    }

    /// Returns why the game does not load, if it does not.
    pub fn fault(&self) -> Option<&Fault> {
        self.preview.rules.get()?.as_ref().err()
    }

    /// Returns the game's rules, once they have loaded.
    pub fn rules(&self) -> Option<&Arc<Rules>> {
        self.preview.rules.get()?.as_ref().ok()
    }

    /// Returns the game's title, or its name until it has loaded.
    pub fn title(&self, words: &Words) -> String {
        match self.rules() {
            Some(rules) => words.title(rules),
            None => self.selection.game.clone(),
        }
    }

    /// Draws the picture, with the title under it.
    pub fn show(&self, ui: &mut Ui, words: &Words, mut area: Rect, is_chosen: bool) {
        let caption = area.cut_bottom(1.5 * ui.line);
        self.show_picture(ui, area);
        if is_chosen {
            ui.canvas.outline(area.shrunk(-3.0), 3.0, ACCENT);
        } else {
            ui.canvas.outline(area.shrunk(-3.0), 1.0, RAISED);
        }
        let at = (caption.x, caption.y + 0.4 * ui.line);
        ui.label(
            &self.title(words),
            at,
            caption.width,
            if is_chosen { ACCENT } else { FAINT },
        );
    }

    fn show_picture(&self, ui: &mut Ui, area: Rect) {
        let Some(rules) = self.rules() else {
            ui.canvas.fill(area, PANEL);
            return;
        };
        ui.canvas.fill(area, rules.content.game.background);
        if let Some(Some(frame)) = self.preview.frame.get() {
            let fit = Fit::of_game(&rules.content, frame.screen, area);
            paint(&mut ui.canvas, rules, frame, fit, (0.0, 0.0), &[]);
        }
    }
}
