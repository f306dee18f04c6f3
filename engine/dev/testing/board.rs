//! The board as text, in the letters of the game's legend.

use crate::{
    luau::{Operand, Returns},
    script::{
        host::{Host, Lua},
        run::failure::check_budget,
    },
    sim::{ANY, Cell, KindId},
};
use std::collections::BTreeSet;

pub const HEADING: &str = "the board is not as expected";
/// It stands for kinds that no one letter of the legend gives.
const UNKNOWN: char = '?';
const LARGEST_PICTURE: (i32, i32) = (100, 60);
/// It may stand at both ends of every row, unless the legend has it.
const EDGE: char = '|';

/// Returns the rows of an indented block of text, without their edges.
pub fn rows<'t>(host: &Host, text: &'t str) -> Vec<&'t str> {
    let rows = unindented_rows(text);
    if host.content().game.legend.contains_key(&EDGE) {
        return rows;
    }
    let between_edges = |row: &&'t str| row.trim_end().strip_prefix(EDGE)?.strip_suffix(EDGE);
    let bare_rows: Option<Vec<_>> = rows.iter().map(between_edges).collect();
    bare_rows.unwrap_or(rows)
}

fn with_edges(rows: &[String]) -> Vec<String> {
    rows.iter()
        .map(|row| format!("{EDGE}{row}{EDGE}"))
        .collect()
}

fn unindented_rows(text: &str) -> Vec<&str> {
    let is_blank = |row: &str| row.trim().is_empty();
    let indent = |row: &str| row.len() - row.trim_start_matches([' ', '\t']).len();
    let mut rows: Vec<_> = text.lines().collect();
    rows.pop_if(|row| is_blank(row));
    let indents = rows
        .iter()
        .filter(|row| !is_blank(row))
        .map(|row| indent(row));
    let common = indents.min().unwrap_or(0);
    rows.into_iter()
        .map(|row| &row[common.min(indent(row))..])
        .collect()
}

/// The kinds whose own cell this is, sorted, less those that the legend cannot show.
fn kinds_at(host: &Host, cell: Cell) -> Vec<KindId> {
    let world = host.world.borrow();
    let is_in_legend = |kind: &KindId| {
        host.content()
            .game
            .legend
            .values()
            .any(|kinds| kinds.contains(kind))
    };
    let occupants = world.occupants(cell, ANY).map(|slot| world.entity(slot));
    let rooted_here = occupants.filter(|entity| entity.cell() == cell);
    let mut kinds: Vec<_> = rooted_here
        .map(|entity| entity.kind)
        .filter(is_in_legend)
        .collect();
    kinds.sort_unstable();
    kinds
}

fn means(host: &Host, letter: char, kinds: &[KindId]) -> bool {
    let Some(mut meant) = host.content().game.legend.get(&letter).cloned() else {
        return false;
    };
    meant.sort_unstable();
    meant == kinds
}

fn letter_for(host: &Host, kinds: &[KindId]) -> char {
    let mut letters = host.content().game.legend.keys().copied();
    letters
        .find(|&letter| means(host, letter, kinds))
        .unwrap_or(UNKNOWN)
}

fn top_left_rows(host: &Host) -> Vec<String> {
    let (width, height) = host.world.borrow().size();
    let mut rows = Vec::new();
    for y in 0..height.min(LARGEST_PICTURE.1) {
        let letters =
            (0..width.min(LARGEST_PICTURE.0)).map(|x| letter_for(host, &kinds_at(host, (x, y))));
        rows.push(String::from_iter(letters));
    }
    rows
}

/// The top left of the board, if there is one.
pub fn picture(host: &Host) -> Option<String> {
    let (width, height) = host.world.borrow().size();
    if width == 0 || height == 0 {
        return None;
    }
    Some(with_edges(&top_left_rows(host)).join("\n"))
}

/// Returns the rows for an `assert.board` of the match, unless the board is too large to read, the
/// legend shows nothing of it, or its left edge could not be told from indentation.
pub fn expected_board(host: &Host) -> Option<Vec<String>> {
    let (width, height) = host.world.borrow().size();
    if width > LARGEST_PICTURE.0 || height > LARGEST_PICTURE.1 {
        return None;
    }
    let rows = top_left_rows(host);
    let letters: BTreeSet<char> = rows.iter().flat_map(|row| row.chars()).collect();
    let is_visible = |&letter: &char| letter == ' ' || !letter.is_whitespace();
    if letters.len() < 2 || !letters.iter().all(is_visible) {
        return None;
    }
    if rows.iter().any(|row| !row.starts_with(' ')) {
        return Some(rows);
    }
    let can_have_edges = !host.content().game.legend.contains_key(&EDGE);
    can_have_edges.then(|| with_edges(&rows))
}

/// Two boards side by side, with their differences.
#[derive(Default)]
struct Comparison {
    /// The expected row, the actual one and their differences.
    rows: Vec<[String; 3]>,
    /// What is in the cells that show as unknown.
    notes: Vec<String>,
    differs: bool,
}

impl Comparison {
    /// `expected` is `None` below the last row that was given.
    fn add_row(&mut self, host: &Host, y: i32, columns: usize, expected: Option<&str>) {
        let mut expected = expected.map(|row| row.chars().chain(std::iter::repeat(' ')));
        let mut row = [const { String::new() }; 3];
        for x in 0..columns as i32 {
            let wanted = expected.as_mut().and_then(Iterator::next);
            let found = self.letter_at(host, (x, y), wanted);
            self.differs |= wanted != found;
            row[0].push(wanted.unwrap_or(' '));
            row[1].push(found.unwrap_or(' '));
            row[2].push(if wanted == found { '.' } else { 'X' });
        }
        self.rows.push(row.map(|text| format!("|{text}|")));
    }

    /// Of two letters that mean the same, it gives the wanted one. It gives `None` off the board.
    fn letter_at(&mut self, host: &Host, (x, y): Cell, wanted: Option<char>) -> Option<char> {
        if !host.world.borrow().inside((x, y)) {
            return None;
        }
        let kinds = kinds_at(host, (x, y));
        if wanted.is_some_and(|wanted| means(host, wanted, &kinds)) {
            return wanted;
        }
        let found = letter_for(host, &kinds);
        if found == UNKNOWN && wanted != Some(UNKNOWN) {
            let names: Vec<_> = kinds
                .iter()
                .map(|&kind| host.content().kinds.names.name(kind.into()))
                .collect();
            self.notes.push(format!(
                "{UNKNOWN} at ({x}, {y}) is {}",
                names.join(" and ")
            ));
        }
        Some(found)
    }

    fn into_text(self, columns: usize) -> String {
        let titles = ["expected", "actual", "differences"].map(String::from);
        let width = (columns + 2).max(titles[0].len());
        let mut lines = vec![HEADING.to_owned()];
        for [expected, actual, differences] in [titles].into_iter().chain(self.rows) {
            let padding = |text: &str| " ".repeat(width - text.chars().count());
            lines.push(format!(
                "{expected}{}  {actual}{}  {differences}",
                padding(&expected),
                padding(&actual)
            ));
        }
        lines.extend(self.notes);
        lines.join("\n")
    }
}

/// Gives both boards side by side if they differ, and `nil` if not.
pub fn compare(lua: &mut Lua) -> Returns {
    let host = lua.host();
    let expected: Vec<_> = rows(host, lua.string(1, "the board")?)
        .into_iter()
        .map(str::trim_end)
        .collect();
    let (width, height) = host.read()?.size();
    let columns = expected
        .iter()
        .map(|row| row.chars().count())
        .fold(width as usize, usize::max);
    let mut comparison = Comparison::default();
    for y in 0..expected.len().max(height as usize) {
        check_budget(lua)?;
        comparison.add_row(host, y as i32, columns, expected.get(y).copied());
    }
    if !comparison.differs {
        return lua.give(Operand::NIL);
    }
    lua.give(&comparison.into_text(columns))
}
