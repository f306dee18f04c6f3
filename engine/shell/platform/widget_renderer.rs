//! Handing the workbench's widgets to the graphics driver.

use super::material::{MOST_INDICES, blended_material};
use crate::graphics::{WidgetCommand, WidgetVertex};
use macroquad::{
    material::{Material, gl_use_material},
    math::{Vec2, Vec4},
    miniquad::BlendFactor,
    models::{Mesh, Vertex, draw_mesh},
    texture::{FilterMode, Image, Texture2D},
};
use rustc_hash::FxHashMap;

const VERTEX_SHADER: &str = "#version 100
    uniform mat4 Model, Projection;
    attribute vec3 position;
    attribute vec2 texcoord;
    attribute vec4 color0;
    varying vec2 place;
    varying vec4 tint;
    void main() {
        gl_Position = Projection * Model * vec4(position, 1.0);
        place = texcoord;
        tint = color0 / 255.0;
    }";

const FRAGMENT_SHADER: &str = "#version 100
    precision highp float;
    uniform sampler2D Texture;
    varying vec2 place;
    varying vec4 tint;
    void main() {
        gl_FragColor = texture2D(Texture, place) * tint;
    }";

/// Owns the widgets' textures.
pub struct WidgetRenderer {
    material: Material,
    textures: FxHashMap<u64, Texture2D>,
}

fn to_vertex(vertex: WidgetVertex) -> Vertex {
    Vertex {
        position: Vec2::from(vertex.position).extend(0.0),
        uv: vertex.on_texture.into(),
        color: vertex.color,
        normal: Vec4::ZERO,
    }
}

impl WidgetRenderer {
    /// Returns a renderer with no textures.
    pub fn new() -> Self {
        Self {
            material: blended_material(VERTEX_SHADER, FRAGMENT_SHADER, BlendFactor::One),
            textures: FxHashMap::default(),
        }
    }

    /// Carries out a command, and returns how many draw calls that took. It may leave its own
    /// material in use.
    pub fn obey(&mut self, command: &WidgetCommand) -> usize {
        match command {
            WidgetCommand::Paint {
                texture,
                corner,
                size: [width, height],
                pixels,
                is_smooth,
            } => {
                let image = Image {
                    bytes: pixels.clone(),
                    width: *width as u16,
                    height: *height as u16,
                };
                self.paint(*texture, *corner, &image, *is_smooth);
                0
            }
            WidgetCommand::Free { texture } => {
                self.textures.remove(texture);
                0
            }
            WidgetCommand::Triangles {
                texture,
                vertices,
                indices,
            } => self.fill(*texture, vertices, indices),
        }
    }

    fn paint(&mut self, number: u64, corner: Option<[usize; 2]>, image: &Image, is_smooth: bool) {
        let Some([x, y]) = corner else {
            let texture = Texture2D::from_image(image);
            texture.set_filter(if is_smooth {
                FilterMode::Linear
            } else {
                FilterMode::Nearest
            });
            self.textures.insert(number, texture);
            return;
        };
        if let Some(texture) = self.textures.get(&number) {
            let (width, height) = (image.width.into(), image.height.into());
            texture.update_part(image, x as i32, y as i32, width, height);
        }
    }

    fn fill(&self, texture: u64, vertices: &[WidgetVertex], indices: &[u32]) -> usize {
        gl_use_material(&self.material);
        for part in indices.chunks(MOST_INDICES) {
            let corners = part.iter().map(|&index| vertices[index as usize]);
            draw_mesh(&Mesh {
                vertices: corners.map(to_vertex).collect(),
                indices: (0..part.len() as u16).collect(),
                texture: self.textures.get(&texture).cloned(),
            });
        }
        indices.len().div_ceil(MOST_INDICES)
    }
}
