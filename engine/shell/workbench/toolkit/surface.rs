//! Running egui over the window.

use super::{input::InputQueue, painting, theme, widget_list::WidgetList};
use crate::shell::{
    gfx::Ui,
    platform::{
        DeviceEvent, Point, SIZE,
        desktop::{self, PointerShape},
    },
};
use egui::{Context, CursorIcon, FullOutput, Order, OutputCommand, Pos2, RawInput, pos2, vec2};
use std::time::Instant;

/// In a small window, text shrinks no further than to this share of its usual size.
const LEAST_ZOOM: f32 = 0.85;
/// The scale is a whole number of these parts, so that resizing does not draw every letter anew.
const SCALE_STEPS: f32 = 20.0;

/// egui, with what it has been told of the window.
pub struct Surface {
    context: Context,
    input: InputQueue,
    widget_list: Option<WidgetList>,
    began: Instant,
    pointer_shape: PointerShape,
    /// The window's pixels to one of egui's points.
    scale: f32,
}

fn pointer_shape(icon: CursorIcon) -> PointerShape {
    match icon {
        CursorIcon::PointingHand => PointerShape::Pointer,
        CursorIcon::Text => PointerShape::Text,
        CursorIcon::Crosshair | CursorIcon::Cell => PointerShape::Crosshair,
        CursorIcon::Move | CursorIcon::Grab | CursorIcon::Grabbing => PointerShape::Move,
        CursorIcon::NotAllowed => PointerShape::NotAllowed,
        CursorIcon::ResizeHorizontal | CursorIcon::ResizeColumn => PointerShape::EWResize,
        CursorIcon::ResizeVertical | CursorIcon::ResizeRow => PointerShape::NSResize,
        _ => PointerShape::Default,
    }
}

/// A larger window gets both larger text and more of it.
fn scale_for(ui: &Ui) -> f32 {
    let density = desktop::pixel_density();
    let window = ui.canvas.area;
    let growth = (window.width / SIZE.0).min(window.height / SIZE.1) / density;
    let scale = growth.sqrt().max(LEAST_ZOOM) * density;
    (scale * SCALE_STEPS).round() / SCALE_STEPS
}

impl Surface {
    /// Loads the fonts and the theme.
    pub fn new(ui: &Ui) -> Self {
        let context = Context::default();
        theme::install(&context);
        Self {
            widget_list: WidgetList::if_wanted(&context),
            context,
            input: InputQueue::default(),
            began: Instant::now(),
            pointer_shape: PointerShape::Default,
            scale: scale_for(ui),
        }
    }

    /// Returns the number of the window's pixels to one of egui's points.
    pub fn scale(&self) -> f32 {
        self.scale
    }

    /// Returns whether a text field has the keyboard.
    pub fn is_typing(&self) -> bool {
        self.context.text_edit_focused()
    }

    /// Returns whether a menu or a list of choices is open.
    pub fn has_popup(&self) -> bool {
        egui::Popup::is_any_open(&self.context)
    }

    /// Returns whether a widget is being dragged, or floats over a point of the window.
    pub fn holds_pointer(&self, (x, y): Point) -> bool {
        let layer = self.context.layer_id_at(pos2(x, y) / self.scale);
        self.context.egui_is_using_pointer()
            || layer.is_some_and(|layer| layer.order != Order::Background)
    }

    /// Keeps an event for the next pass.
    pub fn hear(&mut self, event: &DeviceEvent) {
        self.input.push(event, self.scale);
    }

    /// Tells the widgets that the pointer and the keys have gone elsewhere.
    pub fn let_go(&mut self) {
        self.input.let_go(self.scale);
    }

    /// Puts things back as they are without widgets, once the last panel has closed.
    pub fn rest(&mut self) {
        self.let_go();
        self.context.memory_mut(egui::Memory::stop_text_input);
        egui::Popup::close_all(&self.context);
        self.set_pointer_shape(PointerShape::Default);
        if let Some(list) = &mut self.widget_list {
            list.clear();
        }
    }

    /// Lays out the widgets for a window of a size in pixels, and lets them answer the events.
    pub fn run(&mut self, (width, height): Point, show: impl FnMut(&mut egui::Ui)) -> FullOutput {
        let size = vec2(width, height) / self.scale;
        let mut input = RawInput {
            screen_rect: Some(egui::Rect::from_min_size(Pos2::ZERO, size)),
            time: Some(self.began.elapsed().as_secs_f64()),
            events: self.input.take(),
            ..RawInput::default()
        };
        let viewport = input.viewports.entry(input.viewport_id).or_default();
        viewport.native_pixels_per_point = Some(self.scale);
        self.context.run_ui(input, show)
    }

    /// Draws what `run` has returned, and does what the widgets ask of the system.
    pub fn finish(&mut self, ui: &mut Ui, output: FullOutput) {
        let requests = output.platform_output;
        for command in &requests.commands {
            if let OutputCommand::CopyText(text) = command {
                desktop::set_clipboard(text);
            }
        }
        self.set_pointer_shape(pointer_shape(requests.cursor_icon));
        if let (Some(list), Some(tree)) = (&mut self.widget_list, &requests.accesskit_update) {
            list.update(tree, self.scale);
        }
        let shapes = self.context.tessellate(output.shapes, self.scale);
        painting::draw(ui, shapes, output.textures_delta, self.scale);
        self.scale = scale_for(ui);
    }

    fn set_pointer_shape(&mut self, shape: PointerShape) {
        if shape != self.pointer_shape {
            self.pointer_shape = shape;
            desktop::set_pointer_shape(shape);
        }
    }
}
