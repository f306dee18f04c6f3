//! Where a handler is written, in short.

use crate::dev::HandlerInfo;

/// Returns a handler's game or mod, with its file and line within that.
pub fn place_of(handler: &HandlerInfo) -> String {
    let pack = &handler.pack;
    let path: &str = &handler.place.file;
    let in_scripts = path.split_once("scripts/").map_or(path, |(_, rest)| rest);
    let file = in_scripts
        .strip_prefix(&format!("{pack}/"))
        .unwrap_or(in_scripts);
    format!("{pack}: {file}:{}", handler.place.line)
}
