//! `mod.ron`.

use super::{Setting, is_litter};
use crate::Fault;
use crate::content::{EngineVersion, Node, NodeValue, Place};
use semver::{Version, VersionReq};

const MANIFEST_FIELDS: &[&str] = &[
    EngineVersion::FIELD,
    "name",
    "game",
    "title",
    "version",
    "description",
    "dependencies",
    "optional_dependencies",
    "conflicts",
    "settings",
];

const LONGEST_NAME: usize = 200;

/// Another mod that a mod loads after, and whose modules it may require.
pub struct Dependency {
    /// The other mod's name.
    pub name: String,
    /// The versions of it that will do.
    pub versions: VersionReq,
    /// Whether the other mod may be off.
    pub is_optional: bool,
    /// Where this was written.
    pub place: Place,
}

/// What a mod says about itself.
#[derive(Default)]
pub struct Manifest {
    /// The one game that it is for, and where that was written. With none, it suits any.
    pub game: Option<(String, Place)>,
    /// Its name for people.
    pub title: Option<String>,
    /// The mod's own version.
    pub version: Option<Version>,
    /// What the launcher says of it.
    pub description: String,
    /// The required ones, then the optional ones.
    pub dependencies: Vec<Dependency>,
    /// The mods that cannot be on with it, and where each was written.
    pub conflicts: Vec<(String, Place)>,
    /// What players may choose.
    pub settings: Vec<Setting>,
}

impl Manifest {
    pub(super) fn read(file: &Node) -> Result<Self, Fault> {
        // A newer mod may have fields that this engine does not know, so its version comes first.
        EngineVersion::of_mod(file)?;
        file.only(MANIFEST_FIELDS)?;
        read_own_name(file)?;
        let mut dependencies = Vec::new();
        if let Some(required) = file.field("dependencies") {
            dependencies.extend(read_dependencies(required, false)?);
        }
        if let Some(optional) = file.field("optional_dependencies") {
            dependencies.extend(read_dependencies(optional, true)?);
        }
        let read_names = |list: &Node| list.each(read_name);
        Ok(Self {
            game: file.read("game", read_name)?,
            title: file.read("title", Node::string)?,
            version: file.read("version", read_version)?,
            description: file.read("description", Node::string)?.unwrap_or_default(),
            dependencies,
            conflicts: file.read("conflicts", read_names)?.unwrap_or_default(),
            settings: file.read("settings", read_settings)?.unwrap_or_default(),
        })
    }

    /// Returns the mod's own version, which is 0.0.0 if it gives none.
    pub fn version(&self) -> Version {
        self.version.clone().unwrap_or(Version::new(0, 0, 0))
    }

    /// Returns whether the mod can be on in a game.
    pub fn suits(&self, game: &str) -> bool {
        self.game.as_ref().is_none_or(|(name, _)| name == game)
    }
}

/// Reads the name that a manifest gives its mod, if it gives one. Fails unless a folder could be
/// called that on every system.
pub(super) fn read_own_name(file: &Node) -> Result<Option<String>, Fault> {
    file.read("name", |node| {
        let name = node.text()?;
        let is_forbidden = |letter: char| letter.is_control() || r#"/\:*?"<>|"#.contains(letter);
        let has_gap = name.split('.').any(str::is_empty);
        if has_gap || name.len() > LONGEST_NAME || is_litter(name) || name.contains(is_forbidden) {
            return Err(node.expected("a name that a folder could have, such as \"short_fuses\""));
        }
        Ok(name.to_owned())
    })
}

/// The text that `pack` adds to a manifest which has no name.
pub(super) fn name_field(name: &str) -> String {
    format!("name: \"{name}\", ")
}

fn read_name(node: &Node) -> Result<(String, Place), Fault> {
    Ok((node.string()?, node.place.clone()))
}

/// Reads a semantic version, in which the minor and patch numbers may be left out.
fn read_version(node: &Node) -> Result<Version, Fault> {
    let text = node.text()?;
    ["", ".0", ".0.0"]
        .iter()
        .find_map(|zeros| Version::parse(&format!("{text}{zeros}")).ok())
        .ok_or_else(|| node.expected("a version such as \"1.2.0\""))
}

/// Reads a list of names, or a map from names to ranges of versions.
fn read_dependencies(node: &Node, is_optional: bool) -> Result<Vec<Dependency>, Fault> {
    let dependency = |name, versions, written: &Node| Dependency {
        name,
        versions,
        is_optional,
        place: written.place.clone(),
    };
    if let NodeValue::List(_) = node.value {
        return node.each(|name| Ok(dependency(name.string()?, VersionReq::STAR, name)));
    }
    let mut dependencies = Vec::new();
    for (name, range) in node.table()? {
        let Ok(versions) = VersionReq::parse(range.text()?) else {
            return Err(range.expected("a version range such as \">=1.2, <2\" or \"*\""));
        };
        dependencies.push(dependency(name, versions, range));
    }
    Ok(dependencies)
}

fn read_settings(node: &Node) -> Result<Vec<Setting>, Fault> {
    node.table()?
        .map(|(name, setting)| Setting::read(name, setting))
        .collect()
}
