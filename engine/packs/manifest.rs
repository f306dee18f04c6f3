//! `mod.ron`.

use crate::{
    Fault,
    content::{Node, NodeValue, Place, Source, parse},
};
use semver::{Version, VersionReq};
use std::sync::Arc;

const FIELDS: &[&str] = &[
    "game",
    "title",
    "version",
    "description",
    "dependencies",
    "optional_dependencies",
    "conflicts",
    "settings",
];

pub struct Dependency {
    pub name: String,
    pub versions: VersionReq,
    pub is_optional: bool,
    pub place: Place,
}

pub struct Setting {
    pub name: String,
    pub title: String,
    pub default: Node,
    choices: Vec<Node>,
    /// Least, most and step.
    range: (f64, f64, f64),
}

#[derive(Default)]
pub struct Manifest {
    pub game: Option<(String, Place)>,
    pub title: Option<String>,
    pub version: Option<Version>,
    pub description: String,
    pub dependencies: Vec<Dependency>,
    pub conflicts: Vec<(String, Place)>,
    pub settings: Vec<Setting>,
}

fn read_version(node: &Node) -> Result<Version, Fault> {
    let text = node.text()?;
    let padded = ["", ".0", ".0.0"]
        .iter()
        .find_map(|zeros| Version::parse(&format!("{text}{zeros}")).ok());
    padded.ok_or_else(|| node.expected("a version such as \"1.2.0\""))
}

impl Manifest {
    pub(super) fn read(source: &Arc<Source>) -> Result<Self, Fault> {
        let node = parse(source)?;
        node.only(FIELDS)?;
        let named = |node: &Node| Ok((node.string()?, node.place.clone()));
        let mut dependencies = Vec::new();
        for (field, is_optional) in [("dependencies", false), ("optional_dependencies", true)] {
            let Some(list) = node.field(field) else {
                continue;
            };
            let mut add = |name, versions, at: &Node| {
                dependencies.push(Dependency {
                    name,
                    versions,
                    is_optional,
                    place: at.place.clone(),
                })
            };
            if let NodeValue::List(names) = &list.value {
                names.iter().try_for_each(|name| {
                    name.string().map(|text| add(text, VersionReq::STAR, name))
                })?;
                continue;
            }
            for (name, range) in list.table()? {
                let wrong = |_| range.expected("a version range such as \">=1.2, <2\" or \"*\"");
                add(
                    name,
                    VersionReq::parse(range.text()?).map_err(wrong)?,
                    range,
                );
            }
        }
        let settings = node.read("settings", Node::table)?.into_iter().flatten();
        Ok(Self {
            game: node.read("game", named)?,
            title: node.read("title", Node::string)?,
            version: node.read("version", read_version)?,
            description: node.read("description", Node::string)?.unwrap_or_default(),
            dependencies,
            conflicts: node
                .read("conflicts", |list| list.each(named))?
                .unwrap_or_default(),
            settings: settings
                .map(|(name, node)| Setting::read(name, node))
                .collect::<Result<_, _>>()?,
        })
    }

    pub fn version(&self) -> Version {
        self.version.clone().unwrap_or(Version::new(0, 0, 0))
    }

    pub fn suits(&self, game: &str) -> bool {
        self.game.as_ref().is_none_or(|(name, _)| name == game)
    }
}

impl Setting {
    fn read(name: String, node: &Node) -> Result<Self, Fault> {
        node.only(&["title", "default", "min", "max", "step", "choices"])?;
        let number = |field, least: f64| node.read(field, |n| n.number(least..=1e15));
        let least = number("min", -1e15)?.unwrap_or(-1e15);
        let setting = Self {
            title: node
                .read("title", Node::string)?
                .unwrap_or_else(|| name.clone()),
            name,
            default: node.required("default")?.clone(),
            choices: node
                .read("choices", Node::list)?
                .unwrap_or_default()
                .to_vec(),
            range: (
                least,
                number("max", least)?.unwrap_or(1e15),
                number("step", 1e-6)?.unwrap_or(1.0),
            ),
        };
        setting.check(&setting.default)?;
        Ok(setting)
    }

    pub fn check(&self, value: &Node) -> Result<(), Fault> {
        let is_choice = |choice: &Node| {
            choice == value || choice.text().is_ok_and(|text| value.text() == Ok(text))
        };
        match self.default.value {
            _ if self.choices.iter().any(is_choice) => Ok(()),
            _ if !self.choices.is_empty() => Err(value.expected(format!(
                "one of {}",
                Node::from(NodeValue::List(self.choices.clone()))
            ))),
            NodeValue::Bool(_) => value.bool().map(drop),
            NodeValue::Number(_) => value.number(self.range.0..=self.range.1).map(drop),
            _ => value.text().map(drop),
        }
    }

    /// The value before or after this one, in a menu.
    pub fn next(&self, value: &Node, change: i32) -> Node {
        let (least, most, step) = self.range;
        match value.value {
            _ if !self.choices.is_empty() => {
                let place = self
                    .choices
                    .iter()
                    .position(|choice| choice == value)
                    .unwrap_or(0) as i32;
                self.choices[(place + change).rem_euclid(self.choices.len() as i32) as usize]
                    .clone()
            }
            NodeValue::Bool(flag) => NodeValue::Bool(!flag).into(),
            NodeValue::Number(number) => NodeValue::Number(
                (((number + step * f64::from(change)) * 1e6).round() / 1e6).clamp(least, most),
            )
            .into(),
            _ => value.clone(),
        }
    }
}
