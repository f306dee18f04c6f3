//! What a match of format 2 holds beyond plain data: classes, functions, and objects as keys.

use crate::format::codec::List;
use crate::format::v1::Key;
use serde::{Deserialize, Serialize};

/// Where a name begins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum NameRoot {
    /// What the module of this full name returned.
    Module(String),
    /// What a game or mod has passed to `storable`.
    Given { pack: String, name: String },
    /// The globals of the vendor files of this game or mod.
    Vendor(String),
}

/// One step from a table towards a named value.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum NameStep {
    Key(Key),
    Metatable,
    /// From what `override` has put into a module to the function that it replaced.
    Overridden,
}

/// The way to a function or a table of the scripts, which the match holds in place of a copy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Name {
    pub root: NameRoot,
    #[serde(with = "List")]
    pub path: Vec<NameStep>,
}
