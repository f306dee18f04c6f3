//! Painting a grid of characters with the pointer, whether it is a board or a picture.

use crate::{
    dev::editing::{PaintTool, TextGrid},
    shell::workbench::toolkit::theme::{ACCENT, NIGHT, RAISED},
    sim::Cell,
};
use egui::{
    Color32, CursorIcon, DragValue, Event, Key, Modifiers, Painter, PointerButton, Pos2, Rect,
    Response, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, WidgetInfo, vec2,
};

/// A tool's button.
struct ToolButton {
    tool: PaintTool,
    title: &'static str,
    key: Key,
    help: &'static str,
}

const fn button(tool: PaintTool, title: &'static str, key: Key, help: &'static str) -> ToolButton {
    ToolButton {
        tool,
        title,
        key,
        help,
    }
}

const TOOLS: [ToolButton; 6] = [
    button(
        PaintTool::Brush,
        "Brush",
        Key::B,
        "Paints under the pointer",
    ),
    button(PaintTool::Line, "Line", Key::L, "Drag from end to end"),
    button(PaintTool::Box, "Box", Key::O, "Drag out a hollow rectangle"),
    button(PaintTool::Block, "Block", Key::K, "Drag out a solid one"),
    button(PaintTool::Fill, "Fill", Key::F, "Paints all that is joined"),
    button(PaintTool::Pick, "Pick", Key::I, "Takes up what is there"),
];

/// The sides of a cell, in points.
const SMALLEST_CELL: f32 = 3.0;
const LARGEST_FITTED_CELL: f32 = 56.0;
const SMALLEST_RULED_CELL: f32 = 8.0;

/// A slip of the keyboard must not ask for millions of cells.
const LONGEST_SIDE: i32 = 256;

const ZOOM_STEP: f32 = 1.5;
const MOST_ZOOM: f32 = 12.0;
const SWATCH_SIDE: f32 = 28.0;
const RULING: Color32 = Color32::from_black_alpha(50);

/// Where a grid is on the screen.
#[derive(Clone, Copy)]
pub struct GridView {
    /// Its top left corner.
    pub origin: Pos2,
    /// The side of a cell.
    pub side: f32,
}

impl GridView {
    /// Returns the place of a cell.
    pub fn area_of(self, (x, y): Cell) -> Rect {
        let corner = self.origin + vec2(x as f32, y as f32) * self.side;
        Rect::from_min_size(corner, vec2(self.side, self.side))
    }

    fn cell_at(self, position: Pos2) -> Cell {
        let cells = ((position - self.origin) / self.side).floor();
        (cells.x as i32, cells.y as i32)
    }

    /// Returns the cells of a grid that a painter shows, with their characters.
    pub fn visible(self, painter: &Painter, grid: &TextGrid) -> Vec<(Cell, char)> {
        let clip = painter.clip_rect();
        let (first, last) = (self.cell_at(clip.min), self.cell_at(clip.max));
        let mut cells = Vec::new();
        for y in first.1..=last.1 {
            let row = (first.0..=last.0).filter_map(|x| Some(((x, y), grid.get((x, y))?)));
            cells.extend(row);
        }
        cells
    }
}

/// What an easel holds in one frame.
pub struct EaselSubject<'a> {
    /// What the grid's widget is called.
    pub name: &'a str,
    pub grid: &'a TextGrid,
    /// What the right button paints.
    pub blank: char,
    /// Whether the chosen character goes into one cell, whatever the tool.
    pub is_single: bool,
    /// The most height that the grid may take.
    pub height: f32,
}

/// A press of the pointer that has not ended.
struct PaintStroke {
    tool: PaintTool,
    letter: char,
    is_single: bool,
    from: Cell,
    last: Cell,
    painted: TextGrid,
}

impl PaintStroke {
    fn move_to(&mut self, original: &TextGrid, cell: Cell) {
        if self.is_single {
            self.painted = original.clone();
            self.painted.set(cell, self.letter);
        } else if self.tool == PaintTool::Brush {
            self.painted.paint(self.tool, self.last, cell, self.letter);
        } else {
            self.painted = original.clone();
            self.painted.paint(self.tool, self.from, cell, self.letter);
        }
        self.last = cell;
    }
}

/// The tools, and the stroke that is under way.
#[derive(Default)]
pub struct Easel {
    /// What the left button paints.
    pub letter: char,
    /// The cell under the pointer.
    pub hovered: Option<Cell>,
    tool: PaintTool,
    /// How often it has been zoomed in from the size that fits.
    zoom_steps: i32,
    stroke: Option<PaintStroke>,
    /// A size that is still being dragged or typed.
    wanted_size: Option<(i32, i32)>,
}

impl Easel {
    /// Chooses a character, and the brush if the tool would not paint it.
    pub fn choose(&mut self, letter: char) {
        self.letter = letter;
        if self.tool == PaintTool::Pick {
            self.tool = PaintTool::Brush;
        }
    }

    /// Shows a button for each tool.
    pub fn show_tools(&mut self, ui: &mut Ui) {
        let has_keys = self.hovered.is_some() && !ui.ctx().text_edit_focused();
        for ToolButton {
            tool,
            title,
            key,
            help,
        } in TOOLS
        {
            let response = ui.selectable_label(self.tool == tool, title);
            let response = response.on_hover_text(format!("{help} ({})", key.name()));
            let is_pressed = |input: &mut egui::InputState| input.consume_key(Modifiers::NONE, key);
            if response.clicked() || (has_keys && ui.input_mut(is_pressed)) {
                self.tool = tool;
            }
        }
    }

    /// Shows the size and the zoom. It returns a new size once one has been chosen.
    pub fn show_size(&mut self, ui: &mut Ui, size: (i32, i32)) -> Option<(i32, i32)> {
        let mut wanted = self.wanted_size.take().unwrap_or(size);
        let sides = 1..=LONGEST_SIDE.max(size.0).max(size.1);
        let mut is_busy = false;
        for (side, name) in [(&mut wanted.0, "Width"), (&mut wanted.1, "Height")] {
            ui.weak(name.to_lowercase());
            let field = DragValue::new(side).range(sides.clone()).speed(0.05);
            let response = ui.add(field.update_while_editing(false));
            is_busy |= response.accessible_name(name).dragged();
        }
        self.show_zoom(ui);
        if is_busy {
            self.wanted_size = Some(wanted);
        }
        (wanted != size && !is_busy).then_some(wanted)
    }

    fn show_zoom(&mut self, ui: &mut Ui) {
        ui.weak("zoom");
        let zoom_out = ui.add_enabled(self.zoom_steps > 0, egui::Button::new("−"));
        if zoom_out.accessible_name("Zoom out").clicked() {
            self.zoom_steps -= 1;
        }
        let zoom_in = ui.add_enabled(self.zoom() < MOST_ZOOM, egui::Button::new("+"));
        if zoom_in.accessible_name("Zoom in").clicked() {
            self.zoom_steps += 1;
        }
    }

    fn zoom(&self) -> f32 {
        ZOOM_STEP.powi(self.zoom_steps)
    }

    /// Shows a grid by way of `draw`. It returns the painted grid when a stroke ends.
    pub fn show_grid(
        &mut self,
        ui: &mut Ui,
        subject: &EaselSubject,
        draw: impl FnOnce(&Painter, &TextGrid, GridView),
    ) -> Option<TextGrid> {
        let (width, height) = subject.grid.size();
        let cells = vec2(width as f32, height as f32);
        let fitted = (vec2(ui.available_width(), subject.height) / cells).min_elem();
        let side = fitted.clamp(SMALLEST_CELL, LARGEST_FITTED_CELL) * self.zoom();
        // Whole pixels keep the cells alike.
        let side = (side * ui.pixels_per_point()).floor() / ui.pixels_per_point();
        let area = ScrollArea::both().id_salt(subject.name);
        let shown = area.max_height(subject.height).show(ui, |ui| {
            let (response, painter) = ui.allocate_painter(cells * side, Sense::DRAG);
            response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, subject.name));
            let origin = response.rect.min;
            let view = GridView { origin, side };
            let finished = self.follow_pointer(ui, &response, subject, view);
            let under_way = self.stroke.as_ref().map(|stroke| &stroke.painted);
            let grid = finished.as_ref().or(under_way).unwrap_or(subject.grid);
            draw(&painter, grid, view);
            self.draw_guides(&painter, response.rect, view);
            response.on_hover_cursor(CursorIcon::Crosshair);
            finished
        });
        shown.inner
    }

    /// It goes through the events, since a quick stroke has many in one frame.
    fn follow_pointer(
        &mut self,
        ui: &Ui,
        response: &Response,
        subject: &EaselSubject,
        view: GridView,
    ) -> Option<TextGrid> {
        let is_ours = response.hovered() || response.is_pointer_button_down_on();
        let may_begin = is_ours && !egui::Popup::is_any_open(ui.ctx());
        let hovered = response.hover_pos().map(|at| view.cell_at(at));
        self.hovered = hovered.filter(|&cell| subject.grid.get(cell).is_some());
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton {
                    pos,
                    button,
                    pressed: true,
                    ..
                } if may_begin => {
                    ui.memory_mut(egui::Memory::stop_text_input);
                    self.begin(subject, view.cell_at(pos), button);
                }
                Event::PointerMoved(position) => {
                    if let Some(stroke) = &mut self.stroke {
                        stroke.move_to(subject.grid, view.cell_at(position));
                    }
                }
                _ => {}
            }
        }
        let is_over = !ui.input(|input| input.pointer.any_down());
        let finished = self.stroke.take_if(|_| is_over)?;
        Some(finished.painted)
    }

    fn begin(&mut self, subject: &EaselSubject, cell: Cell, button: PointerButton) {
        let Some(under) = subject.grid.get(cell) else {
            return;
        };
        if self.tool == PaintTool::Pick || button == PointerButton::Middle {
            return self.choose(under);
        }
        let is_erasing = button == PointerButton::Secondary;
        let mut stroke = PaintStroke {
            tool: self.tool,
            letter: if is_erasing {
                subject.blank
            } else {
                self.letter
            },
            is_single: subject.is_single && !is_erasing,
            from: cell,
            last: cell,
            painted: subject.grid.clone(),
        };
        stroke.move_to(subject.grid, cell);
        self.stroke = Some(stroke);
    }

    fn draw_guides(&self, painter: &Painter, whole: Rect, view: GridView) {
        if view.side >= SMALLEST_RULED_CELL {
            let clip = painter.clip_rect();
            let (first, last) = (view.cell_at(clip.min), view.cell_at(clip.max));
            let stroke = Stroke::new(1.0, RULING);
            for x in first.0..=last.0 {
                painter.vline(view.area_of((x, 0)).left(), clip.y_range(), stroke);
            }
            for y in first.1..=last.1 {
                painter.hline(clip.x_range(), view.area_of((0, y)).top(), stroke);
            }
        }
        painter.rect_stroke(whole, 0.0, Stroke::new(1.0, RAISED), StrokeKind::Inside);
        if let Some(cell) = self.hovered {
            let stroke = Stroke::new(2.0, ACCENT);
            painter.rect_stroke(view.area_of(cell), 0.0, stroke, StrokeKind::Inside);
        }
    }
}

/// Shows a small square button, which `draw` fills.
pub fn swatch(
    ui: &mut Ui,
    name: &str,
    is_chosen: bool,
    draw: impl FnOnce(&Painter, Rect),
) -> Response {
    picture_button(ui, name, SWATCH_SIDE, is_chosen, draw)
}

/// Shows a square button of any size, which `draw` fills.
pub fn picture_button(
    ui: &mut Ui,
    name: &str,
    side: f32,
    is_chosen: bool,
    draw: impl FnOnce(&Painter, Rect),
) -> Response {
    let (response, painter) = ui.allocate_painter(vec2(side, side), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Button, true, name));
    if ui.is_rect_visible(response.rect) {
        painter.rect_filled(response.rect, 3.0, NIGHT);
        draw(&painter, response.rect.shrink(2.0));
        let stroke = if is_chosen || response.hovered() {
            Stroke::new(if is_chosen { 2.0 } else { 1.0 }, ACCENT)
        } else {
            Stroke::new(1.0, RAISED)
        };
        painter.rect_stroke(response.rect, 3.0, stroke, StrokeKind::Inside);
    }
    response.on_hover_text(name)
}
