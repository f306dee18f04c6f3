//! The panel under the game, and what it does with a line.

use super::{
    prompt::{Prompt, PromptCommand},
    transcript::Transcript,
};
use crate::{
    dev::{ApiHelp, Interpreter, LineResult},
    shell::{
        platform::{CONSOLE_KEY, terminal},
        workbench::{
            panel::{Dock, Panel, PanelContext, PanelInfo, Request},
            toolkit::theme::{ACCENT, FAINT, INK},
        },
    },
};

const TITLE: &str = "Console";
const INTRODUCTION: &str = "\
A line runs as the game's scripts would. What it changes is recorded, so it rewinds and replays.
Variables last from line to line, and a click unfolds a table.
  selected     the entity that was picked on the board, with the inspector (F3)
  by_id(12)    the entity that is shown as #12
  help NAME    tells of a name such as world.spawn, or searches the API for a word
  clear        empties the log
The API has:";

/// The log, with a line to type Lua into.
#[derive(Default)]
pub struct Console {
    interpreter: Interpreter,
    transcript: Transcript,
    prompt: Prompt,
}

/// Returns what a line such as `help on`, `help(on)` or `?on` asks about. `help` alone gives "".
fn help_topic(line: &str) -> Option<&str> {
    let after_help = line.strip_prefix("help");
    let after_help = after_help.filter(|rest| rest.is_empty() || rest.starts_with([' ', '(']));
    let topic = after_help.or_else(|| line.strip_prefix('?'))?;
    let topic = topic.trim_matches([' ', '(', ')', '"', '\'']);
    (!topic.starts_with('=')).then_some(topic)
}

impl Console {
    fn obey(&mut self, line: &str, context: &mut PanelContext) {
        self.transcript.write(format!("> {line}"), FAINT);
        self.transcript.wants_end = true;
        match help_topic(line) {
            Some("") => {
                let names = ApiHelp::get().overview();
                self.transcript
                    .write(format!("{INTRODUCTION} {names}"), INK);
            }
            Some(topic) => self.transcript.write(ApiHelp::get().explain(topic), INK),
            None if line == "clear" => self.transcript.clear(),
            None => self.run(line, context),
        }
    }

    fn run(&mut self, line: &str, context: &mut PanelContext) {
        let result = self.interpreter.run(&mut context.playing.session, line);
        // What the line has printed comes before its values.
        context.playing.carry_out(context.shell);
        if let Err(fault) = &result {
            context.shell.notices.record(fault);
        }
        self.transcript.take_log(context);
        if let Ok(result) = result {
            self.add_result(result);
        }
    }

    fn add_result(&mut self, result: LineResult) {
        let tops = result.values.iter().filter_map(|rows| rows.first());
        let texts: Vec<_> = tops.map(|row| row.text.as_str()).collect();
        if !texts.is_empty() {
            terminal::print(&texts.join(", "));
        }
        for rows in result.values {
            self.transcript.add_value(rows);
        }
        for warning in result.warnings {
            terminal::print_error(&warning);
            self.transcript.write(warning, ACCENT);
        }
    }
}

impl Panel for Console {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            title: TITLE,
            dock: Dock::Bottom,
            key: Some(CONSOLE_KEY),
            share: 0.36,
        }
    }

    fn opened(&mut self, _: &mut PanelContext) {
        self.prompt.wants_focus = true;
    }

    fn show(&mut self, ui: &mut egui::Ui, context: &mut PanelContext) {
        self.transcript.take_log(context);
        self.interpreter.select(context.shared.selected);
        let margin = egui::Margin {
            top: 4,
            ..egui::Margin::ZERO
        };
        let game = context.playing.session.current();
        let shown = egui::Panel::bottom("prompt")
            .resizable(false)
            .show_separator_line(false)
            .frame(egui::Frame::new().inner_margin(margin))
            .show(ui, |ui| self.prompt.show(ui, &self.interpreter, game));
        match shown.inner {
            Some(PromptCommand::Run(line)) => self.obey(line.trim(), context),
            Some(PromptCommand::Close) => context.request(Request::Close(TITLE)),
            None => {}
        }
        self.transcript.show(ui, context);
    }
}
