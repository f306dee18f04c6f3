//! Widgets for the other fields of an entry, such as a level's title.

use crate::{
    content::{Key, Node, NodeValue},
    dev::editing::{Draft, read_ron, text_node, to_ron},
    shell::workbench::toolkit::theme::ALARM,
};
use egui::{DragValue, TextEdit, Ui};
use indexmap::IndexMap;

/// The width of a field's name, in points.
const LABEL_WIDTH: f32 = 112.0;
/// The room beside a text for its buttons.
const BUTTONS_WIDTH: f32 = 64.0;
/// A longer text gets several lines.
const LONGEST_LINE: usize = 40;

/// Shows a row with a name, and then some widgets.
pub fn labelled_row(ui: &mut Ui, name: &str, widgets: impl FnOnce(&mut Ui)) {
    ui.horizontal_top(|ui| {
        let label = ui.weak(name.replace('_', " "));
        ui.add_space((LABEL_WIDTH - label.rect.width()).max(0.0));
        widgets(ui);
    });
}

/// Shows the fields of a draft that `is_shown` picks. Its `peers`, which are entries of its sort,
/// tell which values are usual, and which fields may be added or left out.
pub fn show_fields(
    ui: &mut Ui,
    draft: &mut Draft,
    peers: &[&Node],
    is_shown: impl Fn(&Key) -> bool,
) {
    let entry = draft.value().clone();
    for (key, value) in entry.entries().filter(|(key, _)| is_shown(key)) {
        let usual: Vec<&Node> = peers.iter().filter_map(|peer| peer.child(key)).collect();
        let within = std::slice::from_ref(key);
        let name = key.to_string();
        ui.push_id((draft.path().to_vec(), key), |ui| {
            labelled_row(ui, &name, |ui| {
                if let Some(new) = show_value(ui, &name, value, &usual) {
                    draft.set(within, new);
                }
                if usual.len() < peers.len() && remove_button(ui, &name) {
                    draft.set(within, NodeValue::Nil.into());
                }
            });
        });
    }
    let mut missing: IndexMap<&Key, &Node> = IndexMap::new();
    for (key, value) in peers.iter().flat_map(|peer| peer.entries()) {
        if is_shown(key) && entry.child(key).is_none() {
            missing.entry(key).or_insert(value);
        }
    }
    ui.horizontal_wrapped(|ui| {
        for (key, example) in missing {
            let title = format!("+ {}", key.to_string().replace('_', " "));
            if ui.small_button(title).clicked() {
                draft.set(std::slice::from_ref(key), example.clone());
            }
        }
    });
}

/// Shows a button that removes something, and returns whether it was clicked.
pub fn remove_button(ui: &mut Ui, what: &str) -> bool {
    let name = format!("Remove {what}");
    let button = ui.small_button("✕").on_hover_text(&name);
    button.accessible_name(name).clicked()
}

/// Returns a new value if the user has given one.
fn show_value(ui: &mut Ui, name: &str, value: &Node, usual: &[&Node]) -> Option<Node> {
    match value.value {
        NodeValue::Bool(mut is_on) => {
            let response = ui.checkbox(&mut is_on, "").accessible_name(name);
            response.changed().then(|| NodeValue::Bool(is_on).into())
        }
        NodeValue::Number(number) => show_number(ui, name, number, usual),
        NodeValue::Text(ref text) => {
            let typed = show_text(ui, name, text);
            show_usual(ui, name, usual).or(typed)
        }
        NodeValue::Word(_) => {
            let typed = show_ron(ui, name, value);
            show_usual(ui, name, usual).or(typed)
        }
        _ => show_ron(ui, name, value),
    }
}

fn show_number(ui: &mut Ui, name: &str, mut number: f64, usual: &[&Node]) -> Option<Node> {
    let is_fraction =
        |node: &&Node| matches!(node.value, NodeValue::Number(it) if it.fract() != 0.0);
    let is_whole = number.fract() == 0.0 && !usual.iter().any(is_fraction);
    let field = DragValue::new(&mut number).speed(if is_whole { 0.2 } else { 0.005 });
    let field = field.update_while_editing(false);
    let field = field.custom_formatter(|number, _| number.to_string());
    let response = ui.add(field).accessible_name(name);
    if is_whole && response.dragged() {
        number = number.round();
    }
    response.changed().then(|| NodeValue::Number(number).into())
}

fn text_width(ui: &Ui) -> f32 {
    (ui.available_width() - BUTTONS_WIDTH).max(BUTTONS_WIDTH)
}

/// Shows a text, and returns a new one if the user has typed.
pub fn show_text(ui: &mut Ui, name: &str, text: &str) -> Option<Node> {
    let mut text = text.to_owned();
    // The shape must not change under the cursor.
    let id = ui.make_persistent_id(name);
    let is_long = text.len() > LONGEST_LINE || text.contains('\n');
    let is_tall = ui.data_mut(|data| *data.get_temp_mut_or(id.with("tall"), is_long));
    let field = if is_tall {
        TextEdit::multiline(&mut text).desired_rows(2)
    } else {
        TextEdit::singleline(&mut text)
    };
    let response = ui.add(field.id(id).desired_width(text_width(ui)));
    let is_changed = response.accessible_name(name).changed();
    is_changed.then(|| text_node(text))
}

/// Offers the names that other entries have in a field, such as their themes.
fn show_usual(ui: &mut Ui, name: &str, usual: &[&Node]) -> Option<Node> {
    let mut choices: Vec<(&str, &Node)> = Vec::new();
    for &node in usual {
        let text = node.text().ok().filter(|text| !text.contains(' '))?;
        if choices.iter().all(|&(other, _)| other != text) {
            choices.push((text, node));
        }
    }
    if choices.len() < 2 || name == "title" {
        return None;
    }
    let mut chosen = None;
    let menu = ui.menu_button("▾", |ui| {
        for (text, node) in choices {
            if ui.button(text).clicked() {
                chosen = Some(node.clone());
            }
        }
    });
    menu.response.accessible_name(format!("Choose {name}"));
    chosen
}

/// Shows a value as RON. What has been typed stays in the field for as long as it is wrong.
fn show_ron(ui: &mut Ui, name: &str, value: &Node) -> Option<Node> {
    let id = ui.make_persistent_id((name, "typed"));
    let typed: Option<String> = ui.data(|data| data.get_temp(id));
    let was_typed = typed.is_some();
    let mut text = typed.unwrap_or_else(|| to_ron(value));
    let width = text_width(ui);
    let shown = ui.vertical(|ui| {
        ui.set_width(width);
        let field = TextEdit::multiline(&mut text).font(egui::TextStyle::Monospace);
        let response = ui.add(field.desired_rows(1).desired_width(width));
        let response = response.accessible_name(name);
        if !was_typed && !response.changed() {
            return None;
        }
        let read = read_ron(name, text.as_bytes());
        if response.has_focus() || read.is_err() {
            ui.data_mut(|data| data.insert_temp(id, text));
        } else {
            ui.data_mut(|data| data.remove::<String>(id));
        }
        if let Err(fault) = &read {
            ui.colored_label(ALARM, format!("Not kept: {}", fault.message()));
        }
        read.ok().filter(|_| response.changed())
    });
    shown.inner
}
