//! The panel that lists events as they come.

use super::{
    event_log::{EventLog, MOST_OF_A_NAME, NumberedEvent},
    places::place_of,
};
use crate::shell::workbench::{
    panel::{Dock, Panel, PanelContext, PanelInfo, Request},
    text_field::show_search,
    toolkit::theme::{ACCENT, COOL, FAINT, INK},
    value_rows::{ROW_HEIGHT, begin_row, paint_text, show_folding},
};
use egui::{Button, RichText, Role, ScrollArea, WidgetInfo};
use rustc_hash::FxHashSet;
use std::rc::Rc;

/// The shares of the panel's height that the folded names and the chosen event may take.
const NAMES_SHARE: f32 = 0.2;
const DETAILS_SHARE: f32 = 0.45;
/// The list stands still for so long after the pointer has moved on it.
const HOLD_SECONDS: f32 = 2.0;

/// The events that scripts emit or handle, while it is open.
#[derive(Default)]
pub struct EventsPanel {
    log: EventLog,
    filter: String,
    /// Newest first.
    listed: Vec<Rc<NumberedEvent>>,
    /// Whether the list stands still, so that a row can be clicked while the match runs.
    is_held: bool,
    chosen: Option<Rc<NumberedEvent>>,
    /// The trails of the rows of its data that are unfolded.
    unfolded: FxHashSet<String>,
}

fn show_jumps(ui: &mut egui::Ui, name: &str, context: &mut PanelContext) {
    let previous = ui.button("◀ Previous").accessible_name("Previous");
    if previous
        .on_hover_text(format!("Go to the last {name} before now"))
        .clicked()
    {
        context.request(Request::PreviousEvent(name.into()));
    }
    let next = ui.button("Next ▶").accessible_name("Next");
    if next
        .on_hover_text(format!("Go to the first {name} after now"))
        .clicked()
    {
        context.request(Request::NextEvent(name.into()));
    }
}

impl EventsPanel {
    fn show_folded_names(&mut self, ui: &mut egui::Ui) {
        ui.colored_label(FAINT, "Folded");
        for (name, events) in &mut self.log.names {
            if !events.is_folded() {
                continue;
            }
            let count = events.latest.len();
            let more = if count == MOST_OF_A_NAME { "+" } else { "" };
            let button = ui
                .add(Button::new(format!("{name} {count}{more}")).small())
                .accessible_name(format!("Unfold {name}"));
            if button.on_hover_text("List these events").clicked() {
                events.choice = Some(false);
            }
        }
    }

    fn show_event(&mut self, ui: &mut egui::Ui, numbered: &Rc<NumberedEvent>) {
        let entry = &numbered.event.entry;
        let is_chosen = self
            .chosen
            .as_ref()
            .is_some_and(|it| Rc::ptr_eq(it, numbered));
        let response = begin_row(ui, &numbered.number.to_string(), is_chosen);
        let data = numbered.event.data.first().filter(|row| row.can_unfold);
        let data = data.map_or("", |row| &row.text);
        response.widget_info(|| WidgetInfo {
            current_text_value: Some(data.into()),
            ..WidgetInfo::labeled(Role::ListItem, true, format!("event {}", entry.event))
        });
        let mut area = response.rect;
        for (text, color) in [
            (format!("{:>5} ", entry.tick).as_str(), FAINT),
            (&entry.event, INK),
            (&entry.subjects, ACCENT),
            (data, FAINT),
        ] {
            if !text.is_empty() && area.width() > ROW_HEIGHT {
                area = paint_text(ui, area, text, color);
                area.min.x += 8.0;
            }
        }
        if response.clicked() {
            self.chosen = (!is_chosen).then(|| numbered.clone());
        }
    }

    fn show_list(&mut self, ui: &mut egui::Ui) {
        let listed = std::mem::take(&mut self.listed);
        if listed.is_empty() {
            ui.colored_label(FAINT, "Events are listed here as they come, newest first.");
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let list = ScrollArea::vertical().id_salt("list").auto_shrink(false);
        let shown = list.show_rows(ui, ROW_HEIGHT, listed.len(), |ui, range| {
            for event in &listed[range] {
                self.show_event(ui, event);
            }
        });
        let is_moving = ui.input(|input| input.pointer.time_since_last_movement() < HOLD_SECONDS);
        self.is_held = is_moving && ui.rect_contains_pointer(shown.inner_rect);
        self.listed = listed;
    }

    fn show_details(
        &mut self,
        ui: &mut egui::Ui,
        chosen: &NumberedEvent,
        context: &mut PanelContext,
    ) {
        let entry = &chosen.event.entry;
        let title = format!("{} at tick {}", entry.event, entry.tick);
        ui.label(RichText::new(title).color(ACCENT));
        ui.horizontal_wrapped(|ui| {
            show_jumps(ui, &entry.event, context);
            let fold = ui
                .button("Fold")
                .on_hover_text("Leave these events out of the list");
            if fold.clicked()
                && let Some(events) = self.log.names.get_mut(&entry.event)
            {
                events.choice = Some(true);
                self.chosen = None;
            }
        });
        let line = |ui: &mut egui::Ui, text: String, color| {
            ui.label(RichText::new(text).monospace().color(color));
        };
        if !entry.subjects.is_empty() {
            line(ui, format!("about {}", entry.subjects), INK);
        }
        let cause = entry.cause.as_ref().map_or("the engine".into(), place_of);
        line(ui, format!("from  {cause}"), FAINT);
        for handler in &entry.handlers {
            line(ui, format!("ran   {}", place_of(handler)), COOL);
        }
        ui.spacing_mut().item_spacing.y = 0.0;
        let rules = context.playing.session.rules();
        let fields = chosen.event.data.get(1..).unwrap_or_default();
        show_folding(ui, rules, fields, &mut self.unfolded);
    }

    /// Returns the name that the filter stands for: the only one that it lists, or else itself.
    fn filtered_name(&self) -> Option<String> {
        let filter = self.filter.trim();
        let mut names = self.listed.iter().map(|it| it.event.entry.event.as_str());
        let first = names.next();
        let only = first.filter(|&first| names.all(|name| name == first));
        (!filter.is_empty()).then(|| only.unwrap_or(filter).into())
    }
}

impl Panel for EventsPanel {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            title: "Events",
            dock: Dock::Right,
            key: None,
            share: 0.36,
        }
    }

    fn update(&mut self, context: &mut PanelContext, is_open: bool) {
        let session = &context.playing.session;
        if is_open {
            let rate = session.rules().content.game.ticks_per_second;
            let events = session.current().take_tapped_events();
            self.log.add(events, session.tick_count(), rate.into());
        }
        session.current().set_tapping(is_open);
    }

    /// What came while it was closed is not known, and a list with a gap would mislead.
    fn opened(&mut self, _: &mut PanelContext) {
        self.log.forget_from(0);
        self.chosen = None;
        self.is_held = false;
    }

    fn show(&mut self, ui: &mut egui::Ui, context: &mut PanelContext) {
        let height = ui.available_height();
        if show_search(ui, &mut self.filter, "Filter") || !self.is_held {
            self.listed = self.log.listed(&self.filter);
        }
        if let Some(name) = self.filtered_name() {
            ui.horizontal_wrapped(|ui| {
                show_jumps(ui, &name, context);
                ui.colored_label(FAINT, &name);
            });
        } else if self.log.names.values().any(|events| events.is_folded()) {
            let names = ScrollArea::vertical()
                .id_salt("names")
                .min_scrolled_height(0.0);
            names.max_height(height * NAMES_SHARE).show(ui, |ui| {
                ui.horizontal_wrapped(|ui| self.show_folded_names(ui));
            });
        }
        if let Some(chosen) = self.chosen.clone() {
            egui::Panel::bottom("details")
                .exact_size(height * DETAILS_SHARE)
                .resizable(false)
                .frame(egui::Frame::new().inner_margin(egui::Margin::symmetric(0, 6)))
                .show(ui, |ui| {
                    let details = ScrollArea::vertical().auto_shrink(false);
                    details.show(ui, |ui| self.show_details(ui, &chosen, context));
                });
        }
        self.show_list(ui);
    }
}
