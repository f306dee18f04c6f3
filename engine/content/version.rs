//! The line of `game.ron` or `mod.ron` that says which engine it was written for.

use super::{Change, Key, Node, NodeValue, Tree};
use crate::Fault;
use std::fmt;

/// A release of the engine. Later releases compare as greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct EngineVersion {
    major: u32,
    minor: u32,
    patch: u32,
}

impl EngineVersion {
    /// The name of the field that holds it.
    pub const FIELD: &str = "gridwright";

    /// Release 0.1, which a file with no such line was written for.
    pub const FIRST: Self = Self::new(0, 1);

    /// Names the release `major.minor`.
    pub const fn new(major: u32, minor: u32) -> Self {
        let patch = 0;
        Self {
            major,
            minor,
            patch,
        }
    }

    /// Returns this engine's own release.
    pub fn current() -> Self {
        let text = concat!(
            env!("CARGO_PKG_VERSION_MAJOR"),
            ".",
            env!("CARGO_PKG_VERSION_MINOR"),
            ".",
            env!("CARGO_PKG_VERSION_PATCH"),
        );
        Self::parse(text).expect("Cargo gives three numbers")
    }

    /// Reads the line of a `mod.ron`. Fails if it is malformed or newer than this engine.
    pub fn of_mod(file: &Node) -> Result<Self, Fault> {
        match file.field(Self::FIELD) {
            Some(line) => Self::read(line),
            None => Ok(Self::FIRST),
        }
    }

    /// Reads the line of a `game.ron`. Fails if it is malformed or newer than this engine.
    ///
    /// Release 0.1 let a game have any field, so a value that is plainly no version is that game's
    /// own.
    pub fn of_game(file: &Node) -> Result<Self, Fault> {
        match file.field(Self::FIELD) {
            Some(line) if is_meant_as_version(line) => Self::read(line),
            _ => Ok(Self::FIRST),
        }
    }

    /// Reads the game's own line from merged content, whatever mods have made of it since.
    pub(super) fn of_tree(tree: &Tree) -> Self {
        let path = [Key::from("game"), Key::from(Self::FIELD)];
        let first_change = tree
            .changes
            .iter()
            .find(|change| path.starts_with(&change.path));
        let line = match first_change {
            Some(change) => change
                .old
                .as_ref()
                .and_then(|old| old.find(&path[change.path.len()..])),
            None => tree.root.find(&path),
        };
        line.and_then(Self::written_in).unwrap_or(Self::FIRST)
    }

    /// Fails if a `game.ron` or `mod.ron` names a release that is newer than this engine, and on
    /// nothing else.
    pub fn refuse_newer(file: &Node) -> Result<(), Fault> {
        if let Some(line) = file.field(Self::FIELD)
            && let Some(version) = Self::written_in(line)
        {
            return version.check_supported(line);
        }
        Ok(())
    }

    fn read(line: &Node) -> Result<Self, Fault> {
        let Some(version) = Self::written_in(line).filter(|&version| version >= Self::FIRST) else {
            let current = Self::current();
            return Err(line.expected(format!(
                "a version of Gridwright in quotes, such as \"{current}\""
            )));
        };
        version.check_supported(line)?;
        Ok(version)
    }

    fn check_supported(self, line: &Node) -> Result<(), Fault> {
        let current = Self::current();
        if self > current {
            return Err(line.place.fault(format!(
                "{} was written for Gridwright {self}, which is newer than this engine, \
                 {current}; update Gridwright to use it",
                line.place.pack()
            )));
        }
        Ok(())
    }

    fn written_in(line: &Node) -> Option<Self> {
        Self::parse(line.text().ok()?)
    }

    /// Reads two or three numbers with dots between them.
    fn parse(text: &str) -> Option<Self> {
        let number = |part: &str| {
            let is_plain = part.bytes().all(|byte| byte.is_ascii_digit());
            part.parse().ok().filter(|_| is_plain)
        };
        let (major, rest) = text.split_once('.')?;
        let (minor, patch) = rest.split_once('.').unwrap_or((rest, "0"));
        Some(Self {
            major: number(major)?,
            minor: number(minor)?,
            patch: number(patch)?,
        })
    }
}

impl fmt::Display for EngineVersion {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}.{}", self.major, self.minor)?;
        if self.patch > 0 {
            write!(out, ".{}", self.patch)?;
        }
        Ok(())
    }
}

/// Returns whether a value is a version, or an attempt at one such as `0.2`, `"v0.2"` or `"0,2"`.
fn is_meant_as_version(line: &Node) -> bool {
    match &line.value {
        NodeValue::Number(number) => number.fract() > 0.0,
        NodeValue::Text(text) => {
            let number = text.trim_start_matches([' ', 'v', 'V', '=', '<', '>', '^', '~']);
            let rest = number.trim_start_matches(|digit: char| digit.is_ascii_digit());
            rest.len() < number.len() && (rest.is_empty() || rest.starts_with(['.', ',']))
        }
        _ => false,
    }
}

/// Warns of each change to the game's version line, and of a line that is taken as the game's own
/// field although no script reads it.
pub(super) fn version_warnings(tree: &Tree, is_read: bool) -> Vec<Fault> {
    let field = EngineVersion::FIELD;
    let path = [Key::from("game"), Key::from(field)];
    let mut warnings = Vec::new();
    for line in tree
        .changes
        .iter()
        .filter_map(|change| changed_line(change, &path))
    {
        let cause = "this does not change which engine the game was written for";
        let reason = format!("only the {field} line of the game's own game.ron says that");
        warnings.push(line.place.fault(cause).note(reason).warning());
    }
    if warnings.is_empty()
        && !is_read
        && let Some(line) = tree.root.find(&path)
        && !is_meant_as_version(line)
    {
        let cause = format!(
            "this is no version, so the game counts as written for Gridwright {}",
            EngineVersion::FIRST
        );
        let advice = format!("the line is {field}: \"{}\"", EngineVersion::current());
        warnings.push(line.place.fault(cause).note(advice).warning());
    }
    warnings
}

/// Returns what a change put at the path of the line, if that differs from what was there and
/// either of the two is a version.
fn changed_line<'a>(change: &'a Change, path: &[Key]) -> Option<&'a Node> {
    let below_change = path.strip_prefix(&change.path[..])?;
    let old = change.old.as_ref().and_then(|old| old.find(below_change));
    let new = change.new.find(below_change)?;
    let is_about_version = is_meant_as_version(new) || old.is_some_and(is_meant_as_version);
    (is_about_version && old != Some(new)).then_some(new)
}
