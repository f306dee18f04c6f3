//! Which panels are open, and where they are in the window.

use super::{
    panel::{Dock, Panel, PanelContext, PanelInfo, Request},
    toolkit::theme::{ACCENT, FAINT, NIGHT, PANEL, RAISED},
};
use crate::{content::Rect, shell::platform::Point};
use egui::{Align, Button, CursorIcon, Layout, RichText, Sense, Stroke, UiBuilder, vec2};

/// The right dock has the window's whole height, and the bottom one the game's width.
const DOCKS: [Dock; 2] = [Dock::Right, Dock::Bottom];
/// A dock takes no more of the window than this, so that the game stays in view.
const LARGEST_SHARE: f32 = 0.75;
const SMALLEST_SHARE: f32 = 0.12;
/// In a small window a dock is at least so many points wide or high, if it can be.
const LEAST_WIDTH: f32 = 300.0;
const LEAST_HEIGHT: f32 = 130.0;
/// The thickness of the edge that can be dragged, in points.
const GRIP: f32 = 6.0;
const MARGIN: f32 = 8.0;

/// A panel in its dock.
pub struct DockedPanel {
    pub panel: Box<dyn Panel>,
    /// Its share follows the dragging of its edge.
    pub info: PanelInfo,
    pub is_open: bool,
    /// Where it was last shown, in the window's pixels.
    area: Rect,
}

/// All of the panels.
pub struct Docks {
    pub panels: Vec<DockedPanel>,
    /// The room of the docks and the game together, in the window's pixels.
    whole: Rect,
    /// What the docks leave to the game.
    pub board: Rect,
}

fn in_points(ui: &egui::Ui, area: Rect) -> egui::Rect {
    let size = vec2(area.width, area.height);
    egui::Rect::from_min_size([area.x, area.y].into(), size) / ui.pixels_per_point()
}

/// Returns a place for widgets from which none can spill.
fn enclosure(ui: &mut egui::Ui, name: &str, area: egui::Rect, margin: f32) -> egui::Ui {
    let builder = UiBuilder::new()
        .id_salt(name)
        .max_rect(area.shrink(margin))
        .layout(Layout::top_down(Align::Min));
    let mut inside = ui.new_child(builder);
    inside.set_clip_rect(area);
    inside
}

impl Docks {
    /// Returns docks with these panels, all closed.
    pub fn new(panels: Vec<Box<dyn Panel>>) -> Self {
        let docked = panels.into_iter().map(|panel| DockedPanel {
            info: panel.info(),
            panel,
            is_open: false,
            area: Rect::default(),
        });
        Self {
            panels: docked.collect(),
            whole: Rect::default(),
            board: Rect::default(),
        }
    }

    /// Returns the panels that are open.
    pub fn open_panels(&self) -> impl Iterator<Item = &DockedPanel> {
        self.panels.iter().filter(|docked| docked.is_open)
    }

    /// Returns the open panel that is at a point of the window.
    pub fn panel_at(&self, point: Point) -> Option<&dyn Panel> {
        let found = self.open_panels().find(|it| it.area.contains(point))?;
        Some(&*found.panel)
    }

    fn open_in(&self, dock: Dock) -> Option<usize> {
        let is_it = |docked: &DockedPanel| docked.is_open && docked.info.dock == dock;
        self.panels.iter().position(is_it)
    }

    /// Opens a panel, in place of the one that its dock shows.
    pub fn open(&mut self, index: usize, context: &mut PanelContext) {
        if self.panels[index].is_open {
            return;
        }
        if let Some(other) = self.open_in(self.panels[index].info.dock) {
            self.panels[other].is_open = false;
        }
        self.panels[index].is_open = true;
        self.panels[index].panel.opened(context);
    }

    /// Closes a panel if it is open, and otherwise opens it.
    pub fn toggle(&mut self, index: usize, context: &mut PanelContext) {
        if self.panels[index].is_open {
            self.panels[index].is_open = false;
        } else {
            self.open(index, context);
        }
    }

    /// Hands each request that waits to every panel.
    pub fn answer_requests(&mut self, context: &mut PanelContext) {
        for request in std::mem::take(&mut context.shared.requests) {
            let mut is_answered = false;
            for index in 0..self.panels.len() {
                let docked = &mut self.panels[index];
                let title = docked.info.title;
                if request == Request::Close(title) {
                    docked.is_open = false;
                } else if request == Request::Open(title) || docked.panel.answer(&request, context)
                {
                    self.open(index, context);
                    is_answered = true;
                }
            }
            if !is_answered && matches!(request, Request::EditContent(_)) {
                let news =
                    "only levels, sprites and sounds have an editor; use Edit for this value";
                context.shell.notices.tell(news);
            }
        }
    }

    /// Cuts the open panels' areas out of a room, at so many of its pixels to a point.
    pub fn make_room(&mut self, room: &mut Rect, scale: f32) {
        self.whole = *room;
        for dock in DOCKS {
            let Some(index) = self.open_in(dock) else {
                continue;
            };
            let docked = &mut self.panels[index];
            let size = |whole: f32, least: f32| {
                let wanted = (whole * docked.info.share).max(least * scale);
                wanted.min(whole * LARGEST_SHARE).round()
            };
            docked.area = match dock {
                Dock::Right => room.cut_right(size(room.width, LEAST_WIDTH)),
                Dock::Bottom => room.cut_bottom(size(room.height, LEAST_HEIGHT)),
            };
        }
        self.board = *room;
    }

    /// Shows the open panels, and what they put over the game.
    pub fn show(&mut self, ui: &mut egui::Ui, context: &mut PanelContext) {
        self.show_on_board(ui, context);
        for dock in DOCKS {
            if let Some(index) = self.open_in(dock) {
                self.show_panel(ui, index, context);
                self.show_grip(ui, index);
            }
        }
    }

    fn show_on_board(&mut self, ui: &mut egui::Ui, context: &mut PanelContext) {
        let area = in_points(ui, self.board);
        let mut ui = enclosure(ui, "board", area, 0.0);
        let board = ui.interact(
            area,
            ui.make_persistent_id("all"),
            Sense::CLICK | Sense::DRAG,
        );
        for docked in &mut self.panels {
            if docked.is_open && docked.panel.uses_board() {
                docked.panel.show_on_board(&mut ui, &board, context);
            }
        }
    }

    fn show_panel(&mut self, ui: &mut egui::Ui, index: usize, context: &mut PanelContext) {
        let info = self.panels[index].info;
        let mut area = in_points(ui, self.panels[index].area);
        ui.painter().rect_filled(area, 0.0, PANEL);
        let mut bar = enclosure(ui, &format!("{:?}", info.dock), area, 0.0);
        let tabs = egui::Frame::new().fill(NIGHT).inner_margin(4);
        let shown = tabs.show(&mut bar, |ui| self.show_tabs(ui, info, context));
        area.min.y = shown.response.rect.bottom().min(area.max.y);
        let mut inside = enclosure(ui, info.title, area, MARGIN);
        self.panels[index].panel.show(&mut inside, context);
    }

    fn show_tabs(&self, ui: &mut egui::Ui, open: PanelInfo, context: &mut PanelContext) {
        ui.with_layout(Layout::right_to_left(Align::Min), |ui| {
            let close = ui.add(Button::new("✕").frame_when_inactive(false));
            let name = format!("Close {}", open.title);
            if close.accessible_name(name).clicked() {
                context.request(Request::Close(open.title));
            }
            ui.vertical(|ui| {
                ui.horizontal_wrapped(|ui| {
                    ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
                    for docked in self.panels.iter().filter(|it| it.info.dock == open.dock) {
                        if show_tab(ui, docked).clicked() {
                            context.request(Request::Open(docked.info.title));
                        }
                    }
                });
            });
        });
    }

    fn show_grip(&mut self, ui: &mut egui::Ui, index: usize) {
        let whole = in_points(ui, self.whole);
        let docked = &mut self.panels[index];
        let area = in_points(ui, docked.area);
        let (end, thickness, cursor) = match docked.info.dock {
            Dock::Right => (
                area.left_bottom(),
                vec2(GRIP, 0.0),
                CursorIcon::ResizeColumn,
            ),
            Dock::Bottom => (area.right_top(), vec2(0.0, GRIP), CursorIcon::ResizeRow),
        };
        let grip = egui::Rect::from_min_max(area.min, end + thickness);
        let response = ui
            .interact(grip, ui.make_persistent_id(docked.info.dock), Sense::DRAG)
            .on_hover_and_drag_cursor(cursor);
        let name = format!("Resize {}", docked.info.title);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Splitter, true, &name));
        if let Some(pointer) = response.interact_pointer_pos() {
            let share = match docked.info.dock {
                Dock::Right => (whole.right() - pointer.x) / whole.width(),
                Dock::Bottom => (whole.bottom() - pointer.y) / whole.height(),
            };
            docked.info.share = share.clamp(SMALLEST_SHARE, LARGEST_SHARE);
        }
        let stroke = if response.hovered() || response.dragged() {
            Stroke::new(2.0, ACCENT)
        } else {
            Stroke::new(1.0, RAISED)
        };
        ui.painter().line_segment([area.min, end], stroke);
    }
}

fn show_tab(ui: &mut egui::Ui, docked: &DockedPanel) -> egui::Response {
    let title = RichText::new(docked.info.title);
    ui.add(if docked.is_open {
        Button::new(title.color(ACCENT)).fill(RAISED)
    } else {
        Button::new(title.color(FAINT)).frame_when_inactive(false)
    })
}
