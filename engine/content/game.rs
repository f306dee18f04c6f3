//! What the engine reads of `game.ron`.

use super::{Color, Kinds, Node, Rect, keys};
use crate::{
    Fault,
    fault::unknown,
    limits,
    sim::{KindId, Names},
};
use indexmap::IndexMap;

pub const FIELDS: &[&str] = &[
    "title",
    "description",
    "version",
    "ticks_per_second",
    "players",
    "actions",
    "more_keys",
    "legend",
    "tags",
    "cell_pixels",
    "screen",
    "view",
    "background",
    "picture_tick",
];

pub const DEFAULTS: [(&str, f64); 2] = [("ticks_per_second", 60.0), ("cell_pixels", 16.0)];

pub struct GameConfig {
    pub title: String,
    pub description: String,
    pub version: String,
    pub ticks_per_second: u32,
    pub players: usize,
    /// In alphabetical order, so that their order in the file changes nothing.
    pub actions: Names,
    /// For each player, the keys and buttons of each action.
    pub keys: Vec<Vec<Vec<&'static str>>>,
    pub legend: IndexMap<char, Vec<KindId>>,
    pub cell_pixels: f32,
    pub screen: Option<(f32, f32)>,
    pub view: Option<Rect>,
    pub background: Color,
    pub picture_tick: u64,
}

fn read_key(node: &Node) -> Result<&'static str, Fault> {
    let name = node.text()?;
    keys::find(name).ok_or_else(|| {
        let is_function_key = name
            .strip_prefix('F')
            .is_some_and(|number| number.parse::<u8>().is_ok());
        node.place.fault(match is_function_key || name == "Escape" {
            true => format!("{name} belongs to the window; choose another key"),
            false => unknown("key", name, keys::names()),
        })
    })
}

impl GameConfig {
    pub(super) fn read(node: &Node, kinds: &Kinds) -> Result<Self, Fault> {
        drop(node.table()?);
        let mut declared = node
            .read("actions", |actions| {
                Ok(actions.table()?.collect::<Vec<_>>())
            })?
            .unwrap_or_default();
        declared.sort_by(|a, b| a.0.cmp(&b.0));
        if let Some((_, extra)) = declared.get(limits::ACTIONS) {
            return Err(extra.place.fault(format!(
                "this is past the limit of {} actions",
                limits::ACTIONS
            )));
        }
        let (mut actions, mut first) = (Names::default(), Vec::new());
        for (name, list) in declared {
            actions.intern(&name);
            let mut list = list.each(read_key)?;
            let pad = [
                ("up", "PadUp"),
                ("down", "PadDown"),
                ("left", "PadLeft"),
                ("right", "PadRight"),
            ];
            if !list.iter().any(|key| keys::is_pad(key)) {
                list.extend(pad.iter().filter(|way| way.0 == name).map(|way| way.1));
            }
            first.push(list);
        }

        let layouts = node.read("more_keys", Node::list)?.unwrap_or_default();
        if let Some(extra) = layouts.get(limits::PLAYERS - 1) {
            return Err(extra.place.fault(format!(
                "this is past the limit of {} players",
                limits::PLAYERS
            )));
        }
        let fewest = layouts.len() as i64 + 1;
        let players = node
            .read("players", |n| n.whole(fewest..=limits::PLAYERS as i64))?
            .unwrap_or(fewest) as usize;
        let buttons = first.iter().map(|list| {
            list.iter()
                .copied()
                .filter(|key| keys::is_pad(key))
                .collect()
        });
        let mut keys: Vec<Vec<Vec<_>>> = vec![buttons.collect(); players];
        keys[0] = first;
        for (layout, own) in layouts.iter().zip(&mut keys[1..]) {
            for (name, list) in layout.table()? {
                let missing = || list.place.fault(unknown("action", &name, actions.iter()));
                own[actions.find(name.as_bytes()).ok_or_else(missing)? as usize]
                    .splice(..0, list.each(read_key)?);
            }
        }

        let mut legend = IndexMap::new();
        for (key, list) in node.read("legend", Node::table)?.into_iter().flatten() {
            let letter = key.parse().map_err(|_| {
                list.place
                    .fault(format!("a legend's key is one character, not {key:?}"))
            })?;
            let kind = |name: &Node| {
                kinds
                    .find(name.text()?.as_bytes())
                    .map_err(|cause| name.place.fault(cause))
            };
            legend.insert(letter, list.each(kind)?);
        }
        legend.entry(' ').or_default();

        let pixels = |least: f64| move |n: &Node| Ok(n.number(least..=16_384.0)? as f32);
        Ok(Self {
            title: node.required("title")?.string()?,
            description: node.read("description", Node::string)?.unwrap_or_default(),
            version: node
                .read("version", Node::string)?
                .unwrap_or("0.0.0".into()),
            ticks_per_second: node.required("ticks_per_second")?.whole(1..=1000)? as u32,
            players,
            actions,
            keys,
            legend,
            cell_pixels: pixels(1.0)(node.required("cell_pixels")?)?,
            screen: node
                .read("screen", |n| n.tuple(pixels(1.0)))?
                .map(|[width, height]| (width, height)),
            view: node
                .read("view", |n| n.tuple(pixels(0.0)))?
                .map(|[x, y, w, h]| Rect::new(x, y, w, h)),
            background: node
                .read("background", Color::read)?
                .unwrap_or(Color([0x10, 0x10, 0x18, 255])),
            picture_tick: node
                .read("picture_tick", |n| n.whole(0..=100_000))?
                .unwrap_or(300) as u64,
        })
    }
}
