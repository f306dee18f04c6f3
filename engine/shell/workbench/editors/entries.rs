//! What all the editors do with the entry that is open: undo, keep, copy, and say how that went.

use crate::{
    Fault,
    content::Key,
    dev::editing::{Draft, EntryCopy, KeptEdits, check_format, removal_of},
    script::Rules,
    shell::workbench::{
        panel::{PanelContext, Request},
        toolkit::theme::{ALARM, LEAF},
    },
};
use egui::{Button, Modifiers, RichText, TextEdit, Ui};
use std::{collections::BTreeMap, sync::Arc};

/// The title of the panel for the user's own mod.
pub const MOD_PANEL: &str = "Mod";

/// An entry that has been opened. It stays, so that its steps can be undone on coming back to it.
struct OpenEntry {
    draft: Draft,
    /// The rules that the draft last followed.
    followed: Arc<Rules>,
    /// Whether it has changed by other means than a step.
    is_due: bool,
    outcome: Option<Result<KeptEdits, Fault>>,
}

/// One editor's entries.
#[derive(Default)]
pub struct OpenEntries {
    entries: BTreeMap<Vec<Key>, OpenEntry>,
    current: Option<Vec<Key>>,
    /// The name for a copy, while it is being typed.
    copy_name: Option<String>,
    /// Whether the user is being asked about deleting the open entry.
    is_deleting: bool,
    /// Why the last copy or deletion failed.
    fault: Option<Fault>,
    /// Whether Control was held in the last frame.
    pub is_control_held: bool,
}

impl OpenEntries {
    /// Returns the path of the entry that is open.
    pub fn path(&self) -> Option<&[Key]> {
        self.current.as_deref()
    }

    /// Opens another entry, or none, once the last one has been kept.
    pub fn open(&mut self, path: Option<&[Key]>, context: &mut PanelContext) {
        self.keep_now(context);
        self.current = path.map(<[Key]>::to_vec);
        self.copy_name = None;
        self.is_deleting = false;
        self.fault = None;
    }

    /// Returns the draft of the open entry, brought up to date with the files.
    pub fn draft(&mut self, rules: &Arc<Rules>) -> Option<&mut Draft> {
        let (path, content) = (self.current.as_ref()?, &rules.content.tree.root);
        let entry = self
            .entries
            .entry(path.clone())
            .or_insert_with(|| OpenEntry {
                draft: Draft::open(content, path),
                followed: rules.clone(),
                is_due: false,
                outcome: None,
            });
        if !Arc::ptr_eq(&entry.followed, rules) {
            entry.followed = rules.clone();
            entry.draft.follow(content);
        }
        Some(&mut entry.draft)
    }

    fn entry(&mut self) -> Option<&mut OpenEntry> {
        self.entries.get_mut(self.current.as_ref()?)
    }

    /// Keeps what has changed, unless it is still being dragged or typed. It returns whether a
    /// file was written.
    pub fn keep_if_settled(&mut self, ui: &Ui, context: &mut PanelContext) -> bool {
        self.is_control_held = ui.input(|input| input.modifiers.command);
        let is_busy = ui.input(|input| input.pointer.any_down()) || ui.ctx().text_edit_focused();
        !is_busy && self.keep_now(context)
    }

    /// Keeps what has changed, and returns whether a file was written.
    pub fn keep_now(&mut self, context: &mut PanelContext) -> bool {
        let Some(entry) = self.entry() else {
            return false;
        };
        let is_due = entry.draft.end_step() | std::mem::take(&mut entry.is_due);
        if !is_due {
            return false;
        }
        entry.outcome = None;
        if !entry.draft.is_unkept() {
            return false;
        }
        let outcome = context.keep(&[entry.draft.edit()]);
        let is_kept = outcome.is_ok();
        if is_kept {
            entry.draft.mark_kept();
        }
        entry.outcome = Some(outcome);
        is_kept
    }

    /// Returns whether the open entry has changes that its file lacks.
    pub fn is_unkept(&mut self) -> bool {
        self.entry().is_some_and(|entry| entry.draft.is_unkept())
    }

    /// Shows the buttons for undo and redo, and obeys their keys.
    pub fn show_undo(&mut self, ui: &mut Ui) {
        let Some(entry) = self.entry() else {
            return;
        };
        let has_keys = !ui.ctx().text_edit_focused();
        let shortcut =
            |modifiers, key| has_keys && ui.input_mut(|it| it.consume_key(modifiers, key));
        let wants_redo = shortcut(Modifiers::COMMAND | Modifiers::SHIFT, egui::Key::Z)
            || shortcut(Modifiers::COMMAND, egui::Key::Y);
        let wants_undo = shortcut(Modifiers::COMMAND, egui::Key::Z);
        let undo = ui.add_enabled(entry.draft.can_undo(), Button::new("Undo"));
        if undo.on_hover_text("Ctrl+Z").clicked() || wants_undo {
            entry.draft.undo();
            entry.is_due = true;
        }
        let redo = ui.add_enabled(entry.draft.can_redo(), Button::new("Redo"));
        if redo.on_hover_text("Ctrl+Y").clicked() || wants_redo {
            entry.draft.redo();
            entry.is_due = true;
        }
    }

    /// Shows the button that begins a copy, and for an entry of the user's own one that deletes it.
    pub fn show_copy_button(&mut self, ui: &mut Ui, help: &str, context: &mut PanelContext) {
        if ui.button("New copy").on_hover_text(help).clicked() {
            self.copy_name = Some(String::new());
            self.is_deleting = false;
            self.fault = None;
        }
        if self.is_users_own(context) && ui.button("Delete").clicked() {
            self.copy_name = None;
            self.is_deleting = true;
            self.fault = None;
        }
    }

    fn is_users_own(&self, context: &mut PanelContext) -> bool {
        let rules = context.edited_rules();
        let entry = self
            .path()
            .and_then(|path| rules.content.tree.root.find(path));
        let keeping = &mut context.shared.keeping;
        let keeper = keeping.keeper(context.shell, context.playing);
        entry.map(|entry| entry.place.pack()).is_some_and(|pack| {
            pack == keeper.own_mod.name || (keeper.is_game_writable && pack == rules.sources.game())
        })
    }

    /// Goes on with a copy or a deletion that has been begun. A copy that `is_enlisted` joins
    /// whatever gives the order of its sort.
    pub fn show_copying(&mut self, ui: &mut Ui, context: &mut PanelContext, is_enlisted: bool) {
        self.ask_for_name(ui, context, is_enlisted);
        if self.is_deleting {
            ui.horizontal_wrapped(|ui| self.ask_to_delete(ui, context));
        }
        if let Some(fault) = &self.fault {
            show_fault(ui, fault);
        }
    }

    fn ask_to_delete(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        ui.label("This cannot be undone.");
        let is_confirmed = ui.button("Delete it").clicked();
        self.is_deleting = !ui.button("Cancel").clicked() && !is_confirmed;
        if !is_confirmed {
            return;
        }
        let path = self.path().unwrap_or_default().to_vec();
        let edits = removal_of(&context.edited_rules(), &path);
        self.fault = context.keep(&edits).err();
        if self.fault.is_none() {
            // The items after it have moved up, so their steps no longer fit their paths.
            let parent = &path[..path.len() - 1];
            let has_moved = |other: &[Key]| other.starts_with(parent) && *other >= *path;
            let is_item = matches!(path.last(), Some(Key::Number(_)));
            self.entries
                .retain(|other, _| *other != path && !(is_item && has_moved(other)));
            self.current = None;
        }
    }

    fn ask_for_name(&mut self, ui: &mut Ui, context: &mut PanelContext, is_enlisted: bool) {
        let Some(mut name) = self.copy_name.take() else {
            return;
        };
        let (mut is_confirmed, mut is_cancelled) = (false, false);
        ui.horizontal_wrapped(|ui| {
            let field = TextEdit::singleline(&mut name).hint_text("Name of the copy");
            let field = ui.add(field.desired_width(150.0));
            is_confirmed = field.lost_focus() && ui.input(|it| it.key_pressed(egui::Key::Enter));
            is_cancelled = ui.input(|input| input.key_pressed(egui::Key::Escape));
            if name.is_empty() && !is_cancelled {
                field.request_focus();
            }
            is_confirmed |= ui.button("Make it").clicked();
            is_cancelled |= ui.button("Cancel").clicked();
        });
        if is_cancelled {
            self.fault = None;
        } else if is_confirmed {
            self.fault = self.copy(context, &name, is_enlisted).err();
            if self.fault.is_none() {
                return;
            }
        }
        self.copy_name = Some(name).filter(|_| !is_cancelled);
    }

    fn copy(
        &mut self,
        context: &mut PanelContext,
        name: &str,
        is_enlisted: bool,
    ) -> Result<(), Fault> {
        self.keep_now(context);
        let rules = context.edited_rules();
        let mut copy = EntryCopy::of(&rules, self.path().unwrap_or_default(), name)?;
        if is_enlisted {
            copy.enlist(&rules);
        }
        let kept = context.keep(&copy.edits)?;
        self.entries.remove(&copy.path);
        self.open(Some(&copy.path), context);
        self.draft(&context.edited_rules());
        if let Some(entry) = self.entry() {
            entry.outcome = Some(Ok(kept));
        }
        Ok(())
    }

    /// Says where the open entry was kept, or why it was not, with the ways out of that.
    pub fn show_outcome(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let Some(entry) = self.entry() else {
            return;
        };
        match &entry.outcome {
            Some(Ok(kept)) => show_kept(ui, kept, context),
            Some(Err(fault)) => {
                show_fault(ui, fault);
                entry.show_ways_out(ui, context);
            }
            None => match check_format(&entry.draft.value().place) {
                Ok(()) => {
                    ui.weak("Each change is kept in a file at once.");
                }
                Err(fault) => show_fault(ui, &fault),
            },
        }
        offer_own_mod(ui, context);
    }
}

impl OpenEntry {
    fn show_ways_out(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let rules = context.edited_rules();
        let content = &rules.content.tree.root;
        ui.horizontal_wrapped(|ui| {
            let is_behind = self.draft.is_behind(content);
            let again = if is_behind { "Keep mine" } else { "Try again" };
            if ui.button(again).clicked() {
                self.draft.insist(content);
                self.is_due = true;
            }
            let revert = ui.button("Take the file's");
            if revert.on_hover_text("Undo brings yours back").clicked() {
                self.draft.revert(content);
                self.outcome = None;
            }
        });
    }
}

fn show_kept(ui: &mut Ui, kept: &KeptEdits, context: &mut PanelContext) {
    ui.horizontal_wrapped(|ui| {
        ui.colored_label(LEAF, format!("Kept in {}", kept.files.join(" and ")));
        let is_in_mod = kept.files.iter().any(|file| file.starts_with("mods/"));
        if is_in_mod && ui.link("Name and pack the mod").clicked() {
            context.request(Request::Open(MOD_PANEL));
        }
    });
    for note in &kept.notes {
        ui.weak(note);
    }
}

/// Shows a fault with its place and its notes.
pub fn show_fault(ui: &mut Ui, fault: &Fault) {
    ui.label(
        RichText::new(fault.to_string())
            .monospace()
            .size(11.0)
            .color(ALARM),
    );
}

/// Offers to switch the user's own mod on, if it has been made and is off.
pub fn offer_own_mod(ui: &mut Ui, context: &mut PanelContext) {
    let keeping = &mut context.shared.keeping;
    let Some(name) = keeping.idle_mod(context.shell, context.playing) else {
        return;
    };
    ui.horizontal_wrapped(|ui| {
        ui.label(format!("Your mod {name} is off."));
        if ui.button("Switch it on").clicked() {
            context.playing.plan.selection.mods.push(name);
            keeping.reload(context.shell, context.playing);
        }
    });
}
