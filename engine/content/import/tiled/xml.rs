//! Tiled's XML, put into the shape of its JSON.

use crate::content::import::values::TableWriter;
use crate::content::syntax::Locator;
use crate::content::{Node, NodeValue, Place, Source, ValueBudget};
use crate::{Fault, limits};
use roxmltree::{Document, Node as Element, ParsingOptions};
use std::sync::Arc;

/// The attributes that hold text, even if it looks like a number.
const TEXTS: [&str; 9] = [
    "name",
    "class",
    "type",
    "value",
    "source",
    "template",
    "trans",
    "points",
    "tintcolor",
];

/// The attributes that hold 0 or 1 for `false` or `true`.
const FLAGS: [&str; 4] = ["visible", "infinite", "repeatx", "repeaty"];

/// Reads a file whose root has a name, such as `map`. Fails at the first thing that is not XML.
pub fn parse_xml(source: &Arc<Source>, root: &str) -> Result<Node, Fault> {
    let options = ParsingOptions {
        // Older versions of Tiled wrote a line that names a DTD.
        allow_dtd: true,
        nodes_limit: limits::CONTENT_VALUES as u32,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(&source.text, options)
        .map_err(|error| not_xml(source, &error))?;
    let mut reader = XmlReader {
        locator: Locator::new(source),
        budget: ValueBudget::default(),
    };
    let element = document.root_element();
    let mut table = reader.table(element, 0)?;
    let node = table.finish();
    let found = element.tag_name().name();
    if found != root {
        return Err(node
            .place
            .fault(format!("expected <{root}>, found <{found}>")));
    }
    Ok(node)
}

fn not_xml(source: &Arc<Source>, error: &roxmltree::Error) -> Fault {
    use roxmltree::Error::{UnclosedRootNode, UnexpectedEndOfStream};
    if matches!(error, UnclosedRootNode | UnexpectedEndOfStream) {
        let end = Locator::new(source).place(source.text.trim_end().len());
        return end.fault("the file ends too soon");
    }
    let position = error.pos();
    let complaint = error.to_string().replace(&format!(" at {position}"), "");
    let cause = format!("this is not XML as Tiled writes it: {complaint}");
    source.fault(position.row as usize, Some(position.col as usize), cause)
}

struct XmlReader {
    locator: Locator,
    budget: ValueBudget,
}

impl XmlReader {
    fn place(&mut self, element: Element) -> Place {
        self.locator.place(element.range().start)
    }

    /// Reads an element's attributes, and the elements within it.
    fn table(&mut self, element: Element, depth: usize) -> Result<TableWriter, Fault> {
        let place = self.place(element);
        if depth > limits::NESTING {
            let most = limits::NESTING;
            return Err(place.fault(format!("this is nested past the limit of {most} levels")));
        }
        let mut table = TableWriter::new(&place);
        self.add_attributes(&mut table, element)?;
        for child in element.children().filter(Element::is_element) {
            self.add_child(&mut table, child, depth + 1)?;
        }
        Ok(table)
    }

    fn add_attributes(&mut self, table: &mut TableWriter, element: Element) -> Result<(), Fault> {
        for attribute in element.attributes() {
            let place = self.locator.place(attribute.range().start);
            let value = attribute_value(attribute.name(), attribute.value());
            self.budget.spend(1 + value.own_cost(), &place)?;
            let name = match (element.tag_name().name(), attribute.name()) {
                ("image", "source") => "image",
                ("image", "trans") => "transparentcolor",
                ("image", "width") => "imagewidth",
                ("image", "height") => "imageheight",
                (_, name) => name,
            };
            table.node(name, Node { value, place });
        }
        Ok(())
    }

    fn add_child(
        &mut self,
        table: &mut TableWriter,
        child: Element,
        depth: usize,
    ) -> Result<(), Fault> {
        match child.tag_name().name() {
            name @ ("layer" | "objectgroup" | "imagelayer" | "group") => {
                let sort = if name == "layer" { "tilelayer" } else { name };
                table.push(
                    "layers",
                    self.table(child, depth)?.text("type", sort).finish(),
                );
            }
            "tileset" => table.push("tilesets", self.table(child, depth)?.finish()),
            "tile" => table.push("tiles", self.table(child, depth)?.finish()),
            "object" => table.push("objects", self.table(child, depth)?.finish()),
            "frame" => table.push("animation", self.table(child, depth)?.finish()),
            "property" => table.push("properties", self.property(child, depth)?),
            "item" => table.push("items", self.property(child, depth)?),
            "properties" | "animation" => {
                let is_item =
                    |item: &Element| item.has_tag_name("property") || item.has_tag_name("frame");
                for item in child.children().filter(is_item) {
                    self.add_child(table, item, depth)?;
                }
            }
            "image" => self.add_image(table, child)?,
            "data" => self.add_data(table, child)?,
            name @ ("polygon" | "polyline") => {
                table.list(name, self.points(child)?);
            }
            name @ ("point" | "ellipse" | "capsule") => {
                table.value(name, NodeValue::Bool(true));
            }
            "text" => {
                let mut text = self.table(child, depth)?;
                table.node("text", text.text("text", text_of(child)).finish());
            }
            "tileoffset" => {
                table.node("tileoffset", self.table(child, depth)?.finish());
            }
            // The rest serves only the editor, such as the terrains that it paints with.
            _ => {}
        }
        Ok(())
    }

    /// A text of several lines stands within the element, and not in its attribute.
    fn property(&mut self, element: Element, depth: usize) -> Result<Node, Fault> {
        let mut table = self.table(element, depth)?;
        if !element.has_attribute("value") && element.first_element_child().is_none() {
            table.text("value", text_of(element));
        }
        Ok(table.finish())
    }

    fn add_image(&mut self, table: &mut TableWriter, image: Element) -> Result<(), Fault> {
        if image.first_element_child().is_some() {
            let cause = "a picture that is embedded in the file is not read; save it as a PNG, \
                         and use that";
            return Err(self.place(image).fault(cause));
        }
        self.add_attributes(table, image)
    }

    /// Reads a layer's `<data>`, or a `<chunk>` in that.
    fn add_data(&mut self, table: &mut TableWriter, data: Element) -> Result<(), Fault> {
        let mut place = self.place(data);
        self.add_attributes(table, data)?;
        let mut numbers = Vec::new();
        let mut has_chunks = false;
        for child in data.children().filter(Element::is_element) {
            let place = self.place(child);
            if child.has_tag_name("chunk") && !data.has_tag_name("chunk") {
                let mut chunk = TableWriter::new(&place);
                self.add_data(&mut chunk, child)?;
                table.push("chunks", chunk.finish());
                has_chunks = true;
            } else {
                let value = attribute_value("gid", child.attribute("gid").unwrap_or("0"));
                numbers.push(Node { value, place });
            }
        }
        let value = if numbers.is_empty() {
            if let Some(text) = data.first_child().filter(|_| !has_chunks) {
                place = self.place(text);
            }
            NodeValue::Text(text_of(data))
        } else {
            NodeValue::List(numbers)
        };
        table.node("data", Node { value, place });
        Ok(())
    }

    /// Reads an attribute such as `points="0,0 16,8"`.
    fn points(&mut self, element: Element) -> Result<Vec<Node>, Fault> {
        let place = self.place(element);
        let mut points = Vec::new();
        for pair in element
            .attribute("points")
            .unwrap_or_default()
            .split_whitespace()
        {
            let (x, y) = pair.split_once(',').unwrap_or((pair, ""));
            let mut point = TableWriter::new(&place);
            point.value("x", attribute_value("x", x));
            let point = point.value("y", attribute_value("y", y)).finish();
            self.budget.spend(point.cost(), &place)?;
            points.push(point);
        }
        Ok(points)
    }
}

/// Comments divide an element's text into several nodes.
fn text_of(element: Element) -> String {
    let parts = element.children().filter(Element::is_text);
    parts.filter_map(|part| part.text()).collect()
}

/// What is not of its attribute's type stays text, which the reader of that attribute refuses.
fn attribute_value(name: &str, text: &str) -> NodeValue {
    match (text.trim(), text.trim().parse()) {
        _ if TEXTS.contains(&name) => NodeValue::Text(text.into()),
        ("0" | "false", _) if FLAGS.contains(&name) => NodeValue::Bool(false),
        ("1" | "true", _) if FLAGS.contains(&name) => NodeValue::Bool(true),
        (_, Ok(number)) => NodeValue::Number(number),
        (_, Err(_)) => NodeValue::Text(text.into()),
    }
}
