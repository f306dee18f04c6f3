//! The layers of a Tiled map, taken out of their groups.

use super::properties::{PropertyReader, read_color};
use crate::Fault;
use crate::content::Node;
use crate::content::import::values::{filled, items, opacity, pixel_pair};
use crate::content::tile_map::LayerStyle;

/// What a layer holds.
#[derive(Clone, Copy, PartialEq)]
pub enum LayerSort {
    Tiles,
    Objects,
    Image,
}

/// A group is no layer of its own.
const SORTS: &[(&str, Option<LayerSort>)] = &[
    ("tilelayer", Some(LayerSort::Tiles)),
    ("objectgroup", Some(LayerSort::Objects)),
    ("imagelayer", Some(LayerSort::Image)),
    ("group", None),
];

/// A layer that is no group.
pub struct TiledLayer<'n> {
    pub node: &'n Node,
    pub sort: LayerSort,
    pub style: LayerStyle,
    pub properties: Node,
}

/// Adds the layers of a map or a group to a list, from back to front.
///
/// Fails at a value that is wrong, and at a way of blending that is not drawn.
pub fn flatten<'n>(
    group: &'n Node,
    outer: LayerStyle,
    reader: PropertyReader,
    layers: &mut Vec<TiledLayer<'n>>,
) -> Result<(), Fault> {
    for node in items(group, "layers")? {
        let properties = reader.read(node)?;
        let style = style_within(outer, node, &properties)?;
        match node.required("type")?.choice("type of layer", SORTS)? {
            None => flatten(node, style, reader, layers)?,
            Some(sort) => layers.push(TiledLayer {
                node,
                sort,
                style,
                properties,
            }),
        }
    }
    Ok(())
}

fn style_within(outer: LayerStyle, layer: &Node, properties: &Node) -> Result<LayerStyle, Fault> {
    if let Some(mode) = filled(layer, "mode")
        && mode.text()? != "normal"
    {
        let cause = format!("the blend mode {mode} is not drawn; set this layer's mode to Normal");
        return Err(mode.place.fault(cause));
    }
    let mut style = outer;
    style.is_visible &= layer.read("visible", Node::bool)?.unwrap_or(true);
    if let Some(tint) = filled(layer, "tintcolor") {
        style.color = style.color.times(read_color(tint)?);
    }
    style.color = style.color.faded(opacity(layer, "opacity")?);
    let (across, down) = pixel_pair(layer, "offsetx", "offsety")?;
    style.offset.0 += across as f32;
    style.offset.1 += down as f32;
    let factor = |node: &Node| Ok(node.number(-1e3..=1e3)? as f32);
    style.parallax.0 *= layer.read("parallaxx", factor)?.unwrap_or(1.0);
    style.parallax.1 *= layer.read("parallaxy", factor)?.unwrap_or(1.0);
    if let Some(depth) = properties.field("layer") {
        style.chosen_depth = Some(depth.number(-1e6..=1e6)? as f32);
    }
    Ok(style)
}
