//! The panel that shows the error which a match waits on, or which keeps new rules out.

use super::{
    links::{Links, show_code},
    worker,
};
use crate::{
    Fault,
    dev::history::PostMortem,
    fault::{FailedCall, Variable},
    runtime::Start,
    script::Rules,
    shell::{
        screens::Shell,
        workbench::{
            panel::{Dock, Panel, PanelContext, PanelInfo, Request},
            toolkit::theme::{ACCENT, ALARM, FAINT, INK},
        },
    },
};
use egui::{CollapsingHeader, RichText, ScrollArea, text::LayoutJob, vec2};
use std::sync::mpsc::{self, Receiver, TryRecvError};

const TITLE: &str = "Error";
/// In a panel of this many points, the calls have a column of their own.
const WIDTH_FOR_COLUMNS: f32 = 640.0;
/// The width of the red bar at its left, in points.
const BAR: f32 = 5.0;
/// A message may quote a value of any size.
const MOST_LETTERS: usize = 2000;
const WAITING: &str =
    "The match waits, and goes on once this is mended. F4 rewinds and F2 restarts.";

/// A fault that stands.
struct Standing {
    /// As the match gave it.
    cause: Fault,
    /// With what its post-mortem has added.
    shown: Fault,
    /// Whether the match plays on under its old rules.
    is_refusal: bool,
    /// It is there while the post-mortem runs.
    examined: Option<Receiver<Fault>>,
}

/// It opens by itself at an error, and closes once that is mended.
#[derive(Default)]
pub struct ErrorPanel {
    standing: Option<Standing>,
    links: Links,
}

/// `None` for a refusal that no running script has caused.
fn post_mortem(fault: &Fault, is_refusal: bool, context: &PanelContext) -> Option<PostMortem> {
    let playing = &context.playing;
    if !is_refusal {
        return Some(PostMortem::of(&playing.session, fault.clone()));
    }
    if !fault.file()?.ends_with(".lua") {
        return None;
    }
    let sources = context.shell.places.project.load(&playing.plan.selection);
    let rules = sources.and_then(Rules::new).ok()?;
    let start = Start::Saved(playing.session.current().snapshot().ok()?);
    Some(PostMortem::of_start(rules, start, fault.clone()))
}

impl Standing {
    fn new(cause: Fault, context: &mut PanelContext) -> Self {
        let is_refusal = context.playing.refusal.is_some();
        let (sender, examined) = mpsc::channel();
        if let Some(post_mortem) = post_mortem(&cause, is_refusal, context) {
            // Nobody listens once the fault is mended.
            let examine = move || sender.send(post_mortem.examine()).unwrap_or_default();
            if let Err(fault) = worker::spawn(examine) {
                context.shell.notices.report(&fault);
            }
        }
        Self {
            shown: cause.clone(),
            cause,
            is_refusal,
            examined: Some(examined),
        }
    }

    fn follow_post_mortem(&mut self) {
        match self.examined.as_ref().map(Receiver::try_recv) {
            None | Some(Err(TryRecvError::Empty)) => return,
            Some(Ok(examined)) => self.shown = examined,
            Some(Err(TryRecvError::Disconnected)) => {}
        }
        self.examined = None;
    }

    fn show_cause(&self, ui: &mut egui::Ui, links: &mut Links, shell: &mut Shell) {
        let fault = &self.shown;
        let message: String = fault.message().chars().take(MOST_LETTERS).collect();
        ui.label(RichText::new(message).color(ALARM).strong());
        for (index, place) in fault.places().iter().enumerate() {
            ui.horizontal_wrapped(|ui| {
                if index == 0 && ui.button("Open in editor").clicked() {
                    links.open(shell, &place.file, place.line);
                }
                links.show(ui, shell, &place.file, place.line);
                if let Some(label) = &place.label {
                    ui.colored_label(if index == 0 { ACCENT } else { FAINT }, label);
                }
            });
            if let Some(excerpt) = &place.excerpt {
                show_code(ui, excerpt);
            }
        }
        let is_among_calls = |note: &str| !fault.calls().is_empty() && note.starts_with("called");
        for note in fault.notes().iter().filter(|note| !is_among_calls(note)) {
            let note: String = note.chars().take(MOST_LETTERS).collect();
            ui.colored_label(FAINT, note);
        }
        if !self.is_refusal {
            ui.colored_label(FAINT, WAITING);
        }
    }

    fn show_calls(&self, ui: &mut egui::Ui, links: &mut Links, shell: &mut Shell) {
        if self.examined.is_some() {
            ui.colored_label(FAINT, "Running it again to read the locals…");
        }
        for (index, call) in self.shown.calls().iter().enumerate() {
            ui.push_id(index, |ui| show_call(ui, call, links, shell));
        }
    }

    fn show(&self, ui: &mut egui::Ui, links: &mut Links, shell: &mut Shell) {
        let scrolled = |name| ScrollArea::vertical().id_salt(name).auto_shrink(false);
        let has_calls = self.examined.is_some() || !self.shown.calls().is_empty();
        if !has_calls || ui.available_width() < WIDTH_FOR_COLUMNS {
            scrolled("both").show(ui, |ui| {
                self.show_cause(ui, links, shell);
                self.show_calls(ui, links, shell);
            });
            return;
        }
        ui.columns_const(|[left, right]| {
            let layout = egui::Layout::top_down(egui::Align::Min);
            left.with_layout(layout, |ui| {
                scrolled("cause").show(ui, |ui| self.show_cause(ui, links, shell));
            });
            right.with_layout(layout, |ui| {
                scrolled("calls").show(ui, |ui| self.show_calls(ui, links, shell));
            });
        });
    }
}

fn show_call(ui: &mut egui::Ui, call: &FailedCall, links: &mut Links, shell: &mut Shell) {
    ui.horizontal_wrapped(|ui| {
        links.show(ui, shell, &call.file, Some(call.line));
        if !call.function.is_empty() {
            ui.colored_label(FAINT, format!("in {}", call.function));
        }
    });
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        if call.locals.is_empty() {
            show_indented(ui, RichText::new("no locals").color(FAINT).into());
        }
        show_variables(ui, &call.locals);
    });
}

fn show_variables(ui: &mut egui::Ui, variables: &[Variable]) {
    for (index, variable) in variables.iter().enumerate() {
        let mut text = LayoutJob::default();
        for (part, color) in [
            (&*variable.name, ACCENT),
            (" = ", FAINT),
            (&variable.value, INK),
        ] {
            let part = RichText::new(part).monospace().color(color);
            part.append_to(
                &mut text,
                ui.style(),
                Default::default(),
                egui::Align::Center,
            );
        }
        if variable.members.is_empty() {
            show_indented(ui, text.into());
        } else {
            let header = CollapsingHeader::new(text).id_salt(index);
            header.show(ui, |ui| show_variables(ui, &variable.members));
        }
    }
}

/// Lines a text up with those that have an arrow to unfold them.
fn show_indented(ui: &mut egui::Ui, text: egui::WidgetText) {
    ui.horizontal(|ui| {
        ui.add_space(ui.spacing().indent);
        ui.add(egui::Label::new(text).wrap());
    });
}

impl Panel for ErrorPanel {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            title: TITLE,
            dock: Dock::Bottom,
            key: None,
            share: 0.4,
        }
    }

    fn show(&mut self, ui: &mut egui::Ui, context: &mut PanelContext) {
        let Some(standing) = &self.standing else {
            ui.colored_label(FAINT, "There is no error. This opens by itself at one.");
            return;
        };
        let mut area = ui.available_rect_before_wrap();
        let bar = egui::Rect::from_min_size(area.min, vec2(BAR, area.height()));
        ui.painter().rect_filled(bar, 0.0, ALARM);
        area.min.x += 3.0 * BAR;
        ui.scope_builder(egui::UiBuilder::new().max_rect(area), |ui| {
            standing.show(ui, &mut self.links, context.shell);
        });
    }

    fn update(&mut self, context: &mut PanelContext, _: bool) {
        self.links.update(context.shell);
        let playing = &context.playing;
        let fault = playing.refusal.as_ref().or(playing.failure());
        if fault != self.standing.as_ref().map(|standing| &standing.cause) {
            let fault = fault.cloned();
            context.request(match fault {
                Some(_) => Request::Open(TITLE),
                None => Request::Close(TITLE),
            });
            self.standing = fault.map(|fault| Standing::new(fault, context));
        }
        if let Some(standing) = &mut self.standing {
            standing.follow_post_mortem();
        }
    }

    fn shows_faults(&self) -> bool {
        true
    }
}
