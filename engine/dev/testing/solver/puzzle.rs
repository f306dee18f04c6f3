//! The options of `sim.solve`.

use crate::{
    fault::unknown,
    limits,
    luau::Value,
    script::{
        convert::{Options, Read},
        host::Lua,
    },
};

const OPTIONS: [&str; 6] = ["actions", "goal", "ticks", "key", "limit", "megabytes"];
/// A position is numbered by a `u32`.
const HIGHEST_LIMIT: i64 = 1_000_000_000;

/// An action's place among the game's, which is also the number of its bit in the input.
pub type ActionId = u8;

/// What is searched for, and how far.
pub struct Puzzle<'s> {
    /// In the order in which they are tried.
    pub actions: Vec<ActionId>,
    pub goal: Value<'s>,
    pub key: Option<Value<'s>>,
    /// For each action, with the tick in which it is tapped.
    pub ticks: i64,
    pub most_positions: usize,
    pub most_megabytes: usize,
}

impl<'s> Puzzle<'s> {
    /// Reads the first argument. Fails if an option is unknown or wrong, or there is no goal.
    pub fn read(lua: &mut Lua<'s>) -> Read<Self> {
        let table = lua.table(1, "the options")?;
        let options = Options::new(lua, 1, &OPTIONS)?;
        let actions = match options.get(lua, "actions") {
            Some(list) => lua.list(list, "actions", read_action)?,
            None => (0..lua.host().content().game.actions.len() as ActionId).collect(),
        };
        if actions.is_empty() {
            return Err("actions must list at least one, as in { \"up\", \"down\" }".into());
        }
        let ticks = options.whole(lua, "ticks", 1..=limits::TIMER_TICKS)?;
        let limit = options.whole(lua, "limit", 1..=HIGHEST_LIMIT)?;
        let megabytes = options.whole(lua, "megabytes", 1..=limits::SOLVER_MEGABYTES as i64)?;
        Ok(Self {
            actions,
            goal: lua.function(lua.get(table, "goal"), "goal")?,
            key: options.read(lua, "key", |key| lua.function(key, "key"))?,
            ticks: ticks.unwrap_or(1),
            most_positions: limit.map_or(limits::SOLVER_POSITIONS, |limit| limit as usize),
            most_megabytes: megabytes.map_or(limits::SOLVER_MEGABYTES, |limit| limit as usize),
        })
    }
}

fn read_action(lua: &mut Lua, value: Value) -> Read<ActionId> {
    let name = lua.string(value, "each action")?;
    let actions = &lua.host().content().game.actions;
    match actions.find(name.as_bytes()) {
        Some(place) => Ok(place as ActionId),
        None => Err(unknown("action", name, actions.iter())),
    }
}
