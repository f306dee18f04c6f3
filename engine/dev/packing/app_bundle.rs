//! A packed game for macOS, which is a folder. The system refuses a signed program that has bytes
//! appended to it.

use super::icons;
use super::packed_file::{PackedFile, check_replaceable, make_executable};
use crate::Fault;
use crate::runtime::write_atomically;
use crate::script::Rules;
use std::path::{Path, PathBuf};

const PROGRAM: &str = "Contents/MacOS/game";
const ARCHIVE: &str = "Contents/Resources/game.bin";
const ICON: &str = "Contents/Resources/icon.icns";
const PROPERTIES: &str = "Contents/Info.plist";

pub(super) fn write(
    program: Vec<u8>,
    archive: Vec<u8>,
    rules: &Rules,
    path: PathBuf,
) -> Result<PackedFile, Fault> {
    check_replaceable(&path, |path| path.join(ARCHIVE).is_file())?;
    // The archive comes first, so that a folder that was left half written can be replaced.
    let mut files = vec![
        (ARCHIVE, archive),
        (PROGRAM, program),
        (PROPERTIES, property_list(rules).into_bytes()),
    ];
    if let Some(picture) = &rules.content.game.presentation.icon {
        files.push((ICON, icons::icns(picture)?));
    }
    for (name, bytes) in &files {
        write_atomically(&path.join(name), bytes)?;
    }
    make_executable(&path.join(PROGRAM))?;
    let bytes = files.iter().map(|(_, bytes)| bytes.len()).sum();
    Ok(PackedFile::at(path, bytes))
}

/// Returns where the game's archive is, if a program is that of a packed folder.
pub(super) fn archive_beside(program: &Path) -> Option<PathBuf> {
    let depth = Path::new(PROGRAM).components().count();
    let folder = program.ancestors().nth(depth)?;
    program.ends_with(PROGRAM).then(|| folder.join(ARCHIVE))
}

fn property_list(rules: &Rules) -> String {
    let game = &rules.content.game;
    // An identifier has only ASCII letters, digits, hyphens and full stops.
    let is_forbidden = |letter: char| !letter.is_ascii_alphanumeric();
    let identifier = format!(
        "gridwright.{}",
        rules.sources.game().replace(is_forbidden, "-")
    );
    let mut properties = vec![
        ("CFBundlePackageType", "APPL"),
        ("CFBundleExecutable", "game"),
        ("CFBundleIdentifier", &identifier),
        ("CFBundleName", &game.title),
    ];
    if game.presentation.icon.is_some() {
        properties.push(("CFBundleIconFile", "icon.icns"));
    }
    let mut text = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
    text += "<plist version=\"1.0\">\n<dict>\n";
    for (key, value) in properties {
        let value = quick_xml::escape::escape(value);
        text += &format!("  <key>{key}</key><string>{value}</string>\n");
    }
    text + "  <key>NSHighResolutionCapable</key><true/>\n</dict>\n</plist>\n"
}
