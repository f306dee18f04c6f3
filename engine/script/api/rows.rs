//! The board as rows of text.

use super::Namespace;
use crate::{
    content::GameConfig,
    luau::Returns,
    script::{host::Lua, run::failure::check_budget},
    sim::{ANY, Cell, KindId, World},
};
use rustc_hash::{FxHashMap, FxHashSet};

/// It stands for kinds that no one letter of the legend gives.
const UNKNOWN: char = '?';

pub fn install(world: Namespace) {
    world.add(c"world.rows", rows);
}

/// A game's legend, read backwards.
struct Letters {
    /// The first letter for each sorted list of kinds.
    by_kinds: FxHashMap<Vec<KindId>, char>,
    /// The kinds that the legend names. Others are left out.
    shown: FxHashSet<KindId>,
    /// Scratch space for the kinds in a cell.
    found: Vec<KindId>,
}

impl Letters {
    fn of(game: &GameConfig) -> Self {
        let mut by_kinds = FxHashMap::default();
        for (&letter, kinds) in &game.legend {
            let mut kinds = kinds.clone();
            kinds.sort_unstable();
            by_kinds.entry(kinds).or_insert(letter);
        }
        Self {
            by_kinds,
            shown: game.legend.values().flatten().copied().collect(),
            found: Vec::new(),
        }
    }

    /// A large entity shows only in its own cell, which is where a letter would spawn it.
    fn at(&mut self, world: &World, cell: Cell) -> char {
        self.found.clear();
        for slot in world.occupants(cell, ANY) {
            let entity = world.entity(slot);
            if entity.cell() == cell && self.shown.contains(&entity.kind) {
                self.found.push(entity.kind);
            }
        }
        self.found.sort_unstable();
        self.by_kinds.get(&self.found).copied().unwrap_or(UNKNOWN)
    }
}

fn rows(lua: &mut Lua) -> Returns {
    let world = lua.host().read()?;
    let mut letters = Letters::of(&lua.host().content().game);
    let (width, height) = world.size();
    let list = lua.new_table(height as usize, 0);
    for y in 0..height {
        check_budget(lua)?;
        let row: String = (0..width).map(|x| letters.at(&world, (x, y))).collect();
        lua.set_item(list, y as usize + 1, &row);
    }
    lua.give(list)
}
