//! The log, with a line to type Lua into.

use super::{
    panel::{Dock, Panel, PanelContext, PanelInfo, Request},
    toolkit::theme::to_egui,
};
use crate::shell::{gfx::theme::FAINT, platform::CONSOLE_KEY};
use egui::{Key, RichText, ScrollArea, TextEdit, TextStyle};

/// The panel under the game.
#[derive(Default)]
pub struct Console {
    line: String,
    wants_focus: bool,
}

impl Console {
    fn run_line(&mut self, context: &mut PanelContext) {
        let code = std::mem::take(&mut self.line);
        let notices = &mut context.shell.notices;
        notices.write(&format!("> {code}"), FAINT);
        match context.playing.session.evaluate(&code) {
            Ok(answer) if answer.is_empty() => {}
            Ok(answer) => notices.print(&answer),
            Err(fault) => notices.record(&fault),
        }
    }
}

impl Panel for Console {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            title: "Console",
            dock: Dock::Bottom,
            key: Some(CONSOLE_KEY),
            share: 0.32,
        }
    }

    fn opened(&mut self, _: &mut PanelContext) {
        self.wants_focus = true;
    }

    fn show(&mut self, ui: &mut egui::Ui, context: &mut PanelContext) {
        let log = ScrollArea::vertical().auto_shrink(false);
        let log = log.max_height(ui.available_height() - 26.0);
        log.stick_to_bottom(true).show(ui, |ui| {
            for line in &context.shell.notices.log {
                let text = RichText::new(&line.text).monospace();
                ui.label(text.color(to_egui(line.color)));
            }
        });
        let field = TextEdit::singleline(&mut self.line)
            .hint_text("Lua")
            .font(TextStyle::Monospace)
            .return_key(None)
            .desired_width(f32::INFINITY);
        let response = ui.add(field);
        if std::mem::take(&mut self.wants_focus) {
            response.request_focus();
        }
        if response.has_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            self.run_line(context);
        }
        if response.lost_focus() && ui.input(|input| input.key_pressed(Key::Escape)) {
            context.request(Request::Close("Console"));
        }
    }
}
