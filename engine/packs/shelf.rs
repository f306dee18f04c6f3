//! A place that holds games and mods: a folder, or files in memory.

use crate::{Fault, limits};
use std::{
    collections::{BTreeMap, BTreeSet},
    fs,
    io::ErrorKind,
    path::{Path, PathBuf},
    sync::Arc,
};

/// Files by their path, with `/` between folders.
pub type Files = BTreeMap<String, Arc<[u8]>>;

#[derive(Clone)]
pub enum Shelf {
    Folder(PathBuf),
    Memory(Arc<Files>),
}

/// Editors' swap and backup files, and what archivers add.
pub fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '#', '~']) || name.ends_with('~') || name == "__MACOSX"
}

pub fn is_wanted(path: &str) -> bool {
    let extension = path
        .rsplit_once('.')
        .map(|(_, extension)| extension.to_lowercase());
    !path.split('/').any(is_litter)
        && matches!(
            extension.as_deref(),
            Some("lua" | "ron" | "png" | "wav" | "ogg" | "gwsave")
        )
}

/// Keeps a game or mod within its limits while it is read.
#[derive(Default)]
pub struct Allowance {
    bytes: u64,
    files: usize,
}

impl Allowance {
    pub fn take(&mut self, bytes: u64) -> Result<(), String> {
        self.bytes = self.bytes.saturating_add(bytes);
        self.files += 1;
        if bytes > limits::FILE_BYTES {
            Err(format!(
                "this is past the limit of {} MB for a file",
                limits::FILE_BYTES >> 20
            ))
        } else if self.bytes > limits::PACK_BYTES || self.files > limits::PACK_FILES {
            let (megabytes, files) = (limits::PACK_BYTES >> 20, limits::PACK_FILES);
            Err(format!(
                "this is past the limit of {megabytes} MB or {files} files for a game or mod"
            ))
        } else {
            Ok(())
        }
    }
}

impl Shelf {
    /// The names in a folder.
    pub fn list(&self, folder: &str) -> BTreeSet<String> {
        let names: BTreeSet<String> = match self {
            Self::Folder(root) => {
                let entries = fs::read_dir(root.join(folder))
                    .into_iter()
                    .flatten()
                    .flatten();
                entries
                    .filter_map(|entry| entry.file_name().into_string().ok())
                    .collect()
            }
            Self::Memory(files) => within(files, folder)
                .filter_map(|(path, _)| Some(path.split('/').next()?.into()))
                .collect(),
        };
        names.into_iter().filter(|name| !is_litter(name)).collect()
    }

    /// Goes by the listing, so that letter case counts on every system.
    pub fn has(&self, folder: &str, name: &str) -> bool {
        self.list(folder).contains(name)
    }

    pub fn file(&self, path: &str) -> Result<Arc<[u8]>, Fault> {
        match self {
            Self::Folder(root) => match fs::metadata(root.join(path)) {
                Ok(about) if about.len() > limits::PACK_BYTES => {
                    Err(Fault::in_file(path, "this file is too large"))
                }
                _ => Ok(fs::read(root.join(path))
                    .map_err(|cause| Fault::in_file(path, cause))?
                    .into()),
            },
            Self::Memory(files) => files
                .get(path)
                .cloned()
                .ok_or_else(|| Fault::in_file(path, "there is no such file")),
        }
    }

    /// Everything of use in a folder and below it. A missing folder is empty.
    pub fn read(&self, folder: &str) -> Result<Files, Fault> {
        let mut files = Files::new();
        match self {
            Self::Memory(all) => {
                files.extend(
                    within(all, folder)
                        .filter(|(path, _)| is_wanted(path))
                        .map(|(path, bytes)| (path.into(), bytes.clone())),
                );
            }
            Self::Folder(root) => {
                if let Ok(top) = root.join(folder).canonicalize() {
                    Walker {
                        top: &top,
                        label: folder,
                        files: &mut files,
                        allowance: Allowance::default(),
                    }
                    .walk("")?;
                }
            }
        }
        Ok(files)
    }
}

fn within<'a>(files: &'a Files, folder: &str) -> impl Iterator<Item = (&'a str, &'a Arc<[u8]>)> {
    let prefix = format!("{folder}/");
    files
        .range(prefix.clone()..)
        .map_while(move |(path, bytes)| Some((path.strip_prefix(&prefix)?, bytes)))
}

struct Walker<'a> {
    top: &'a Path,
    label: &'a str,
    files: &'a mut Files,
    allowance: Allowance,
}

impl Walker<'_> {
    fn walk(&mut self, inside: &str) -> Result<(), Fault> {
        for entry in fs::read_dir(self.top.join(inside))
            .into_iter()
            .flatten()
            .flatten()
        {
            let name = entry.file_name().to_string_lossy().into_owned();
            let (path, label) = (format!("{inside}{name}"), self.label);
            let fault =
                |cause: &dyn ToString| Fault::in_file(format!("{label}/{path}"), cause.to_string());
            // A file can go at any moment while an editor saves. The watcher then reads again.
            let Ok(about) = fs::metadata(entry.path()) else {
                continue;
            };
            if is_litter(&name) || !(about.is_dir() || about.is_file() && is_wanted(&name)) {
                continue;
            }
            let is_link = entry.file_type().is_ok_and(|kind| kind.is_symlink());
            if is_link
                && !entry
                    .path()
                    .canonicalize()
                    .is_ok_and(|target| target.starts_with(self.top))
            {
                return Err(fault(&format!(
                    "this link leads out of {label}; copy the file in instead"
                )));
            }
            self.allowance
                .take(if about.is_dir() { 0 } else { about.len() })
                .map_err(|cause| fault(&cause))?;
            if about.is_dir() {
                self.walk(&format!("{path}/"))?;
                continue;
            }
            match fs::read(entry.path()) {
                Ok(bytes) => drop(self.files.insert(path, bytes.into())),
                Err(cause) if cause.kind() == ErrorKind::NotFound => {}
                Err(cause) => return Err(fault(&cause)),
            }
        }
        Ok(())
    }
}
