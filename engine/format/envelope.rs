//! The envelope of the binary files.
//!
//! A file is a line that names its kind, then its format version and a checksum of the rest, both
//! little-endian, and then its compressed body.

use super::codec::{self, TooLarge};
use super::{migrate, v1, v2};
use crate::fault::Fault;
use crate::limits;
use serde::Serialize;
use xxhash_rust::xxh3::xxh3_64;

/// The release that new files name as their maker.
pub const ENGINE_VERSION: &str = env!("CARGO_PKG_VERSION");

/// The format that new files are written in.
const CURRENT_FORMAT: u32 = 2;

/// What a binary file holds.
#[derive(Clone, Copy)]
pub enum FileKind {
    Save,
    Replay,
    Recovery,
}

impl FileKind {
    fn name(self) -> &'static str {
        match self {
            Self::Save => "save",
            Self::Replay => "replay",
            Self::Recovery => "recovery file",
        }
    }

    fn heading(self) -> String {
        format!("Gridwright {}\n", self.name())
    }

    /// Says that a file of this kind does not hold together.
    pub fn damaged(self, file: &str) -> Fault {
        Fault::in_file(file, format!("this {} is damaged or cut off", self.name()))
    }

    /// Makes a file's bytes from a body in the current format. Fails if they would be too large
    /// to be read again.
    pub fn seal(self, file: &str, body: &impl Serialize) -> Result<Vec<u8>, Fault> {
        let too_large = |error: TooLarge| {
            Fault::in_file(file, error.message(self.name())).note("the file is left as it was")
        };
        let body = codec::compress(&codec::encode(body).map_err(too_large)?);
        let mut bytes = self.heading().into_bytes();
        bytes.extend(CURRENT_FORMAT.to_le_bytes());
        bytes.extend(xxh3_64(&body).to_le_bytes());
        // A body that cannot be compressed comes out a little larger.
        if bytes.len() + body.len() > limits::STORED_BYTES {
            return Err(too_large(TooLarge));
        }
        bytes.extend(body);
        Ok(bytes)
    }

    /// Fails unless the bytes are a whole file of this kind, in a format that this release reads.
    pub fn check(self, file: &str, bytes: &[u8]) -> Result<(), Fault> {
        self.split(file, bytes)?;
        Ok(())
    }

    /// Takes a file's body out. Fails as [`Self::check`] does.
    pub fn open<'a>(self, file: &'a str, bytes: &[u8]) -> Result<FileBody<'a>, Fault> {
        let (format, packed) = self.split(file, bytes)?;
        Ok(FileBody {
            kind: self,
            file,
            format,
            bytes: codec::decompress(packed).ok_or_else(|| self.damaged(file))?,
        })
    }

    /// Returns the format version and the compressed body.
    fn split<'a>(self, file: &str, bytes: &'a [u8]) -> Result<(u32, &'a [u8]), Fault> {
        let heading = self.heading().into_bytes();
        if heading.starts_with(bytes) {
            return Err(self.damaged(file));
        }
        let Some(rest) = bytes.strip_prefix(&heading[..]) else {
            let message = format!("this is not a Gridwright {}", self.name());
            return Err(Fault::in_file(file, message));
        };

        let (format, rest) = rest.split_first_chunk().ok_or_else(|| self.damaged(file))?;
        let format = u32::from_le_bytes(*format);
        check_version(file, self.name(), format, CURRENT_FORMAT)?;

        let (checksum, body) = rest.split_first_chunk().ok_or_else(|| self.damaged(file))?;
        if u64::from_le_bytes(*checksum) != xxh3_64(body) {
            return Err(self.damaged(file));
        }
        Ok((format, body))
    }
}

/// Fails unless `found` is a format version from 1 to `newest`.
pub fn check_version(file: &str, what: &str, found: u32, newest: u32) -> Result<(), Fault> {
    if found == 0 {
        return Err(Fault::in_file(file, format!("this {what} is damaged")));
    }
    if found > newest {
        let message = format!(
            "this {what} is from a newer Gridwright: its format is {found}, \
             and this one reads up to {newest}"
        );
        return Err(Fault::in_file(file, message));
    }
    Ok(())
}

/// A file's uncompressed body, of any format version. What is decoded from it borrows its bytes.
pub struct FileBody<'a> {
    kind: FileKind,
    file: &'a str,
    format: u32,
    bytes: Vec<u8>,
}

impl FileBody<'_> {
    /// Reads a save, and brings it to the current format. Fails if it is damaged.
    pub fn save(&self) -> Result<v2::Save<'_>, Fault> {
        let save = match self.format {
            1 => codec::decode::<v1::Save>(&self.bytes).map(migrate::save),
            _ => codec::decode(&self.bytes),
        };
        save.ok_or_else(|| self.kind.damaged(self.file))
    }

    /// Reads a replay, and brings it to the current format. Fails if it is damaged.
    pub fn replay(&self) -> Result<v2::Replay<'_>, Fault> {
        let replay = match self.format {
            1 => codec::decode::<v1::Replay>(&self.bytes).and_then(migrate::replay),
            _ => codec::decode(&self.bytes),
        };
        replay.ok_or_else(|| self.kind.damaged(self.file))
    }

    /// Reads a recovery file, of which format 1 had none. Fails if it is damaged.
    pub fn recovery(&self) -> Result<v2::Recovery<'_>, Fault> {
        codec::decode(&self.bytes).ok_or_else(|| self.kind.damaged(self.file))
    }
}
