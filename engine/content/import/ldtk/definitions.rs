//! What an LDtk project defines for all its levels.

use crate::Fault;
use crate::content::import::art::{PICTURE_EXTENSIONS, SheetArea, TileSheet};
use crate::content::import::references::References;
use crate::content::import::values::{cell_side, filled, items, sheet_pixels};
use crate::content::{ContentFile, Node};
use rustc_hash::FxHashMap;

/// The definitions of one sort, such as layers, by their numbers.
pub struct Numbered<'n>(FxHashMap<i64, &'n Node>);

impl<'n> Numbered<'n> {
    /// Lists the items of a field by a number that each has.
    pub fn new(owner: &'n Node, list: &str, key: &str) -> Result<Self, Fault> {
        let mut found = FxHashMap::default();
        for item in items(owner, list)? {
            found.insert(read_uid(item.required(key)?)?, item);
        }
        Ok(Self(found))
    }

    /// Returns the one that a value gives the number of. Fails at that value if there is none.
    pub fn get(&self, uid: &Node) -> Result<&'n Node, Fault> {
        self.0.get(&read_uid(uid)?).copied().ok_or_else(|| {
            let cause = format!("the project defines nothing with the number {uid} for this");
            uid.place
                .fault(cause)
                .note("open the project in LDtk, and save it again")
        })
    }
}

pub fn read_uid(node: &Node) -> Result<i64, Fault> {
    node.whole(0..=u32::MAX.into())
}

pub struct Definitions<'n> {
    /// The project's file. All paths start from there, those in a level's own file too.
    pub file: &'n ContentFile,
    pub layers: Numbered<'n>,
    pub entities: Numbered<'n>,
    pub tilesets: Numbered<'n>,
    /// The side of a board's cell.
    pub cell_pixels: i32,
    /// The levels' names, by their ids.
    level_names: FxHashMap<&'n str, &'n Node>,
}

impl<'n> Definitions<'n> {
    /// Reads a project, given its worlds. Fails at a value that is wrong.
    pub fn read(file: &'n ContentFile, root: &'n Node, worlds: &'n [Node]) -> Result<Self, Fault> {
        let mut level_names = FxHashMap::default();
        for world in worlds {
            for level in items(world, "levels")? {
                if let Some(id) = level.read("iid", Node::text)? {
                    level_names.insert(id, level.required("identifier")?);
                }
            }
        }
        let defs = root.required("defs")?;
        Ok(Self {
            file,
            layers: Numbered::new(defs, "layers", "uid")?,
            entities: Numbered::new(defs, "entities", "uid")?,
            tilesets: Numbered::new(defs, "tilesets", "uid")?,
            cell_pixels: choose_cell(root, items(defs, "layers")?)?,
            level_names,
        })
    }

    /// Returns the name of the level whose id a table has in its field `levelIid`.
    pub fn level_name(&self, reference: &Node) -> Option<Node> {
        let id = reference.field("levelIid")?.text().ok()?;
        Some((*self.level_names.get(id)?).clone())
    }

    /// Finds a tileset's picture. LDtk's own icons have none, since they are in no file.
    pub fn sheet<'a: 'n>(
        &self,
        references: &References<'a>,
        tileset: &'n Node,
    ) -> Result<Option<TileSheet<'n>>, Fault> {
        match filled(tileset, "relPath") {
            Some(path) => Ok(Some(self.picture(references, path)?)),
            None => Ok(None),
        }
    }

    /// Finds the picture that a value names.
    pub fn picture<'p, 'a: 'p>(
        &self,
        references: &References<'a>,
        path: &'p Node,
    ) -> Result<TileSheet<'p>, Fault> {
        Ok(TileSheet {
            file: references.find(self.file, path, PICTURE_EXTENSIONS)?,
            clear: None,
            place: &path.place,
        })
    }
}

/// Each layer has a grid of its own. The board takes the project's default one if a layer has it,
/// or else the finest of the IntGrid layers, or else the finest of all.
fn choose_cell(root: &Node, layers: &[Node]) -> Result<i32, Fault> {
    let default = root.read("defaultGridSize", cell_side)?;
    let mut sides = Vec::new();
    let mut of_values = Vec::new();
    for layer in layers {
        let side = cell_side(layer.required("gridSize")?)?;
        sides.push(side);
        if layer.read("__type", Node::text)? == Some("IntGrid") {
            of_values.push(side);
        }
    }
    let in_use = default.filter(|side| sides.contains(side));
    let finest = of_values.into_iter().min().or(sides.into_iter().min());
    let side = in_use.or(finest).or(default);
    side.ok_or_else(|| root.place.fault("this project has no layers"))
}

/// Reads a rectangle of a tileset.
pub fn read_area(rectangle: &Node) -> Result<SheetArea, Fault> {
    let read = |name| sheet_pixels(rectangle.required(name)?);
    Ok(SheetArea {
        x: read("x")?,
        y: read("y")?,
        width: read("w")?,
        height: read("h")?,
    })
}
