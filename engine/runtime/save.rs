//! Save files.

use super::{
    Session,
    stored::{self, Format},
};
use crate::{Fault, packs::Sources, script::Snapshot};
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, path::Path};

const FORMAT: Format = Format {
    name: "save",
    version: 1,
};

#[derive(Serialize, Deserialize)]
pub struct Save {
    game: String,
    /// Of the files that it was played under.
    fingerprints: BTreeMap<String, u64>,
    snapshot: Snapshot,
}

impl Save {
    pub fn of(session: &mut Session) -> Result<Self, Fault> {
        let (snapshot, sources) = (session.snapshot()?, &session.rules().sources);
        Ok(Self {
            game: sources.game().into(),
            fingerprints: sources.fingerprints(),
            snapshot,
        })
    }

    pub fn check_replaceable(path: &Path) -> Result<(), Fault> {
        FORMAT.check_replaceable(path)
    }

    pub fn write(&self, path: &Path) -> Result<(), Fault> {
        FORMAT.write(path, self)
    }

    pub(crate) fn encode(&self) -> Vec<u8> {
        FORMAT.encode(self)
    }

    pub(crate) fn decode(file: &str, bytes: &[u8]) -> Result<Snapshot, Fault> {
        Ok(FORMAT.decode::<Self>(file, bytes)?.snapshot)
    }

    /// Reads a save and hands its match to `open`. Returns that result, with a warning if the
    /// sources are not those that it was played under.
    pub fn open<T>(
        path: &Path,
        sources: &Sources,
        open: impl FnOnce(Snapshot) -> Result<T, Fault>,
    ) -> Result<(T, Option<Fault>), Fault> {
        let file = path.display().to_string();
        let save: Self = FORMAT.decode(&file, &stored::read(path)?)?;
        if save.game != sources.game() {
            return Err(Fault::in_file(
                file,
                format!("this is a save of {}, not of {}", save.game, sources.game()),
            ));
        }
        let changes = sources.changes_since(&save.fingerprints);
        let explain = |fault: Fault| changes.iter().take(20).fold(fault, Fault::note);
        let opened = open(save.snapshot).map_err(|fault| match fault.file() {
            Some(_) => explain(fault.note(format!("while opening {file}"))),
            None => explain(Fault::in_file(&file, fault.message())),
        })?;
        Ok((
            opened,
            (!changes.is_empty()).then(|| {
                explain(
                    Fault::in_file(file, "the rules have changed since this was saved").warning(),
                )
            }),
        ))
    }
}
