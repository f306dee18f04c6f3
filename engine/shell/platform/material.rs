//! What the game's renderer and the widgets' both ask of macroquad.

use macroquad::{
    material::{Material, MaterialParams, load_material},
    miniquad::{BlendFactor, BlendState, BlendValue, Equation, PipelineParams, ShaderSource},
};

/// macroquad takes fewer than 5,000 indices in one draw call. These are whole quads and triangles.
pub const MOST_INDICES: usize = 4800;

/// Makes a material that draws over what is there. `source` multiplies the new colour first.
pub fn blended_material(vertex: &str, fragment: &str, source: BlendFactor) -> Material {
    let rest = BlendFactor::OneMinusValue(BlendValue::SourceAlpha);
    let params = MaterialParams {
        pipeline_params: PipelineParams {
            color_blend: Some(BlendState::new(Equation::Add, source, rest)),
            ..PipelineParams::default()
        },
        ..MaterialParams::default()
    };
    load_material(ShaderSource::Glsl { vertex, fragment }, params)
        .expect("a driver that runs macroquad's shaders runs ours")
}
