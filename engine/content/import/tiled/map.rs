//! A whole Tiled map.

use super::cells::{Chunk, read_chunks};
use super::documents::parse_document;
use super::layers::{LayerSort, TiledLayer, flatten};
use super::objects::{ObjectReader, TiledObject};
use super::properties::{PropertyReader, read_color};
use super::tileset::open_image;
use crate::Fault;
use crate::content::import::importer::{Importer, check_board_size};
use crate::content::import::values::{
    TableWriter, cell_side, describe_map, filled, items, pixel_pair,
};
use crate::content::tile_map::{LayerStyle, MapLayer, TileGrid, TileMap};
use crate::content::{ContentFile, Node, NodeValue, Rect};
use crate::sim::Cell;

impl<'a> Importer<'a> {
    /// Reads a `.tmx` or `.tmj` file, and returns what scripts see of it.
    ///
    /// Fails at what is wrong in it or in a file that it uses, and at what is not drawn.
    pub fn tiled_map(&mut self, file: &'a ContentFile) -> Result<Node, Fault> {
        let root = parse_document(file, "map")?;
        let orientation = root.required("orientation")?;
        if orientation.text()? != "orthogonal" {
            let name = orientation.text()?;
            let cause = format!("this map is {name}, and only orthogonal maps are drawn");
            return Err(orientation.place.fault(cause));
        }
        let cell_pixels = (
            cell_side(root.required("tilewidth")?)?,
            cell_side(root.required("tileheight")?)?,
        );
        let mut reader = TiledReader {
            objects: ObjectReader::new(file, &root)?,
            importer: self,
            file,
            root: &root,
            is_infinite: root.read("infinite", Node::bool)?.unwrap_or(false),
            origin: (0, 0),
            map: TileMap::new((0, 0), cell_pixels),
        };
        let node = reader.read()?;
        let map = reader.map;
        self.add_map(file.stem().into(), map);
        Ok(node)
    }
}

/// A layer with what it holds, in the editor's coordinates.
struct FilledLayer<'n> {
    layer: TiledLayer<'n>,
    chunks: Vec<Chunk>,
    objects: Vec<TiledObject>,
}

struct TiledReader<'r, 'a> {
    importer: &'r mut Importer<'a>,
    file: &'a ContentFile,
    root: &'r Node,
    objects: ObjectReader<'a>,
    is_infinite: bool,
    /// The editor's cell that is the board's top left one.
    origin: Cell,
    map: TileMap,
}

impl<'r> TiledReader<'r, '_> {
    fn read(&mut self) -> Result<Node, Fault> {
        let root = self.root;
        let reader = PropertyReader {
            references: &self.importer.references,
            file: self.file,
        };
        let properties = reader.read(root)?;
        let (x, y) = pixel_pair(root, "parallaxoriginx", "parallaxoriginy")?;
        let style = LayerStyle {
            parallax_origin: (x as f32, y as f32),
            ..LayerStyle::default()
        };
        let mut flat = Vec::new();
        flatten(root, style, reader, &mut flat)?;
        let mut layers = Vec::new();
        for layer in flat {
            layers.push(self.fill(layer)?);
        }
        self.measure(&layers)?;

        let map = &mut self.map;
        map.background = filled(root, "backgroundcolor")
            .map(read_color)
            .transpose()?;
        let mut table = describe_map(map.size, map.cell_pixels, map.background, &root.place);
        table.node("class", filled(root, "class").cloned());
        table.node("properties", properties);
        table.number("origin_x", self.origin.0);
        table.number("origin_y", self.origin.1);
        table.list("layers", Vec::new()).list("objects", Vec::new());
        for layer in layers {
            self.add_layer(layer, &mut table)?;
        }
        Ok(table.finish())
    }

    fn fill(&mut self, layer: TiledLayer<'r>) -> Result<FilledLayer<'r>, Fault> {
        let mut chunks = Vec::new();
        if layer.sort == LayerSort::Tiles {
            chunks = read_chunks(self.importer, layer.node, self.is_infinite)?;
        }
        let mut objects = Vec::new();
        for node in items(layer.node, "objects")? {
            let mut read = self.objects.read(self.importer, &mut self.map, node)?;
            let (across, down) = layer.style.offset;
            read.object.shift((across.into(), down.into()));
            objects.push(read);
        }
        Ok(FilledLayer {
            layer,
            chunks,
            objects,
        })
    }

    /// An infinite map's board is the smallest that holds all its tiles and objects.
    fn measure(&mut self, layers: &[FilledLayer]) -> Result<(), Fault> {
        let root = self.root;
        if !self.is_infinite {
            let side = |name| root.required(name)?.whole(0..=i32::MAX.into());
            self.map.size = check_board_size((side("width")?, side("height")?), &root.place)?;
            return Ok(());
        }
        let chunks = layers.iter().flat_map(|layer| &layer.chunks);
        let tiles = chunks.flat_map(Chunk::tiles).map(|(cell, _)| cell);
        let objects = layers.iter().flat_map(|layer| &layer.objects);
        let corners = objects.flat_map(|read| {
            let ((x, y), (width, height)) = read.object.cells(self.map.cell_pixels);
            [
                (x, y),
                (x.saturating_add(width - 1), y.saturating_add(height - 1)),
            ]
        });
        let mut cells = tiles.chain(corners);
        let Some(mut first) = cells.next() else {
            return Ok(());
        };
        let mut last = first;
        for (x, y) in cells {
            first = (first.0.min(x), first.1.min(y));
            last = (last.0.max(x), last.1.max(y));
        }
        let side = |first: i32, last: i32| i64::from(last) - i64::from(first) + 1;
        let size = (side(first.0, last.0), side(first.1, last.1));
        self.map.size = check_board_size(size, &root.place)?;
        self.origin = first;
        Ok(())
    }

    /// Returns what turns the editor's pixels into the board's.
    fn shift(&self) -> (f64, f64) {
        let pixels = |cells: i32, side: i32| -f64::from(cells) * f64::from(side);
        let (width, height) = self.map.cell_pixels;
        (pixels(self.origin.0, width), pixels(self.origin.1, height))
    }

    fn add_layer(&mut self, read: FilledLayer, table: &mut TableWriter) -> Result<(), Fault> {
        let node = read.layer.node;
        let mut layer = MapLayer {
            style: read.layer.style,
            ..MapLayer::default()
        };
        let (across, down) = self.shift();
        let shifted = |(x, y): (f32, f32)| (x + across as f32, y + down as f32);
        layer.style.parallax_origin = shifted(layer.style.parallax_origin);
        if read.layer.sort != LayerSort::Tiles {
            layer.style.offset = shifted(layer.style.offset);
        }
        let name = node.read("name", Node::text)?.unwrap_or_default();
        match read.layer.sort {
            LayerSort::Tiles => layer.grid = Some(self.grid(node, &read.chunks)?),
            LayerSort::Image => self.add_image(node, &mut layer)?,
            LayerSort::Objects => {
                let is_top_down = node.read("draworder", Node::text)? != Some("index");
                for object in self.add_objects(read.objects, is_top_down, name, &mut layer)? {
                    table.push("objects", object);
                }
            }
        }
        let mut entry = TableWriter::new(&node.place);
        entry
            .text("name", name)
            .node("class", filled(node, "class").cloned());
        entry.value("visible", NodeValue::Bool(layer.style.is_visible));
        table.push(
            "layers",
            entry.node("properties", read.layer.properties).finish(),
        );
        self.map.layers.push(layer);
        Ok(())
    }

    fn grid(&mut self, layer: &Node, chunks: &[Chunk]) -> Result<TileGrid, Fault> {
        let (width, height) = self.map.size;
        let mut cells = vec![0; self.importer.spend_cells(self.map.size, &layer.place)?];
        for chunk in chunks {
            for ((x, y), number) in chunk.tiles() {
                let (column, row) = (x - self.origin.0, y - self.origin.1);
                if !(0..width).contains(&column) || !(0..height).contains(&row) {
                    let cause = format!("this layer has a tile at {x}, {y}, outside the map");
                    return Err(chunk.place.fault(cause));
                }
                let numbers = &mut self.objects.numbers;
                let used = numbers
                    .tile(self.importer, &mut self.map, number, &chunk.place)
                    .map_err(|fault| fault.note(format!("the tile is in the cell {x}, {y}")))?;
                cells[(row * width + column) as usize] = used.index as u32 + 1;
            }
        }
        let order = self
            .root
            .read("renderorder", Node::text)?
            .unwrap_or_default();
        Ok(TileGrid {
            size: self.map.size,
            cell_pixels: self.map.cell_pixels,
            cells,
            is_leftward: order.starts_with("left"),
            is_upward: order.ends_with("up"),
        })
    }

    fn add_image(&mut self, node: &Node, layer: &mut MapLayer) -> Result<(), Fault> {
        let Some(sheet) = open_image(self.importer, self.file, node)? else {
            return Ok(());
        };
        let art = &mut self.importer.art;
        let whole = art.whole(sheet)?;
        let (x, y) = pixel_pair(node, "x", "y")?;
        let area = Rect::new(x as f32, y as f32, whole.width as f32, whole.height as f32);
        layer.pieces = art.backdrop(&mut self.map, sheet, whole, area)?;
        if node.read("repeatx", Node::bool)? == Some(true) {
            layer.repeat.0 = area.width;
        }
        if node.read("repeaty", Node::bool)? == Some(true) {
            layer.repeat.1 = area.height;
        }
        Ok(())
    }

    /// Gives a layer its objects' pieces, and returns the objects as scripts see them.
    fn add_objects(
        &mut self,
        objects: Vec<TiledObject>,
        is_top_down: bool,
        name: &str,
        layer: &mut MapLayer,
    ) -> Result<Vec<Node>, Fault> {
        let mut nodes = Vec::new();
        let mut pieces = Vec::new();
        for mut read in objects {
            read.object.shift(self.shift());
            if let Some(piece) = read.object.enter(layer, read.piece, self.map.cell_pixels) {
                pieces.push((read.anchor_y, piece));
            }
            let node = read.object.into_node(name, self.map.cell_pixels);
            self.importer.budget.spend(node.cost(), &node.place)?;
            nodes.push(node);
        }
        if is_top_down {
            pieces.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        }
        layer.pieces = pieces.into_iter().map(|(_, piece)| piece).collect();
        Ok(nodes)
    }
}
