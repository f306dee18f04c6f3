//! Choosing a game and its mods.

use super::{
    extensions::{Extensions, LauncherEntry},
    game_card::GameCard,
    help,
    interrupted::{self, OfferScreen},
    notices::show_fault,
    options::{self, OptionItem},
    plan::Plan,
    screen::{Next, Screen},
    shell::Shell,
    watching::ProjectWatch,
};
use crate::{
    content::Rect,
    runtime::Driver,
    shell::gfx::{
        Choice, LEFT, Menu, RIGHT, Row, step_around,
        theme::{ACCENT, FAINT, INK, PANEL},
    },
};

/// The most room that the launcher takes, in lines.
const MOST_WIDTH: f32 = 64.0;
const MOST_HEIGHT: f32 = 40.0;
/// The row of games is laid out for between so many cards.
const FEWEST_CARDS: usize = 5;
const MOST_CARDS: usize = 7;

enum LauncherItem {
    Play(Driver),
    Entry(&'static LauncherEntry),
    Option(OptionItem),
    Quit,
}

/// The screen that lists the games.
pub struct Launcher {
    extensions: Extensions,
    cards: Vec<GameCard>,
    chosen: usize,
    menu: Menu,
    has_changed: ProjectWatch,
    /// Whether the cards must be made again, as after a match in which mods were switched.
    is_stale: bool,
    /// Whether it has looked for a match that was cut short, which it does once.
    has_looked: bool,
}

/// Returns the middle of the window, with a margin.
fn page_in(window: Rect, line: f32) -> Rect {
    let width = window.width.min(MOST_WIDTH * line);
    let height = window.height.min(MOST_HEIGHT * line);
    let left = (window.width - width) / 2.0;
    let top = (window.height - height) / 2.0;
    Rect::new(left, top, width, height).shrunk(1.2 * line)
}

impl Launcher {
    /// Returns a launcher, which finds the games in its first frame.
    pub fn new(shell: &Shell, extensions: Extensions) -> Self {
        Self {
            extensions,
            cards: Vec::new(),
            chosen: 0,
            menu: Menu::default(),
            has_changed: shell.watch_project(),
            is_stale: true,
            has_looked: false,
        }
    }

    fn find_games(&mut self, shell: &Shell, have_files_changed: bool) {
        let mut old_cards = std::mem::take(&mut self.cards);
        for game in shell.places.games() {
            match old_cards
                .iter()
                .position(|card| card.selection.game == game)
            {
                Some(index) => {
                    let mut card = old_cards.swap_remove(index);
                    card.renew(shell, have_files_changed);
                    self.cards.push(card);
                }
                None => self.cards.push(GameCard::new(shell, &game)),
            }
        }
        self.chosen = self.chosen.min(self.cards.len().saturating_sub(1));
    }

    fn choose(&mut self, index: usize) {
        self.chosen = index;
        self.menu = Menu::default();
    }

    fn show_title(&self, shell: &mut Shell, mut area: Rect) {
        let ui = &mut shell.ui;
        ui.heading("Gridwright", (area.x, area.y), 1.8, ACCENT);
        let number = self.chosen + 1;
        let count = self.cards.len();
        let keys =
            (shell.words).say_with("launcher.keys", &[("number", &number), ("total", &count)]);
        area.cut_top(0.6 * ui.line);
        ui.label_on_right(&keys, area, FAINT);
    }

    fn show_cards(&mut self, shell: &mut Shell, area: Rect) {
        let ui = &mut shell.ui;
        let count = self.cards.len();
        let columns = count.clamp(FEWEST_CARDS, MOST_CARDS);
        let first = self
            .chosen
            .saturating_sub(columns / 2)
            .min(count.saturating_sub(columns));
        let pitch = (area.width + ui.line) / columns as f32;
        for (column, index) in (first..count).take(columns).enumerate() {
            let left = area.x + column as f32 * pitch;
            let place = Rect::new(left, area.y, pitch - ui.line, area.height);
            self.cards[index].show(ui, &shell.words, place, index == self.chosen);
            if ui.clicked(place) {
                self.choose(index);
            }
        }
        self.chosen = self
            .chosen
            .saturating_add_signed(ui.scrolled(area))
            .min(count - 1);
    }

    fn show_description(&self, shell: &mut Shell, mut area: Rect) {
        let card = &self.cards[self.chosen];
        let ui = &mut shell.ui;
        let title = area.cut_top(2.2 * ui.line);
        ui.heading(&card.title(&shell.words), (title.x, title.y), 1.8, INK);
        if let Some(fault) = card.fault() {
            show_fault(ui, fault, area);
        }
        let Some(rules) = card.rules() else {
            return;
        };
        let description = &shell.words.description(rules);
        let height = ui.paragraph(description, (area.x, area.y), area.width, INK);
        area.cut_top(height + ui.line);
        let keys = help::player_keys(shell, rules, 0);
        help::show_table(&mut shell.ui, area, &keys);
    }

    fn show_menu(&mut self, shell: &mut Shell, area: Rect) -> Option<Choice<LauncherItem>> {
        let card = &self.cards[self.chosen];
        let say = |key| shell.words.say(key);
        let mut rows = vec![
            Row::new(LauncherItem::Play(Driver::People), say("launcher.play"), ""),
            Row::new(
                LauncherItem::Play(Driver::Bots),
                say("launcher.watch_bots"),
                "",
            ),
        ];
        if card
            .rules()
            .is_some_and(|rules| rules.content.game.players > 1)
        {
            for entry in self.extensions.multiplayer {
                rows.push(Row::new(LauncherItem::Entry(entry), say(entry.label), ""));
            }
        }
        rows.extend(options::rows(
            shell,
            &card.mods,
            &card.selection,
            LauncherItem::Option,
        ));
        rows.push(Row::new(LauncherItem::Quit, say("launcher.quit"), ""));
        let ui = &mut shell.ui;
        ui.canvas.fill(area, PANEL);
        self.menu.show(ui, area.shrunk(ui.line / 2.0), rows)
    }

    /// Returns the plan for a match of the chosen game, after which the cards are made again.
    fn plan_for(&mut self, driver: Driver) -> Plan {
        self.is_stale = true;
        Plan {
            selection: self.cards[self.chosen].selection.clone(),
            driver,
            remembers_mods: true,
            ..Plan::default()
        }
    }

    fn card_of(&self, game: &str) -> Option<usize> {
        self.cards
            .iter()
            .position(|card| card.selection.game == game)
    }

    fn offer_interrupted_match(&mut self, shell: &mut Shell) -> Option<OfferScreen> {
        let found = interrupted::find(shell, |game| self.card_of(game).is_some())?;
        self.choose(self.card_of(&found.selection().game)?);
        let plan = self.plan_for(Driver::People);
        Some(OfferScreen::new(shell, found, plan, self.extensions))
    }

    fn act(&mut self, shell: &mut Shell, Choice { item, change }: Choice<LauncherItem>) -> Next {
        match item {
            LauncherItem::Play(driver) => {
                let plan = self.plan_for(driver);
                Next::Open(interrupted::begin(shell, plan, self.extensions))
            }
            LauncherItem::Entry(entry) => {
                Next::Open((entry.open)(&self.cards[self.chosen].selection))
            }
            LauncherItem::Option(item) => self.change_option(shell, Choice { item, change }),
            LauncherItem::Quit => Next::Leave,
        }
    }

    fn change_option(&mut self, shell: &mut Shell, choice: Choice<OptionItem>) -> Next {
        let card = &mut self.cards[self.chosen];
        let Some(rules) = card.rules().cloned() else {
            return Next::Stay;
        };
        let before = card.selection.clone();
        let next = options::apply(shell, &card.mods, &mut card.selection, &rules, choice);
        if card.selection != before {
            shell.notices.forget();
            if let Err(fault) = shell.places.project.load(&card.selection) {
                shell.notices.report(&fault);
            }
            options::remember(shell, &card.selection);
        }
        next
    }
}

impl Screen for Launcher {
    fn frame(&mut self, shell: &mut Shell) -> Next {
        let have_files_changed = (self.has_changed)();
        if self.is_stale || have_files_changed {
            self.is_stale = false;
            self.find_games(shell, have_files_changed);
        }
        for card in &mut self.cards {
            card.update(shell);
        }
        if self.cards.is_empty() {
            return Next::Leave;
        }
        if !self.has_looked {
            self.has_looked = true;
            if let Some(offer) = self.offer_interrupted_match(shell) {
                return Next::Open(Box::new(offer));
            }
        }
        let line = shell.ui.line;
        let mut room = page_in(shell.ui.canvas.area, line);
        shell.words.game = self.cards[self.chosen].rules().cloned();
        self.show_title(shell, room.cut_top(2.7 * line));
        self.show_cards(shell, room.cut_top(9.0 * line));
        room.cut_top(line);
        let menu_area = room.cut_right(23.0 * line);
        room.cut_right(line);
        self.show_description(shell, room);
        if let Some(choice) = self.show_menu(shell, menu_area) {
            return self.act(shell, choice);
        }
        let steps = shell.ui.axis(LEFT, RIGHT);
        if steps != 0 {
            self.choose(step_around(self.chosen, steps, self.cards.len()));
        }
        Next::Stay
    }
}
