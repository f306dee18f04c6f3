//! The workbench's widgets as plain data. They have textures of their own, beside the atlas.

/// A corner of a triangle.
#[derive(Clone, Copy)]
pub struct WidgetVertex {
    /// In the window's pixels.
    pub position: [f32; 2],
    /// Where it is on the texture, from 0 to 1.
    pub on_texture: [f32; 2],
    /// RGBA, multiplied by its opacity.
    pub color: [u8; 4],
}

/// One step of drawing widgets.
pub enum WidgetCommand {
    /// Sets pixels of a texture, as rows of RGBA that are multiplied by their opacity.
    Paint {
        texture: u64,
        /// With none, the texture is made anew, at this size.
        corner: Option<[usize; 2]>,
        size: [usize; 2],
        pixels: Vec<u8>,
        is_smooth: bool,
    },
    /// Removes a texture.
    Free { texture: u64 },
    /// Fills a triangle for each three indices.
    Triangles {
        texture: u64,
        vertices: Vec<WidgetVertex>,
        indices: Vec<u32>,
    },
}
