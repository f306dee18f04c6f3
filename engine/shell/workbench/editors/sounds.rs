//! The panel in which sounds are heard and tuned.

use super::{
    entries::OpenEntries,
    fields::{labelled_row, remove_button, show_text},
};
use crate::{
    content::{Key, Node, NodeValue},
    dev::editing::{Draft, find_sounds, item_key, path_to, value_at},
    shell::workbench::panel::{Dock, Panel, PanelContext, PanelInfo, Request},
};
use egui::{ScrollArea, Slider, SliderClamping, Ui};
use std::ops::RangeInclusive;

const WAVES: [&str; 6] = ["Square", "Pulse", "Triangle", "Saw", "Sine", "Noise"];

/// The room beside a slider for its number, in points.
const NUMBER_WIDTH: f32 = 80.0;

/// A number of a sound that has a slider. Its defaults are those of `docs/content.md`.
struct SoundDial {
    field: &'static str,
    default: f64,
    /// What the slider covers. A number that is typed may lie outside it.
    range: RangeInclusive<f64>,
    is_logarithmic: bool,
    decimals: usize,
}

const HERTZ: SoundDial = SoundDial {
    field: "hertz",
    default: 440.0,
    range: 20.0..=8000.0,
    is_logarithmic: true,
    decimals: 0,
};
const SECONDS: SoundDial = SoundDial {
    field: "seconds",
    default: 0.2,
    range: 0.01..=4.0,
    is_logarithmic: true,
    decimals: 3,
};
const DELAY: SoundDial = SoundDial {
    field: "delay_seconds",
    default: 0.0,
    range: 0.0..=2.0,
    is_logarithmic: false,
    decimals: 3,
};
const OWN_VOLUME: SoundDial = SoundDial {
    field: "volume",
    default: 0.5,
    range: 0.0..=1.0,
    is_logarithmic: false,
    decimals: 2,
};
const WHOLE_VOLUME: SoundDial = SoundDial {
    default: 1.0,
    range: 0.0..=2.0,
    ..OWN_VOLUME
};
const TEMPO: SoundDial = SoundDial {
    field: "beats_per_minute",
    default: 120.0,
    range: 30.0..=1200.0,
    is_logarithmic: true,
    decimals: 0,
};

/// A tone, a voice or a whole sound, in a draft.
struct SoundPart<'a> {
    draft: &'a mut Draft,
    keys: Vec<Key>,
}

impl SoundPart<'_> {
    fn field(&self, name: &str) -> Node {
        value_at(self.draft.value(), &path_to(&self.keys, name))
    }

    fn set(&mut self, name: &str, value: NodeValue) {
        self.draft.set(&path_to(&self.keys, name), value.into());
    }

    fn number(&self, dial: &SoundDial) -> f64 {
        let written = self.field(dial.field).number(f64::MIN..=f64::MAX);
        written.unwrap_or(dial.default)
    }

    fn show_dial(&mut self, ui: &mut Ui, dial: &SoundDial) {
        let mut number = self.number(dial);
        labelled_row(ui, dial.field, |ui| {
            ui.spacing_mut().slider_width =
                (ui.available_width() - NUMBER_WIDTH).max(NUMBER_WIDTH / 2.0);
            let slider = Slider::new(&mut number, dial.range.clone())
                .logarithmic(dial.is_logarithmic)
                .clamping(SliderClamping::Never)
                .max_decimals(dial.decimals)
                .update_while_editing(false);
            if ui.add(slider).accessible_name(dial.field).changed() {
                self.set(dial.field, NodeValue::Number(number));
            }
        });
    }

    fn show_timbre(&mut self, ui: &mut Ui) {
        let written = self.field("wave");
        let current = written.text().unwrap_or(WAVES[0]);
        ui.horizontal_wrapped(|ui| {
            for wave in WAVES {
                if ui.selectable_label(wave == current, wave).clicked() {
                    self.set("wave", NodeValue::Word(wave.into()));
                }
            }
            let mut fades = self.field("fade").bool().unwrap_or(true);
            if ui.checkbox(&mut fades, "Fades").changed() {
                self.set("fade", NodeValue::Bool(fades));
            }
        });
        self.show_dial(ui, &OWN_VOLUME);
    }

    fn show_tone(&mut self, ui: &mut Ui) {
        self.show_timbre(ui);
        let to_hertz = SoundDial {
            field: "to_hertz",
            default: self.number(&HERTZ),
            ..HERTZ
        };
        for dial in [HERTZ, to_hertz, SECONDS, DELAY] {
            self.show_dial(ui, &dial);
        }
    }

    fn show_voice(&mut self, ui: &mut Ui) {
        self.show_timbre(ui);
        let notes = self.field("notes");
        if let Some(typed) = show_text(ui, "notes", notes.text().unwrap_or_default()) {
            self.set("notes", typed.value);
        }
    }
}

/// Shows each item of a sound's `tones` or `voices`, with buttons that add and remove one.
fn show_parts(ui: &mut Ui, draft: &mut Draft, word: &str, show: fn(&mut SoundPart, &mut Ui)) {
    let list = [Key::Text(format!("{word}s"))];
    let items = value_at(draft.value(), &list);
    let items = items.list().unwrap_or_default();
    let mut removed = None;
    for index in 0..items.len() {
        let keys = path_to(&list, item_key(index));
        ui.separator();
        ui.horizontal(|ui| {
            let name = format!("{word} {}", index + 1);
            ui.strong(&name);
            if items.len() > 1 && remove_button(ui, &name) {
                removed = Some(keys.clone());
            }
        });
        ui.push_id(index, |ui| show(&mut SoundPart { draft, keys }, ui));
    }
    if let Some(keys) = removed {
        draft.set(&keys, NodeValue::Nil.into());
    }
    if let Some(last) = items.last()
        && ui.button(format!("Add a {word}")).clicked()
    {
        draft.set(&path_to(&list, item_key(items.len())), last.clone());
    }
}

fn show_sound(ui: &mut Ui, draft: &mut Draft) {
    let has = |name| draft.value().field(name).is_some();
    let (is_tune, is_chord, is_file) = (has("voices"), has("tones"), has("file"));
    let keys = Vec::new();
    let mut whole = SoundPart { draft, keys };
    if !(is_tune || is_chord || is_file) {
        return whole.show_tone(ui);
    }
    whole.show_dial(ui, &WHOLE_VOLUME);
    if is_file {
        ui.weak(format!("It plays the file {}.", whole.field("file")));
    } else if is_tune {
        whole.show_dial(ui, &TEMPO);
        ui.weak("Notes are such as C4, F#3 or Bb5. C4:2 lasts two beats, and - rests.");
        show_parts(ui, draft, "voice", |part, ui| part.show_voice(ui));
    } else {
        show_parts(ui, draft, "tone", |part, ui| part.show_tone(ui));
    }
}

/// The sound editor.
#[derive(Default)]
pub struct SoundEditor {
    entries: OpenEntries,
}

impl SoundEditor {
    /// Plays the open sound as it was last kept, in place of what was playing.
    fn hear(&self, context: &mut PanelContext) {
        let Some([_, within @ ..]) = self.entries.path() else {
            return;
        };
        let (rules, name) = (context.edited_rules(), Key::join(within));
        let audio = &mut context.shell.audio;
        audio.stop_effects();
        audio.play(&rules.content.sounds, &name, 1.0, 1.0, 0.0);
    }

    /// Shows the open sound, and returns whether it is to be heard.
    fn show_open(&mut self, ui: &mut Ui, context: &mut PanelContext) -> bool {
        let mut wants_to_hear = false;
        ui.horizontal_wrapped(|ui| {
            wants_to_hear = ui.button("▶ Hear").accessible_name("Hear").clicked();
            if ui.button("■ Stop").clicked() {
                context.shell.audio.stop_effects();
            }
            self.entries.show_undo(ui);
            let help = "Adds a sound that begins as a copy of this one";
            self.entries.show_copy_button(ui, help, context);
        });
        let settings = &context.shell.settings;
        if settings.is_muted || settings.volume == 0 || settings.effects_volume == 0 {
            ui.weak("The sound is turned off in the menu.");
        }
        self.entries.show_copying(ui, context, false);
        if let Some(draft) = self.entries.draft(&context.edited_rules()) {
            ui.push_id(draft.path().to_vec(), |ui| show_sound(ui, draft));
        }
        ui.separator();
        self.entries.show_outcome(ui, context);
        wants_to_hear
    }
}

impl Panel for SoundEditor {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            title: "Sounds",
            dock: Dock::Right,
            key: None,
            share: 0.44,
        }
    }

    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let sounds = find_sounds(&context.edited_rules().content);
        if sounds.is_empty() {
            ui.label("This game has no sounds. They are written in sounds.ron.");
            return;
        }
        let mut wants_to_hear = false;
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().item_spacing = egui::vec2(2.0, 2.0);
                for sound in &sounds {
                    let is_open = self.entries.path() == Some(&*sound.path);
                    if ui.selectable_label(is_open, &sound.name).clicked() {
                        self.entries.open(Some(&sound.path), context);
                        wants_to_hear = true;
                    }
                }
            });
            ui.separator();
            if sounds
                .iter()
                .any(|it| Some(&*it.path) == self.entries.path())
            {
                wants_to_hear |= self.show_open(ui, context);
            } else {
                ui.weak("Click a sound to hear it and to tune it.");
            }
        });
        if self.entries.keep_if_settled(ui, context) || wants_to_hear {
            self.hear(context);
        }
    }

    fn update(&mut self, context: &mut PanelContext, is_open: bool) {
        if !is_open {
            self.entries.keep_now(context);
        }
    }

    fn answer(&mut self, request: &Request, context: &mut PanelContext) -> bool {
        let Request::EditContent(path) = request else {
            return false;
        };
        let sounds = find_sounds(&context.edited_rules().content);
        let sound = sounds.iter().find(|it| path.starts_with(&it.path));
        if let Some(sound) = sound {
            self.entries.open(Some(&sound.path), context);
        }
        sound.is_some()
    }

    fn takes_keys(&self) -> bool {
        self.entries.is_control_held
    }
}
