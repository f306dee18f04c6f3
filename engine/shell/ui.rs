//! The shell's own look, and the frame's events as its widgets see them.

use super::{
    canvas::{Canvas, Point},
    events::{Event, POINTER},
    window,
};
use crate::{
    content::{Color, Rect},
    view::Text,
};

pub const NIGHT: Color = Color([0x0b, 0x0c, 0x14, 255]);
pub const PANEL: Color = Color([0x17, 0x19, 0x28, 255]);
pub const RAISED: Color = Color([0x2a, 0x2e, 0x48, 255]);
pub const INK: Color = Color([0xe9, 0xeb, 0xf5, 255]);
pub const FAINT: Color = Color([0x93, 0x99, 0xb8, 255]);
pub const ACCENT: Color = Color([0xff, 0xc4, 0x4d, 255]);
pub const COOL: Color = Color([0x62, 0xd0, 0xff, 255]);
pub const ALARM: Color = Color([0xff, 0x6f, 0x6f, 255]);

pub const CONFIRM: &[&str] = &["Enter", "NumpadEnter", "Space", "PadA"];
pub const BACK: &[&str] = &["Escape", "PadB", "PadStart"];
pub const LEFT: &[&str] = &["Left", "PadLeft"];
pub const RIGHT: &[&str] = &["Right", "PadRight"];
pub const UP: &[&str] = &["Up", "PadUp"];
pub const DOWN: &[&str] = &["Down", "PadDown"];

pub struct Ui {
    pub canvas: Canvas,
    /// The height of a line of text, which all other sizes follow.
    pub line: f32,
    pub pointer: Point,
    pub is_pointer_down: bool,
    /// Those that no widget has used yet.
    pub events: Vec<Event>,
}

impl Ui {
    pub fn new() -> Self {
        Self {
            canvas: Canvas::new(),
            line: 20.0,
            pointer: (-1.0, -1.0),
            is_pointer_down: false,
            events: Vec::new(),
        }
    }

    pub fn begin(&mut self, events: Vec<Event>) {
        self.canvas.begin(NIGHT);
        let scale =
            (self.canvas.area.width / window::SIZE.0).min(self.canvas.area.height / window::SIZE.1);
        self.line = ((10.0 * scale).round() * 2.0).max(10.0);
        for event in &events {
            match event {
                Event::Move(at) => self.pointer = *at,
                Event::Down(button) if button.name == POINTER => self.is_pointer_down = true,
                Event::Up(button) if button.name == POINTER => self.is_pointer_down = false,
                Event::FocusLost => self.is_pointer_down = false,
                _ => {}
            }
        }
        self.events = events;
    }

    fn use_up(&mut self, is_it: impl Fn(&Event) -> bool) -> bool {
        self.events.extract_if(.., |event| is_it(event)).count() > 0
    }

    pub fn pressed(&mut self, names: &[&str]) -> bool {
        self.use_up(|event| matches!(event, Event::Down(button) if names.contains(&&*button.name)))
    }

    /// Pressed, or held long enough to repeat.
    pub fn repeated(&mut self, names: &[&str]) -> bool {
        self.use_up(
            |event| matches!(event, Event::Down(button) | Event::Repeat(button) if names.contains(&&*button.name)),
        )
    }

    /// -1, 0 or 1.
    pub fn axis(&mut self, less: &[&str], more: &[&str]) -> i32 {
        i32::from(self.repeated(more)) - i32::from(self.repeated(less))
    }

    pub fn clicked(&mut self, area: Rect) -> bool {
        area.contains(self.pointer) && self.pressed(&[POINTER])
    }

    pub fn has_pointer_moved(&self) -> bool {
        self.events
            .iter()
            .any(|event| matches!(event, Event::Move(_)))
    }

    /// Notches of the wheel over an area, positive towards the end of a list.
    pub fn scrolled(&self, area: Rect) -> i32 {
        let notches = self.events.iter().map(|event| {
            if let Event::Wheel(way) = event {
                -*way as i32
            } else {
                0
            }
        });
        if area.contains(self.pointer) {
            notches.sum()
        } else {
            0
        }
    }

    /// Applies what was typed to a line of text.
    pub fn edit(&mut self, text: &mut String) {
        for event in self
            .events
            .extract_if(.., |event| matches!(event, Event::Typed(_)))
        {
            match event {
                Event::Typed('\u{8}') => {
                    text.truncate(text.char_indices().last().map_or(0, |last| last.0))
                }
                Event::Typed(letter) if letter != '`' => text.push(letter),
                _ => {}
            }
        }
    }

    pub fn width_of(&self, text: &str) -> f32 {
        text.chars().count() as f32 * self.line / 2.0
    }

    fn plain(&self, text: &str, at: Point) -> Text {
        Text {
            text: text.into(),
            at,
            size: self.line,
            align: 0.0,
            width: None,
            shadow: None,
        }
    }

    /// One line, cut short if it is wider than `width`.
    pub fn label(&mut self, text: &str, at: Point, width: f32, color: Color) {
        let room = (width / self.line * 2.0) as usize;
        let text = match text
            .char_indices()
            .nth(room.saturating_sub(1))
            .filter(|_| text.chars().count() > room)
        {
            Some((end, _)) => format!("{}…", &text[..end]),
            None => text.into(),
        };
        self.canvas
            .text(&self.plain(&text.replace('\n', " "), at), false, color);
    }

    /// `size` is in lines.
    pub fn heading(&mut self, text: &str, at: Point, size: f32, color: Color) {
        self.canvas.text(
            &Text {
                size: (size * self.line).round(),
                ..self.plain(text, at)
            },
            true,
            color,
        );
    }

    pub fn height_of(&self, text: &str, width: f32) -> f32 {
        Text {
            width: Some(width),
            ..self.plain(text, (0.0, 0.0))
        }
        .lines()
        .count() as f32
            * self.line
    }

    /// Returns its height.
    pub fn paragraph(&mut self, text: &str, at: Point, width: f32, color: Color) -> f32 {
        self.canvas.text(
            &Text {
                width: Some(width),
                ..self.plain(text, at)
            },
            false,
            color,
        )
    }

    /// Moves `at` on to where the next button goes.
    pub fn button(&mut self, text: &str, at: &mut Point, is_lit: bool) -> bool {
        let area = Rect::new(at.0, at.1, self.width_of(text) + self.line, self.line * 1.4);
        let face = if is_lit { ACCENT } else { RAISED };
        self.canvas.fill(
            area,
            if area.contains(self.pointer) {
                face.mix(INK, 0.15)
            } else {
                face
            },
        );
        self.label(
            text,
            (at.0 + self.line / 2.0, at.1 + self.line * 0.2),
            area.width,
            if is_lit { NIGHT } else { INK },
        );
        at.0 += area.width + self.line * 0.3;
        self.clicked(area)
    }

    /// Dims the window, and returns the inside of a panel in its middle. Sizes are in lines.
    pub fn dialog(&mut self, title: &str, width: f32, height: f32) -> Rect {
        let (window, line) = (self.canvas.area, self.line);
        let (width, height) = (
            ((width + 2.0) * line).min(window.width),
            ((height + 4.2) * line).min(window.height),
        );
        let area = Rect::new(
            (window.width - width) / 2.0,
            (window.height - height) / 2.0,
            width,
            height,
        );
        self.canvas.fill(window, NIGHT.faded(0.6));
        self.canvas.fill(area, PANEL);
        self.canvas.outline(area, 1.0, RAISED);
        let mut inside = area.shrunk(line);
        let top = inside.cut_top(2.2 * line);
        self.heading(title, (top.x, top.y), 1.5, ACCENT);
        inside
    }
}
