//! What the inspector draws over the board.

use crate::{
    content::{Color, Rect},
    runtime::Session,
    shell::{
        gfx::{
            Ui,
            theme::{ACCENT, ALARM, COOL, INK, NIGHT},
        },
        screens::Stage,
    },
    sim::{ANY, Cell, Entity, EntityId, Map, World},
    view::Text,
};

const MOST_SOUNDS: usize = 16;
const MOST_CELLS: usize = 20_000;

/// The layers that can be switched on over the board.
#[derive(Default)]
pub struct Overlays {
    shows_blocking: bool,
    shows_sound: bool,
    /// How the last sounds spread.
    sounds: Vec<Map>,
}

/// Returns where a block of cells is in the window.
fn area_of(stage: &Stage, (x, y): Cell, (columns, rows): (i32, i32)) -> Rect {
    let camera = stage.frame.camera;
    let (left, top) = camera.to_screen((x as f32, y as f32));
    let width = columns as f32 * camera.cell_pixels;
    let height = rows as f32 * camera.cell_pixels;
    stage.fit.area(Rect::new(left, top, width, height))
}

fn visible_cells(stage: &Stage, world: &World) -> impl Iterator<Item = Cell> {
    let ((left, top), (right, bottom)) = stage.frame.camera.visible(0);
    (top..=bottom)
        .flat_map(move |y| (left..=right).map(move |x| (x, y)))
        .filter(|&cell| world.inside(cell))
        .take(MOST_CELLS)
}

fn entities_in(world: &World, cell: Cell) -> impl Iterator<Item = &Entity> {
    world.occupants(cell, ANY).map(|slot| world.entity(slot))
}

/// Tints the cells that block the selected entity, or with none those that block any kind.
fn show_blocking(ui: &mut Ui, session: &Session, stage: &Stage, selected: Option<&Entity>) {
    let mut blockers = Vec::new();
    if let Some(entity) = selected {
        blockers.extend_from_slice(&entity.traits.blocked_by);
    } else {
        for traits in &session.rules().content.kinds.traits {
            blockers.extend_from_slice(&traits.blocked_by);
        }
    }
    let world = session.current().world();
    for cell in visible_cells(stage, &world) {
        if entities_in(&world, cell).any(|entity| entity.traits.is_any(&blockers)) {
            ui.canvas
                .fill(area_of(stage, cell, (1, 1)).shrunk(1.0), ALARM.faded(0.5));
        }
    }
}

/// Writes text in the middle of an area, as high as that is.
fn show_number(ui: &mut Ui, text: String, area: Rect, color: Color) {
    let text = Text {
        text,
        at: (area.x + area.width / 2.0, area.y),
        size: area.height,
        align: 0.5,
        width: None,
        shadow: None,
        layout: None,
    };
    ui.canvas.text(&text, true, color);
}

impl Overlays {
    /// Keeps the sounds of the tick that has just run, if it made any.
    pub fn listen(&mut self, session: &Session) {
        let world = session.current().world();
        if self.shows_sound && !world.sounds_made().is_empty() {
            let sounds = world.sounds_made().iter().take(MOST_SOUNDS);
            self.sounds = sounds
                .filter_map(|sound| world.sound_map(sound.source, sound.volume, || true).ok())
                .collect();
        }
    }

    /// Shows the boxes that switch the layers.
    pub fn show_switches(&mut self, ui: &mut egui::Ui) {
        ui.checkbox(&mut self.shows_blocking, "Show blocking");
        ui.checkbox(&mut self.shows_sound, "Show sound");
    }

    /// Draws the layers that are on, and frames round the selected entity and the pointer's cell.
    pub fn show(
        &self,
        ui: &mut Ui,
        session: &Session,
        stage: &Stage,
        selected: Option<EntityId>,
        pointed_at: Option<Cell>,
    ) {
        let world = session.current().world();
        let mut entities = world.all(ANY).map(|slot| world.entity(slot));
        let selected = selected.and_then(|id| entities.find(|entity| entity.id == id));
        ui.canvas.clip(stage.fit.area(stage.frame.camera.view));
        if self.shows_blocking {
            show_blocking(ui, session, stage, selected);
        }
        if self.shows_sound {
            for cell in visible_cells(stage, &world) {
                self.show_sound_in(ui, &world, cell, area_of(stage, cell, (1, 1)));
            }
        }
        if let Some(cell) = pointed_at.filter(|&cell| world.inside(cell)) {
            ui.canvas
                .outline(area_of(stage, cell, (1, 1)), 1.0, INK.faded(0.7));
        }
        if let Some(entity) = selected {
            ui.canvas.outline(
                area_of(stage, entity.cell(), entity.traits.size),
                2.0,
                ACCENT,
            );
        }
        ui.canvas.unclip();
    }

    fn show_sound_in(&self, ui: &mut Ui, world: &World, cell: Cell, mut area: Rect) {
        let volume = self.sounds.iter().filter_map(|map| map.at(cell)).max();
        let tint = match volume {
            Some(volume) => COOL.faded(0.2 + (volume as f32 / 40.0).min(0.4)),
            None => NIGHT.faded(0.4),
        };
        ui.canvas.fill(area, tint);
        if entities_in(world, cell).any(|entity| entity.traits.hears) {
            ui.canvas.outline(area, 2.0, COOL);
        }
        let upper_half = area.cut_top(area.height / 2.0);
        if let Some(volume) = volume {
            show_number(ui, volume.to_string(), upper_half, INK);
        }
        let dampings = entities_in(world, cell).map(|entity| u32::from(entity.traits.damping));
        let damping: u32 = dampings.sum();
        if damping > 0 {
            show_number(ui, format!("-{damping}"), area, ACCENT);
        }
    }
}
