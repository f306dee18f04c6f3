//! The fields of `game.ron` that shape a finished game. They need the version line.

use super::{Node, Picture, Sprites};
use crate::fault::{Fault, unknown};
use crate::sim::{Direction, Names};

/// A game for release 0.1 may have fields of its own with these names.
pub(super) const PRESENTATION_FIELDS: [&str; 4] = ["font", "icon", "players_may", "touch_buttons"];

/// What the window lets the players of a packed game do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Permissions {
    pub rewind: bool,
    pub quick_save: bool,
    pub add_mods: bool,
}

impl Default for Permissions {
    fn default() -> Self {
        Self {
            rewind: true,
            quick_save: true,
            add_mods: true,
        }
    }
}

impl Permissions {
    fn read(table: &Node) -> Result<Self, Fault> {
        table.only(&["rewind", "quick_save", "add_mods"])?;
        let may = |name| Ok::<_, Fault>(table.read(name, Node::bool)?.unwrap_or(true));
        Ok(Self {
            rewind: may("rewind")?,
            quick_save: may("quick_save")?,
            add_mods: may("add_mods")?,
        })
    }
}

/// How a game meets its players.
#[derive(Default)]
pub struct Presentation {
    /// Of its window and its page.
    pub icon: Option<Picture>,
    pub players_may: Permissions,
    /// The actions that get buttons on a touch screen, if not all do.
    pub touch_buttons: Option<Vec<usize>>,
}

impl Presentation {
    pub(super) fn read(game: &Node, actions: &Names, sprites: &Sprites) -> Result<Self, Fault> {
        let read_action = |name: &Node| match actions.find(name.text()?.as_bytes()) {
            Some(action) => Ok(action as usize),
            None => Err(name
                .place
                .fault(unknown("action", name.text()?, actions.iter()))),
        };
        Ok(Self {
            icon: game.read("icon", |name| read_icon(name, sprites))?,
            players_may: game
                .read("players_may", Permissions::read)?
                .unwrap_or_default(),
            touch_buttons: game.read("touch_buttons", |list| list.each(read_action))?,
        })
    }
}

/// The first frame of a sprite.
fn read_icon(name: &Node, sprites: &Sprites) -> Result<Picture, Fault> {
    let sprite = sprites
        .find(name.text()?.as_bytes())
        .map_err(|cause| name.place.fault(cause))?;
    let (frames, _) = sprites.list[sprite as usize].frames(Direction::Down);
    Ok(Picture::clone(&sprites.pictures[frames.start]))
}
