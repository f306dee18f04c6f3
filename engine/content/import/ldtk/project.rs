//! A whole LDtk project.

use super::definitions::Definitions;
use super::level::read_level;
use crate::Fault;
use crate::content::import::importer::Importer;
use crate::content::import::values::{TableWriter, filled, items};
use crate::content::syntax::parse_json;
use crate::content::{ContentFile, Node};
use rustc_hash::FxHashSet;

impl<'a> Importer<'a> {
    /// Reads a `.ldtk` file, and returns what scripts see of it.
    ///
    /// Fails at what is wrong in it or in a file that it uses.
    pub fn ldtk_project(&mut self, file: &'a ContentFile) -> Result<Node, Fault> {
        let root = file.parsed("JSON", parse_json)?;
        root.check_table()?;
        let worlds = match items(&root, "worlds")? {
            [] => std::slice::from_ref(&*root),
            worlds => worlds,
        };
        let definitions = Definitions::read(file, &root, worlds)?;
        if let [world] = worlds {
            return self.ldtk_world(&definitions, world, file.stem());
        }
        let mut named = TableWriter::new(&root.place);
        for world in worlds {
            let name = world.required("identifier")?.text()?;
            let path = format!("{}/worlds/{name}", file.stem());
            named.node(name, self.ldtk_world(&definitions, world, &path)?);
        }
        let mut project = TableWriter::new(&root.place);
        Ok(project.node("worlds", named.finish()).finish())
    }

    /// `path` is that of the world in the content.
    fn ldtk_world<'n>(
        &mut self,
        definitions: &Definitions<'n>,
        world: &'n Node,
        path: &str,
    ) -> Result<Node, Fault>
    where
        'a: 'n,
    {
        let mut levels = TableWriter::new(&world.place);
        let mut order = Vec::new();
        let mut names = FxHashSet::default();
        for listed in world.required("levels")?.list()? {
            let identifier = listed.required("identifier")?;
            let name = identifier.text()?;
            if !names.insert(name) {
                return Err(identifier
                    .place
                    .fault(format!("two levels are named {identifier}")));
            }
            let separate = match filled(listed, "externalRelPath") {
                Some(reference) => {
                    let file = self
                        .references
                        .find(definitions.file, reference, &["ldtkl"])?;
                    Some(file.parsed("JSON", parse_json)?)
                }
                None => None,
            };
            let (map, node) = read_level(self, definitions, separate.as_deref().unwrap_or(listed))?;
            self.budget.spend(map.tiles.len(), &node.place)?;
            self.add_map(format!("{path}/levels/{name}"), map);
            levels.node(name, node);
            order.push(identifier.clone());
        }
        let mut table = TableWriter::new(&world.place);
        Ok(table
            .node("levels", levels.finish())
            .list("order", order)
            .finish())
    }
}
