//! The panel that names, describes and packs the mod which holds the user's edits.

use super::{
    entries::{MOD_PANEL, offer_own_mod, show_fault},
    fields::labelled_row,
};
use crate::{
    Fault,
    dev::editing::{ContentKeeper, plain_name},
    packs::{Pack, Role},
    shell::workbench::{
        keeping::remember_mod,
        panel::{Dock, Panel, PanelContext, PanelInfo},
        toolkit::theme::{ACCENT, ALARM, LEAF, NIGHT},
    },
};
use egui::{Button, RichText, ScrollArea, TextEdit, Ui};
use std::collections::BTreeMap;

const NAME: &str = "name";

const NOT_MADE: &str = "Paint a level or a sprite, tune a sound or keep a value, and this mod is \
                        made to hold that. The game itself is not changed.";
const NOT_NEEDED: &str = "This game's files are your own, so your edits go straight into them.";
const HOW_TO_SHARE: &str = "Whoever puts that file into their mods folder can switch it on in the \
                            launcher.";

/// The panel for the user's own mod.
#[derive(Default)]
pub struct ModPanel {
    /// The texts that are being typed, by their fields.
    typed: BTreeMap<&'static str, String>,
    /// Why the last change of one was refused.
    fault: Option<Fault>,
    /// Where it was last packed, or why it was not.
    packed: Option<Result<String, Fault>>,
}

fn keeper<'a>(context: &'a mut PanelContext) -> &'a mut ContentKeeper {
    let keeping = &mut context.shared.keeping;
    keeping.keeper(context.shell, context.playing)
}

impl ModPanel {
    /// Shows a text, and acts on a new one once its field is left.
    fn show_text(
        &mut self,
        ui: &mut Ui,
        field: &'static str,
        now: &str,
        context: &mut PanelContext,
    ) {
        let mut text = self.typed.remove(field).unwrap_or_else(|| now.into());
        let mut has_focus = false;
        labelled_row(ui, field, |ui| {
            let edit = TextEdit::singleline(&mut text).desired_width(f32::INFINITY);
            let response = ui.add(edit).accessible_name(format!("The mod's {field}"));
            has_focus = response.has_focus();
        });
        if has_focus {
            self.typed.insert(field, text);
        } else if text != now {
            self.change(field, &text, context);
        }
    }

    fn change(&mut self, field: &str, text: &str, context: &mut PanelContext) {
        let project = context.shell.places.project.clone();
        let mut selection = context.playing.plan.selection.clone();
        let own_mod = &mut keeper(context).own_mod;
        let (old_name, new_name) = (own_mod.name.clone(), plain_name(text));
        let result = match field {
            NAME if new_name == old_name => return,
            NAME => own_mod.rename(&project, &mut selection, &new_name),
            _ => own_mod.describe(&project, field, text),
        };
        self.fault = result.err();
        if self.fault.is_some() {
            return;
        }
        self.packed = None;
        if selection != context.playing.plan.selection {
            remember_mod(context.shell, &selection.game, Some(&old_name), &new_name);
            context.playing.plan.selection = selection;
        }
        let keeping = &mut context.shared.keeping;
        keeping.reload(context.shell, context.playing);
    }

    /// Acts on a text whose field still has the cursor.
    fn finish_typing(&mut self, context: &mut PanelContext) {
        for (field, text) in std::mem::take(&mut self.typed) {
            self.change(field, &text, context);
        }
    }

    fn show_made(&mut self, ui: &mut Ui, pack: &Pack, context: &mut PanelContext) {
        let manifest = pack.manifest().unwrap_or_default();
        let version = manifest.version().to_string();
        self.show_text(ui, "title", &manifest.title.unwrap_or_default(), context);
        self.show_text(ui, "description", &manifest.description, context);
        self.show_text(ui, "version", &version, context);
        ui.separator();
        let button = Button::new(RichText::new("Pack the mod").color(NIGHT)).fill(ACCENT);
        if ui.add(button).clicked() {
            ui.memory_mut(egui::Memory::stop_text_input);
            self.finish_typing(context);
            self.packed = Some(pack_own_mod(context));
        }
        match &self.packed {
            Some(Ok(path)) => {
                ui.colored_label(LEAF, format!("Packed as {path}"));
                ui.weak(HOW_TO_SHARE);
            }
            Some(Err(fault)) => show_fault(ui, fault),
            None => {}
        }
        ui.separator();
        ui.weak("It holds these files.");
        for file in pack.files.keys() {
            ui.monospace(pack.path(file));
        }
    }
}

fn pack_own_mod(context: &mut PanelContext) -> Result<String, Fault> {
    let own_mod = keeper(context).own_mod.clone();
    let places = &context.shell.places;
    let path = own_mod.pack(&places.project, &places.root)?;
    let path = path.display().to_string();
    context.shell.notices.record_news(format!("wrote {path}"));
    Ok(path)
}

impl Panel for ModPanel {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            title: MOD_PANEL,
            dock: Dock::Right,
            key: None,
            share: 0.44,
        }
    }

    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let name = keeper(context).own_mod.name.clone();
            self.show_text(ui, NAME, &name, context);
            let rules = context.edited_rules();
            let keeper = keeper(context);
            let is_own = |pack: &&Pack| pack.role == Role::Mod && pack.name == keeper.own_mod.name;
            let made = rules.sources.packs.iter().find(is_own);
            let is_game_writable = keeper.is_game_writable;
            if is_game_writable {
                let words = "Keep edits in this mod, and leave the game's own files alone";
                ui.checkbox(&mut keeper.spares_originals, words);
            }
            let is_needed = !is_game_writable || keeper.spares_originals;
            if let Some(fault) = &self.fault {
                ui.colored_label(ALARM, fault.message());
            }
            match made {
                Some(pack) => self.show_made(ui, pack, context),
                None => {
                    ui.label(if is_needed { NOT_MADE } else { NOT_NEEDED });
                    offer_own_mod(ui, context);
                }
            }
        });
    }

    fn update(&mut self, context: &mut PanelContext, is_open: bool) {
        if !is_open {
            self.finish_typing(context);
        }
    }

    fn opened(&mut self, _context: &mut PanelContext) {
        // Whatever was packed before may lack the edits that were made since.
        self.packed = None;
    }
}
