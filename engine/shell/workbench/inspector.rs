//! Looking into the match: entities, `state`, events and script time.

use super::{overlays::Overlays, tabs};
use crate::{
    content::Rect,
    runtime::Session,
    shell::{
        gfx::{
            Ui,
            theme::{INK, PANEL},
        },
        screens::{ColoredLine, Playing, Shell},
    },
    sim::{ANY, Cell, EntityId},
};
use std::{
    cmp::Reverse,
    time::{Duration, Instant},
};

const REFRESH_PAUSE: Duration = Duration::from_millis(80);
/// Script time is averaged over this long.
const TIMING_PAUSE: Duration = Duration::from_secs(1);
/// Working the lines out takes at most one part in so many of the time.
const TIME_PER_REFRESH: u32 = 20;
const LINES_PER_NOTCH: isize = 3;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Entity,
    State,
    Events,
    Time,
}

const TABS: [(&str, Tab); 4] = [
    ("Entity", Tab::Entity),
    ("State", Tab::State),
    ("Events", Tab::Events),
    ("Time", Tab::Time),
];

/// The panel beside the game.
#[derive(Default)]
pub struct Inspector {
    pub is_open: bool,
    pub overlays: Overlays,
    tab: Tab,
    selected: Option<EntityId>,
    lines: Vec<ColoredLine>,
    /// When the lines are to be worked out again. With none, the tab has just been opened.
    next_refresh: Option<Instant>,
    /// The position at which the handlers' times were last reset.
    timed_from: u64,
    /// How many lines are out of sight at the top.
    scroll: usize,
}

/// Returns the entities in a cell, newest first.
fn entities_in(session: &Session, cell: Cell) -> Vec<EntityId> {
    let world = session.current().world();
    if !world.inside(cell) {
        return Vec::new();
    }
    let mut ids: Vec<_> = world
        .occupants(cell, ANY)
        .map(|slot| world.entity(slot).id)
        .collect();
    ids.sort_unstable_by_key(|&id| Reverse(id));
    ids
}

impl Inspector {
    /// Switches logging and timing on only while they are looked at, since they cost something.
    pub fn prepare(&self, session: &Session) {
        session.current().set_logging(self.is_open);
        session
            .current()
            .set_timing(self.is_open && self.tab == Tab::Time);
    }

    /// Takes clicks on the board, and draws the overlays and the panel.
    pub fn show(&mut self, shell: &mut Shell, playing: &mut Playing, area: Rect) {
        let ui = &mut shell.ui;
        let stage = &playing.stage;
        if let Some((x, y)) = stage.frame.camera.cell_at(stage.fit.to_game(ui.pointer))
            && ui.clicked(ui.canvas.area)
        {
            self.select_next_in(&playing.session, (x.into(), y.into()));
        }
        self.overlays
            .show(ui, &playing.session, stage, self.selected);

        ui.canvas.fill(area, PANEL);
        let mut area = area.shrunk(ui.line / 2.0);
        self.show_tabs(ui, area.cut_top(1.9 * ui.line));
        self.overlays
            .show_switches(ui, area.cut_bottom(1.4 * ui.line));
        if self.next_refresh.is_none_or(|due| due <= Instant::now()) {
            self.refresh(&mut playing.session);
        }
        if self.tab == Tab::Time {
            let work = format!("{:.2} ms of work in a frame", shell.work_seconds * 1e3);
            ui.label_in(&work, area.cut_top(1.5 * ui.line), INK);
        }
        self.show_lines(ui, area);
    }

    fn open_tab(&mut self, tab: Tab) {
        self.tab = tab;
        self.lines.clear();
        self.next_refresh = None;
        self.scroll = 0;
    }

    fn select_next_in(&mut self, session: &Session, cell: Cell) {
        let ids = entities_in(session, cell);
        let current = ids.iter().position(|&id| Some(id) == self.selected);
        let next = current.map_or(0, |index| (index + 1) % ids.len());
        self.selected = ids.get(next).copied();
        self.open_tab(Tab::Entity);
    }

    fn show_tabs(&mut self, ui: &mut Ui, area: Rect) {
        let mut at = (area.x, area.y);
        for (name, tab) in TABS {
            if ui.button(name, &mut at, self.tab == tab) {
                self.open_tab(tab);
            }
        }
    }

    fn refresh(&mut self, session: &mut Session) {
        let began = Instant::now();
        match self.tab {
            Tab::Entity => self.lines = tabs::entity_lines(session, self.selected),
            Tab::State => self.lines = tabs::state_lines(session),
            Tab::Events => self.lines = tabs::event_lines(session),
            Tab::Time => self.refresh_times(session),
        }
        let pause = if self.tab == Tab::Time {
            TIMING_PAUSE
        } else {
            REFRESH_PAUSE
        };
        self.next_refresh = Some(began + pause.max(began.elapsed() * TIME_PER_REFRESH));
    }

    /// While the match is paused, the last times stay.
    fn refresh_times(&mut self, session: &Session) {
        let ticks = session.position().saturating_sub(self.timed_from);
        let was_timing = self.next_refresh.is_some();
        if was_timing && ticks > 0 {
            self.lines = tabs::time_lines(session, ticks);
        }
        self.timed_from = session.position();
        session.current().reset_times();
    }

    fn show_lines(&mut self, ui: &mut Ui, mut area: Rect) {
        let scroll = self
            .scroll
            .saturating_add_signed(LINES_PER_NOTCH * ui.scrolled(area));
        self.scroll = scroll.min(self.lines.len().saturating_sub(1));
        for line in self.lines.iter().skip(self.scroll).take(ui.lines_in(area)) {
            ui.label_in(&line.text, area.cut_top(ui.line), line.color);
        }
    }
}
