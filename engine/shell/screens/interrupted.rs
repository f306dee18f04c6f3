//! Offering to go on with a match that a kill, a crash or a power cut has ended.

use super::{
    extensions::Extensions,
    notices::ColoredLine,
    plan::Plan,
    playing::Playing,
    progress::{ProgressKeeper, todays_profile},
    screen::{Next, Screen},
    shell::Shell,
    starting,
    text_dialog::{self, game_with_mods},
};
use crate::{
    Fault,
    runtime::{Driver, InterruptedMatch, Recovery},
    script::{Rules, VmOptions},
    shell::gfx::{
        BACK, Menu, Row,
        theme::{ALARM, INK},
    },
};

enum OfferItem {
    GoOn,
    StartAfresh,
    Leave,
}

/// The screen that asks whether to go on.
pub struct OfferScreen {
    /// It is `None` once the player has chosen.
    interrupted: Option<InterruptedMatch>,
    /// Which match it is, in a player's words.
    description: String,
    /// What to play if the player starts afresh.
    plan: Plan,
    extensions: Extensions,
    /// Why the match could not be opened.
    fault: Option<Fault>,
    menu: Menu,
}

/// Returns the latest match that was cut short, among those of the wanted games.
pub fn find(shell: &mut Shell, is_wanted: impl Fn(&str) -> bool) -> Option<InterruptedMatch> {
    for found in Recovery::find(&shell.places.data) {
        match found {
            Ok(interrupted) if is_wanted(&interrupted.selection().game) => {
                return Some(interrupted);
            }
            Ok(_) => {}
            Err(fault) => shell.notices.report(&fault),
        }
    }
    None
}

/// Returns the first screen of a plan. Before a person's new match, that offers any match of the
/// game that was cut short.
pub fn begin(shell: &mut Shell, plan: Plan, extensions: Extensions) -> Box<dyn Screen> {
    shell.notices.forget();
    let is_persons_new_match = plan.driver == Driver::People && plan.session.is_none();
    if is_persons_new_match
        && let Some(interrupted) = find(shell, |game| game == plan.selection.game)
    {
        return Box::new(OfferScreen::new(shell, interrupted, plan, extensions));
    }
    starting::start(shell, plan, extensions)
}

/// Returns a match's game and mods, and how long it was played. A game that does not load has only
/// its name. Its fault is shown when the player chooses to go on.
fn describe(shell: &Shell, interrupted: &InterruptedMatch) -> String {
    let selection = interrupted.selection();
    let mods = selection.mods.iter().map(String::as_str);
    let Ok(rules) = shell.places.project.load(selection).and_then(Rules::new) else {
        return game_with_mods(&selection.game, mods);
    };
    let game = game_with_mods(&shell.words.title(&rules), mods);
    let seconds = interrupted.tick_count() / u64::from(rules.content.game.ticks_per_second);
    let time = format!("{}:{:02}", seconds / 60, seconds % 60);
    (shell.words).say_with("recovery.where", &[("game", &game), ("time", &time)])
}

impl OfferScreen {
    /// Returns the screen that offers a match, with the plan for starting afresh instead.
    pub fn new(
        shell: &mut Shell,
        interrupted: InterruptedMatch,
        plan: Plan,
        extensions: Extensions,
    ) -> Self {
        let game = &interrupted.selection().game;
        let tick = interrupted.tick_count();
        let description = describe(shell, &interrupted);
        shell.notices.record_news(format!(
            "a match of {game} was cut short at tick {tick}: {description}"
        ));
        Self {
            interrupted: Some(interrupted),
            description,
            plan,
            extensions,
            fault: None,
            menu: Menu::default(),
        }
    }

    fn show(&mut self, shell: &mut Shell) -> Option<OfferItem> {
        let say = |key| shell.words.say(key);
        let mut paragraphs = vec![ColoredLine::new(self.description.clone(), INK)];
        if let Some(fault) = &self.fault {
            paragraphs.push(ColoredLine::new(fault.to_string(), ALARM));
        }
        let rows = vec![
            Row::new(OfferItem::GoOn, say("recovery.go_on"), "").hint(say("recovery.go_on_hint")),
            Row::new(OfferItem::StartAfresh, say("recovery.afresh"), "")
                .hint(say("recovery.afresh_hint")),
            Row::new(OfferItem::Leave, say("recovery.later"), "Esc")
                .hint(say("recovery.later_hint")),
        ];
        let ui = &mut shell.ui;

        let area = text_dialog::show(ui, &say("recovery.title"), &paragraphs, rows.len());
        match self.menu.show(ui, area, rows) {
            Some(choice) => Some(choice.item),
            None => ui.pressed(BACK).then_some(OfferItem::Leave),
        }
    }

    fn go_on(&mut self, shell: &mut Shell, interrupted: InterruptedMatch) -> Next {
        let selection = interrupted.selection().clone();
        let mut files = shell.watch_game(&selection);
        let profile = todays_profile(shell, &selection.game).unwrap_or_default();
        let rules = files.read(&selection).and_then(Rules::new);
        let opened = rules.and_then(|rules| interrupted.open(rules, profile, VmOptions::default()));
        let (session, warning) = match opened {
            Ok(opened) => opened,
            Err(fault) => {
                shell.notices.record(&fault);
                self.fault = Some(fault);
                self.interrupted = Some(interrupted);
                return Next::Stay;
            }
        };
        shell
            .notices
            .tell(format!("going on from tick {}", session.tick_count()));
        if let Some(warning) = warning {
            shell.notices.report(&warning);
        }
        let plan = Plan {
            selection,
            ..std::mem::take(&mut self.plan)
        };
        let keeper = ProgressKeeper::resuming(interrupted.into_recovery());
        let playing = Playing::new(shell, plan, files, session, Some(keeper));
        Next::Become(starting::screen_for(playing, self.extensions))
    }

    fn start_afresh(&mut self, shell: &mut Shell, interrupted: InterruptedMatch) -> Next {
        if let Err(fault) = interrupted.discard() {
            shell.notices.report(&fault);
        }
        let plan = std::mem::take(&mut self.plan);
        Next::Become(starting::start(shell, plan, self.extensions))
    }
}

impl Screen for OfferScreen {
    fn frame(&mut self, shell: &mut Shell) -> Next {
        let Some(interrupted) = self.interrupted.take() else {
            return Next::Leave;
        };
        match self.show(shell) {
            Some(OfferItem::GoOn) => self.go_on(shell, interrupted),
            Some(OfferItem::StartAfresh) => self.start_afresh(shell, interrupted),
            Some(OfferItem::Leave) => Next::Leave,
            None => {
                self.interrupted = Some(interrupted);
                Next::Stay
            }
        }
    }
}
