//! Looking into the match: entities, `state`, events and script time.

use super::{
    overlays::Overlays,
    panel::{Dock, Panel, PanelContext, PanelInfo},
    tabs,
    toolkit::theme::to_egui,
};
use crate::{
    runtime::Session,
    shell::screens::ColoredLine,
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
    pub overlays: Overlays,
    tab: Tab,
    selected: Option<EntityId>,
    lines: Vec<ColoredLine>,
    /// When the lines are to be worked out again. With none, the tab has just been opened.
    next_refresh: Option<Instant>,
    /// The position at which the handlers' times were last reset.
    timed_from: u64,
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

impl Panel for Inspector {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            title: "Inspector",
            dock: Dock::Right,
            key: Some("F3"),
            share: 0.36,
        }
    }

    /// Switches logging and timing on only while they are looked at, since they cost something.
    fn update(&mut self, context: &mut PanelContext, is_open: bool) {
        let current = context.playing.session.current();
        current.set_logging(is_open);
        current.set_timing(is_open && self.tab == Tab::Time);
    }

    fn after_tick(&mut self, context: &mut PanelContext) {
        self.overlays.listen(&context.playing.session);
    }

    fn uses_board(&self) -> bool {
        true
    }

    fn show_on_board(
        &mut self,
        ui: &mut egui::Ui,
        board: &egui::Response,
        context: &mut PanelContext,
    ) {
        if board.clicked()
            && let Some(at) = board.interact_pointer_pos()
            && let Some(cell) = context.cell_at(ui, at)
        {
            self.select_next_in(&context.playing.session, cell);
            context.shared.selected = self.selected;
        }
        let playing = &context.playing;
        self.overlays.show(
            &mut context.shell.ui,
            &playing.session,
            &playing.stage,
            self.selected,
        );
    }

    fn show(&mut self, ui: &mut egui::Ui, context: &mut PanelContext) {
        ui.horizontal_wrapped(|ui| {
            for (name, tab) in TABS {
                if ui.selectable_label(self.tab == tab, name).clicked() {
                    self.open_tab(tab);
                }
            }
        });
        ui.horizontal_wrapped(|ui| self.overlays.show_switches(ui));
        if self.next_refresh.is_none_or(|due| due <= Instant::now()) {
            self.refresh(&mut context.playing.session);
        }
        egui::ScrollArea::both().auto_shrink(false).show(ui, |ui| {
            for line in &self.lines {
                let text = egui::RichText::new(&line.text).monospace();
                ui.label(text.color(to_egui(line.color)));
            }
        });
    }
}

impl Inspector {
    fn open_tab(&mut self, tab: Tab) {
        self.tab = tab;
        self.lines.clear();
        self.next_refresh = None;
    }

    fn select_next_in(&mut self, session: &Session, cell: Cell) {
        let ids = entities_in(session, cell);
        let current = ids.iter().position(|&id| Some(id) == self.selected);
        let next = current.map_or(0, |index| (index + 1) % ids.len());
        self.selected = ids.get(next).copied();
        self.open_tab(Tab::Entity);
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
}
