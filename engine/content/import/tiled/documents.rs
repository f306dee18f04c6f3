//! Opening Tiled's files, whichever of its two syntaxes they are in.

use super::xml::parse_xml;
use crate::Fault;
use crate::content::import::importer::Importer;
use crate::content::syntax::parse_json;
use crate::content::{ContentFile, Node};
use std::sync::Arc;

/// A tileset or a template, with the file that its own paths start from.
pub struct TiledDocument<'a> {
    pub file: &'a ContentFile,
    pub root: Arc<Node>,
}

/// Reads a file that holds a `map`, a `tileset` or a `template`. Fails if it holds something else.
pub fn parse_document(file: &ContentFile, sort: &str) -> Result<Arc<Node>, Fault> {
    if matches!(file.extension().as_str(), "tmx" | "tsx" | "tx") {
        return file.parsed(sort, |source| parse_xml(source, sort));
    }
    let root = file.parsed("JSON", parse_json)?;
    root.check_table()?;
    if let Some(found) = root.field("type")
        && found.text()? != sort
    {
        return Err(found.expected(format!("a Tiled {sort}")));
    }
    Ok(root)
}

impl<'a> Importer<'a> {
    /// Reads the tileset that a value names, once for all maps.
    pub(super) fn open_tileset(
        &mut self,
        from: &ContentFile,
        reference: &Node,
    ) -> Result<TiledDocument<'a>, Fault> {
        let file = self
            .references
            .find(from, reference, &["tsx", "tsj", "json"])?;
        self.open(file, "tileset")
    }

    /// Reads the template that a value names, once for all maps.
    pub(super) fn open_template(
        &mut self,
        from: &ContentFile,
        reference: &Node,
    ) -> Result<TiledDocument<'a>, Fault> {
        let file = self
            .references
            .find(from, reference, &["tx", "tj", "json"])?;
        self.open(file, "template")
    }

    fn open(&mut self, file: &'a ContentFile, sort: &str) -> Result<TiledDocument<'a>, Fault> {
        let root = match self.documents.get(file.name.as_str()) {
            Some(root) => root.clone(),
            None => parse_document(file, sort)?,
        };
        self.documents.insert(&file.name, root.clone());
        Ok(TiledDocument { file, root })
    }
}
