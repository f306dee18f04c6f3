//! Choosing the file that an edit belongs in, and what to write there.

use super::edit::ContentEdit;
use super::layers::{ContentLayer, OpenFiles, PackFile};
use super::own_mod::MANIFEST;
use super::values::{SharedEnds, entries_of, operation, path_to, put, text_node};
use crate::Fault;
use crate::content::{Key, Node, NodeValue, Place};
use crate::packs::{Role, Sources};
use std::collections::BTreeSet;

const REQUIRED: &str = "dependencies";
const OPTIONAL: &str = "optional_dependencies";

/// Why an edit has not been placed.
pub(super) enum PlacingError {
    /// It belongs in the user's own mod, which is not among the sources.
    NeedsMod,
    Refused(Fault),
}

impl From<Fault> for PlacingError {
    fn from(fault: Fault) -> Self {
        Self::Refused(fault)
    }
}

type Placed = Result<(), PlacingError>;

/// Puts edits into the files of some sources.
pub(super) struct EditPlacer<'a> {
    pub sources: &'a Sources,
    /// The content that they make.
    pub content: &'a Node,
    /// Whether each pack's files may be written.
    pub writable: Vec<bool>,
    /// The place of the mod that takes what the other packs cannot.
    pub own_mod: Option<usize>,
    pub files: OpenFiles<'a>,
    /// The packs whose values have been overridden in that mod.
    pub overridden: BTreeSet<usize>,
}

impl EditPlacer<'_> {
    /// Fails if the value comes from a file that is not RON, or if there is no such path.
    pub fn place(&mut self, edit: &ContentEdit) -> Placed {
        let known = known_length(self.content, &edit.path);
        if let Some(node) = self.content.find(&edit.path[..known]) {
            check_format(&node.place)?;
        }
        let is_list = |length: &usize| {
            let node = self.content.find(&edit.path[..*length]);
            node.is_some_and(|node| matches!(node.value, NodeValue::List(_)))
        };
        match (0..=known).find(is_list) {
            Some(length) if length < edit.path.len() || is_list_value(&edit.new) => {
                self.place_in_list(edit, length)
            }
            _ => self.place_in_table(&edit.path, edit.new.clone()),
        }
    }

    fn place_in_table(&mut self, path: &[Key], new: Node) -> Placed {
        let mut layers = self.files.layers(path)?;
        let Some(last) = layers.pop() else {
            return self.add(path, new);
        };
        let is_alone = last.replaces || layers.is_empty();
        if !self.writable[last.file.pack] {
            let file = self.override_file(&last.file, REQUIRED)?;
            return self.set(&file, path, as_patch(new));
        }
        // A file cannot be empty, so it says `Remove` as a patch does.
        if is_alone && !(last.keys.is_empty() && new.value == NodeValue::Nil) {
            return self.set(&last.file, path, new);
        }
        self.set(&last.file, path, as_patch(new))
    }

    fn set(&mut self, file: &PackFile, path: &[Key], new: Node) -> Placed {
        let keys = self.files.keys_in(file, path)?;
        Ok(self.files.set(file, &keys, new)?)
    }

    /// A new value goes where its table began. In a folder, it is a new file.
    fn add(&mut self, path: &[Key], new: Node) -> Placed {
        let known = known_length(self.content, path).min(path.len().saturating_sub(1));
        let parent = self.content.find(&path[..known]).unwrap_or(self.content);
        let packs = &self.sources.packs;
        let pack = packs
            .iter()
            .position(|pack| pack.name == parent.place.pack())
            .or_else(|| packs.iter().position(|pack| pack.role == Role::Game))
            .unwrap_or_default();
        let layers = self.files.layers(&path[..known])?;
        let mut file = match layers.into_iter().find(|layer| layer.file.pack == pack) {
            Some(layer) => layer.file,
            None => PackFile::for_content(pack, file_path(path, known)?),
        };
        if !self.writable[pack] {
            file = self.override_file(&file, REQUIRED)?;
        }
        self.set(&file, path, new)
    }

    /// Places an edit of a list or of what is in it. The list is at the path's first keys.
    fn place_in_list(&mut self, edit: &ContentEdit, length: usize) -> Placed {
        let (path, within) = edit.path.split_at(length);
        let mut layers = self.files.layers(path)?;
        let first = layers.iter().rposition(|layer| !layer.appends);
        layers.drain(..first.unwrap_or_default());
        let old: Vec<Node> = layers.iter().flat_map(items_of).cloned().collect();
        let mut list = Node::from(NodeValue::List(old.clone()));
        if !put(&mut list, within, edit.new.clone()) {
            let cause = format!("no RON file has {}", Key::join(&edit.path));
            return Err(Fault::new(cause).into());
        }
        let Some(last) = layers.last() else {
            return self.add(path, list);
        };
        let new = list.list()?;
        let shared = SharedEnds::of(&old, new);

        // From last to first, so that a new last item goes into the last file.
        let mut after = 0;
        for layer in layers.iter().rev() {
            let count = items_of(layer).len();
            let before = old.len() - after - count;
            if self.writable[layer.file.pack] && before <= shared.start && after <= shared.end {
                let items = NodeValue::List(new[before..new.len() - after].to_vec());
                return Ok(self.files.set(&layer.file, &layer.keys, items.into())?);
            }
            after += count;
        }
        if shared.start == old.len() {
            return self.append(path, &layers, &new[old.len()..]);
        }

        // A mod cannot change one item of a list, so it takes a copy of them all.
        let mut file = last.file.clone();
        for layer in &layers {
            file = self.override_file(&layer.file, REQUIRED)?;
        }
        self.set(&file, path, list)
    }

    fn append(&mut self, path: &[Key], layers: &[ContentLayer], added: &[Node]) -> Placed {
        let mut file = layers[0].file.clone();
        for layer in layers {
            file = self.override_file(&layer.file, OPTIONAL)?;
        }
        if let Some(own) = layers.iter().find(|layer| layer.file.pack == file.pack) {
            let later = &self.sources.packs[layers[layers.len() - 1].file.pack].name;
            let cause = format!("the mod {later} adds to this list later; switch it off first");
            return Err(own.value.place.fault(cause).into());
        }
        let items = NodeValue::List(added.to_vec()).into();
        self.set(&file, path, operation("Append", items))
    }

    /// Returns the own mod's file that merges over another, and makes that mod load later.
    fn override_file(&mut self, other: &PackFile, field: &str) -> Result<PackFile, PlacingError> {
        let pack = self.own_mod.ok_or(PlacingError::NeedsMod)?;
        let other_pack = &self.sources.packs[other.pack];
        if other.pack != pack {
            self.overridden.insert(other.pack);
            if other_pack.role == Role::Mod {
                self.depend(pack, &other_pack.name, field)?;
            }
        }
        let name = other.name.clone();
        Ok(PackFile { pack, name })
    }

    fn depend(&mut self, pack: usize, other: &str, field: &str) -> Result<(), Fault> {
        let name = MANIFEST.into();
        let file = PackFile { pack, name };
        let manifest = self.files.value(&file)?;
        let names_it = |field| {
            manifest.field(field).is_some_and(|names| {
                let list = names.list().unwrap_or_default();
                names.field(other).is_some() || list.contains(&text_node(other))
            })
        };
        if names_it(REQUIRED) || names_it(field) {
            return Ok(());
        }
        let keys = [Key::from(field)];
        match manifest.field(field).map(|names| &names.value) {
            Some(NodeValue::List(names)) => {
                let names = [names.as_slice(), &[text_node(other)]].concat();
                self.files.set(&file, &keys, NodeValue::List(names).into())
            }
            _ => self
                .files
                .set(&file, &path_to(&keys, other), text_node("*")),
        }
    }
}

/// Returns how many of a path's keys lead to a value.
pub(super) fn known_length(content: &Node, path: &[Key]) -> usize {
    let is_known = |length: &usize| content.find(&path[..*length]).is_some();
    (0..=path.len()).rfind(is_known).unwrap_or_default()
}

/// Returns the path of the file for a new value, of whose path some keys are folders. Fails unless
/// the next key can name a file.
fn file_path(path: &[Key], folders: usize) -> Result<&[Key], Fault> {
    let is_plain = |letter: char| letter.is_alphanumeric() || letter == '_' || letter == '-';
    match path.get(folders) {
        Some(Key::Text(name)) if !name.is_empty() && name.chars().all(is_plain) => {
            Ok(&path[..=folders])
        }
        _ => Err(Fault::new(format!(
            "{:?} would be a file, whose name may have only letters, digits, _ and -",
            Key::join(path)
        ))),
    }
}

fn is_list_value(node: &Node) -> bool {
    matches!(node.value, NodeValue::List(_))
}

fn items_of(layer: &ContentLayer) -> &[Node] {
    layer.value.list().unwrap_or_default()
}

/// Returns what a mod writes to put a value in place of another, and not merge with it.
fn as_patch(new: Node) -> Node {
    if new.value == NodeValue::Nil {
        NodeValue::Word("Remove".into()).into()
    } else if entries_of(&new).is_some() {
        operation("Replace", new)
    } else {
        new
    }
}

/// Fails for a value that was read from a data file of another format than RON. What a script or
/// the command line has set may well be in a RON file too, so that is tried.
pub fn check_format(place: &Place) -> Result<(), Fault> {
    let Some(source) = &place.source else {
        return Ok(());
    };
    let path = &source.path;
    if source.pack.is_empty() || path.ends_with(".ron") || path.ends_with(".lua") {
        return Ok(());
    }
    let cause = "only RON files are written, and this is not one; change it in its own editor";
    Err(Fault::in_file(path, cause))
}
