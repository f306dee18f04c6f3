//! A file that says where each widget is, for programs that drive the window.

use crate::shell::platform::terminal;
use egui::accesskit::{Node, TreeUpdate};
use serde::Serialize;
use std::path::PathBuf;

/// It names the file.
const VARIABLE: &str = "GRIDWRIGHT_WIDGETS";

#[derive(PartialEq, Serialize)]
struct ListedWidget {
    /// Its label, or else its hint, or else its text.
    name: String,
    /// What a field holds.
    value: String,
    /// Its left, top, width and height, in the window's pixels.
    area: [i32; 4],
}

/// The file, which is written as JSON whenever the widgets have changed.
pub struct WidgetList {
    path: PathBuf,
    written: Vec<ListedWidget>,
}

fn describe(node: &Node, scale: f32) -> Option<ListedWidget> {
    // The lines of a text are nodes of their own, beside the whole.
    if node.role() == egui::Role::TextRun || node.is_disabled() {
        return None;
    }
    let bounds = node.bounds()?;
    let area = [bounds.x0, bounds.y0, bounds.width(), bounds.height()];
    Some(ListedWidget {
        name: node.label().or(node.placeholder()).or(node.value())?.into(),
        value: node.value().unwrap_or_default().into(),
        area: area.map(|points| (points as f32 * scale).round() as i32),
    })
}

impl WidgetList {
    /// Makes egui describe its widgets, if the environment asks for the file.
    pub fn if_wanted(context: &egui::Context) -> Option<Self> {
        let path = std::env::var_os(VARIABLE)?.into();
        context.enable_accesskit();
        let written = Vec::new();
        Some(Self { path, written })
    }

    /// Lists the widgets of a pass, from the top down.
    pub fn update(&mut self, tree: &TreeUpdate, scale: f32) {
        let nodes = tree.nodes.iter();
        let mut widgets: Vec<_> = nodes.filter_map(|(_, it)| describe(it, scale)).collect();
        widgets.sort_by_key(|widget| (widget.area[1], widget.area[0]));
        self.write(widgets);
    }

    /// Lists no widgets.
    pub fn clear(&mut self) {
        self.write(Vec::new());
    }

    fn write(&mut self, widgets: Vec<ListedWidget>) {
        if widgets == self.written {
            return;
        }
        let text = serde_json::to_string(&widgets).expect("texts and numbers are JSON");
        if let Err(cause) = std::fs::write(&self.path, text) {
            terminal::print_error(&format!("cannot write {}: {cause}", self.path.display()));
        }
        self.written = widgets;
    }
}
