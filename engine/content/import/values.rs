//! Reading the numbers of a map's file, and writing the tables that scripts see.

use crate::content::node::NodeTable;
use crate::content::{Color, Node, NodeValue, Place};
use crate::{Fault, limits};

/// No place or length in a map is more than this many pixels.
const MOST_PIXELS: f64 = 1e8;

/// A table that is being written. What has no place of its own gets the table's.
pub struct TableWriter {
    entries: NodeTable,
    place: Place,
}

impl TableWriter {
    pub fn new(place: &Place) -> Self {
        Self {
            entries: NodeTable::new(),
            place: place.clone(),
        }
    }

    /// Adds a node if there is one, in place of any that has its name.
    pub fn node(&mut self, name: &str, node: impl Into<Option<Node>>) -> &mut Self {
        if let Some(node) = node.into() {
            self.entries.insert(name.into(), node);
        }
        self
    }

    pub fn value(&mut self, name: &str, value: NodeValue) -> &mut Self {
        self.node(name, Node::at(value, &self.place))
    }

    pub fn number(&mut self, name: &str, number: impl Into<f64>) -> &mut Self {
        self.value(name, NodeValue::Number(number.into()))
    }

    pub fn text(&mut self, name: &str, text: impl ToString) -> &mut Self {
        self.value(name, NodeValue::Text(text.to_string()))
    }

    pub fn list(&mut self, name: &str, items: Vec<Node>) -> &mut Self {
        self.value(name, NodeValue::List(items))
    }

    /// Adds an item to a list, which is made if it is not there.
    pub fn push(&mut self, name: &str, item: Node) {
        let empty = || Node::at(NodeValue::List(Vec::new()), &item.place);
        let list = self.entries.entry(name.into()).or_insert_with(empty);
        if let NodeValue::List(items) = &mut list.value {
            items.push(item);
        }
    }

    pub fn finish(&mut self) -> Node {
        let entries = std::mem::take(&mut self.entries);
        Node::at(NodeValue::Table(Box::new(entries)), &self.place)
    }
}

/// Returns the items of a field, or none if it is missing. Fails if it is no list.
pub fn items<'a>(table: &'a Node, name: &str) -> Result<&'a [Node], Fault> {
    Ok(table.read(name, Node::list)?.unwrap_or_default())
}

/// Returns a field, unless it is missing or an empty text.
pub fn filled<'a>(table: &'a Node, name: &str) -> Option<&'a Node> {
    let is_empty = |node: &Node| node.text().is_ok_and(str::is_empty);
    table.field(name).filter(|node| !is_empty(node))
}

/// Reads a place or a length in pixels.
pub fn pixels(node: &Node) -> Result<f64, Fault> {
    node.number(-MOST_PIXELS..=MOST_PIXELS)
}

/// Reads two fields of pixels. One that is missing is 0.
pub fn pixel_pair(table: &Node, first: &str, second: &str) -> Result<(f64, f64), Fault> {
    let read = |name| Ok::<_, Fault>(table.read(name, pixels)?.unwrap_or(0.0));
    Ok((read(first)?, read(second)?))
}

/// Reads a whole number of pixels within a sheet.
pub fn sheet_pixels(node: &Node) -> Result<u32, Fault> {
    Ok(node.whole(0..=limits::TILESET_SIDE.into())? as u32)
}

/// Reads the side of a cell or a tile in pixels.
pub fn cell_side(node: &Node) -> Result<i32, Fault> {
    Ok(node.whole(1..=limits::PICTURE_SIDE.into())? as i32)
}

/// Reads a field that is from 0 to 1, and 1 if it is missing.
pub fn opacity(table: &Node, name: &str) -> Result<f32, Fault> {
    let share = table.read(name, |share| share.number(0.0..=1.0))?;
    Ok(share.unwrap_or(1.0) as f32)
}

/// Writes the fields that every map has for scripts.
pub fn describe_map(
    size: (i32, i32),
    cell_pixels: (i32, i32),
    background: Option<Color>,
    place: &Place,
) -> TableWriter {
    let mut table = TableWriter::new(place);
    table.number("width", size.0).number("height", size.1);
    table.number("tile_width", cell_pixels.0);
    table.number("tile_height", cell_pixels.1);
    if let Some(color) = background {
        table.text("background", color);
    }
    table
}
