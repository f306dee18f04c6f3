//! What the inspector draws over the board.

use super::{
    stage::Stage,
    ui::{ACCENT, ALARM, COOL, INK, NIGHT, Ui},
};
use crate::{
    content::Rect,
    runtime::Session,
    sim::{ANY, Cell, EntityId, Map},
    view::Text,
};

#[derive(Default)]
pub struct Overlays {
    pub shows_blocking: bool,
    pub shows_sound: bool,
    /// How the last sounds spread.
    sounds: Vec<Map>,
}

impl Overlays {
    /// Call it after each tick.
    pub fn listen(&mut self, session: &Session) {
        let world = session.current().world();
        if self.shows_sound && !world.sounds_made().is_empty() {
            self.sounds = world
                .sounds_made()
                .iter()
                .take(16)
                .map(|sound| world.sound_map(sound.source, sound.volume))
                .collect();
        }
    }

    /// Blocking is shown for the selected entity, or else for any kind.
    pub fn show(&self, ui: &mut Ui, session: &Session, stage: &Stage, selected: Option<EntityId>) {
        let (world, camera) = (session.current().world(), stage.frame.camera);
        let area = |(x, y): Cell, (width, height): (i32, i32)| {
            let (x, y) = camera.to_screen((x as f32, y as f32));
            stage.fit.area(Rect::new(
                x,
                y,
                width as f32 * camera.cell_pixels,
                height as f32 * camera.cell_pixels,
            ))
        };
        let selected = selected.and_then(|id| {
            world
                .all(ANY)
                .map(|slot| world.entity(slot))
                .find(|entity| entity.id == id)
        });
        let of_any_kind = || {
            session
                .rules()
                .content
                .kinds
                .traits
                .iter()
                .flat_map(|kind| kind.blocked_by.clone())
                .collect()
        };
        let blockers: Vec<_> =
            selected.map_or_else(of_any_kind, |entity| entity.traits.blocked_by.clone());
        ui.canvas.clip(stage.fit.area(camera.view));
        let ((left, top), (right, bottom)) = camera.visible(0);
        let cells = (top..=bottom).flat_map(|y| (left..=right).map(move |x| (x, y)));
        for cell in cells.filter(|&cell| world.inside(cell)).take(
            if self.shows_blocking || self.shows_sound {
                20_000
            } else {
                0
            },
        ) {
            let (place, traits) = (area(cell, (1, 1)), || {
                world
                    .occupants(cell, ANY)
                    .map(|slot| &world.entity(slot).traits)
            });
            if self.shows_blocking && traits().any(|traits| traits.is_any(&blockers)) {
                ui.canvas.fill(place.shrunk(1.0), ALARM.faded(0.5));
            }
            if !self.shows_sound {
                continue;
            }
            let volume = self.sounds.iter().filter_map(|map| map.at(cell)).max();
            let damping: u32 = traits().map(|traits| u32::from(traits.damping)).sum();
            ui.canvas.fill(
                place,
                volume.map_or(NIGHT.faded(0.4), |volume| {
                    COOL.faded(0.2 + (volume as f32 / 40.0).min(0.4))
                }),
            );
            if traits().any(|traits| traits.hears) {
                ui.canvas.outline(place, 2.0, COOL);
            }
            let numbers = [
                (volume.map(|volume| volume.to_string()), INK),
                ((damping > 0).then(|| format!("-{damping}")), ACCENT),
            ];
            for (row, (text, color)) in (0u8..).zip(numbers) {
                let at = (
                    place.x + place.width / 2.0,
                    place.y + f32::from(row) * place.height / 2.0,
                );
                let text = Text {
                    text: text.unwrap_or_default(),
                    at,
                    size: place.height / 2.0,
                    align: 0.5,
                    width: None,
                    shadow: None,
                };
                ui.canvas.text(&text, true, color);
            }
        }
        selected.inspect(|entity| {
            ui.canvas
                .outline(area(entity.cell(), entity.traits.size), 2.0, ACCENT)
        });
        ui.canvas.clip(ui.canvas.area);
    }
}
