//! The board as text.

use crate::{
    script::{
        host::Host,
        raw::{Lua, Returns},
    },
    sim::{ANY, Cell, KindId},
};

pub const HEADING: &str = "the board is not as expected";

/// The rows of an indented block of text.
pub fn rows(text: &str) -> Vec<&str> {
    let mut rows: Vec<_> = text.lines().collect();
    if rows.last().is_some_and(|row| row.trim().is_empty()) {
        rows.pop();
    }
    let indent = |row: &str| row.len() - row.trim_start_matches([' ', '\t']).len();
    let common = rows
        .iter()
        .filter(|row| !row.trim().is_empty())
        .map(|row| indent(row))
        .min()
        .unwrap_or(0);
    rows.into_iter()
        .map(|row| &row[common.min(indent(row))..])
        .collect()
}

fn sorted(kinds: impl Iterator<Item = KindId>) -> Vec<KindId> {
    let mut kinds: Vec<_> = kinds.collect();
    kinds.sort_unstable();
    kinds
}

/// The kinds whose own cell this is, less those that the legend cannot show.
fn kinds_at(host: &Host, cell: Cell) -> Vec<KindId> {
    let (world, legend) = (host.world.borrow(), &host.content().game.legend);
    let here = world
        .occupants(cell, ANY)
        .map(|slot| world.entity(slot))
        .filter(|entity| entity.cell() == cell);
    sorted(
        here.map(|entity| entity.kind)
            .filter(|kind| legend.values().any(|kinds| kinds.contains(kind))),
    )
}

fn means(host: &Host, letter: char, kinds: &[KindId]) -> bool {
    host.content()
        .game
        .legend
        .get(&letter)
        .is_some_and(|meant| sorted(meant.iter().copied()) == kinds)
}

fn letter_for(host: &Host, kinds: &[KindId]) -> char {
    host.content()
        .game
        .legend
        .keys()
        .copied()
        .find(|&letter| means(host, letter, kinds))
        .unwrap_or('?')
}

/// The top left of the board, if there is one.
pub fn picture(host: &Host) -> Option<String> {
    let (width, height) = host.world.borrow().size();
    let row = |y| {
        format!(
            "|{}|",
            (0..width.min(100))
                .map(|x| letter_for(host, &kinds_at(host, (x, y))))
                .collect::<String>()
        )
    };
    (width > 0 && height > 0).then(|| (0..height.min(60)).map(row).collect::<Vec<_>>().join("\n"))
}

/// Gives both boards side by side if they differ, and `nil` if not.
pub fn compare(lua: Lua, host: &Host) -> Returns {
    let expected: Vec<Vec<char>> = rows(lua.string(1, "the board")?)
        .iter()
        .map(|row| row.trim_end().chars().collect())
        .collect();
    let (width, height) = host.read()?.size();
    let columns = expected
        .iter()
        .map(Vec::len)
        .max()
        .unwrap_or(0)
        .max(width as usize);
    let (mut lines, mut crowded, mut is_same) = (Vec::new(), Vec::new(), true);
    for y in 0..expected.len().max(height as usize) {
        let [mut wanted, mut found, mut marks] = [const { String::new() }; 3];
        for x in 0..columns {
            let letter = expected
                .get(y)
                .map(|row| row.get(x).copied().unwrap_or(' '));
            let kinds = (x < width as usize && y < height as usize)
                .then(|| kinds_at(host, (x as i32, y as i32)));
            let actual = kinds.as_ref().map(|kinds| {
                letter
                    .filter(|&letter| means(host, letter, kinds))
                    .unwrap_or_else(|| letter_for(host, kinds))
            });
            if let Some(kinds) = kinds.filter(|_| actual == Some('?') && letter != actual) {
                let names: Vec<_> = kinds
                    .iter()
                    .map(|&kind| host.content().kinds.names.name(kind.into()))
                    .collect();
                crowded.push(format!("? at ({x}, {y}) is {}", names.join(" and ")));
            }
            is_same &= letter == actual;
            wanted.push(letter.unwrap_or(' '));
            found.push(actual.unwrap_or(' '));
            marks.push(if letter == actual { '.' } else { 'X' });
        }
        lines.push([wanted, found, marks].map(|row| format!("|{row}|")));
    }
    let wide = (columns + 2).max(8);
    let table = [["expected", "actual", "differences"].map(String::from)]
        .into_iter()
        .chain(lines);
    let table = table
        .map(|[wanted, found, marks]| format!("{wanted:wide$}  {found:wide$}  {marks}"))
        .chain(crowded);
    lua.give((!is_same).then(|| format!("{HEADING}\n{}", table.collect::<Vec<_>>().join("\n"))))
}
