//! Choosing a game and its mods.

use super::{
    Next, Plan, Screen, Shell, help,
    lobby::Meeting,
    menu::{Menu, Row},
    notices::show_fault,
    options::{self, Mods},
    painter::{Fit, paint},
    starting,
    ui::{ACCENT, FAINT, INK, LEFT, PANEL, RAISED, RIGHT, Ui},
};
use crate::{
    Fault,
    content::Rect,
    dev::Watcher,
    packs::{Project, Selection},
    runtime::Driver,
    script::{Match, Rules, VmOptions},
    view::Frame,
};
use std::sync::{Arc, OnceLock};

enum Item {
    Play,
    Watch,
    Host,
    Join,
    Option(options::Item),
    Quit,
}

/// Other threads fill it in.
#[derive(Default)]
struct Preview {
    rules: OnceLock<Result<Arc<Rules>, Fault>>,
    frame: OnceLock<Frame>,
}

struct Card {
    mods: Mods,
    selection: Selection,
    preview: Arc<Preview>,
}

pub struct Launcher {
    cards: Vec<Card>,
    chosen: usize,
    menu: Menu,
    watcher: Watcher,
    is_stale: bool,
}

/// The game as its bots play it.
fn picture(rules: &Arc<Rules>) -> Result<Frame, Fault> {
    let (game, input) = (
        Match::new(rules.clone(), VmOptions::default())?,
        Driver::Bots.seating().input(&rules.content.game),
    );
    game.start(1, Default::default(), input.clone())?;
    for _ in 0..rules.content.game.picture_tick {
        game.tick(&input)?;
        game.take_effects();
    }
    game.draw(0.999)
}

fn preview(project: Project, game: String) -> Arc<Preview> {
    let preview = Arc::<Preview>::default();
    let shared = preview.clone();
    rayon::spawn_fifo(move || {
        let rules = shared
            .rules
            .get_or_init(|| project.load(&Selection::new(&game)).and_then(Rules::new));
        rules
            .iter()
            .flat_map(picture)
            .for_each(|frame| drop(shared.frame.set(frame)));
    });
    preview
}

impl Card {
    fn rules(&self) -> Option<&Arc<Rules>> {
        self.preview.rules.get()?.as_ref().ok()
    }

    fn title(&self) -> &str {
        self.rules()
            .map_or(&self.selection.game, |rules| &rules.content.game.title)
    }

    fn show_picture(&self, ui: &mut Ui, area: Rect) {
        ui.canvas.fill(
            area,
            self.rules()
                .map_or(PANEL, |rules| rules.content.game.background),
        );
        if let Some((rules, frame)) = self.rules().zip(self.preview.frame.get()) {
            paint(
                &mut ui.canvas,
                rules,
                frame,
                Fit::new(frame.screen, area),
                (0.0, 0.0),
                &[],
            );
        }
    }
}

impl Launcher {
    pub fn new(shell: &Shell) -> Self {
        Self {
            cards: Vec::new(),
            chosen: 0,
            menu: Menu::default(),
            watcher: Watcher::new(&shell.places.project),
            is_stale: true,
        }
    }

    /// The project's own games come first.
    fn find_games(&mut self, shell: &Shell, keeps_pictures: bool) {
        let (project, own) = (
            &shell.places.project,
            Project::new(&shell.places.root).games(),
        );
        let (mut games, old) = (
            Vec::from_iter(project.games()),
            std::mem::take(&mut self.cards),
        );
        games.sort_by_key(|game| !own.contains(game));
        for game in games {
            let mods = Mods::find(project, &game);
            let kept = old
                .iter()
                .find(|card| keeps_pictures && card.selection.game == game)
                .map(|card| card.preview.clone());
            let selection = mods.recall(shell, &game);
            self.cards.push(Card {
                selection,
                mods,
                preview: kept.unwrap_or_else(|| preview(project.clone(), game)),
            });
        }
        self.chosen = self.chosen.min(self.cards.len().saturating_sub(1));
    }

    fn show_cards(&mut self, ui: &mut Ui, area: Rect) {
        let (line, count) = (ui.line, self.cards.len());
        let in_view = count.clamp(5, 7);
        let first = self
            .chosen
            .saturating_sub(in_view / 2)
            .min(count.saturating_sub(in_view));
        let pitch = (area.width + line) / in_view as f32;
        for (column, (index, card)) in
            (0u8..).zip(self.cards.iter().enumerate().skip(first).take(in_view))
        {
            let whole = Rect::new(
                area.x + f32::from(column) * pitch,
                area.y,
                pitch - line,
                area.height,
            );
            let (mut picture, is_chosen) = (whole, index == self.chosen);
            let caption = picture.cut_bottom(1.5 * line);
            card.show_picture(ui, picture);
            ui.canvas.outline(
                picture.shrunk(-3.0),
                if is_chosen { 3.0 } else { 1.0 },
                if is_chosen { ACCENT } else { RAISED },
            );
            ui.label(
                card.title(),
                (caption.x, caption.y + 0.4 * line),
                caption.width,
                if is_chosen { ACCENT } else { FAINT },
            );
            if ui.clicked(whole) {
                (self.chosen, self.menu) = (index, Menu::default());
            }
        }
        self.chosen = self
            .chosen
            .saturating_add_signed(ui.scrolled(area) as isize)
            .min(count - 1);
    }

    fn act(&mut self, shell: &mut Shell, item: Item, change: i32) -> Next {
        let card = &mut self.cards[self.chosen];
        let driver = match item {
            Item::Play => Driver::People,
            Item::Watch => Driver::Bots,
            Item::Host => return Next::Open(Box::new(Meeting::ask(Some(card.selection.clone())))),
            Item::Join => return Next::Open(Box::new(Meeting::ask(None))),
            Item::Quit => return Next::Leave,
            Item::Option(item) => {
                let (Some(rules), before) = (card.rules().cloned(), card.selection.clone()) else {
                    return Next::Stay;
                };
                let next =
                    options::apply(shell, &card.mods, &mut card.selection, &rules, item, change);
                if card.selection != before {
                    shell.notices.forget();
                    shell
                        .places
                        .project
                        .load(&card.selection)
                        .inspect_err(|fault| shell.notices.report(fault))
                        .ok();
                    options::remember(shell, &card.selection);
                }
                return next;
            }
        };
        self.is_stale = true;
        Next::Open(starting::begin(
            shell,
            Plan {
                selection: card.selection.clone(),
                driver,
                remembers_mods: true,
                ..Plan::default()
            },
        ))
    }
}

impl Screen for Launcher {
    fn frame(&mut self, shell: &mut Shell) -> Next {
        let has_changed = self.watcher.has_changed();
        if std::mem::take(&mut self.is_stale) || has_changed {
            self.find_games(shell, !has_changed);
        }
        if self.cards.is_empty() {
            return Next::Leave;
        }
        let (window, line) = (shell.ui.canvas.area, shell.ui.line);
        let spare = (
            (window.width - 64.0 * line).max(0.0) / 2.0,
            (window.height - 40.0 * line).max(0.0) / 2.0,
        );
        let mut room = Rect::new(
            spare.0,
            spare.1,
            window.width - 2.0 * spare.0,
            window.height - 2.0 * spare.1,
        )
        .shrunk(1.2 * line);
        let top = room.cut_top(2.7 * line);
        shell.ui.heading("Gridwright", (top.x, top.y), 1.8, ACCENT);
        let keys = &format!(
            "←→ game {} of {}   ↑↓ choose   Enter go",
            self.chosen + 1,
            self.cards.len()
        );
        shell.ui.label(
            keys,
            (
                top.x + top.width - shell.ui.width_of(keys),
                top.y + 0.6 * line,
            ),
            top.width,
            FAINT,
        );
        self.show_cards(&mut shell.ui, room.cut_top(9.0 * line));
        room.cut_top(line);

        let (card, list) = (&self.cards[self.chosen], room.cut_right(23.0 * line));
        room.cut_right(line);
        let title = room.cut_top(2.2 * line);
        shell.ui.heading(card.title(), (title.x, title.y), 1.8, INK);
        match card.preview.rules.get() {
            Some(Ok(rules)) => {
                let height = shell.ui.paragraph(
                    &rules.content.game.description,
                    (room.x, room.y),
                    room.width,
                    INK,
                );
                room.cut_top(height + line);
                let controls = help::controls(shell, rules, 0);
                help::table(&mut shell.ui, room, &controls);
            }
            Some(Err(fault)) => _ = show_fault(&mut shell.ui, fault, room),
            None => {}
        }
        let mut rows = vec![
            Row::new(Item::Play, "Play", ""),
            Row::new(Item::Watch, "Watch the bots", ""),
        ];
        if card
            .rules()
            .is_some_and(|rules| rules.content.game.players > 1)
        {
            rows.extend([
                Row::new(Item::Host, "Host a network match", ""),
                Row::new(Item::Join, "Join a network match", ""),
            ]);
        }
        rows.extend(options::rows(
            shell,
            &card.mods,
            &card.selection,
            Item::Option,
        ));
        rows.push(Row::new(Item::Quit, "Quit", ""));
        shell.ui.canvas.fill(list, PANEL);
        let choice = self.menu.show(&mut shell.ui, list.shrunk(line / 2.0), rows);
        if let change @ (-1 | 1) = shell.ui.axis(LEFT, RIGHT) {
            (self.chosen, self.menu) = (
                (self.chosen as i32 + change).rem_euclid(self.cards.len() as i32) as usize,
                Menu::default(),
            );
        }
        choice.map_or(Next::Stay, |(item, change)| self.act(shell, item, change))
    }
}
