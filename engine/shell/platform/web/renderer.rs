//! Handing a draw list to the page, which draws it with WebGL.

use super::page;
use crate::graphics::{DrawCommand, DrawList, PageChange, Quad};
use serde::Serialize;
use serde_json::json;

/// The corners of a quad's two triangles.
const TRIANGLES: [usize; 6] = [0, 1, 2, 0, 2, 3];

#[derive(Serialize)]
enum Step {
    /// The left, top, width and height.
    Clip([f32; 4]),
    /// The next so many vertices are from one page of the atlas.
    Fill { page: usize, vertices: usize },
}

pub fn draw(list: DrawList) {
    for change in list.page_changes {
        change_pages(change);
    }
    let mut steps = Vec::new();
    let mut vertex_bytes = Vec::new();
    for command in &list.commands {
        match command {
            DrawCommand::Clip(area) => {
                let area = area.snapped();
                steps.push(Step::Clip([area.x, area.y, area.width, area.height]));
            }
            DrawCommand::Fill(quad) => {
                add_vertices(quad, &mut vertex_bytes);
                match steps.last_mut() {
                    Some(Step::Fill { page, vertices }) if *page == quad.page => {
                        *vertices += TRIANGLES.len()
                    }
                    _ => steps.push(Step::Fill {
                        page: quad.page,
                        vertices: TRIANGLES.len(),
                    }),
                }
            }
        }
    }
    page::call(
        "draw",
        json!({ "background": list.background.0, "steps": steps }),
        &vertex_bytes,
    )
}

/// A vertex is seven floats: its position, its place on the page, the sharpness and the page's
/// side. Then come four bytes of colour.
fn add_vertices(quad: &Quad, bytes: &mut Vec<u8>) {
    for corner in TRIANGLES {
        let (position, on_page) = (quad.corners[corner], quad.page_corners[corner]);
        for pair in [position, on_page, quad.sharpness] {
            bytes.extend(pair.x.to_le_bytes());
            bytes.extend(pair.y.to_le_bytes());
        }
        bytes.extend(quad.page_side.to_le_bytes());
        bytes.extend(quad.color.0);
    }
}

fn change_pages(change: PageChange) {
    match change {
        PageChange::RemoveAll => page::call("removeTextures", (), &[]),
        PageChange::Add { side } => page::call("addTexture", side, &[]),
        PageChange::Paint {
            page,
            corner,
            size,
            pixels,
        } => page::call(
            "paintTexture",
            json!({ "page": page, "corner": corner, "size": size }),
            &pixels,
        ),
    }
}
