//! Tiled's custom properties, classes and colours.

use crate::Fault;
use crate::content::import::references::References;
use crate::content::import::values::{TableWriter, filled, items};
use crate::content::{Color, ContentFile, Node, NodeValue};

/// Returns the class of an object or a tile, which most versions of Tiled write as its type.
pub fn class_of(table: &Node) -> Result<Option<Node>, Fault> {
    let class = filled(table, "class").or_else(|| filled(table, "type"));
    if let Some(class) = class {
        class.text()?;
    }
    Ok(class.cloned())
}

/// Reads `#aarrggbb` or `#rrggbb`, with or without the `#`.
pub fn read_color(node: &Node) -> Result<Color, Fault> {
    let digits = node.text()?.trim_start_matches('#');
    let Some(Color(channels)) = Color::parse(format!("#{digits}").as_bytes()) else {
        return Err(node.expected("a colour such as \"#ffa300\""));
    };
    if digits.len() < "aarrggbb".len() {
        return Ok(Color(channels));
    }
    let [alpha, red, green, blue] = channels;
    Ok(Color([red, green, blue, alpha]))
}

/// Reads the properties of the things in one file.
#[derive(Clone, Copy)]
pub struct PropertyReader<'a> {
    pub references: &'a References<'a>,
    pub file: &'a ContentFile,
}

impl PropertyReader<'_> {
    /// Returns a thing's properties as a table. Fails at one that is not of its type.
    pub fn read(self, owner: &Node) -> Result<Node, Fault> {
        let mut table = TableWriter::new(&owner.place);
        self.add_to(&mut table, owner)?;
        Ok(table.finish())
    }

    /// Adds a thing's properties to a table, in place of those that have their names.
    pub fn add_to(self, table: &mut TableWriter, owner: &Node) -> Result<(), Fault> {
        for property in items(owner, "properties")? {
            let name = property.required("name")?.text()?;
            table.node(name, self.property(property)?);
        }
        Ok(())
    }

    fn property(self, property: &Node) -> Result<Node, Fault> {
        let sort = property.read("type", Node::text)?.unwrap_or("string");
        let value = match (sort, filled(property, "value")) {
            // In JSON the members of a class are a plain object, which has no types.
            ("class", Some(members)) => members.value.clone(),
            ("class", None) => self.read(property)?.value,
            ("list", Some(list)) => NodeValue::List(list.each(|item| self.property(item))?),
            ("list", None) => {
                let list = items(property, "items")?.iter();
                NodeValue::List(
                    list.map(|item| self.property(item))
                        .collect::<Result<_, _>>()?,
                )
            }
            ("string", None) => NodeValue::Text(String::new()),
            (_, None) => NodeValue::Nil,
            (_, Some(value)) => self.plain_value(sort, value)?,
        };
        Ok(Node::at(value, &property.place))
    }

    fn plain_value(self, sort: &str, value: &Node) -> Result<NodeValue, Fault> {
        Ok(match sort {
            "string" => value.value.clone(),
            "int" | "float" => NodeValue::Number(read_number(value)?),
            "object" => match read_number(value)? {
                0.0 => NodeValue::Nil,
                id => NodeValue::Number(id),
            },
            "bool" => match value.text() {
                Ok("true" | "1") => NodeValue::Bool(true),
                Ok("false" | "0") => NodeValue::Bool(false),
                _ => NodeValue::Bool(value.bool()?),
            },
            "color" => NodeValue::Text(read_color(value)?.to_string()),
            "file" => {
                let path = value.text()?;
                let name = self.references.name(self.file, path);
                NodeValue::Text(name.unwrap_or_else(|| path.into()))
            }
            _ => {
                return Err(value
                    .place
                    .fault(format!("no property has the type {sort:?}")));
            }
        })
    }
}

/// XML gives a property's value as text, whatever its type.
fn read_number(value: &Node) -> Result<f64, Fault> {
    let number = match &value.value {
        NodeValue::Number(number) => Some(*number),
        NodeValue::Text(text) => text.trim().parse().ok(),
        _ => None,
    };
    let usable = number.filter(|number| !number.is_nan());
    usable.ok_or_else(|| value.expected("a number"))
}
