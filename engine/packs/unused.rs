//! Saying why the engine has no use for a file that is there.

use super::files::{is_litter, is_wanted, readable_formats};
use super::pack::{MOD_FILE, PARTS, VENDOR_FOLDER};
use super::{Pack, Role, Sources};
use crate::Fault;
use std::collections::BTreeSet;

/// The endings of notes, and of what systems and editors leave beside a file.
const HARMLESS_ENDINGS: &str = ".md .txt .pdf .html .db .ini .bak .orig .tmp .swp .old \
                                .tiled-project .tiled-session .identifier";

/// What a file is likely to be called when it was meant as a script or as RON.
const MISNAMED_ENDINGS: [&str; 3] = [".luau", ".lua.txt", ".ron.txt"];

/// Why a file is not used.
struct Reason {
    cause: String,
    /// Otherwise it is told only when something asks for the file.
    deserves_warning: bool,
}

impl Pack {
    /// Returns the paths of all its files, read or not.
    pub fn all_paths(&self) -> impl Iterator<Item = &String> {
        self.files.keys().chain(&self.leftovers.paths)
    }

    /// Returns warnings of the files that it has in vain. Those of one sort share a warning.
    pub fn warnings(&self) -> Vec<Fault> {
        let mut warnings = self.leftovers.warnings.clone();
        let mut causes = BTreeSet::new();
        for file in self.all_paths() {
            if let Some(reason) = self.why_unused(file)
                && reason.deserves_warning
                && causes.insert(reason.cause.clone())
            {
                let message = format!("this file is ignored: {}", reason.cause);
                warnings.push(Fault::in_file(self.path(file), message).warning());
            }
        }
        warnings
    }

    fn why_unused(&self, file: &str) -> Option<Reason> {
        let part = file.split_once('/').map_or("", |(part, _)| part);
        let lower_case = file.to_lowercase();
        let name = lower_case.rsplit('/').next().unwrap_or_default();
        let is_misnamed = MISNAMED_ENDINGS.iter().any(|ending| name.ends_with(ending));
        let mut endings = HARMLESS_ENDINGS.split_whitespace();
        let is_harmless = !name.contains('.') || endings.any(|ending| name.ends_with(ending));
        let (scripts, content) = (self.path("scripts/"), self.path("content/"));
        let (cause, deserves_warning) = if file == MOD_FILE || part == "tests" {
            return None;
        } else if is_litter(name) {
            let cause = "a name like this is taken for an editor's leftover; rename it";
            (cause.into(), false)
        } else if is_misnamed {
            let cause = "a script's name must end in .lua, and that of RON in .ron; rename it";
            (cause.into(), !file.starts_with(VENDOR_FOLDER))
        } else if name.ends_with(".lua") && part != "scripts" {
            let cause = format!("scripts belong in {scripts}, and begin at {scripts}main.lua");
            (cause, true)
        } else if part == "content" && !is_wanted(name) {
            (unread_format(name), !is_harmless)
        } else if part == "content" || name.ends_with(".lua") {
            return None;
        } else if part == "scripts" {
            let cause = format!("{scripts} is for .lua files, and content belongs in {content}");
            let is_library = self.role == Role::Library || file.starts_with(VENDOR_FOLDER);
            (cause, !is_harmless && !is_library)
        } else {
            // A mod may well come with a read-me and screenshots.
            let is_miscased = PARTS.iter().any(|known| known.eq_ignore_ascii_case(part));
            let cause = format!("a mod's content belongs in {content}, and letter case counts");
            (cause, is_miscased || name.ends_with(".ron"))
        };
        Some(Reason {
            cause,
            deserves_warning,
        })
    }
}

fn unread_format(name: &str) -> String {
    let extension = name.rsplit_once('.').map_or("", |(_, ending)| ending);
    format!(
        "Gridwright does not read .{extension} files; export it as one of {}, and keep the \
         original elsewhere",
        readable_formats()
    )
}

impl Sources {
    /// Rewrites a fault about a missing file if the file is there, but is not used.
    pub fn explain_missing_file(&self, fault: Fault) -> Fault {
        let Some((_, rest)) = fault.message().split_once("no file \"") else {
            return fault;
        };
        let wanted = rest.split('"').next().unwrap_or_default();
        let wanted = wanted.rsplit(['/', '\\']).next().unwrap_or_default();
        let is_it = |name: &str| name.eq_ignore_ascii_case(wanted);
        match (self.describe_unused(is_it), fault.file(), fault.line()) {
            (Some(message), Some(file), Some(line)) => self.fault_at(file, line, &message),
            (Some(message), Some(file), None) => Fault::in_file(file, message),
            _ => fault,
        }
    }

    /// Says why the first unused file whose name passes a test is not used.
    pub fn describe_unused(&self, test: impl Fn(&str) -> bool) -> Option<String> {
        for pack in &self.packs {
            for file in pack.all_paths() {
                if test(file.rsplit('/').next().unwrap_or_default())
                    && let Some(Reason { cause, .. }) = pack.why_unused(file)
                {
                    return Some(format!("{} cannot be used: {cause}", pack.path(file)));
                }
            }
        }
        None
    }
}
