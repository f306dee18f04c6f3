//! Finding the boards in a game's content, and playing one of them.

use super::brushes::{BoardBrushes, HINTS_FILE, hint};
use super::text_grid::TextGrid;
use super::values::{item_key, path_to};
use crate::Fault;
use crate::content::{Content, Key, Node, NodeValue};
use crate::sim::World;

/// These files have no boards, though some have rows of text.
const OTHER_FILES: [&str; 8] = [
    "game",
    "kinds",
    "sprites",
    "palette",
    "sounds",
    "fonts",
    "languages",
    HINTS_FILE,
];

/// Fields whose name says that they are a board.
const BOARD_FIELDS: [&str; 4] = ["rows", "board", "level", "map"];

/// The fields that may hold an entry's name for people.
pub(super) const TITLE_FIELDS: [&str; 2] = ["title", "name"];

/// A game's scripts may give a meaning to characters that its legend lacks, in this share of a
/// board's cells.
const MOST_UNKNOWN_SHARE: f64 = 0.25;

/// A board in content.
#[derive(Clone, Debug, PartialEq)]
pub struct BoardEntry {
    /// The path of the level that it belongs to, which may be nothing but the board.
    pub entry: Vec<Key>,
    /// The path of its rows from there.
    pub rows: Vec<Key>,
    /// The level's own title, if it has one.
    pub title: Option<String>,
}

impl BoardEntry {
    /// Returns the path of its rows from the root of the content.
    pub fn path(&self) -> Vec<Key> {
        [self.entry.as_slice(), &self.rows].concat()
    }

    /// Returns how many of its entities a match has in their cells, less those that it lacks.
    pub fn likeness(&self, content: &Content, brushes: &BoardBrushes, world: &World) -> i64 {
        let grid = content
            .tree
            .root
            .find(&self.path())
            .and_then(TextGrid::read);
        let mut likeness = 0;
        for (cell, letter) in grid.unwrap_or_default().cells() {
            for &kind in brushes.get(&letter).map_or(&[][..], |brush| &brush.kinds) {
                let name = content.kinds.names.name(kind.into());
                let selector = content.kinds.selectors.find(name.as_bytes());
                let is_there = world.inside(cell)
                    && selector.is_some_and(|it| world.occupants(cell, it).next().is_some());
                likeness += if is_there { 1 } else { -1 };
            }
        }
        likeness
    }

    /// Returns the Lua that takes a new match to this board, if its start may not: the game's
    /// `play_event`, or else, if it has other boards, a plain `world.load`.
    ///
    /// Fails if `editors.ron` is wrong.
    pub fn play_line(&self, content: &Content, has_others: bool) -> Result<Option<String>, Fault> {
        let index = |key: &Key| format!("[{}]", lua_key(key));
        let rows = format!(
            "content{}",
            String::from_iter(self.path().iter().map(index))
        );
        let Some(event) = hint(content, "play_event")? else {
            return Ok(has_others.then(|| format!("world.load({rows})")));
        };
        let event = lua_key(&event.text()?.into());
        let path = Vec::from_iter(self.entry.iter().map(lua_key)).join(", ");
        let data = format!("{{ path = {{ {path} }}, rows = {rows} }}");
        Ok(Some(format!("emit({event}, {data})")))
    }
}

/// Luau knows each escape that Rust writes.
fn lua_key(key: &Key) -> String {
    match key {
        Key::Text(text) => format!("{text:?}"),
        other => other.to_string(),
    }
}

/// Returns every list of rows, and every text of several lines, that is made of the brushes'
/// characters.
pub fn find_boards(content: &Content, brushes: &BoardBrushes) -> Vec<BoardEntry> {
    let mut finder = BoardFinder {
        brushes,
        found: Vec::new(),
    };
    for (key, file) in content.tree.root.entries() {
        if !OTHER_FILES.iter().any(|&name| *key == name.into()) {
            finder.visit(vec![key.clone()], file);
        }
    }
    finder.found
}

struct BoardFinder<'a> {
    brushes: &'a BoardBrushes,
    found: Vec<BoardEntry>,
}

impl BoardFinder<'_> {
    fn visit(&mut self, path: Vec<Key>, node: &Node) {
        if self.is_board(path.last(), node) {
            return self.add(path, Vec::new(), None);
        }
        if let NodeValue::List(items) = &node.value {
            for (index, item) in items.iter().enumerate() {
                self.visit(path_to(&path, item_key(index)), item);
            }
        }
        let own = self.own_board(node);
        for (key, child) in node.entries() {
            if Some(key) == own {
                let title = TITLE_FIELDS.iter().find_map(|name| node.field(name));
                let title = title.and_then(|title| title.string().ok());
                self.add(path.clone(), vec![key.clone()], title);
            } else {
                self.visit(path_to(&path, key.clone()), child);
            }
        }
    }

    fn add(&mut self, entry: Vec<Key>, rows: Vec<Key>, title: Option<String>) {
        self.found.push(BoardEntry { entry, rows, title });
    }

    /// Returns the key of a table's board, if the table is one level and not a set of boards.
    fn own_board<'n>(&self, table: &'n Node) -> Option<&'n Key> {
        let is_board = |(key, child): &(&Key, &Node)| self.is_board(Some(key), child);
        let mut boards = table.entries().filter(is_board);
        let (key, _) = boards.next()?;
        let is_level = is_board_field(key) || table.entries().count() > 1;
        (is_level && boards.next().is_none()).then_some(key)
    }

    fn is_board(&self, key: Option<&Key>, node: &Node) -> bool {
        let Some(grid) = TextGrid::read(node) else {
            return false;
        };
        let is_named = key.is_some_and(is_board_field);
        let letters = || grid.cells().map(|(_, letter)| letter);
        let marked = letters().filter(|&letter| letter != ' ').count();
        let unknown = letters().filter(|letter| !self.brushes.contains_key(letter));
        let unknown = unknown.count();
        let (width, height) = grid.size();
        if unknown == 0 {
            return is_named || (marked > 0 && width > 1 && (height > 1 || marked > 2));
        }
        let is_shaped = is_named || (grid.is_rectangle() && height > 2);
        is_shaped && (unknown as f64) <= MOST_UNKNOWN_SHARE * marked as f64
    }
}

fn is_board_field(key: &Key) -> bool {
    BOARD_FIELDS.iter().any(|&name| *key == name.into())
}
