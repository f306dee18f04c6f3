//! The panel that paints the sprites which are rows of text.

use super::{
    easel::{Easel, EaselSubject, picture_button, swatch},
    entries::OpenEntries,
    fields::labelled_row,
    pixels::{SpritePalette, draw_color, draw_fitted, draw_pixels},
};
use crate::{
    content::{Color, Key, Node, NodeValue},
    dev::editing::{
        ArtFrame, CLEAR_PIXEL, NamedEntry, SpriteArt, TextGrid, find_text_sprites, text_node,
    },
    script::Rules,
    shell::workbench::{
        panel::{Dock, Panel, PanelContext, PanelInfo, Request},
        toolkit::{paint_sprite, theme::to_egui},
    },
};
use egui::{Button, DragValue, ScrollArea, TextEdit, Ui, vec2};
use std::sync::Arc;

/// The sides of pictures, in points.
const GALLERY_SIDE: f32 = 48.0;
const FRAME_SIDE: f32 = 44.0;
const PREVIEW_SIDE: f32 = 68.0;

/// The height that the picture leaves for the rows below it, in points.
const ROOM_BELOW: f32 = 205.0;
const LEAST_PICTURE_HEIGHT: f32 = 240.0;

const USUAL_FRAME_TICKS: f64 = 8.0;
const FRAME_TICKS: std::ops::RangeInclusive<f64> = 0.1..=1e6;

const NO_SPRITES: &str = "This game has no sprites that are rows of text. Those that come from a \
                          sheet are painted in a picture editor, and reload as it saves them.";

/// The sprite editor.
#[derive(Default)]
pub struct SpriteEditor {
    /// The sprites of some rules.
    found: Option<(Arc<Rules>, Arc<[NamedEntry]>)>,
    entries: OpenEntries,
    easel: Easel,
    search: String,
    frame: Option<ArtFrame>,
}

/// A sprite as it stands at the start of a frame.
struct ShownSprite<'a> {
    art: SpriteArt<'a>,
    palette: SpritePalette,
    frame: ArtFrame,
    ticks_per_second: u32,
}

impl SpriteEditor {
    fn sprites(&mut self, rules: &Arc<Rules>) -> Arc<[NamedEntry]> {
        self.found.take_if(|(seen, _)| !Arc::ptr_eq(seen, rules));
        let find = || (rules.clone(), find_text_sprites(&rules.content).into());
        let (_, sprites) = self.found.get_or_insert_with(find);
        sprites.clone()
    }

    fn show_gallery(&mut self, ui: &mut Ui, rules: &Arc<Rules>, context: &mut PanelContext) {
        let sprites = self.sprites(rules);
        if sprites.is_empty() {
            ui.label(NO_SPRITES);
            return;
        }
        ui.add(TextEdit::singleline(&mut self.search).hint_text("Find a sprite"));
        let search = self.search.trim().to_lowercase();
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(3.0, 3.0);
            for sprite in sprites.iter() {
                if sprite.name.to_lowercase().contains(&search)
                    && let Ok(number) = rules.content.sprites.find(sprite.name.as_bytes())
                    && picture_button(ui, &sprite.name, GALLERY_SIDE, false, |painter, area| {
                        paint_sprite(painter, rules, number, 0, area);
                    })
                    .clicked()
                {
                    self.entries.open(Some(&sprite.path), context);
                }
            }
        });
    }

    fn show_sprite(&mut self, ui: &mut Ui, rules: &Arc<Rules>) {
        let Some(definition) = self.entries.draft(rules).map(|it| it.value().clone()) else {
            return;
        };
        let art = SpriteArt::of(&rules.content, &definition);
        let frames = art.frames();
        let chosen = self.frame.take().filter(|frame| frames.contains(frame));
        let Some(frame) = chosen.or_else(|| frames.first().cloned()) else {
            return;
        };
        self.frame = Some(frame.clone());
        let sprite = ShownSprite {
            palette: art.palette(),
            art,
            frame,
            ticks_per_second: rules.content.game.ticks_per_second,
        };
        ui.horizontal_wrapped(|ui| {
            self.easel.show_tools(ui);
            self.entries.show_undo(ui);
        });
        let changes = [
            self.show_palette(ui, &sprite),
            self.show_picture(ui, &sprite),
            self.show_frames(ui, &sprite),
            show_speed(ui, &sprite),
        ];
        if let Some(changed) = changes.into_iter().flatten().next()
            && let Some(draft) = self.entries.draft(rules)
        {
            draft.set(&[], changed);
        }
    }

    /// This and the next few return the sprite's new definition, if the user has changed it.
    fn show_palette(&mut self, ui: &mut Ui, sprite: &ShownSprite) -> Option<Node> {
        let palette = &sprite.palette;
        if !palette.contains_key(&self.easel.letter) {
            let solid = palette
                .iter()
                .rfind(|(_, color)| to_egui(**color).is_opaque());
            self.easel.letter = solid.map_or(CLEAR_PIXEL, |(&letter, _)| letter);
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
            for (&letter, &color) in palette {
                let name = format!("Colour {letter}");
                let draw = |painter: &egui::Painter, area| draw_color(painter, color, area);
                if swatch(ui, &name, letter == self.easel.letter, draw).clicked() {
                    self.easel.choose(letter);
                }
            }
        });
        let shown = ui.horizontal_wrapped(|ui| self.show_color(ui, sprite));
        shown.inner
    }

    fn show_color(&mut self, ui: &mut Ui, sprite: &ShownSprite) -> Option<Node> {
        let mut letter = self.easel.letter;
        let Color(mut channels) = sprite.palette[&letter];
        let mut is_changed = false;
        if letter == CLEAR_PIXEL {
            ui.weak("Clear, as the right button paints.");
            channels = Color::WHITE.0;
        } else {
            let [red, green, blue, alpha] = channels;
            let mut rgb = [red, green, blue];
            let button = ui.color_edit_button_srgb(&mut rgb);
            is_changed = button.accessible_name("Change the colour").changed();
            channels = [rgb[0], rgb[1], rgb[2], alpha];
            ui.weak(Color(channels).to_string());
        }
        if let Some(free) = sprite.art.free_letter()
            && ui.button("New colour").clicked()
        {
            letter = free;
            self.easel.choose(free);
            is_changed = true;
        }
        let keys = ["palette".into(), Key::Text(letter.into())];
        is_changed.then(|| {
            sprite
                .art
                .with(&keys, text_node(Color(channels).to_string()))
        })
    }

    fn show_picture(&mut self, ui: &mut Ui, sprite: &ShownSprite) -> Option<Node> {
        let grid = sprite.art.grid(&sprite.frame)?;
        let subject = EaselSubject {
            name: "Picture",
            grid: &grid,
            blank: CLEAR_PIXEL,
            is_single: false,
            height: (ui.available_height() - ROOM_BELOW).max(LEAST_PICTURE_HEIGHT),
        };
        let painted = self.easel.show_grid(ui, &subject, |painter, grid, view| {
            draw_pixels(painter, grid, view, &sprite.palette, true);
        });
        let size = ui.horizontal_wrapped(|ui| self.easel.show_size(ui, grid.size()));
        if let Some(size) = size.inner {
            return Some(sprite.art.resized(size));
        }
        let painted = painted.filter(|painted| *painted != grid)?;
        Some(sprite.art.with_frame(&sprite.frame, &painted))
    }

    fn show_frames(&mut self, ui: &mut Ui, sprite: &ShownSprite) -> Option<Node> {
        let mut changed = None;
        ui.horizontal_top(|ui| {
            show_preview(ui, sprite);
            ui.vertical(|ui| {
                ui.horizontal_wrapped(|ui| self.show_strip(ui, sprite));
                ui.horizontal_wrapped(|ui| changed = self.show_frame_buttons(ui, sprite));
            });
        });
        changed
    }

    fn show_strip(&mut self, ui: &mut Ui, sprite: &ShownSprite) {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        for frame in sprite.art.frames() {
            let number = frame.index.unwrap_or_default() + 1;
            let name = match frame.field {
                "rows" | "frames" => format!("Frame {number}"),
                facing => format!("Frame {number}, facing {facing}"),
            };
            let grid = sprite.art.grid(&frame).unwrap_or_default();
            let button = picture_button(
                ui,
                &name,
                FRAME_SIDE,
                frame == sprite.frame,
                |painter, area| {
                    draw_fitted(painter, &grid, area, &sprite.palette);
                },
            );
            if button.clicked() {
                self.frame = Some(frame);
            }
        }
    }

    fn show_frame_buttons(&mut self, ui: &mut Ui, sprite: &ShownSprite) -> Option<Node> {
        let (art, frame) = (&sprite.art, &sprite.frame);
        let add = ui.button("Add a frame");
        let has_others = art.animation(frame).len() > 1;
        let remove = ui.add_enabled(has_others, Button::new("Remove it"));
        if add
            .on_hover_text("It begins as a copy of this one")
            .clicked()
        {
            self.frame = Some(frame.next());
            return Some(art.with_frame_twice(frame));
        }
        remove.clicked().then(|| art.without_frame(frame))
    }
}

fn frame_ticks(sprite: &ShownSprite) -> f64 {
    let written = sprite.art.inherited("frame_ticks");
    let ticks = written.and_then(|ticks| ticks.number(FRAME_TICKS).ok());
    ticks.unwrap_or(USUAL_FRAME_TICKS)
}

/// Plays the frames that the chosen one is among, at the game's pace.
fn show_preview(ui: &mut Ui, sprite: &ShownSprite) {
    let frames = sprite.art.animation(&sprite.frame);
    let ticks = ui.input(|input| input.time) * f64::from(sprite.ticks_per_second);
    let index = (ticks / frame_ticks(sprite)) as usize % frames.len().max(1);
    picture_button(ui, "Preview", PREVIEW_SIDE, false, |painter, area| {
        if let Some(grid) = frames.get(index).and_then(TextGrid::read) {
            draw_fitted(painter, &grid, area, &sprite.palette);
        }
    });
}

fn show_speed(ui: &mut Ui, sprite: &ShownSprite) -> Option<Node> {
    let mut ticks = frame_ticks(sprite);
    let mut is_changed = false;
    labelled_row(ui, "ticks a frame", |ui| {
        let field = DragValue::new(&mut ticks).range(FRAME_TICKS).speed(0.1);
        let field = field.max_decimals(1).update_while_editing(false);
        is_changed = ui.add(field).accessible_name("frame_ticks").changed();
    });
    let keys = ["frame_ticks".into()];
    is_changed.then(|| sprite.art.with(&keys, NodeValue::Number(ticks).into()))
}

impl Panel for SpriteEditor {
    fn info(&self) -> PanelInfo {
        PanelInfo {
            title: "Sprites",
            dock: Dock::Right,
            key: None,
            share: 0.44,
        }
    }

    fn show(&mut self, ui: &mut Ui, context: &mut PanelContext) {
        let rules = context.edited_rules();
        let sprites = self.sprites(&rules);
        let open = sprites
            .iter()
            .find(|it| Some(&*it.path) == self.entries.path());
        let area = ScrollArea::vertical().id_salt(open.is_some());
        area.auto_shrink(false).show(ui, |ui| {
            let Some(open) = open else {
                self.easel.hovered = None;
                return self.show_gallery(ui, &rules, context);
            };
            ui.horizontal_wrapped(|ui| {
                if ui
                    .button("◀ All sprites")
                    .accessible_name("All sprites")
                    .clicked()
                {
                    self.entries.open(None, context);
                }
                ui.strong(&open.name);
                let help = "Adds a sprite that begins as a copy of this one";
                self.entries.show_copy_button(ui, help, context);
            });
            self.entries.show_copying(ui, context, false);
            self.show_sprite(ui, &context.edited_rules());
            self.entries.show_outcome(ui, context);
        });
        self.entries.keep_if_settled(ui, context);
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
        let sprites = self.sprites(&context.edited_rules());
        let sprite = sprites.iter().find(|it| path.starts_with(&it.path));
        if let Some(sprite) = sprite {
            self.entries.open(Some(&sprite.path), context);
        }
        sprite.is_some()
    }

    fn takes_keys(&self) -> bool {
        self.entries.is_control_held || self.easel.hovered.is_some()
    }
}
