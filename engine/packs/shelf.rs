//! A place that holds games and mods: a folder, or files in memory.

use super::files::{Contents, FileBudget, is_data, is_wanted};
use super::unchanged::UnchangedFiles;
use super::{Files, is_litter};
use crate::{Fault, limits};
use std::collections::BTreeSet;
use std::fs::{self, DirEntry, Metadata};
use std::io::{BufReader, Cursor, ErrorKind, Read, Seek};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Files that are laid out as a project is.
#[derive(Clone)]
pub(super) enum Shelf {
    Folder(PathBuf, Arc<UnchangedFiles>),
    Memory(Arc<Files>),
}

/// A file that can be read in part.
pub(super) trait OpenFile: Read + Seek {}

impl<T: Read + Seek> OpenFile for T {}

impl Shelf {
    /// Returns the names in a folder. A missing folder is empty.
    pub fn list(&self, folder: &str) -> BTreeSet<String> {
        let mut names: BTreeSet<String> = match self {
            Self::Folder(root, _) => entries_of(&root.join(folder))
                .filter_map(|entry| entry.file_name().into_string().ok())
                .collect(),
            Self::Memory(files) => files_within(files, folder)
                .filter_map(|(path, _)| path.split('/').next())
                .map(str::to_owned)
                .collect(),
        };
        names.retain(|name| !is_litter(name));
        names
    }

    /// Goes by the listing, so that letter case counts on every system.
    pub fn has(&self, folder: &str, name: &str) -> bool {
        self.list(folder).contains(name)
    }

    /// Reads one file. Fails if it is unreadable, or larger than a whole mod may be.
    pub fn file(&self, path: &str) -> Result<Arc<[u8]>, Fault> {
        let bytes = match self {
            Self::Folder(root, _) => read_file(&root.join(path)),
            Self::Memory(files) => files
                .get(path)
                .cloned()
                .ok_or("there is no such file".into()),
        };
        bytes.map_err(|cause| Fault::in_file(path, cause))
    }

    /// Opens one file, unless it is missing or unreadable.
    pub fn open(&self, path: &str) -> Option<Box<dyn OpenFile>> {
        match self {
            Self::Folder(root, _) => {
                // To open a named pipe would wait for ever.
                let path = Some(root.join(path)).filter(|path| path.is_file())?;
                Some(Box::new(BufReader::new(fs::File::open(path).ok()?)))
            }
            Self::Memory(files) => Some(Box::new(Cursor::new(files.get(path)?.clone()))),
        }
    }

    /// Reads everything of use in a folder and below it. A missing folder is empty.
    ///
    /// Fails if a file is unreadable or past a limit, or if a link leads out of the folder.
    pub fn read(&self, folder: &str) -> Result<Contents, Fault> {
        match self {
            Self::Folder(root, known) => FolderReader::read(&root.join(folder), folder, known),
            Self::Memory(files) => {
                let mut found = Contents::default();
                for (path, bytes) in files_within(files, folder) {
                    if is_wanted(path) {
                        found.files.insert(path.into(), bytes.clone());
                    } else {
                        found.skip(path);
                    }
                }
                Ok(found)
            }
        }
    }
}

/// Returns the files below a folder, with their paths from there.
fn files_within<'a>(
    files: &'a Files,
    folder: &str,
) -> impl Iterator<Item = (&'a str, &'a Arc<[u8]>)> {
    let prefix = format!("{folder}/");
    files
        .range(prefix.clone()..)
        .map_while(move |(path, bytes)| Some((path.strip_prefix(&prefix)?, bytes)))
}

fn entries_of(folder: &Path) -> impl Iterator<Item = DirEntry> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten()
}

fn read_file(path: &Path) -> Result<Arc<[u8]>, String> {
    let metadata = fs::metadata(path).map_err(|cause| cause.to_string())?;
    if !metadata.is_file() {
        return Err("this is not a file".into());
    }
    if metadata.len() > limits::PACK_BYTES {
        let megabytes = limits::PACK_BYTES >> 20;
        return Err(format!(
            "this file is too large: the limit is {megabytes} MB"
        ));
    }
    let bytes = fs::read(path).map_err(|cause| cause.to_string())?;
    Ok(bytes.into())
}

struct FolderReader<'a> {
    /// The folder's path, with links resolved.
    top: PathBuf,
    /// What errors call the folder.
    label: &'a str,
    known: &'a UnchangedFiles,
    found: Contents,
    budget: FileBudget,
}

impl<'a> FolderReader<'a> {
    fn read(folder: &Path, label: &'a str, known: &'a UnchangedFiles) -> Result<Contents, Fault> {
        let Ok(top) = folder.canonicalize() else {
            return Ok(Contents::default());
        };
        let mut reader = Self {
            top,
            label,
            known,
            found: Contents::default(),
            budget: FileBudget::default(),
        };
        reader.add_folder("")?;
        Ok(reader.found)
    }

    /// `prefix` is a path from the top with a closing slash, or else empty.
    fn add_folder(&mut self, prefix: &str) -> Result<(), Fault> {
        for entry in entries_of(&self.top.join(prefix)) {
            let name = entry.file_name().to_string_lossy().into_owned();
            // A file can go at any moment while an editor saves. The watcher then reads again.
            let Ok(metadata) = fs::metadata(entry.path()) else {
                continue;
            };
            let path = format!("{prefix}{name}");
            if metadata.is_dir() && !is_litter(&name) {
                self.admit(&entry, &path, 0)?;
                self.add_folder(&format!("{path}/"))?;
            } else if metadata.is_file() && self.wants(&name, &path) {
                self.admit(&entry, &path, metadata.len())?;
                self.add_file(&entry, &metadata, path)?;
            } else if metadata.is_file() {
                self.found.skip(&path);
            }
        }
        Ok(())
    }

    /// Data counts only in a content folder, so that a mod's notes and tools cannot fail it.
    fn wants(&self, name: &str, path: &str) -> bool {
        let is_content = self.label.starts_with("content/") || path.starts_with("content/");
        is_wanted(name) && (is_content || !is_data(name))
    }

    /// Fails if an entry is a link that leads out of the folder, or is past a limit.
    fn admit(&mut self, entry: &DirEntry, path: &str, bytes: u64) -> Result<(), Fault> {
        if self.leads_out(entry) {
            let label = self.label;
            let cause = format!("this link leads out of {label}; copy the file in instead");
            return Err(self.fault(path, cause));
        }
        self.budget
            .spend(bytes)
            .map_err(|cause| self.fault(path, cause))
    }

    fn leads_out(&self, entry: &DirEntry) -> bool {
        let is_link = entry.file_type().is_ok_and(|kind| kind.is_symlink());
        let is_inside = |target: PathBuf| target.starts_with(&self.top);
        is_link && !entry.path().canonicalize().is_ok_and(is_inside)
    }

    fn add_file(
        &mut self,
        entry: &DirEntry,
        metadata: &Metadata,
        path: String,
    ) -> Result<(), Fault> {
        match self.known.read(&entry.path(), metadata) {
            Ok(bytes) => {
                self.found.files.insert(path, bytes);
                Ok(())
            }
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(()),
            Err(cause) => Err(self.fault(&path, cause.to_string())),
        }
    }

    fn fault(&self, path: &str, cause: String) -> Fault {
        Fault::in_file(format!("{}/{path}", self.label), cause)
    }
}
