//! Lua code that gives a value again, in any VM that holds the match.

use crate::{
    dev::inspect::values::{for_each_entry, literal, step_to},
    luau::{Table, Value},
    script::{
        convert::{entities, lexer::tokens},
        host::{GAME, Lua},
        quote,
    },
    sim::{ANY, EntityId},
};
use rustc_hash::{FxHashMap, FxHashSet};
use std::collections::VecDeque;

/// The name of the console's function that finds an entity on the board.
pub const BY_ID: &str = "by_id";
pub const BY_ID_CODE: &str =
    "function(id) for _, e in ipairs(world.all('*')) do if e.id == id then return e end end end";

/// No more tables than this are searched for the place of a value.
const MOST_PLACES: usize = 200_000;
/// A variable's own table may take so many bytes as code, and be so deep.
const LONGEST_RECIPE: usize = 200_000;
const DEEPEST: usize = 30;

/// Returns code for the entity with an id, which is `nil` while that is not on the board.
pub fn entity_code(id: EntityId) -> String {
    format!("{BY_ID}({id})")
}

/// Returns a path such as `#12.health` or `state.seen[#12]` as Lua code.
pub fn path_code(path: &str) -> String {
    let mut code = String::new();
    let mut done = 0;
    for pair in tokens(path).windows(2) {
        if let (true, Ok(id)) = (pair[0].is("#"), pair[1].text.parse()) {
            code += &path[done..pair[0].start];
            code += &entity_code(id);
            done = pair[1].start + pair[1].text.len();
        }
    }
    code + &path[done..]
}

/// Writes recipes. What the match or the scripts hold is given by its path, so that it stays the
/// same table. Any other table is written out.
#[derive(Default)]
pub struct RecipeWriter {
    /// Paths by the addresses of their values. They are gathered when they are first needed.
    places: Option<FxHashMap<usize, String>>,
    /// The addresses of the tables that are being written out.
    open_tables: FxHashSet<usize>,
}

/// A search for the shortest path to each table, function and entity that scripts can reach.
struct PlaceSearch<'s> {
    places: FxHashMap<usize, String>,
    /// The tables that have been found, in that order.
    found: Table<'s>,
    count: usize,
    /// The paths of the last of those, which have yet to be searched.
    waiting: VecDeque<String>,
}

impl PlaceSearch<'_> {
    fn add(&mut self, lua: &Lua, path: String, value: Value) {
        let is_known = self.places.contains_key(&value.address());
        if is_known || self.places.len() >= MOST_PLACES {
            return;
        }
        self.places.insert(value.address(), path.clone());
        let handle = lua.entity(value);
        let fields = handle.and_then(|handle| entities::own_fields(lua, value, handle));
        if let Some(table) = value.as_table().or(fields) {
            self.count += 1;
            lua.set_item(self.found, self.count, table.value());
            self.waiting.push_back(path);
        }
    }

    fn search_waiting(&mut self, lua: &mut Lua) {
        while let Some(path) = self.waiting.pop_front() {
            let position = self.count - self.waiting.len();
            lua.scope(|lua| {
                if let Some(table) = lua.get_item(self.found, position).as_table() {
                    self.search(lua, &path, table);
                }
            });
        }
    }

    fn search(&mut self, lua: &mut Lua, path: &str, table: Table) {
        for_each_entry(lua, table, |lua, key, value| {
            let is_plain = value.as_number().is_some() || literal(value).is_some();
            if !is_plain && value.as_vector().is_none() {
                let step = step_to(lua, key);
                if !step.starts_with("[<") {
                    self.add(lua, format!("{path}{step}"), value);
                }
            }
            true
        });
    }
}

fn find_places(lua: &mut Lua) -> FxHashMap<usize, String> {
    let host = lua.host();
    let mut search = PlaceSearch {
        places: FxHashMap::default(),
        found: lua.new_table(0, 0),
        count: 0,
        waiting: VecDeque::new(),
    };
    let modules = host.modules.borrow();
    let globals = lua.fetch_table(&modules.globals[GAME]);
    for_each_entry(lua, globals, |lua, name, value| {
        if let Some(name) = name.as_str().filter(|_| literal(value).is_none()) {
            search.add(lua, name.into(), value);
        }
        true
    });
    for (name, module) in &modules.loaded {
        let path = format!("require({})", quote(name.as_bytes()));
        lua.scope(|lua| search.add(lua, path, lua.push(module)));
    }
    let world = host.world.borrow();
    for slot in world.all(ANY) {
        if let Some(entity) = host.entities.handles.get(slot as usize) {
            let path = format!("#{}", world.entity(slot).id);
            lua.scope(|lua| search.add(lua, path, lua.push(entity)));
        }
    }
    search.search_waiting(lua);
    search.places
}

impl RecipeWriter {
    /// Returns code for a value. It fails with what the value, or a part of it, is.
    pub fn write(&mut self, lua: &mut Lua, value: Value) -> Result<String, String> {
        if let Some(code) = literal(value) {
            return Ok(code);
        }
        if let Some([x, y, z]) = value.as_vector() {
            return Ok(format!("vector.create({x}, {y}, {z})"));
        }
        if let Some(handle) = lua.entity(value).filter(|handle| handle.slot().is_some()) {
            return Ok(entity_code(handle.id));
        }
        let places = self.places.get_or_insert_with(|| lua.scope(find_places));
        if let Some(path) = places.get(&value.address()) {
            return Ok(path_code(path));
        }
        if let Some(handle) = lua.entity(value) {
            return Ok(entity_code(handle.id));
        }
        let table = value.as_table().ok_or_else(|| lua.describe(value))?;
        if self.open_tables.len() >= DEEPEST {
            return Err("tables that are nested too deeply".into());
        }
        if !self.open_tables.insert(value.address()) {
            return Err("a table that holds itself".into());
        }
        let code = self.write_table(lua, table);
        self.open_tables.remove(&value.address());
        code
    }

    fn write_table(&mut self, lua: &mut Lua, table: Table) -> Result<String, String> {
        let mut code = String::from("{");
        let mut failure = None;
        for_each_entry(lua, table, |lua, key, value| {
            match (self.write(lua, key), self.write(lua, value)) {
                (Err(cause), _) | (_, Err(cause)) => failure = Some(cause),
                _ if code.len() > LONGEST_RECIPE => failure = Some("too large a table".into()),
                (Ok(key), Ok(value)) => code += &format!("[{key}]={value},"),
            }
            failure.is_none()
        });
        if let Some(cause) = failure {
            return Err(cause);
        }
        code.push('}');
        let Some(metatable) = lua.metatable(table.value()) else {
            return Ok(code);
        };
        let metatable = self.write(lua, metatable.value())?;
        Ok(format!("setmetatable({code}, {metatable})"))
    }
}
