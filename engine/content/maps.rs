//! A game's maps, and what their tiles and objects have to do with its kinds.

use super::import::ImportedMaps;
use super::tile_map::{StandIn, TileMap, corner_cell};
use super::{Content, Key, Kinds, Node, NodeValue, RESERVED_FIELDS, set_field};
use crate::fault::{Fault, nearest};
use crate::limits;
use crate::sim::{Cell, KindId};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Scenery starts at this layer, unless it lies above the objects that spawn entities.
const DEPTH_BEHIND: f32 = -50.0;
const DEPTH_IN_FRONT: f32 = 50.0;

/// No object is farther than this many cells from the board.
const FARTHEST_CELL: i64 = 1 << 30;

/// An entity that one of a map's objects asks for.
pub struct ObjectSpawn<'a> {
    /// The object, as scripts see it.
    pub object: &'a Node,
    /// The kind that its class names.
    pub kind: KindId,
    /// The entity's top left cell, which may be off the board.
    pub cell: Cell,
    /// The object's properties, and the `size` of one that covers several cells.
    pub fields: Node,
}

impl Content {
    /// Takes in the maps, and warns of each class that is nearly a kind and that no script names.
    ///
    /// Fails at a property that does not suit an entity, and past the limit of pixels.
    pub fn add_maps(
        &mut self,
        imported: ImportedMaps,
        is_read: impl Fn(&str) -> bool,
    ) -> Result<Vec<Fault>, Fault> {
        let first_picture = self.sprites.pictures.len();
        self.sprites
            .pictures
            .extend(imported.pictures.into_iter().map(Arc::new));
        let mut classes = BTreeMap::new();
        for (name, mut map) in imported.maps {
            let path: Vec<Key> = name.split('/').map(Key::from).collect();
            // A mod may have removed it.
            let Some(node) = self.tree.root.find(&path) else {
                continue;
            };
            for frame in map.tiles.iter_mut().flat_map(|tile| &mut tile.frames) {
                frame.picture += first_picture;
            }
            find_kinds(&mut map, &self.kinds);
            find_stand_ins(&mut map, &self.kinds);
            self.check_map(&map, node)?;
            let of_tiles = map.tiles.iter().flat_map(|tile| &tile.classes);
            let of_objects = map.layers.iter().flat_map(|layer| &layer.object_classes);
            for class in of_tiles.chain(of_objects) {
                classes
                    .entry(class.string()?)
                    .or_insert(class.place.clone());
            }
            self.tree.maps.0.insert(name, map);
        }
        let mut warnings = Vec::new();
        for (class, place) in classes {
            if kind_named(&self.kinds, &class).is_none()
                && !is_read(&class)
                && let Some(near) = nearest(&class, self.kinds.names.iter())
            {
                let cause = format!("\"{class}\" names no kind; did you mean \"{near}\"?");
                warnings.push(place.fault(cause).warning());
            }
        }
        Ok(warnings)
    }

    /// Returns the entities that the objects of a map spawn, given the map as scripts see it.
    ///
    /// Fails if a mod has made something else of an object.
    pub fn object_spawns<'a>(&self, map: &'a Node) -> Result<Vec<ObjectSpawn<'a>>, Fault> {
        let mut spawns = Vec::new();
        for object in map.read("objects", Node::list)?.unwrap_or_default() {
            if let Some(class) = object.read("class", Node::text)?
                && let Some(kind) = kind_named(&self.kinds, class)
            {
                spawns.push(self.object_spawn(object, kind, map)?);
            }
        }
        Ok(spawns)
    }

    fn object_spawn<'a>(
        &self,
        object: &'a Node,
        kind: KindId,
        map: &Node,
    ) -> Result<ObjectSpawn<'a>, Fault> {
        let whole = |node: &Node| Ok(node.whole(-FARTHEST_CELL..=FARTHEST_CELL)? as i32);
        let mut cell = (whole(object.required("x")?)?, whole(object.required("y")?)?);
        let mut fields = object
            .field("properties")
            .cloned()
            .unwrap_or_else(|| Node::at(NodeValue::Table(Box::default()), &object.place));
        fields.check_table()?;
        if let Some(id) = object.field("id").filter(|id| id.text().is_err()) {
            id.whole(0..=u32::MAX.into())?;
        }
        let kind_size = self.kinds.traits[usize::from(kind)].size;
        if let Some(pivot) = object.field("pivot") {
            let share = |name| pivot.required(name)?.number(0.0..=1.0);
            cell = corner_cell(cell, (share("x")?, share("y")?), kind_size);
        } else if kind_size == (1, 1)
            && fields.field("size").is_none()
            && let NodeValue::Table(table) = &mut fields.value
        {
            let side = |node: &Node, name| Ok::<_, Fault>(node.read(name, whole)?.unwrap_or(1));
            let (x, width) = on_board(cell.0, side(object, "width")?, side(map, "width")?);
            let (y, height) = on_board(cell.1, side(object, "height")?, side(map, "height")?);
            cell = (x, y);
            if (width, height) != (1, 1) {
                table.insert("size".into(), size_field(width, height, object)?);
            }
        }
        Ok(ObjectSpawn {
            object,
            kind,
            cell,
            fields,
        })
    }

    fn check_map(&self, map: &TileMap, node: &Node) -> Result<(), Fault> {
        for tile in &map.tiles {
            if let Some(kind) = tile.kind {
                self.check_fields(kind, &tile.properties)?;
            }
        }
        for spawn in self.object_spawns(node)? {
            self.check_fields(spawn.kind, &spawn.fields)?;
        }
        check_fine_grids(map)
    }

    fn check_fields(&self, kind: KindId, fields: &Node) -> Result<(), Fault> {
        let mut traits = self.kinds.traits[usize::from(kind)].clone();
        let mut look = self.kinds.looks[usize::from(kind)].clone();
        for (name, value) in fields.table()? {
            let is_reserved = RESERVED_FIELDS.contains(&name.as_str()) && name != "facing";
            if is_reserved || name.starts_with("gw_") {
                let cause = format!("the name \"{name}\" is the engine's; rename this property");
                return Err(value.place.fault(cause));
            }
            let selectors = &self.kinds.selectors;
            set_field(
                &mut traits,
                &mut look,
                &name,
                value,
                selectors,
                &self.sprites,
            )
            .map_err(|fault| {
                fault.note(format!("the engine reads an entity's field \"{name}\""))
            })?;
        }
        Ok(())
    }
}

/// Returns the start and the length of the part of a span that is on the board, if any of it is.
fn on_board(start: i32, length: i32, board: i32) -> (i32, i32) {
    let first = start.max(0);
    let end = start.saturating_add(length).min(board);
    if end > first {
        (first, end - first)
    } else {
        (start, 1)
    }
}

fn size_field(width: i32, height: i32, object: &Node) -> Result<Node, Fault> {
    let most = limits::ENTITY_SIDE;
    if width.max(height) > most {
        return Err(object.place.fault(format!(
            "this object covers {width} by {height} cells, which is past the limit of {most} for \
             an entity's side; divide it, or paint it with tiles"
        )));
    }
    let side = |cells: i32| Node::at(NodeValue::Number(cells.into()), &object.place);
    let sides = NodeValue::List(vec![side(width), side(height)]);
    Ok(Node::at(sides, &object.place))
}

/// LDtk gives identifiers a capital, so the same name in small letters will do.
fn kind_named(kinds: &Kinds, class: &str) -> Option<KindId> {
    kinds
        .follow(class)
        .or_else(|| kinds.follow(&class.to_lowercase()))
}

/// Gives each tile and piece the kind that it names, and each layer its depth.
fn find_kinds(map: &mut TileMap, kinds: &Kinds) {
    let kind_of = |class: &Node| kind_named(kinds, class.text().ok()?);
    for tile in &mut map.tiles {
        tile.kind = tile.classes.iter().find_map(kind_of);
    }
    let mut last_with_entities = None;
    for (index, layer) in map.layers.iter_mut().enumerate() {
        let object_kinds: Vec<_> = layer.object_classes.iter().map(kind_of).collect();
        if object_kinds.iter().any(Option::is_some) {
            last_with_entities = Some(index);
        }
        for piece in &mut layer.pieces {
            piece.kind = match piece.object {
                Some(object) => object.class.and_then(|class| object_kinds[class]),
                None => map.tiles[piece.tile].kind,
            };
        }
    }
    let count = map.layers.len() as f32;
    for (index, layer) in map.layers.iter_mut().enumerate() {
        let is_in_front = last_with_entities.is_some_and(|last| index > last);
        let start = if is_in_front {
            DEPTH_IN_FRONT
        } else {
            DEPTH_BEHIND
        };
        let depth = start + index as f32 / count;
        layer.depth = layer.style.chosen_depth.unwrap_or(depth);
    }
}

fn find_stand_ins(map: &mut TileMap, kinds: &Kinds) {
    if map.tiles.iter().any(|tile| tile.kind.is_some()) {
        for layer in 0..map.layers.len() {
            find_first_tiles(map, layer);
        }
    }
    for (index, layer) in map.layers.iter().enumerate() {
        for &(mut piece) in &layer.pieces {
            let Some(kind) = piece.kind else {
                continue;
            };
            if let Some(object) = piece.object {
                let size = kinds.traits[usize::from(kind)].size;
                piece.cell = corner_cell(piece.cell, object.pivot, size);
            }
            let stand_in = StandIn {
                layer: index,
                piece,
            };
            map.homes.insert((kind, piece.cell), stand_in);
            map.first_of_kind.entry(kind).or_insert(stand_in);
        }
    }
}

/// Notes the first tile of each kind in a layer's grid.
fn find_first_tiles(map: &mut TileMap, layer: usize) {
    let Some(grid) = &map.layers[layer].grid else {
        return;
    };
    for y in 0..map.size.1 {
        for x in 0..map.size.0 {
            if let Some(tile) = map.tile_in(grid, (x, y))
                && let Some(kind) = map.tiles[tile].kind
                && !map.first_of_kind.contains_key(&kind)
            {
                let stand_in = map.grid_stand_in(layer, tile, (x, y));
                map.first_of_kind.insert(kind, stand_in);
            }
        }
    }
}

/// Fails if a grid whose cells are smaller than the board's names a kind, since some would be lost.
fn check_fine_grids(map: &TileMap) -> Result<(), Fault> {
    for grid in map.layers.iter().filter_map(|layer| layer.grid.as_ref()) {
        let (own, board) = (grid.cell_pixels.0, map.cell_pixels.0);
        if own >= board {
            continue;
        }
        let numbers = grid.cells.iter().filter_map(|cell| cell.checked_sub(1));
        let mut tiles = numbers.map(|number| &map.tiles[number as usize]);
        if let Some(tile) = tiles.find(|tile| tile.kind.is_some()) {
            return Err(tile.properties.place.fault(format!(
                "this names a kind, but its layer's cells have {own} pixels and the board's have \
                 {board}; make {own} the project's default grid size"
            )));
        }
    }
    Ok(())
}
