//! From egui's shapes to the canvas, with the game's pictures among them.

use crate::{
    content::{Color, Rect},
    graphics::{WidgetCommand, WidgetVertex},
    script::Rules,
    shell::gfx::Ui,
    sim::Direction,
    view::Stamp,
};
use egui::{
    ClippedPrimitive, ImageData, Mesh, PaintCallback, Painter, TextureFilter, TextureId,
    TexturesDelta,
    epaint::{ImageDelta, Primitive},
};
use std::sync::Arc;

/// One of a game's pictures, which waits among egui's shapes to be drawn from the atlas.
struct GamePicture {
    rules: Arc<Rules>,
    stamp: Stamp,
    tint: Color,
}

/// Draws one of the game's pictures. The stamp's area is in egui's points.
pub fn paint_stamp(painter: &Painter, rules: &Arc<Rules>, stamp: Stamp, tint: Color) {
    let area = stamp.area;
    let rect = egui::Rect::from_min_size([area.x, area.y].into(), [area.width, area.height].into());
    if painter.clip_rect().intersects(rect) {
        let rules = rules.clone();
        let callback = Arc::new(GamePicture { rules, stamp, tint });
        painter.add(PaintCallback { rect, callback });
    }
}

/// Draws a frame of the sprite with a number, as large as it fits into an area. The frames repeat.
pub fn paint_sprite(
    painter: &Painter,
    rules: &Arc<Rules>,
    sprite: u32,
    frame: u64,
    area: egui::Rect,
) {
    let content = &rules.content;
    let Some(sprite) = content.sprites.list.get(sprite as usize) else {
        return;
    };
    let middle = (area.center().x, area.center().y);
    let stamp = Stamp::new(content, sprite, frame, Direction::Down, middle, 1.0);
    let scale = (area.width() / stamp.area.width).min(area.height() / stamp.area.height);
    let upright = Stamp {
        area: Rect::around(middle, stamp.area.width * scale, stamp.area.height * scale),
        radians: 0.0,
        ..stamp
    };
    paint_stamp(painter, rules, upright, Color([u8::MAX; 4]));
}

fn in_pixels(area: egui::Rect, scale: f32) -> Rect {
    let area = area * scale;
    Rect::new(area.min.x, area.min.y, area.width(), area.height())
}

/// We give egui no textures of our own, so the two sorts of number cannot meet.
fn number_of(texture: TextureId) -> u64 {
    let (TextureId::Managed(number) | TextureId::User(number)) = texture;
    number
}

fn paint_command(texture: TextureId, change: &ImageDelta) -> WidgetCommand {
    let ImageData::Color(image) = &change.image;
    let pixels = image.pixels().iter().flat_map(|pixel| pixel.to_array());
    WidgetCommand::Paint {
        texture: number_of(texture),
        corner: change.pos,
        size: image.resolution(),
        pixels: pixels.collect(),
        is_smooth: change.options.magnification == TextureFilter::Linear,
    }
}

fn triangles(mesh: Mesh, scale: f32) -> WidgetCommand {
    let vertices = mesh.vertices.iter().map(|vertex| WidgetVertex {
        position: (vertex.pos * scale).into(),
        on_texture: vertex.uv.into(),
        color: vertex.color.to_array(),
    });
    WidgetCommand::Triangles {
        texture: number_of(mesh.texture_id),
        vertices: vertices.collect(),
        indices: mesh.indices,
    }
}

fn draw_primitive(ui: &mut Ui, primitive: Primitive, scale: f32) {
    match primitive {
        Primitive::Mesh(mesh) => ui.canvas.widgets(triangles(mesh, scale)),
        Primitive::Callback(shape) => {
            if let Some(picture) = shape.callback.downcast_ref::<GamePicture>() {
                let stamp = Stamp {
                    area: in_pixels(shape.rect, scale),
                    ..picture.stamp
                };
                ui.canvas.stamp(&picture.rules, stamp, picture.tint);
            }
        }
        // It makes a hole in a window that can be seen through, which ours is not.
        Primitive::Clear(_) => {}
    }
}

/// Draws all that a pass of egui has made, at so many of the window's pixels to a point.
pub fn draw(ui: &mut Ui, shapes: Vec<ClippedPrimitive>, mut textures: TexturesDelta, scale: f32) {
    for (texture, changes) in textures.set.drain() {
        for change in &changes {
            ui.canvas.widgets(paint_command(texture, change));
        }
    }
    let mut last_clip = None;
    for shape in shapes {
        let clip = in_pixels(shape.clip_rect, scale).within(ui.canvas.area);
        if clip.width < 1.0 || clip.height < 1.0 {
            continue;
        }
        if last_clip != Some(shape.clip_rect) {
            last_clip = Some(shape.clip_rect);
            ui.canvas.clip(clip);
        }
        draw_primitive(ui, shape.primitive, scale);
    }
    ui.canvas.unclip();
    for texture in textures.free.drain() {
        let texture = number_of(texture);
        ui.canvas.widgets(WidgetCommand::Free { texture });
    }
}
