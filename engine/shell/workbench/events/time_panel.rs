//! The panel that says where the scripts' time goes.

use super::places::place_of;
use crate::{
    dev::HandlerInfo,
    runtime::Session,
    shell::workbench::{
        panel::{Dock, Panel, PanelContext, PanelInfo},
        toolkit::theme::{ACCENT, COOL, FAINT, INK},
        value_rows::{begin_row, paint_text},
    },
};
use egui::{Color32, Role, ScrollArea, WidgetInfo};
use std::{
    cmp::Reverse,
    collections::BTreeMap,
    time::{Duration, Instant},
};

/// Script time is averaged over this long.
const TIMING_PAUSE: Duration = Duration::from_secs(1);

/// Script time by game or mod and by handler. Handlers are timed only while it is open.
#[derive(Default)]
pub struct TimePanel {
    /// The slowest first, each with its time in one tick.
    handlers: Vec<HandlerInfo>,
    /// When the handlers' times were last reset, and the position then.
    timed_from: Option<(Instant, u64)>,
}

/// Draws a time and a name, over a bar that is as long as the time's share of a total.
fn show_time(ui: &mut egui::Ui, id: &str, name: &str, color: Color32, times: [Duration; 2]) {
    let [spent, total] = times.map(|time| time.as_secs_f32());
    let response = begin_row(ui, id, false);
    response.widget_info(|| WidgetInfo::labeled(Role::ListItem, true, name));
    let (bar, _) = response
        .rect
        .split_left_right_at_fraction(spent / total.max(f32::EPSILON));
    ui.painter()
        .rect_filled(bar, 3.0, COOL.gamma_multiply(0.16));
    let microseconds = format!("{:7.1} ", spent * 1e6);
    let rest = paint_text(ui, response.rect, &microseconds, COOL);
    paint_text(ui, rest, name, color);
}

impl TimePanel {
    /// While the match is paused, the last times stay.
    fn measure(&mut self, session: &Session) {
        if let Some((began, position)) = self.timed_from {
            if began.elapsed() < TIMING_PAUSE {
                return;
            }
            let ticks = session.position().saturating_sub(position);
            if ticks > 0 {
                self.handlers = session.current().handlers();
                self.handlers.retain(|handler| !handler.spent.is_zero());
                self.handlers.sort_by_key(|handler| Reverse(handler.spent));
                for handler in &mut self.handlers {
                    handler.spent = handler.spent.div_f64(ticks as f64);
                }
            }
        }
        self.timed_from = Some((Instant::now(), session.position()));
        session.current().reset_times();
    }

    fn show_times(&self, ui: &mut egui::Ui) {
        let mut by_pack = BTreeMap::<&str, Duration>::new();
        for handler in &self.handlers {
            *by_pack.entry(&handler.pack).or_default() += handler.spent;
        }
        let total = by_pack.values().sum();
        ui.spacing_mut().item_spacing.y = 1.0;
        for (pack, spent) in by_pack {
            show_time(ui, pack, pack, ACCENT, [spent, total]);
        }
        ui.add_space(8.0);
        for (number, handler) in self.handlers.iter().enumerate() {
            let id = format!("handler {number}");
            show_time(ui, &id, &handler.call, INK, [handler.spent, total]);
            let row = begin_row(ui, &format!("place {number}"), false);
            paint_text(
                ui,
                row.rect,
                &format!("{:8}{}", "", place_of(handler)),
                FAINT,
            );
        }
    }
}

impl Panel for TimePanel {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            title: "Time",
            dock: Dock::Right,
            key: None,
            share: 0.36,
        }
    }

    fn update(&mut self, context: &mut PanelContext, is_open: bool) {
        let session = &context.playing.session;
        session.current().set_timing(is_open);
        if is_open {
            self.measure(session);
        } else {
            self.timed_from = None;
        }
    }

    fn show(&mut self, ui: &mut egui::Ui, context: &mut PanelContext) {
        let milliseconds = context.shell.work_seconds * 1e3;
        ui.label(format!("{milliseconds:.2} ms of work in a frame"));
        ui.colored_label(FAINT, "Microseconds in a tick, while the match runs");
        let list = ScrollArea::vertical().auto_shrink(false);
        list.show(ui, |ui| self.show_times(ui));
    }
}
