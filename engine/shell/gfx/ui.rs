//! The window's own widgets, and the frame's events as they see them.

use super::theme::{ACCENT, INK, NIGHT, PANEL, RAISED};
use crate::{
    content::{Color, Rect},
    graphics::Canvas,
    shell::platform::{DeviceEvent, POINTER, Point, SIZE},
    view::Text,
};

/// The keys and buttons that choose what has the focus.
pub const CONFIRM: &[&str] = &["Enter", "NumpadEnter", "Space", "PadA"];
/// The keys and buttons that leave a screen.
pub const BACK: &[&str] = &["Escape", "PadB", "PadStart"];
/// The key and button that go left.
pub const LEFT: &[&str] = &["Left", "PadLeft"];
/// The key and button that go right.
pub const RIGHT: &[&str] = &["Right", "PadRight"];
/// The key and button that go up.
pub const UP: &[&str] = &["Up", "PadUp"];
/// The key and button that go down.
pub const DOWN: &[&str] = &["Down", "PadDown"];

/// The height of a line of text in a window of the usual size.
const USUAL_LINE: f32 = 20.0;
const SMALLEST_LINE: f32 = 10.0;

/// Draws widgets and answers for them in the same call. An event serves only the first that asks.
pub struct Ui {
    pub canvas: Canvas,
    /// The height of a line of text, which all other sizes follow. A letter is half as wide.
    pub line: f32,
    pub pointer: Point,
    pub is_pointer_down: bool,
    /// Those that no widget has used yet.
    pub events: Vec<DeviceEvent>,
}

/// Returns at most so many letters of a text, with an ellipsis at the end if some are left out.
fn shorten(text: &str, letters: usize) -> String {
    if text.chars().count() <= letters {
        return text.into();
    }
    let start: String = text.chars().take(letters.saturating_sub(1)).collect();
    start + "…"
}

impl Ui {
    /// Returns widgets with the pointer outside the window.
    pub fn new() -> Self {
        Self {
            canvas: Canvas::new(),
            line: USUAL_LINE,
            pointer: (-1.0, -1.0),
            is_pointer_down: false,
            events: Vec::new(),
        }
    }

    /// Begins a frame with its events, in a window of this size.
    pub fn begin(&mut self, events: Vec<DeviceEvent>, area: Rect) {
        self.canvas.begin(area);
        let scale = (area.width / SIZE.0).min(area.height / SIZE.1);
        let letter_width = (USUAL_LINE / 2.0 * scale).round();
        self.line = (2.0 * letter_width).max(SMALLEST_LINE);
        for event in &events {
            match event {
                DeviceEvent::Move(at) => self.pointer = *at,
                DeviceEvent::Down(button) if button.name == POINTER => self.is_pointer_down = true,
                DeviceEvent::Up(button) if button.name == POINTER => self.is_pointer_down = false,
                DeviceEvent::FocusLost => self.is_pointer_down = false,
                _ => {}
            }
        }
        self.events = events;
    }

    /// Removes the events of one sort, and returns whether there were any.
    fn use_up(&mut self, is_wanted: impl Fn(&DeviceEvent) -> bool) -> bool {
        let before = self.events.len();
        self.events.retain(|event| !is_wanted(event));
        self.events.len() < before
    }

    /// Returns whether one of the named buttons was pressed, and uses the press up.
    pub fn pressed(&mut self, names: &[&str]) -> bool {
        self.use_up(|event| event.is_press_of(names))
    }

    /// Does as `pressed` does, and also counts a key that is held long enough to repeat.
    pub fn repeated(&mut self, names: &[&str]) -> bool {
        self.use_up(|event| match event {
            DeviceEvent::Down(button) | DeviceEvent::Repeat(button) => {
                names.contains(&button.name.as_str())
            }
            _ => false,
        })
    }

    /// Returns -1 for a press of `less`, 1 for one of `more`, and otherwise 0.
    pub fn axis(&mut self, less: &[&str], more: &[&str]) -> isize {
        isize::from(self.repeated(more)) - isize::from(self.repeated(less))
    }

    /// Returns whether an area was clicked, and uses the click up.
    pub fn clicked(&mut self, area: Rect) -> bool {
        area.contains(self.pointer) && self.pressed(&[POINTER])
    }

    /// Returns whether the pointer has moved in this frame.
    pub fn has_pointer_moved(&self) -> bool {
        self.events
            .iter()
            .any(|event| matches!(event, DeviceEvent::Move(_)))
    }

    /// Returns the notches of the wheel over an area, positive towards the end of a list.
    pub fn scrolled(&self, area: Rect) -> isize {
        if !area.contains(self.pointer) {
            return 0;
        }
        let notches = |event: &DeviceEvent| match event {
            DeviceEvent::Wheel(way) => -*way as isize,
            _ => 0,
        };
        self.events.iter().map(notches).sum()
    }

    /// Applies what was typed to a line of text. A space is then no press for anything else.
    pub fn edit(&mut self, text: &mut String) {
        for event in &self.events {
            match event {
                DeviceEvent::Typed('\u{8}') => {
                    text.pop();
                }
                DeviceEvent::Typed(letter) => text.push(*letter),
                _ => {}
            }
        }
        self.use_up(|event| matches!(event, DeviceEvent::Typed(_)));
        self.repeated(&["Space"]);
    }

    /// Returns the width of a line of text.
    pub fn width_of(&self, text: &str) -> f32 {
        text.chars().count() as f32 * self.line / 2.0
    }

    /// Returns how many letters fit into a width.
    pub fn letters_in(&self, width: f32) -> usize {
        (width / self.line * 2.0) as usize
    }

    /// Returns how many lines fit into an area.
    pub fn lines_in(&self, area: Rect) -> usize {
        (area.height / self.line) as usize
    }

    /// Returns the height of a paragraph.
    pub fn height_of(&self, text: &str, width: f32) -> f32 {
        let text = self.lay_out(text, (0.0, 0.0), Some(width));
        text.lines().count() as f32 * self.line
    }

    fn lay_out(&self, text: &str, at: Point, width: Option<f32>) -> Text {
        Text {
            text: text.into(),
            at,
            size: self.line,
            align: 0.0,
            width,
            shadow: None,
            layout: None,
        }
    }

    /// Draws one line, cut short if it is wider than `width`.
    pub fn label(&mut self, text: &str, at: Point, width: f32, color: Color) {
        let shown = shorten(text, self.letters_in(width)).replace('\n', " ");
        self.canvas
            .text(&self.lay_out(&shown, at, None), false, color);
    }

    /// Draws one line at the top left of an area, cut short if it is wider.
    pub fn label_in(&mut self, text: &str, area: Rect, color: Color) {
        self.label(text, (area.x, area.y), area.width, color);
    }

    /// Draws one line at the top right of an area.
    pub fn label_on_right(&mut self, text: &str, area: Rect, color: Color) {
        let left = area.x + area.width - self.width_of(text);
        self.label(text, (left, area.y), area.width, color);
    }

    /// Draws bold text that is so many lines high.
    pub fn heading(&mut self, text: &str, at: Point, lines: f32, color: Color) {
        let mut text = self.lay_out(text, at, None);
        text.size = (lines * self.line).round();
        self.canvas.text(&text, true, color);
    }

    /// Draws text that wraps at a width, and returns its height.
    pub fn paragraph(&mut self, text: &str, at: Point, width: f32, color: Color) -> f32 {
        self.canvas
            .text(&self.lay_out(text, at, Some(width)), false, color)
    }

    /// Draws a button, moves `at` on to where the next goes, and returns whether it was clicked.
    pub fn button(&mut self, text: &str, at: &mut Point, is_lit: bool) -> bool {
        let line = self.line;
        let area = Rect::new(at.0, at.1, self.width_of(text) + line, 1.4 * line);
        let mut face = if is_lit { ACCENT } else { RAISED };
        if area.contains(self.pointer) {
            face = face.mix(INK, 0.15);
        }
        self.canvas.fill(area, face);
        let ink = if is_lit { NIGHT } else { INK };
        self.label(
            text,
            (at.0 + line / 2.0, at.1 + 0.2 * line),
            area.width,
            ink,
        );
        at.0 += area.width + 0.3 * line;
        self.clicked(area)
    }

    /// Dims the window, and returns the inside of a panel in its middle. Sizes are in lines.
    pub fn dialog(&mut self, title: &str, width: f32, height: f32) -> Rect {
        let window = self.canvas.area;
        let line = self.line;
        let width = ((width + 2.0) * line).min(window.width);
        let height = ((height + 4.2) * line).min(window.height);
        let left = (window.width - width) / 2.0;
        let top = (window.height - height) / 2.0;
        let area = Rect::new(left, top, width, height);
        self.canvas.fill(window, NIGHT.faded(0.6));
        self.canvas.fill(area, PANEL);
        self.canvas.outline(area, 1.0, RAISED);
        let mut inside = area.shrunk(line);
        let title_bar = inside.cut_top(2.2 * line);
        self.heading(title, (title_bar.x, title_bar.y), 1.5, ACCENT);
        inside
    }
}
