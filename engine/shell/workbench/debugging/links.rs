//! Places in files, as links that open the user's editor.

use super::text_editor::{EDITOR_ADVICE, open_in_editor};
use crate::{
    Fault,
    shell::{
        screens::Shell,
        workbench::toolkit::theme::{INK, NIGHT},
    },
};
use egui::RichText;
use std::process::Child;

/// The editors that a panel has started, and that have yet to end.
#[derive(Default)]
pub struct Links {
    editors: Vec<Child>,
}

impl Links {
    /// Shows a file and a line, and opens them when they are clicked.
    pub fn show(&mut self, ui: &mut egui::Ui, shell: &mut Shell, file: &str, line: Option<usize>) {
        let text = match line {
            Some(line) => format!("{file}:{line}"),
            None => file.into(),
        };
        let link = ui.link(RichText::new(text).monospace());
        if link.on_hover_text("Open it in your editor").clicked() {
            self.open(shell, file, line);
        }
    }

    /// Opens a file in the user's editor, or says why it cannot.
    pub fn open(&mut self, shell: &mut Shell, file: &str, line: Option<usize>) {
        // Each click gets its answer, even if that is the same as the last.
        shell.notices.forget();
        match open_in_editor(&shell.places.project, file, line.unwrap_or(1)) {
            Ok(editor) => self.editors.push(editor),
            Err(fault) => shell.notices.report(&fault),
        }
    }

    /// Reports each editor that has ended in a failure.
    pub fn update(&mut self, shell: &mut Shell) {
        for mut editor in std::mem::take(&mut self.editors) {
            match editor.try_wait() {
                Ok(None) => self.editors.push(editor),
                Ok(Some(status)) if !status.success() => {
                    let fault = Fault::new(format!("the editor has failed, with {status}"));
                    shell.notices.report(&fault.note(EDITOR_ADVICE));
                }
                Ok(Some(_)) | Err(_) => {}
            }
        }
    }
}

/// Opens a fault's first place in the user's editor, for a screen that has no panels.
pub fn open_place(shell: &mut Shell, fault: &Fault) {
    if let Some(file) = fault.file() {
        Links::default().open(shell, file, fault.line());
    }
}

/// Shows a line of a file on a ground of its own.
pub fn show_code(ui: &mut egui::Ui, code: &str) {
    let frame = egui::Frame::new().fill(NIGHT).corner_radius(4);
    frame.inner_margin(5).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(RichText::new(code.trim()).monospace().color(INK));
    });
}
