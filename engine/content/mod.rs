//! RON content: read with positions, merged across mods, and checked.

mod color;
mod game;
pub mod keys;
mod kinds;
mod merge;
mod node;
mod parse;
mod rect;
mod sounds;
mod source;
mod sprites;
mod synth;

pub use color::Color;
pub use game::GameConfig;
pub use kinds::{ENGINE_FIELDS, Kinds, Look, RESERVED_FIELDS, set_field};
pub use merge::{Change, Tree};
pub use node::{Key, Node, NodeValue, Place};
pub use parse::parse;
pub use rect::Rect;
pub use sounds::{Sound, Sounds};
pub use source::Source;
pub use sprites::{Animate, Sprite, Sprites, Turn};
pub use synth::{SAMPLE_RATE, Tone};

use crate::Fault;
use std::{collections::BTreeMap, sync::Arc};

/// Pictures and recordings, by their path in a content folder. A mod's replace the game's.
pub type Assets = BTreeMap<String, Arc<[u8]>>;

/// A game's content with its mods', sealed.
pub struct Content {
    pub tree: Tree,
    pub game: GameConfig,
    pub kinds: Kinds,
    pub sprites: Sprites,
    pub sounds: Sounds,
}

impl Content {
    /// `script_tags` are tags that scripts give to entities.
    pub fn seal(tree: Tree, assets: &Assets, script_tags: &[String]) -> Result<Self, Fault> {
        let game = tree
            .root
            .field("game")
            .ok_or_else(|| Fault::new("the game has no game.ron"))?;
        let sprites = Sprites::read(&tree, assets)?;
        let kinds = Kinds::read(
            tree.root.field("kinds"),
            game.field("tags"),
            script_tags,
            &sprites,
        )?;
        let game = GameConfig::read(game, &kinds)?;
        let sounds = Sounds::read(&tree, assets)?;
        Ok(Self {
            tree,
            game,
            kinds,
            sprites,
            sounds,
        })
    }

    /// Warns of fields that are one slip away from the engine's, and that no script reads.
    pub fn misspellings(&self, is_read: impl Fn(&str) -> bool) -> Vec<Fault> {
        let kinds = self
            .tree
            .root
            .field("kinds")
            .into_iter()
            .flat_map(|kinds| kinds.entries().map(|entry| entry.1));
        let game = self
            .tree
            .root
            .field("game")
            .map(|game| (game, game::FIELDS));
        let mut warnings = Vec::new();
        for (table, known) in kinds.map(|kind| (kind, &ENGINE_FIELDS[..])).chain(game) {
            for (key, value) in table.entries() {
                let name = key.to_string();
                if !known.contains(&&*name)
                    && let Some(near) = crate::fault::nearest(&name, known.iter().copied())
                    && table.field(near).is_none()
                    && !is_read(&name)
                {
                    let message =
                        format!("nothing reads the field \"{name}\"; did you mean \"{near}\"?");
                    warnings.push(value.place.fault(message).warning());
                }
            }
        }
        warnings
    }
}

fn asset<'a>(assets: &'a Assets, name: &Node) -> Result<&'a Arc<[u8]>, Fault> {
    let path = name.text()?;
    assets.get(path).ok_or_else(|| {
        name.place.fault(crate::fault::unknown(
            "file",
            path,
            assets.keys().map(|key| &**key),
        ))
    })
}
