//! The panel that asks the history who changed a value, and when something happened.

use super::{
    links::{Links, show_code},
    worker::RunningSearch,
};
use crate::{
    Fault,
    dev::history::{Condition, FieldPath, Finding, Question, Reach, Search, Tripwire},
    runtime::Session,
    shell::{
        screens::Playing,
        workbench::{
            panel::{Dock, Panel, PanelContext, PanelInfo, Request},
            text_field::is_pressed,
            toolkit::theme::{ACCENT, ALARM, FAINT, INK},
            value_rows::{ROW_HEIGHT, begin_row, paint_text},
        },
    },
};
use egui::{Key, ProgressBar, RichText, Role, ScrollArea, TextEdit, TextStyle, WidgetInfo};

const TITLE: &str = "History";
/// A search stops once it has so many findings.
const MOST_FINDINGS: usize = 100_000;
/// The share of the room under the buttons that the chosen finding may take, if there are others.
const DETAILS_SHARE: f32 = 0.6;

/// What the text in the panel's field is.
#[derive(Clone, Copy, Default, PartialEq)]
enum Topic {
    #[default]
    Field,
    Event,
    Condition,
}

impl Topic {
    const ALL: [Self; 3] = [Self::Field, Self::Event, Self::Condition];

    fn name(self) -> &'static str {
        match self {
            Self::Field => "Field",
            Self::Event => "Event",
            Self::Condition => "Condition",
        }
    }

    fn example(self) -> &'static str {
        match self {
            Self::Field => "state.score, or #12.x",
            Self::Event => "An event's name",
            Self::Condition => "state.lives < 2",
        }
    }

    /// Returns its first button, which Enter presses too.
    fn main_button(self) -> (&'static str, Reach) {
        match self {
            Self::Field => ("Who changed it?", Reach::Latest),
            Self::Event => ("Find last", Reach::Latest),
            Self::Condition => ("Find first", Reach::First),
        }
    }

    fn question(self, text: &str, session: &Session) -> Result<Question, Fault> {
        Ok(match self {
            Self::Field => Question::Field(FieldPath::parse(text, session)?),
            Self::Event => Question::Event(text.trim().into()),
            Self::Condition => Question::Condition(Condition::new(text)?),
        })
    }
}

/// A search that has yet to end.
struct Pending {
    search: RunningSearch,
    reach: Reach,
    /// Where the timeline was when it began.
    position: u64,
}

/// Searches of the history, and the condition that pauses the match.
#[derive(Default)]
pub struct HistoryPanel {
    topic: Topic,
    /// For each topic.
    texts: [String; Topic::ALL.len()],
    pending: Option<Pending>,
    findings: Vec<Finding>,
    /// Its place among the findings.
    chosen: Option<usize>,
    news: Option<String>,
    fault: Option<Fault>,
    tripwire: Option<Tripwire>,
    links: Links,
}

fn pause(playing: &mut Playing) {
    playing.timeline.is_open = true;
    playing.timeline.is_paused = true;
}

impl HistoryPanel {
    fn text(&mut self) -> &mut String {
        &mut self.texts[self.topic as usize]
    }

    fn clear(&mut self) {
        self.pending = None;
        self.findings.clear();
        self.chosen = None;
        self.news = None;
        self.fault = None;
    }

    fn ask(&mut self, reach: Reach, playing: &mut Playing) {
        self.clear();
        let session = &playing.session;
        let question = self.topic.question(self.text(), session);
        match question.and_then(|it| RunningSearch::start(Search::new(session, it, reach))) {
            Ok(search) => {
                self.pending = Some(Pending {
                    search,
                    reach,
                    position: session.position(),
                });
                pause(playing);
            }
            Err(fault) => self.fault = Some(fault),
        }
    }

    fn follow_search(&mut self, context: &mut PanelContext) {
        let Some(pending) = self.pending.take() else {
            return;
        };
        match pending.search.collect(&mut self.findings) {
            None if self.findings.len() >= MOST_FINDINGS => {
                self.news = Some("There are too many to list, so the search has stopped.".into());
            }
            None => self.pending = Some(pending),
            Some(Err(fault)) => self.fault = Some(fault),
            Some(Ok(())) => self.finish(&pending, context),
        }
    }

    fn finish(&mut self, pending: &Pending, context: &mut PanelContext) {
        let Some(last) = self.findings.len().checked_sub(1) else {
            let news = match pending.reach {
                Reach::All | Reach::First => "That never happens in the history.",
                Reach::Latest | Reach::Previous => "There is none before this tick.",
                Reach::Next => "There is none after this tick.",
            };
            self.news = Some(news.into());
            return;
        };
        if pending.reach == Reach::All {
            self.news = Some(format!("{} found. Click one to go there.", last + 1));
            return;
        }
        self.chosen = Some(last);
        let finding = self.findings[last].to_string();
        // Whoever has gone on playing or scrubbing meanwhile is not pulled back.
        if context.playing.session.position() == pending.position {
            self.go_to(last, context.playing);
        }
        context.shell.notices.record_news(finding);
    }

    fn go_to(&mut self, index: usize, playing: &mut Playing) {
        self.chosen = Some(index);
        pause(playing);
        let position = self.findings[index].position;
        if position != playing.session.position() {
            // A tick that fails on the way stays on the session as its failure.
            playing.session.seek(position).ok();
            playing.stage.refresh();
        }
    }

    fn set_tripwire(&mut self, session: &Session) {
        self.clear();
        match Condition::new(self.text()).and_then(|it| Tripwire::new(it, session)) {
            Ok(tripwire) => self.tripwire = Some(tripwire),
            Err(fault) => self.fault = Some(fault),
        }
    }

    fn show_question(&mut self, ui: &mut egui::Ui, playing: &mut Playing) {
        ui.horizontal_wrapped(|ui| {
            for topic in Topic::ALL {
                ui.selectable_value(&mut self.topic, topic, topic.name());
            }
        });
        let topic = self.topic;
        let field = TextEdit::singleline(self.text())
            .hint_text(topic.example())
            .font(TextStyle::Monospace)
            .desired_width(f32::INFINITY);
        let field = ui.add(field).accessible_name("Question");
        let has_text = !self.text().trim().is_empty();
        if has_text && field.lost_focus() && is_pressed(ui, Key::Enter) {
            self.ask(topic.main_button().1, playing);
        }
        ui.add_enabled_ui(has_text, |ui| {
            ui.horizontal_wrapped(|ui| self.show_buttons(ui, playing));
        });
    }

    fn show_buttons(&mut self, ui: &mut egui::Ui, playing: &mut Playing) {
        for (label, reach) in [
            self.topic.main_button(),
            ("◀ Earlier", Reach::Previous),
            ("Later ▶", Reach::Next),
            ("List all", Reach::All),
        ] {
            if ui.button(label).clicked() {
                self.ask(reach, playing);
            }
        }
        if self.topic == Topic::Condition && ui.button("Pause when true").clicked() {
            self.set_tripwire(&playing.session);
        }
    }

    fn show_tripwire(&mut self, ui: &mut egui::Ui) {
        let Some(tripwire) = &self.tripwire else {
            return;
        };
        let mut text = format!("Pauses when {} becomes true.", tripwire.condition().text());
        if let Some(error) = tripwire.error() {
            text += &format!(" For now it fails: {error}");
        } else if tripwire.holds() {
            text += " It is true now.";
        }
        ui.horizontal_wrapped(|ui| {
            if ui.button("Remove").clicked() {
                self.tripwire = None;
            }
            ui.colored_label(ACCENT, text);
        });
    }

    fn show_status(&mut self, ui: &mut egui::Ui) {
        if let Some(progress) = self.pending.as_ref().map(|it| it.search.progress()) {
            ui.horizontal(|ui| {
                if ui.button("Stop").clicked() {
                    self.pending = None;
                    self.news = Some("The search was stopped.".into());
                }
                ui.add(ProgressBar::new(progress).show_percentage());
            });
        }
        if let Some(news) = &self.news {
            ui.colored_label(FAINT, news);
        }
        if let Some(fault) = &self.fault {
            ui.colored_label(ALARM, fault.message());
            for note in fault.notes() {
                ui.colored_label(FAINT, note);
            }
        }
    }

    fn show_chosen(&mut self, ui: &mut egui::Ui, index: usize, context: &mut PanelContext) {
        let finding = &self.findings[index];
        let title = format!("Tick {}: {}", finding.tick, finding.summary);
        ui.label(RichText::new(title).monospace().color(ACCENT));
        if let Some(remark) = &finding.remark {
            ui.colored_label(FAINT, remark);
        }
        for (line, words) in finding.lines.iter().zip(["By", "Called from"]) {
            ui.horizontal_wrapped(|ui| {
                ui.label(format!("{words} {}", line.owner));
                self.links
                    .show(ui, context.shell, &line.file, Some(line.line));
            });
            show_code(ui, &line.code);
        }
    }

    fn show_row(&mut self, ui: &mut egui::Ui, index: usize, playing: &mut Playing) {
        let finding = &self.findings[index];
        let row = begin_row(ui, &index.to_string(), self.chosen == Some(index));
        let name = format!("tick {}: {}", finding.tick, finding.summary);
        row.widget_info(|| WidgetInfo::labeled(Role::ListItem, true, &name));
        let place = finding.lines.first().map(|line| {
            let file = line.file.rsplit('/').next().unwrap_or_default();
            format!("{file}:{}", line.line)
        });
        let mut area = row.rect;
        for (text, color) in [
            (format!("{:>5}", finding.tick), FAINT),
            (finding.summary.clone(), INK),
            (place.or(finding.remark.clone()).unwrap_or_default(), FAINT),
        ] {
            if area.width() > ROW_HEIGHT {
                area = paint_text(ui, area, &text, color);
                area.min.x += ui.spacing().item_spacing.x;
            }
        }
        if row.clicked() {
            self.go_to(index, playing);
        }
    }

    fn show_findings(&mut self, ui: &mut egui::Ui, context: &mut PanelContext) {
        let count = self.findings.len();
        let has_list = count > usize::from(self.chosen.is_some());
        if let Some(index) = self.chosen {
            ui.separator();
            let share = if has_list { DETAILS_SHARE } else { 1.0 };
            ScrollArea::vertical()
                .id_salt("chosen")
                .min_scrolled_height(0.0)
                .max_height(ui.available_height() * share)
                .auto_shrink([false, true])
                .show(ui, |ui| self.show_chosen(ui, index, context));
        }
        if has_list {
            ui.separator();
            ui.spacing_mut().item_spacing.y = 0.0;
            let list = ScrollArea::vertical().id_salt("list").auto_shrink(false);
            list.min_scrolled_height(0.0)
                .show_rows(ui, ROW_HEIGHT, count, |ui, rows| {
                    for index in rows {
                        self.show_row(ui, index, context.playing);
                    }
                });
        }
    }
}

impl Panel for HistoryPanel {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            title: TITLE,
            dock: Dock::Right,
            key: None,
            share: 0.36,
        }
    }

    fn show(&mut self, ui: &mut egui::Ui, context: &mut PanelContext) {
        self.show_question(ui, context.playing);
        self.show_tripwire(ui);
        self.show_status(ui);
        self.show_findings(ui, context);
    }

    fn update(&mut self, context: &mut PanelContext, _: bool) {
        self.follow_search(context);
        self.links.update(context.shell);
    }

    fn after_tick(&mut self, context: &mut PanelContext) {
        let session = &context.playing.session;
        let Some(tripwire) = self.tripwire.as_mut() else {
            return;
        };
        match tripwire.check(session) {
            Ok(false) => return,
            Ok(true) => {
                let (tick, text) = (session.tick_count(), tripwire.condition().text());
                let news = format!("paused at tick {tick}, where {text} has become true");
                context.shell.notices.tell(news);
            }
            Err(fault) => {
                self.tripwire = None;
                self.fault = Some(fault);
                context.request(Request::Open(TITLE));
            }
        }
        pause(context.playing);
    }

    fn answer(&mut self, request: &Request, context: &mut PanelContext) -> bool {
        let (topic, text, reach) = match request {
            Request::WhoChanged(path) => (Topic::Field, path, Reach::Latest),
            Request::PreviousEvent(name) => (Topic::Event, name, Reach::Previous),
            Request::NextEvent(name) => (Topic::Event, name, Reach::Next),
            _ => return false,
        };
        self.topic = topic;
        self.text().clone_from(text);
        self.ask(reach, context.playing);
        true
    }
}
