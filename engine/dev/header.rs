//! The comments at the top of a test that the engine writes.

use crate::packs::Sources;

/// Returns a remark on where a test comes from, and then the lines that say what it runs with.
pub fn header(remark: &str, sources: &Sources) -> Vec<String> {
    let mut lines = vec![
        format!("-- {remark}"),
        format!("-- With game: {}", sources.game()),
    ];
    for name in sources.mods() {
        lines.push(format!("-- With mod: {name}"));
    }
    for (path, value) in &sources.overrides {
        let value = value.replace('\n', " ");
        lines.push(format!("-- With value: {path} = {value}"));
    }
    lines
}
