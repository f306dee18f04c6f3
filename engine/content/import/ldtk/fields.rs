//! The custom fields of LDtk's entities and levels.

use super::definitions::{Definitions, read_area};
use crate::Fault;
use crate::content::import::references::References;
use crate::content::import::values::{TableWriter, items, pixel_pair};
use crate::content::{Node, NodeValue};

/// Reads the fields of the things in one layer.
pub struct FieldReader<'r> {
    pub definitions: &'r Definitions<'r>,
    pub references: &'r References<'r>,
    /// The side of the layer's cells, which its points count in.
    pub grid_pixels: i32,
}

impl FieldReader<'_> {
    /// Returns a thing's fields as a table. Fails at one that is not of its type.
    pub fn read(&self, owner: &Node) -> Result<Node, Fault> {
        let mut table = TableWriter::new(&owner.place);
        for field in items(owner, "fieldInstances")? {
            let name = field.required("__identifier")?.text()?;
            let sort = field.required("__type")?.text()?;
            if let Some(value) = field.field("__value") {
                table.node(name, self.value(sort, value)?);
            }
        }
        Ok(table.finish())
    }

    fn value(&self, sort: &str, value: &Node) -> Result<Node, Fault> {
        if value.is_nil() {
            return Ok(value.clone());
        }
        if let Some(inner) = sort.strip_prefix("Array<") {
            let list = value.each(|item| self.value(inner.trim_end_matches('>'), item))?;
            return Ok(Node::at(NodeValue::List(list), &value.place));
        }
        let mut table = TableWriter::new(&value.place);
        match sort {
            "Point" => {
                let (x, y) = pixel_pair(value, "cx", "cy")?;
                let scale = f64::from(self.grid_pixels) / f64::from(self.definitions.cell_pixels);
                table.number("x", (x * scale).floor());
                table.number("y", (y * scale).floor());
            }
            "EntityRef" => {
                table.node("id", value.required("entityIid")?.clone());
                table.node("level", self.definitions.level_name(value));
            }
            "Tile" => {
                let tileset = self
                    .definitions
                    .tilesets
                    .get(value.required("tilesetUid")?)?;
                table.node("sheet", tileset.read("relPath", |path| self.path(path))?);
                let area = read_area(value)?;
                table.number("x", area.x).number("y", area.y);
                table
                    .number("width", area.width)
                    .number("height", area.height);
            }
            "FilePath" => return self.path(value),
            _ => return Ok(value.clone()),
        }
        Ok(table.finish())
    }

    /// Makes a path start at the content folder, unless it leads out of that.
    fn path(&self, path: &Node) -> Result<Node, Fault> {
        match self.references.name(self.definitions.file, path.text()?) {
            Some(name) => Ok(Node::at(NodeValue::Text(name), &path.place)),
            None => Ok(path.clone()),
        }
    }
}
