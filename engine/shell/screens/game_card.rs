//! One game in the launcher, with its picture.

use super::{mod_list::ModList, stage::END_OF_TICK};
use crate::{
    Fault,
    content::Rect,
    packs::{Project, Selection},
    runtime::Driver,
    script::{Match, Profile, Rules, VmOptions},
    shell::{
        gfx::{
            Fit, Ui, paint,
            theme::{ACCENT, FAINT, PANEL, RAISED},
        },
        platform::jobs,
    },
    view::Frame,
};
use std::sync::{Arc, OnceLock};

/// A game with no mods, and its picture. Both are worked out in the background.
#[derive(Default)]
pub struct Preview {
    pub rules: OnceLock<Result<Arc<Rules>, Fault>>,
    frame: OnceLock<Frame>,
}

/// A game that can be chosen.
pub struct GameCard {
    pub mods: ModList,
    pub selection: Selection,
    pub preview: Arc<Preview>,
}

/// Returns a frame of the game as its bots play it.
fn take_picture(rules: &Arc<Rules>) -> Result<Frame, Fault> {
    let game = Match::new(rules.clone(), VmOptions::default())?;
    let input = Driver::Bots.seating().input(&rules.content.game);
    game.start(1, Profile::default(), input.clone())?;
    for _ in 0..rules.content.game.picture_tick {
        game.tick(&input)?;
        game.take_effects();
    }
    game.draw(END_OF_TICK)
}

impl Preview {
    /// Begins to load a game, and returns the preview that it will fill in.
    pub fn begin(project: &Project, game: &str) -> Arc<Self> {
        let preview = Arc::<Self>::default();
        let shared = preview.clone();
        let project = project.clone();
        let selection = Selection::new(game);
        jobs::spawn(move || shared.fill_in(&project, &selection));
        preview
    }

    /// A game that fails while its bots play has no picture, and says why once it is played.
    fn fill_in(&self, project: &Project, selection: &Selection) {
        let rules = self
            .rules
            .get_or_init(|| project.load(selection).and_then(Rules::new));
        if let Ok(rules) = rules
            && let Ok(frame) = take_picture(rules)
        {
            self.frame.get_or_init(|| frame);
        }
    }
}

impl GameCard {
    /// Returns the game's rules, once they have loaded.
    pub fn rules(&self) -> Option<&Arc<Rules>> {
        self.preview.rules.get()?.as_ref().ok()
    }

    /// Returns the game's title, or its name until it has loaded.
    pub fn title(&self) -> &str {
        match self.rules() {
            Some(rules) => &rules.content.game.title,
            None => &self.selection.game,
        }
    }

    /// Draws the picture, with the title under it.
    pub fn show(&self, ui: &mut Ui, mut area: Rect, is_chosen: bool) {
        let caption = area.cut_bottom(1.5 * ui.line);
        self.show_picture(ui, area);
        if is_chosen {
            ui.canvas.outline(area.shrunk(-3.0), 3.0, ACCENT);
        } else {
            ui.canvas.outline(area.shrunk(-3.0), 1.0, RAISED);
        }
        let at = (caption.x, caption.y + 0.4 * ui.line);
        ui.label(
            self.title(),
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
        if let Some(frame) = self.preview.frame.get() {
            let fit = Fit::new(frame.screen, area);
            paint(&mut ui.canvas, rules, frame, fit, (0.0, 0.0), &[]);
        }
    }
}
