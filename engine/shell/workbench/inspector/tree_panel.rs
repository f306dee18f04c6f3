//! The panel with the tree of `state`, entities and content.

use super::{
    editing::{EditProgress, ValueEdit, can_edit, is_plain},
    overlays::Overlays,
};
use crate::{
    dev::{MatchTree, RowSort, TreeView, ValueRow, path_code},
    runtime::Session,
    shell::workbench::{
        panel::{Dock, Panel, PanelContext, PanelInfo, Request},
        text_field::show_search,
        toolkit::theme::{ALARM, FAINT},
        value_rows::{ROW_HEIGHT, RowMarks, ShownRow, show_row, toggle},
    },
    sim::{ANY, Cell, EntityId},
};
use egui::{Button, CursorIcon, Label, RichText, ScrollArea};
use std::{
    cmp::Reverse,
    time::{Duration, Instant},
};

const REFRESH_PAUSE: Duration = Duration::from_millis(80);
/// Reading the match takes at most one part in so many of the time.
const TIME_PER_REFRESH: u32 = 20;
const ADVICE: &str = "Click a value to change it, or the board to select an entity.";

/// The tree of the match's values, with layers over the board.
#[derive(Default)]
pub struct Inspector {
    overlays: Overlays,
    view: TreeView,
    tree: MatchTree,
    /// When the tree is to be read again. With none, that is at once.
    next_refresh: Option<Instant>,
    /// The row that the buttons under the tree are for.
    chosen: Option<ValueRow>,
    edit: Option<ValueEdit>,
    /// Why the edit could not be made.
    refusal: Option<String>,
    wants_top: bool,
}

/// Returns the entity that follows one in a cell, going from the newest to the oldest and round.
fn next_in_cell(session: &Session, cell: Cell, current: Option<EntityId>) -> Option<EntityId> {
    let world = session.current().world();
    if !world.inside(cell) {
        return None;
    }
    let slots = world.occupants(cell, ANY);
    let mut ids: Vec<_> = slots.map(|slot| world.entity(slot).id).collect();
    ids.sort_unstable_by_key(|&id| Reverse(id));
    let place = ids.iter().position(|&id| Some(id) == current);
    ids.get(place.map_or(0, |index| (index + 1) % ids.len()))
        .copied()
}

impl Inspector {
    fn is_searching(&self) -> bool {
        !self.view.search.trim().is_empty()
    }

    fn refresh_if_due(&mut self, context: &PanelContext) {
        let began = Instant::now();
        let is_other_entity = self.view.selected != context.shared.selected;
        if is_other_entity || self.next_refresh.is_none_or(|due| due <= began) {
            self.view.selected = context.shared.selected;
            self.tree = context.playing.session.current().tree(&self.view);
            let pause = REFRESH_PAUSE.max(began.elapsed() * TIME_PER_REFRESH);
            self.next_refresh = Some(began + pause);
        }
    }

    fn bring_selected_into_view(&mut self) {
        self.view.search.clear();
        self.view.unfolded.insert(TreeView::SELECTED.into());
        self.wants_top = true;
        self.next_refresh = None;
    }

    fn begin_edit(&mut self, row: &ValueRow, context: &mut PanelContext) {
        self.edit = Some(ValueEdit::new(row, context));
        self.refusal = None;
    }

    fn show_tree(&mut self, ui: &mut egui::Ui, context: &mut PanelContext) {
        let rows = std::mem::take(&mut self.tree.rows);
        let mut list = ScrollArea::vertical().auto_shrink(false);
        if std::mem::take(&mut self.wants_top) {
            list = list.vertical_scroll_offset(0.0);
        }
        let mut is_edit_in_sight = false;
        ui.spacing_mut().item_spacing.y = 0.0;
        list.show_rows(ui, ROW_HEIGHT, rows.len(), |ui, range| {
            for index in range {
                let row = &rows[index];
                let next = rows.get(index + 1);
                self.show_tree_row(
                    ui,
                    row,
                    next.is_some_and(|it| it.depth > row.depth),
                    context,
                );
                is_edit_in_sight |= self.is_edited(row);
            }
        });
        if !is_edit_in_sight {
            self.edit = None;
            self.refusal = None;
        }
        self.tree.rows = rows;
    }

    fn is_edited(&self, row: &ValueRow) -> bool {
        let edited = self.edit.as_ref();
        edited.is_some_and(|edit| edit.row.trail == row.trail)
    }

    fn show_tree_row(
        &mut self,
        ui: &mut egui::Ui,
        row: &ValueRow,
        is_unfolded: bool,
        context: &mut PanelContext,
    ) {
        let marks = RowMarks {
            is_unfolded,
            is_chosen: self.chosen.as_ref().is_some_and(|it| it.trail == row.trail),
            is_edited: self.is_edited(row),
        };
        let shown = show_row(ui, context.playing.session.rules(), row, marks);
        if marks.is_chosen {
            self.chosen = Some(row.clone());
        }
        self.answer_pointer(ui, row, &shown, context);
        if self.is_edited(row)
            && let Some(edit) = &mut self.edit
        {
            match edit.show(ui, shown.value_area, context) {
                EditProgress::Typing => {}
                EditProgress::Over => {
                    self.edit = None;
                    self.next_refresh = None;
                }
                EditProgress::Refused(fault) => self.refusal = Some(fault.message().into()),
            }
        }
    }

    fn answer_pointer(
        &mut self,
        ui: &egui::Ui,
        row: &ValueRow,
        shown: &ShownRow,
        context: &mut PanelContext,
    ) {
        let response = &shown.response;
        let pointer = response.hover_pos().or(response.interact_pointer_pos());
        let is_on_value = pointer.is_some_and(|at| shown.value_area.contains(at));
        let would_edit = is_on_value && can_edit(row) && is_plain(row);
        if would_edit {
            ui.ctx().set_cursor_icon(CursorIcon::Text);
        }
        if response.clicked() || response.secondary_clicked() {
            self.chosen = Some(row.clone());
        }
        if response.clicked() && would_edit {
            self.begin_edit(row, context);
        } else if response.clicked() && row.can_unfold && !self.is_searching() {
            toggle(&mut self.view.unfolded, &row.trail);
            self.next_refresh = None;
        }
        response.context_menu(|ui| self.show_actions(ui, row, context));
    }

    /// Shows the buttons for a row.
    fn show_actions(&mut self, ui: &mut egui::Ui, row: &ValueRow, context: &mut PanelContext) {
        let path = match row.sort {
            RowSort::Entity(id) if row.path.is_empty() => format!("#{id}"),
            _ => row.path.clone(),
        };
        let who = Button::new("Who changed this?");
        if ui.add_enabled(!path.is_empty(), who).clicked() {
            context.request(Request::WhoChanged(path.clone()));
        }
        if let RowSort::Entity(id) = row.sort
            && ui.button("Select").clicked()
        {
            context.shared.selected = Some(id);
            self.bring_selected_into_view();
        }
        if ui.add_enabled(can_edit(row), Button::new("Edit")).clicked() {
            self.begin_edit(row, context);
        }
        let copy = ui.add_enabled(!path.is_empty(), Button::new("Copy path"));
        if copy.on_hover_text("As Lua, for the console").clicked() {
            ui.ctx().copy_text(path_code(&path));
        }
        if let Some(keys) = row.content_path.as_ref().filter(|keys| !keys.is_empty())
            && ui.button("Open in editor").clicked()
        {
            context.request(Request::EditContent(keys.clone()));
        }
    }

    fn show_footer(&mut self, ui: &mut egui::Ui, context: &mut PanelContext) {
        if let Some(refusal) = &self.refusal {
            ui.colored_label(ALARM, refusal);
        }
        if self.tree.is_cut_short {
            ui.colored_label(FAINT, "The match is too large to be searched whole.");
        }
        let Some(row) = self.chosen.clone() else {
            ui.colored_label(FAINT, ADVICE);
            return;
        };
        let place = if row.path.is_empty() {
            &row.trail
        } else {
            &row.path
        };
        let origin = if row.is_inherited { "its kind's " } else { "" };
        let caption = RichText::new(format!("{place} = {origin}{}", row.text)).monospace();
        ui.add(Label::new(caption.color(FAINT)).truncate());
        ui.horizontal_wrapped(|ui| self.show_actions(ui, &row, context));
    }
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

    fn show(&mut self, ui: &mut egui::Ui, context: &mut PanelContext) {
        if show_search(ui, &mut self.view.search, "Search") {
            self.wants_top = true;
            self.next_refresh = None;
        }
        ui.horizontal_wrapped(|ui| self.overlays.show_switches(ui));
        self.refresh_if_due(context);
        let margin = egui::Margin {
            top: 6,
            ..egui::Margin::ZERO
        };
        egui::Panel::bottom("footer")
            .resizable(false)
            .frame(egui::Frame::new().inner_margin(margin))
            .show(ui, |ui| self.show_footer(ui, context));
        if self.is_searching() && self.tree.rows.is_empty() {
            ui.colored_label(FAINT, "No name or value has those words.");
        }
        self.show_tree(ui, context);
    }

    fn after_tick(&mut self, context: &mut PanelContext) {
        self.overlays.listen(&context.playing.session);
    }

    fn answer(&mut self, request: &Request, _: &mut PanelContext) -> bool {
        if *request != Request::InspectSelected {
            return false;
        }
        self.bring_selected_into_view();
        true
    }

    fn opened(&mut self, _: &mut PanelContext) {
        self.next_refresh = None;
        self.edit = None;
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
        let pointed_at = board.hover_pos().and_then(|at| context.cell_at(ui, at));
        if board.clicked()
            && let Some(cell) = pointed_at
        {
            let selected = &mut context.shared.selected;
            *selected = next_in_cell(&context.playing.session, cell, *selected);
            self.bring_selected_into_view();
        }
        let (session, stage) = (&context.playing.session, &context.playing.stage);
        let ui = &mut context.shell.ui;
        self.overlays
            .show(ui, session, stage, context.shared.selected, pointed_at);
    }
}
