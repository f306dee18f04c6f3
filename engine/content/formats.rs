//! Reading the files of content folders into one tree, each in its format.

use super::import::{ImportedMaps, Importer};
use super::syntax::{Locator, parse_csv, parse_for, parse_json};
use super::{ContentFile, EngineVersion, Node, NodeValue, Tree};
use crate::Fault;
use rustc_hash::{FxHashMap, FxHashSet};
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq)]
enum ContentFormat {
    Ron,
    Json,
    Text,
    Csv,
    Tiled,
    Ldtk,
}

impl ContentFormat {
    /// Returns `None` for a file that is read only when another names it, such as a picture.
    fn of(file: &ContentFile) -> Option<Self> {
        match file.extension().as_str() {
            "ron" => Some(Self::Ron),
            "json" => Some(Self::Json),
            "txt" => Some(Self::Text),
            "csv" => Some(Self::Csv),
            "tmx" | "tmj" => Some(Self::Tiled),
            "ldtk" => Some(Self::Ldtk),
            _ => None,
        }
    }
}

/// What the files of a game's and its mods' content folders hold.
pub struct FolderContent {
    /// Their values, merged.
    pub tree: Tree,
    /// The tiles of their maps.
    pub maps: ImportedMaps,
    /// What was left unread.
    pub warnings: Vec<Fault>,
}

impl FolderContent {
    /// Reads files that are in load order. `is_read` tells whether a script has a name.
    ///
    /// Fails at the first file that is wrong, or that would be the same value as its neighbour.
    pub fn read(files: &[ContentFile], is_read: impl Fn(&str) -> bool) -> Result<Self, Fault> {
        let mut tree = Tree::default();
        let mut importer = Importer::new(files);
        let mut unread = Vec::new();
        let mut taken = FxHashMap::default();
        let ldtk_folders = ldtk_folders(files);
        for file in files {
            let Some(format) = ContentFormat::of(file) else {
                continue;
            };
            if format != ContentFormat::Ron {
                if is_within(file, &ldtk_folders) {
                    continue;
                }
                if file.version == EngineVersion::FIRST {
                    if seems_wanted(file, format, &is_read) {
                        unread.push(file);
                    }
                    continue;
                }
            }
            if let Some(other) = taken.insert((&file.pack, file.stem()), file) {
                return Err(same_value(file, other));
            }
            add_file(&mut tree, &mut importer, file, format)?;
        }
        let by_pack = unread.chunk_by(|a, b| a.pack == b.pack);
        let mut warnings: Vec<Fault> = by_pack.map(needs_version_line).collect();
        warnings.append(&mut importer.warnings);
        Ok(Self {
            tree,
            maps: importer.finish(),
            warnings,
        })
    }
}

fn add_file<'a>(
    tree: &mut Tree,
    importer: &mut Importer<'a>,
    file: &'a ContentFile,
    format: ContentFormat,
) -> Result<(), Fault> {
    let node = match format {
        ContentFormat::Ron => {
            Arc::unwrap_or_clone(file.parsed("RON", |source| parse_for(source, file.version))?)
        }
        ContentFormat::Json => Arc::unwrap_or_clone(file.parsed("JSON", parse_json)?),
        ContentFormat::Csv => Arc::unwrap_or_clone(file.parsed("CSV", parse_csv)?),
        ContentFormat::Text => {
            let source = file.source()?;
            let top = Locator::new(&source).place(0);
            Node::at(NodeValue::Text(source.text.clone()), &top)
        }
        ContentFormat::Tiled => importer.tiled_map(file)?,
        ContentFormat::Ldtk => importer.ldtk_project(file)?,
    };
    match format {
        ContentFormat::Ron | ContentFormat::Json => tree.add_file(file.stem(), node, file.is_patch),
        _ => tree.add_document(file.stem(), node, file.is_patch),
    }
}

/// Returns the folders that have the name of an LDtk project. It keeps its backups and its exports
/// there, beside its levels.
fn ldtk_folders(files: &[ContentFile]) -> FxHashSet<&str> {
    let is_project = |file: &&ContentFile| ContentFormat::of(file) == Some(ContentFormat::Ldtk);
    let projects = files.iter().filter(is_project);
    projects.map(ContentFile::stem).collect()
}

fn is_within(file: &ContentFile, folders: &FxHashSet<&str>) -> bool {
    let mut slashes = file.name.match_indices('/');
    slashes.any(|(end, _)| folders.contains(&file.name[..end]))
}

/// A text file that no script names is most likely a note for people, such as a licence.
fn seems_wanted(file: &ContentFile, format: ContentFormat, is_read: impl Fn(&str) -> bool) -> bool {
    format != ContentFormat::Text || file.stem().split('/').any(is_read)
}

fn same_value(file: &ContentFile, other: &ContentFile) -> Fault {
    let path = file.stem().replace('/', ".");
    let other = &other.path;
    let cause = format!("this and {other} would both be content.{path}; rename or remove one");
    Fault::in_file(&file.path, cause)
}

/// Warns of some files of one game or mod, which are not read for want of its version line.
fn needs_version_line(files: &[&ContentFile]) -> Fault {
    let first = files[0];
    let main_file = if first.is_patch {
        "mod.ron"
    } else {
        "game.ron"
    };
    let line = format!("{}: \"{}\"", EngineVersion::FIELD, EngineVersion::current());
    let cause = format!("this file is content only if {main_file} has the line {line}");
    let mut warning = Fault::in_file(&first.path, cause).warning();
    if let [_, second, rest @ ..] = files {
        let others = match rest.len() {
            0 => second.path.clone(),
            count => format!("{} and {count} more", second.path),
        };
        warning = warning.note(format!("the same goes for {others}"));
    }
    warning
}
