//! What a game's boards can be painted with.

use super::text_grid::TextGrid;
use crate::Fault;
use crate::content::{Color, Content, EngineVersion, Look, Node};
use crate::sim::{KindId, SelectorId};
use indexmap::IndexMap;

/// The content in which a game tells the editors what its legend does not.
pub(super) const HINTS_FILE: &str = "editors";
const HINT_FIELDS: [&str; 2] = ["play_event", "marks"];
const MARK_FIELDS: [&str; 4] = ["title", "sprite", "color", "single"];

/// The brushes of one game, by their characters.
pub type BoardBrushes = IndexMap<char, BoardBrush>;

/// Returns a field of `editors.ron`. Fails if that has a field which the editors do not know.
pub(super) fn hint<'a>(content: &'a Content, name: &str) -> Result<Option<&'a Node>, Fault> {
    match content.tree.root.field(HINTS_FILE) {
        Some(hints) if content.engine_version > EngineVersion::FIRST => {
            Ok(hints.only(&HINT_FIELDS)?.field(name))
        }
        _ => Ok(None),
    }
}

/// One thing that is drawn for a character.
#[derive(Clone, Debug)]
pub struct BrushLook {
    /// Its sprite or its colour.
    pub look: Look,
    /// How many columns and rows it covers.
    pub size: (i32, i32),
}

/// A character that a board can be painted with.
#[derive(Clone, Debug)]
pub struct BoardBrush {
    /// What it is called.
    pub title: String,
    /// The kinds that the legend gives it.
    pub kinds: Vec<KindId>,
    /// What is drawn for it, from the bottom up.
    pub looks: Vec<BrushLook>,
    /// Whether it is unknown to the legend, and so is shown with its character.
    pub is_mark: bool,
    /// Whether a board has at most one, so that painting it moves it.
    pub is_single: bool,
}

/// Returns each character of the legend and of the marks in `editors.ron`, with the space last.
///
/// Fails if that file is wrong.
pub fn board_brushes(content: &Content) -> Result<BoardBrushes, Fault> {
    let mut brushes = IndexMap::new();
    for (&letter, kinds) in &content.game.legend {
        brushes.insert(letter, BoardBrush::of_kinds(content, kinds));
    }
    if let Some(marks) = hint(content, "marks")? {
        for (key, mark) in marks.table()? {
            let Ok(letter) = key.parse() else {
                let cause = format!("a mark's key is one character, not {key:?}");
                return Err(mark.place.fault(cause));
            };
            let brush = brushes.entry(letter).or_insert(BoardBrush::unknown(letter));
            brush.read_mark(content, mark)?;
        }
    }
    if let Some(space) = brushes.get_index_of(&' ') {
        brushes.move_index(space, brushes.len() - 1);
    }
    Ok(brushes)
}

impl BoardBrush {
    /// Makes a brush for a character that only the game's scripts know.
    pub fn unknown(letter: char) -> Self {
        Self {
            title: format!("{letter:?}"),
            kinds: Vec::new(),
            looks: Vec::new(),
            is_mark: true,
            is_single: false,
        }
    }

    /// Returns whether one of its kinds matches a selector.
    pub fn is(&self, content: &Content, selector: SelectorId) -> bool {
        let matches = |&kind: &KindId| content.kinds.traits[usize::from(kind)].is(selector);
        self.kinds.iter().any(matches)
    }

    fn of_kinds(content: &Content, kinds: &[KindId]) -> Self {
        let name = |&kind: &KindId| content.kinds.names.name(kind.into()).replace('_', " ");
        let mut title = Vec::from_iter(kinds.iter().map(name)).join(", ");
        if kinds.is_empty() {
            title = "nothing".into();
        }
        let look = |&kind: &KindId| BrushLook {
            look: content.kinds.looks[usize::from(kind)].clone(),
            size: content.kinds.traits[usize::from(kind)].size,
        };
        let mut looks: Vec<BrushLook> = kinds.iter().map(look).collect();
        looks.sort_by(|a, b| a.look.layer.total_cmp(&b.look.layer));
        Self {
            title,
            kinds: kinds.to_vec(),
            looks,
            is_mark: false,
            is_single: false,
        }
    }

    fn read_mark(&mut self, content: &Content, mark: &Node) -> Result<(), Fault> {
        mark.only(&MARK_FIELDS)?;
        if let Some(title) = mark.read("title", Node::string)? {
            self.title = title;
        }
        self.is_single = mark.read("single", Node::bool)?.unwrap_or(false);
        let sprite = mark.read("sprite", |name| {
            let found = content.sprites.find(name.text()?.as_bytes());
            found.map_err(|cause| name.place.fault(cause))
        })?;
        let color = mark.read("color", Color::read)?;
        if sprite.is_some() || color.is_some() {
            let plain = Look::default();
            let color = color.unwrap_or(plain.color);
            let look = Look {
                sprite,
                color,
                ..plain
            };
            self.looks = vec![BrushLook { look, size: (1, 1) }];
        }
        Ok(())
    }
}

/// Returns the character that empties a cell: the most common one that is no more than ground.
pub fn blank_of(grid: &TextGrid, brushes: &BoardBrushes) -> char {
    let (width, height) = grid.size();
    let is_inner = |(x, y)| x > 0 && y > 0 && x < width - 1 && y < height - 1;
    let count = |wanted: char| {
        let cells = grid.cells();
        let matching = cells.filter(|&(cell, letter)| letter == wanted && is_inner(cell));
        matching.count()
    };
    let used = brushes.iter().filter(|&(&letter, _)| count(letter) > 0);
    let used = used.filter(|(_, brush)| !brush.is_mark);
    let best = used.max_by_key(|&(&letter, brush)| (brush.kinds.is_empty(), count(letter)));
    best.map_or(' ', |(&letter, _)| letter)
}

/// Mends a board that has been painted or resized, so that it has each of its single marks once.
/// One that was painted moves, one that was painted over stays, and one that was cut off comes to
/// the nearest free cell.
pub fn keep_singles(before: &TextGrid, after: &mut TextGrid, brushes: &BoardBrushes, blank: char) {
    let is_single = |letter| brushes.get(&letter).is_some_and(|brush| brush.is_single);
    let singles = before.cells().filter(|&(_, letter)| is_single(letter));
    let singles: Vec<_> = singles.collect();
    // Putting these back first keeps one mark from taking another's cell.
    for &(cell, letter) in &singles {
        after.set(cell, letter);
    }
    for (old, letter) in singles {
        let is_new =
            |&(cell, found): &(_, char)| found == letter && before.get(cell) != Some(letter);
        if after.cells().any(|cell| is_new(&cell)) {
            after.set(old, blank);
        } else if after.get(old).is_none() {
            let free = after.cells().filter(|&(_, found)| found == blank);
            let nearest = free.min_by_key(|((x, y), _)| (x - old.0).pow(2) + (y - old.1).pow(2));
            if let Some((cell, _)) = nearest {
                after.set(cell, letter);
            }
        }
    }
}
