//! Content that has been checked, and no longer changes.

use super::game::GAME_FIELDS;
use super::presentation::PRESENTATION_FIELDS;
use super::sprite_reader::read_sprites;
use super::version::version_warnings;
use super::{
    Assets, ENGINE_FIELDS, EngineVersion, Fonts, GameConfig, Kinds, Node, Sounds, Sprites, Tree,
};
use crate::content::languages::Languages;
use crate::fault::{Fault, nearest};

/// Nobody reads more warnings than this, and each holds a line of its file.
const MOST_MISSPELLINGS: usize = 1000;

/// A game's content with its mods', sealed.
pub struct Content {
    /// Every value, as scripts see it.
    pub tree: Tree,
    /// The release that the game was written for.
    pub engine_version: EngineVersion,
    /// What the engine reads of `game.ron`.
    pub game: GameConfig,
    /// What the engine reads of `kinds.ron`.
    pub kinds: Kinds,
    /// The sprites, painted or cut from their sheets.
    pub sprites: Sprites,
    /// The fonts that text can be drawn in.
    pub fonts: Fonts,
    /// The effects and tunes.
    pub sounds: Sounds,
    /// The texts of the folder `languages`. A game for release 0.1 has none.
    pub languages: Languages,
}

impl Content {
    /// Reads what the engine needs. `script_tags` are tags that scripts give to entities.
    ///
    /// Fails at the first value that does not suit its field, or that is past a limit.
    pub fn seal(tree: Tree, assets: &Assets, script_tags: &[String]) -> Result<Self, Fault> {
        let Some(game_file) = tree.root.field("game") else {
            return Err(Fault::new("the game has no game.ron"));
        };
        let engine_version = EngineVersion::of_tree(&tree);
        let sprites = read_sprites(&tree, assets)?;
        let kinds_file = tree.root.field("kinds");
        let kinds = Kinds::read(kinds_file, game_file.field("tags"), script_tags, &sprites)?;
        let game = GameConfig::read(game_file, &kinds, &sprites, engine_version)?;
        let fonts = Fonts::read(&tree, game_file, assets, engine_version)?;
        let sounds = Sounds::read(&tree, assets)?;
        let mut languages = Languages::default();
        if engine_version > EngineVersion::FIRST {
            languages = Languages::read(&tree)?;
        }
        Ok(Self {
            languages,
            tree,
            engine_version,
            game,
            kinds,
            sprites,
            fonts,
            sounds,
        })
    }

    /// Warns of fields that nearly have the name of one of the engine's and that no script reads,
    /// of a version line that does not do what it seems to, and of sheets that seem wrong.
    pub fn misspellings(&self, is_read: impl Fn(&str) -> bool) -> Vec<Fault> {
        let mut warnings = self.sprites.warnings.clone();
        warnings.extend(self.fonts.warnings.iter().cloned());
        warnings.truncate(MOST_MISSPELLINGS);
        if let Some(kinds) = self.tree.root.field("kinds") {
            for (_, kind) in kinds.entries() {
                warn_of_misspellings(kind, &ENGINE_FIELDS, &is_read, &mut warnings);
            }
        }
        if let Some(game) = self.tree.root.field("game") {
            let mut known = GAME_FIELDS.to_vec();
            if self.engine_version > EngineVersion::FIRST {
                known.extend(PRESENTATION_FIELDS);
            } else {
                warn_of_newer_fields(game, &is_read, &mut warnings);
                warn_of_unread_fonts(&self.tree, &is_read, &mut warnings);
            }
            warn_of_misspellings(game, &known, &is_read, &mut warnings);
        }
        warnings.extend(version_warnings(&self.tree, is_read(EngineVersion::FIELD)));
        warnings
    }
}

/// Warns of fields that a game for release 0.1 seems to mean for the engine.
fn warn_of_newer_fields(game: &Node, is_read: impl Fn(&str) -> bool, warnings: &mut Vec<Fault>) {
    for name in PRESENTATION_FIELDS {
        if let Some(value) = game.field(name)
            && !is_read(name)
        {
            let line = format!("{}: \"{}\"", EngineVersion::FIELD, EngineVersion::current());
            let cause =
                format!("the engine reads \"{name}\" only in a game that has the line {line}");
            warnings.push(value.place.fault(cause).warning());
        }
    }
}

fn warn_of_unread_fonts(tree: &Tree, is_read: impl Fn(&str) -> bool, warnings: &mut Vec<Fault>) {
    if let Some(fonts) = tree.root.field("fonts")
        && !is_read("fonts")
    {
        let line = format!("{}: \"{}\"", EngineVersion::FIELD, EngineVersion::current());
        let cause = format!("the engine reads fonts only in a game that has the line {line}");
        warnings.push(fonts.place.fault(cause).warning());
    }
}

fn warn_of_misspellings(
    table: &Node,
    known: &[&str],
    is_read: impl Fn(&str) -> bool,
    warnings: &mut Vec<Fault>,
) {
    for (key, value) in table.entries() {
        if warnings.len() >= MOST_MISSPELLINGS {
            return;
        }
        let name = key.to_string();
        if !known.contains(&name.as_str())
            && let Some(near) = nearest(&name, known.iter().copied())
            && table.field(near).is_none()
            // A game's own `scale_x` or `rotation` is no misspelling.
            && !near.starts_with("gw_")
            && !is_read(&name)
        {
            let cause = format!("nothing reads the field \"{name}\"; did you mean \"{near}\"?");
            warnings.push(value.place.fault(cause).warning());
        }
    }
}
