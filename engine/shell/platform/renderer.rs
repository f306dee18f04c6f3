//! Handing a draw list to the graphics driver.

use super::material::{MOST_INDICES, blended_material};
use super::native;
#[cfg(feature = "workbench")]
use super::widget_renderer::WidgetRenderer;
use crate::content::Rect;
use crate::graphics::{DrawCommand, DrawList, PageChange, Quad};
use macroquad::{
    camera::{Camera2D, set_camera},
    material::{Material, gl_use_material},
    math::{vec2, vec4},
    miniquad::{BlendFactor, BlendValue},
    models::{Mesh, Vertex, draw_mesh},
    texture::{FilterMode, Image, Texture2D},
    window::clear_background,
};

/// macroquad keeps 450 KB for ever for each draw call that it has ever had waiting at one time.
const MOST_WAITING_CALLS: usize = 16;

/// A driver keeps memory for each draw call that it has not finished: Mesa's llvmpipe, 65 KB. A
/// usual frame has far fewer calls than this, and never waits.
const MOST_UNFINISHED_CALLS: usize = 256;

/// The corners of a quad's two triangles.
const TRIANGLES: [u16; 6] = [0, 1, 2, 0, 2, 3];

/// macroquad names the attributes. Its `normal` carries a quad's sharpness and its page's side.
const VERTEX_SHADER: &str = "#version 100
    uniform mat4 Model, Projection;
    attribute vec3 position;
    attribute vec2 texcoord;
    attribute vec4 color0, normal;
    varying vec2 texel;
    varying vec3 sampling;
    varying vec4 tint;
    void main() {
        gl_Position = Projection * Model * vec4(position, 1.0);
        texel = texcoord;
        sampling = normal.xyz;
        tint = color0 / 255.0;
    }";

/// It does as [`Quad::sharpness`] says. `tools/web/page/graphics.ts` has the same shader.
const FRAGMENT_SHADER: &str = "#version 100
    precision highp float;
    uniform sampler2D Texture;
    varying vec2 texel;
    varying vec3 sampling;
    varying vec4 tint;
    void main() {
        vec2 border = floor(texel + 0.5);
        vec2 place = border + clamp((texel - border) * sampling.xy, -0.5, 0.5);
        vec4 pixel = texture2D(Texture, place / sampling.z);
        gl_FragColor = vec4(pixel.rgb / max(pixel.a, 0.001), pixel.a) * tint;
    }";

/// Owns the textures, and gathers quads into draw calls.
pub struct Renderer {
    material: Material,
    pages: Vec<Texture2D>,
    /// The quads for the next draw call, which are all from `page`.
    mesh: Mesh,
    page: usize,
    camera: Camera2D,
    /// The draw calls that macroquad has yet to send to the driver.
    waiting_calls: usize,
    /// The draw calls that the driver may still be working on.
    unfinished_calls: usize,
    /// It is made when a panel first opens.
    #[cfg(feature = "workbench")]
    widgets: Option<WidgetRenderer>,
}

/// Returns a camera that draws in the window's pixels, within an area.
fn camera_for(area: Rect, window: Rect) -> Camera2D {
    let area = area.snapped();
    let width = area.width.max(1.0);
    let height = area.height.max(1.0);
    let from_bottom = window.height - area.y - height;
    Camera2D {
        target: vec2(area.x + width / 2.0, area.y + height / 2.0),
        zoom: vec2(2.0 / width, 2.0 / height),
        viewport: Some((
            area.x as i32,
            from_bottom as i32,
            width as i32,
            height as i32,
        )),
        ..Camera2D::default()
    }
}

impl Renderer {
    /// Returns a renderer with no pages.
    pub fn new() -> Self {
        Self {
            material: blended_material(
                VERTEX_SHADER,
                FRAGMENT_SHADER,
                BlendFactor::Value(BlendValue::SourceAlpha),
            ),
            pages: Vec::new(),
            mesh: Mesh {
                vertices: Vec::new(),
                indices: Vec::new(),
                texture: None,
            },
            page: 0,
            camera: Camera2D::default(),
            waiting_calls: 0,
            unfinished_calls: 0,
            #[cfg(feature = "workbench")]
            widgets: None,
        }
    }

    /// Draws a frame into a window of the given size.
    pub fn draw(&mut self, list: DrawList, window: Rect) {
        for change in list.page_changes {
            self.change_pages(change);
        }
        self.unfinished_calls = 0;
        clear_background(list.background.0.into());
        gl_use_material(&self.material);
        self.clip(window, window);
        for command in &list.commands {
            match command {
                DrawCommand::Clip(area) => self.clip(*area, window),
                DrawCommand::Fill(quad) => self.fill(quad),
                #[cfg(feature = "workbench")]
                DrawCommand::Widgets(command) => self.draw_widgets(command),
            }
        }
        self.end_call();
    }

    #[cfg(feature = "workbench")]
    fn draw_widgets(&mut self, command: &crate::graphics::WidgetCommand) {
        self.end_call();
        let widgets = self.widgets.get_or_insert_with(WidgetRenderer::new);
        self.waiting_calls += widgets.obey(command);
        gl_use_material(&self.material);
        if self.waiting_calls >= MOST_WAITING_CALLS {
            self.send_waiting_calls();
        }
    }

    fn change_pages(&mut self, change: PageChange) {
        match change {
            PageChange::RemoveAll => self.pages.clear(),
            PageChange::Add { side } => {
                let clear = vec![0; (side * side * 4) as usize];
                let texture = Texture2D::from_rgba8(side as u16, side as u16, &clear);
                texture.set_filter(FilterMode::Linear);
                self.pages.push(texture);
            }
            PageChange::Paint {
                page,
                corner: (x, y),
                size: (width, height),
                pixels,
            } => {
                let image = Image {
                    bytes: pixels,
                    width: width as u16,
                    height: height as u16,
                };
                self.pages[page].update_part(&image, x, y, width, height);
            }
        }
    }

    fn clip(&mut self, area: Rect, window: Rect) {
        self.end_call();
        self.camera = camera_for(area, window);
        self.send_waiting_calls();
    }

    fn fill(&mut self, quad: &Quad) {
        if quad.page != self.page || self.mesh.indices.len() >= MOST_INDICES {
            self.end_call();
            self.page = quad.page;
        }
        let first = self.mesh.vertices.len() as u16;
        for (corner, page_corner) in quad.corners.into_iter().zip(quad.page_corners) {
            self.mesh.vertices.push(Vertex {
                position: corner.extend(0.0),
                uv: page_corner,
                color: quad.color.0,
                normal: vec4(quad.sharpness.x, quad.sharpness.y, quad.page_side, 0.0),
            });
        }
        self.mesh
            .indices
            .extend(TRIANGLES.map(|corner| first + corner));
    }

    fn end_call(&mut self) {
        if self.mesh.indices.is_empty() {
            return;
        }
        self.mesh.texture = Some(self.pages[self.page].clone());
        draw_mesh(&self.mesh);
        self.mesh.vertices.clear();
        self.mesh.indices.clear();
        self.waiting_calls += 1;
        if self.waiting_calls == MOST_WAITING_CALLS {
            self.send_waiting_calls();
        }
    }

    /// Setting a camera, even the same one, makes macroquad draw and then reuse its buffers.
    fn send_waiting_calls(&mut self) {
        set_camera(&self.camera);
        self.unfinished_calls += self.waiting_calls;
        self.waiting_calls = 0;
        if self.unfinished_calls >= MOST_UNFINISHED_CALLS {
            native::wait_for_driver();
            self.unfinished_calls = 0;
        }
    }
}
