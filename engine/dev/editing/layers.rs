//! The RON files of a game and its mods as values that can be changed, and what each of them says
//! of a path.

use super::rewrite::rewritten;
use super::values::{OPERAND, entries_of, is_same, operand_of, put, value_at};
use super::writer::to_ron_file;
use crate::Fault;
use crate::content::{Key, Node, NodeValue, parse_for};
use crate::packs::{Pack, Sources};
use std::collections::{BTreeMap, BTreeSet};

/// A file of one of the packs. These sort in the order in which they merge.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct PackFile {
    /// The pack's place in load order.
    pub pack: usize,
    /// The file's path in the pack.
    pub name: String,
}

impl PackFile {
    /// Names the file that would be the content at a path.
    pub fn for_content(pack: usize, path: &[Key]) -> Self {
        let folders: Vec<String> = path.iter().map(Key::to_string).collect();
        let name = format!("content/{}.ron", folders.join("/"));
        Self { pack, name }
    }

    /// Returns the path of the content that it is, unless it is no RON content.
    pub fn content_path(&self) -> Option<Vec<Key>> {
        let stem = self.name.strip_prefix("content/")?.strip_suffix(".ron")?;
        Some(stem.split('/').map(Key::from).collect())
    }
}

/// What one file has for a path of content.
#[derive(Clone)]
pub(super) struct ContentLayer {
    pub file: PackFile,
    /// The keys that lead to the value in the file, through any `Replace` or `Append`.
    pub keys: Vec<Key>,
    pub value: Node,
    /// Whether it adds to the list of the files before it.
    pub appends: bool,
    /// Whether it is within a `Replace`, so that the files before it do not count.
    pub replaces: bool,
}

/// A file's bytes, before and after its edits.
pub(super) struct RewrittenFile {
    pub file: PackFile,
    /// It is `None` for a new file.
    pub old: Option<Vec<u8>>,
    pub new: Vec<u8>,
}

/// The files that edits have looked at, as they stand after those edits.
pub(super) struct OpenFiles<'a> {
    sources: &'a Sources,
    values: BTreeMap<PackFile, Node>,
    changed: BTreeSet<PackFile>,
}

impl<'a> OpenFiles<'a> {
    pub fn new(sources: &'a Sources) -> Self {
        Self {
            sources,
            values: BTreeMap::new(),
            changed: BTreeSet::new(),
        }
    }

    /// Returns a file's value, which is `Nil` if there is no such file.
    pub fn value(&mut self, file: &PackFile) -> Result<&mut Node, Fault> {
        if !self.values.contains_key(file) {
            let value = read(&self.sources.packs[file.pack], &file.name)?;
            self.values.insert(file.clone(), value);
        }
        Ok(self.values.get_mut(file).expect("it has just been read"))
    }

    /// Returns the layers that make up the value at a path, first to last. The path must not lead
    /// into a list.
    pub fn layers(&mut self, path: &[Key]) -> Result<Vec<ContentLayer>, Fault> {
        let mut files: BTreeSet<PackFile> = self.changed.clone();
        for (pack, Pack { files: own, .. }) in self.sources.packs.iter().enumerate() {
            files.extend(own.keys().cloned().map(|name| PackFile { pack, name }));
        }
        let mut layers = Vec::new();
        for file in files {
            if file
                .content_path()
                .is_some_and(|own| path.starts_with(&own))
            {
                layers.extend(self.layer(&file, path)?);
            }
        }
        Ok(layers)
    }

    fn layer(&mut self, file: &PackFile, path: &[Key]) -> Result<Option<ContentLayer>, Fault> {
        let mut keys = self.keys_in(file, path)?;
        let depth = file.content_path().unwrap_or_default().len();
        let root = self.value(file)?;
        let Some(mut value) = find_even_nil(root, &keys) else {
            return Ok(None);
        };
        let replaces = keys.len() > path.len() - depth;
        let addition = operand_of(value, "Append");
        if let Some(items) = addition {
            keys.push(OPERAND);
            value = items;
        }
        Ok(Some(ContentLayer {
            file: file.clone(),
            keys,
            value: value.clone(),
            appends: addition.is_some(),
            replaces,
        }))
    }

    /// Returns the keys under which a file has, or would have, the value at a path of content.
    pub fn keys_in(&mut self, file: &PackFile, path: &[Key]) -> Result<Vec<Key>, Fault> {
        let depth = file.content_path().unwrap_or_default().len();
        let root = self.value(file)?;
        let mut keys = Vec::new();
        let mut rest = path[depth..].iter();
        loop {
            let node = root.find(&keys);
            if node.is_some_and(|node| operand_of(node, "Replace").is_some()) {
                keys.push(OPERAND);
            }
            match rest.next() {
                Some(key) => keys.push(key.clone()),
                None => return Ok(keys),
            }
        }
    }

    /// Sets a value in a file. Fails if the keys lead through what is no table.
    pub fn set(&mut self, file: &PackFile, keys: &[Key], new: Node) -> Result<(), Fault> {
        let path = self.sources.packs[file.pack].path(&file.name);
        let root = self.value(file)?;
        if is_same(&value_at(root, keys), &new) {
            return Ok(());
        }
        if !put(root, keys, new) {
            let cause = format!("this file has no room for {}", Key::join(keys));
            return Err(Fault::in_file(path, cause));
        }
        self.changed.insert(file.clone());
        Ok(())
    }

    /// Returns the files that have changed. Fails if RON cannot hold one of their values.
    pub fn finish(self) -> Result<Vec<RewrittenFile>, Fault> {
        let mut files = Vec::new();
        for file in self.changed {
            let pack = &self.sources.packs[file.pack];
            let value = &self.values[&file];
            let old = pack.files.get(&file.name).map(|bytes| bytes.to_vec());
            let new = match &old {
                Some(old) => rewritten(&pack.path(&file.name), old, pack.engine_version()?, value)?,
                None => to_ron_file(value).into_bytes(),
            };
            files.push(RewrittenFile { file, old, new });
        }
        Ok(files)
    }
}

fn read(pack: &Pack, name: &str) -> Result<Node, Fault> {
    match pack.source(name) {
        Some(source) => parse_for(&source?, pack.engine_version()?),
        None => Ok(NodeValue::Nil.into()),
    }
}

/// A mod's `None` removes a value, so it counts as a layer.
fn find_even_nil<'a>(root: &'a Node, keys: &[Key]) -> Option<&'a Node> {
    keys.iter()
        .try_fold(root, |node, key| entries_of(node)?.get(key))
}
