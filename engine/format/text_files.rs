//! Reading and writing profiles and settings, which are text so that a player can mend them.

use super::envelope::check_version;
use super::{json, v1, v2};
use crate::fault::Fault;
use serde::Deserialize;
use serde_json::{Map, Value};
use std::fmt::Display;

const PROFILE_FORMAT: u32 = 1;
const SETTINGS_FORMAT: u32 = 2;

/// The one field that every format of these files has.
#[derive(Deserialize)]
struct Heading {
    format: u32,
}

fn damaged(file: &str, text: &str, line: usize, column: usize, cause: impl Display) -> Fault {
    let message = format!("this file is damaged: {cause}");
    Fault::at(file, text, line.max(1), Some(column.max(1)), message)
        .note("it is left as it is, and nothing is stored until it is mended or moved")
}

/// Reads a profile's values. Fails if it is damaged or of a newer format.
pub fn read_profile(file: &str, text: &str) -> Result<Map<String, Value>, Fault> {
    let fault = |error: serde_json::Error| damaged(file, text, error.line(), error.column(), error);
    let heading: Heading = serde_json::from_str(text).map_err(fault)?;
    check_version(file, "profile", heading.format, PROFILE_FORMAT)?;
    let profile: v1::Profile = serde_json::from_str(text).map_err(fault)?;
    Ok(profile.values)
}

/// Returns the text of a profile.
pub fn write_profile(values: Map<String, Value>) -> String {
    json::write_indented(&serde_json::json!({ "format": PROFILE_FORMAT, "values": values }))
}

/// Reads the settings. Fails if they are damaged or of a newer format.
pub fn read_settings(file: &str, text: &str) -> Result<v2::Settings, Fault> {
    let fault = |error: ron::de::SpannedError| {
        let place = error.span.start;
        damaged(file, text, place.line, place.col, error.code)
    };
    let heading: Heading = ron::from_str(text).map_err(fault)?;
    check_version(file, "settings file", heading.format, SETTINGS_FORMAT)?;
    if heading.format == 1 {
        return Ok(ron::from_str::<v1::Settings>(text).map_err(fault)?.into());
    }
    ron::from_str(text).map_err(fault)
}

/// Returns the text of the settings.
pub fn write_settings(settings: &v2::Settings) -> String {
    ron::ser::to_string_pretty(settings, Default::default())
        .expect("RON can hold numbers, text, lists and maps")
}
