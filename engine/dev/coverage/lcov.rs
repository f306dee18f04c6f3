//! Coverage as an lcov tracefile, which editors, `genhtml` and coverage services read.

use super::report::CoverageReport;
use crate::Fault;
use crate::packs::Project;
use crate::runtime::write_atomically;
use std::collections::BTreeMap;
use std::path::Path;

/// Writes a record for each script, under its path from the project's root. Fails if the file
/// cannot be written.
pub fn write_lcov(report: &CoverageReport, project: &Project, path: &Path) -> Result<(), Fault> {
    let mod_folders = project.mod_folders();
    let mut text = String::new();
    // lcov refuses a record that has no lines.
    for script in report.scripts.iter().filter(|it| !it.lines.is_empty()) {
        text += &format!("TN:\nSF:{}\n", path_on_disk(&script.path, &mod_folders));
        for (line, runs) in &script.lines {
            text += &format!("DA:{line},{runs}\n");
        }
        let (found, hit) = (script.lines.len(), script.lines_run());
        text += &format!("LF:{found}\nLH:{hit}\nend_of_record\n");
    }
    write_atomically(path, text.as_bytes())
}

/// A mod's scripts go by paths under `mods/NAME`, whatever its folder is called.
fn path_on_disk(path: &str, mod_folders: &BTreeMap<String, String>) -> String {
    if let Some(within_mods) = path.strip_prefix("mods/")
        && let Some((name, file)) = within_mods.split_once('/')
        && let Some(folder) = mod_folders.get(name)
    {
        return format!("{folder}/{file}");
    }
    path.into()
}
