//! The envelope of saves and replays, and writing files whole.
//!
//! A file is a line that names its kind, then its format version and a checksum, both little-endian,
//! then postcard compressed with LZ4.

use crate::{Fault, format::decompress, limits};
use serde::{Serialize, de::DeserializeOwned};
use std::{fs, io::Write, path::Path};
use xxhash_rust::xxh3::xxh3_64;

pub struct Format {
    pub name: &'static str,
    pub version: u32,
}

impl Format {
    fn heading(&self) -> String {
        format!("Gridwright {}\n", self.name)
    }

    pub fn encode(&self, value: &impl Serialize) -> Vec<u8> {
        let body = lz4_flex::compress_prepend_size(&postcard::to_stdvec(value).unwrap_or_default());
        [
            self.heading().as_bytes(),
            &self.version.to_le_bytes(),
            &xxh3_64(&body).to_le_bytes(),
            &body,
        ]
        .concat()
    }

    pub fn damaged(&self, file: &str) -> Fault {
        Fault::in_file(file, format!("this {} is damaged or cut off", self.name))
    }

    fn body<'a>(&self, file: &str, bytes: &'a [u8]) -> Result<&'a [u8], Fault> {
        let Some(rest) = bytes.strip_prefix(self.heading().as_bytes()) else {
            let is_cut = self.heading().as_bytes().starts_with(bytes);
            return Err(if is_cut {
                self.damaged(file)
            } else {
                Fault::in_file(file, format!("this is not a Gridwright {}", self.name))
            });
        };
        let (&version, rest) = rest.split_first_chunk().ok_or_else(|| self.damaged(file))?;
        check_version(file, self.name, u32::from_le_bytes(version), self.version)?;
        let whole = rest
            .split_first_chunk()
            .filter(|(sum, body)| u64::from_le_bytes(**sum) == xxh3_64(body));
        whole
            .map(|(_, body)| body)
            .ok_or_else(|| self.damaged(file))
    }

    pub fn decode<T: DeserializeOwned>(&self, file: &str, bytes: &[u8]) -> Result<T, Fault> {
        decompress(self.body(file, bytes)?)
            .and_then(|bytes| postcard::from_bytes(&bytes).ok())
            .ok_or_else(|| self.damaged(file))
    }

    /// Fails if a file is there that this release cannot read, since that is never overwritten.
    pub fn check_replaceable(&self, path: &Path) -> Result<(), Fault> {
        if fs::metadata(path).is_ok_and(|about| about.len() > 0) {
            self.body(&path.display().to_string(), &read(path)?)
                .map_err(|fault| {
                    fault.note("it is left as it is; move it, or choose another name")
                })?;
        }
        Ok(())
    }

    pub fn write(&self, path: &Path, value: &impl Serialize) -> Result<(), Fault> {
        self.check_replaceable(path)?;
        write_atomically(path, &self.encode(value))
    }
}

pub fn check_version(file: &str, what: &str, found: u32, known: u32) -> Result<(), Fault> {
    match found {
        0 => Err(Fault::in_file(file, format!("this {what} is damaged"))),
        _ if found > known => Err(Fault::in_file(
            file,
            format!(
                "this {what} is from a newer Gridwright: its format is {found}, and this one reads up to {known}"
            ),
        )),
        _ => Ok(()),
    }
}

pub fn read(path: &Path) -> Result<Vec<u8>, Fault> {
    let fault = |cause: &dyn std::fmt::Display| {
        Fault::in_file(path.display(), format!("cannot read this file: {cause}"))
    };
    match fs::metadata(path).map_err(|cause| fault(&cause))? {
        about if !about.is_file() => Err(fault(&"it is not a plain file")),
        about if about.len() > limits::STORED_BYTES as u64 => Err(fault(&format!(
            "it is past the limit of {} MB",
            limits::STORED_BYTES >> 20
        ))),
        _ => fs::read(path).map_err(|cause| fault(&cause)),
    }
}

/// Makes the folder if need be. A kill at any moment leaves the old file or the new, whole.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> Result<(), Fault> {
    let write = || -> std::io::Result<()> {
        if fs::metadata(path).is_ok_and(|about| !about.is_file()) {
            return Err(std::io::Error::other("it is not a plain file"));
        }
        let folder = path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        let mut draft =
            tempfile::Builder::new().make_in(folder, |path| fs::File::create_new(path))?;
        draft.write_all(bytes)?;
        draft.as_file().sync_all()?;
        Ok(draft.persist(path).map(drop)?)
    };
    write()
        .map_err(|cause| Fault::in_file(path.display(), format!("cannot write this file: {cause}")))
}
