//! The files of a content folder that are not RON.

use super::Node;
use crate::fault::{Fault, unknown};
use std::collections::BTreeMap;
use std::sync::Arc;

/// Pictures and recordings, by their path in a content folder. A mod's replace the game's.
pub type Assets = BTreeMap<String, Arc<[u8]>>;

/// Returns the file that a value names. Fails at that value if there is no such file.
pub(super) fn find_asset<'a>(assets: &'a Assets, name: &Node) -> Result<&'a Arc<[u8]>, Fault> {
    let path = name.text()?;
    assets.get(path).ok_or_else(|| {
        let known = assets.keys().map(String::as_str);
        name.place.fault(unknown("file", path, known))
    })
}
