//! Rows of characters, which are a board or a picture, and the tools that paint them.

use super::values::text_node;
use crate::content::{Node, NodeValue};
use crate::sim::Cell;

/// What lies past the end of a short row, as `world.load` has it.
const PADDING: char = ' ';

/// A way to paint from one cell to another.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum PaintTool {
    /// Every cell that the pointer passes.
    #[default]
    Brush,
    /// A straight line.
    Line,
    /// The edge of a rectangle.
    Box,
    /// A whole rectangle.
    Block,
    /// All the like cells that are joined to one by their sides.
    Fill,
    /// It paints nothing, but takes up the character under the pointer.
    Pick,
}

/// Rows of characters. A row that is short stays so until it is painted past its end.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextGrid {
    rows: Vec<Vec<char>>,
    width: usize,
    /// Whether it was one text with line ends, and then the line ends that closed it.
    closing: Option<String>,
}

impl TextGrid {
    /// Makes a grid of some rows.
    pub fn new<'a>(rows: impl IntoIterator<Item = &'a str>) -> Self {
        let rows: Vec<Vec<char>> = rows.into_iter().map(|row| row.chars().collect()).collect();
        Self {
            width: rows.iter().map(Vec::len).max().unwrap_or_default(),
            rows,
            closing: None,
        }
    }

    /// Reads a list of texts, or one text of several lines. Returns `None` for anything else.
    pub fn read(node: &Node) -> Option<Self> {
        let grid = match &node.value {
            NodeValue::Text(text) if text.contains('\n') => {
                let body = text.trim_end_matches('\n');
                let closing = Some(text[body.len()..].to_owned());
                Self {
                    closing,
                    ..Self::new(body.split('\n'))
                }
            }
            NodeValue::List(rows) => {
                let rows = rows.iter().map(|row| match &row.value {
                    NodeValue::Text(text) => Some(text.as_str()),
                    _ => None,
                });
                Self::new(rows.collect::<Option<Vec<_>>>()?)
            }
            _ => return None,
        };
        (grid.width > 0).then_some(grid)
    }

    /// Returns it as content, in the form in which it was read.
    pub fn to_node(&self) -> Node {
        let rows = self.rows();
        match &self.closing {
            Some(closing) if rows.len() == 1 && closing.is_empty() => {
                text_node(rows.concat() + "\n")
            }
            Some(closing) => text_node(rows.join("\n") + closing),
            None => NodeValue::List(rows.into_iter().map(text_node).collect()).into(),
        }
    }

    /// Returns its rows as text.
    pub fn rows(&self) -> Vec<String> {
        self.rows.iter().map(String::from_iter).collect()
    }

    /// Returns its width and its height.
    pub fn size(&self) -> (i32, i32) {
        (self.width as i32, self.rows.len() as i32)
    }

    /// Returns whether all its rows have one length.
    pub fn is_rectangle(&self) -> bool {
        self.rows.iter().all(|row| row.len() == self.width)
    }

    /// Returns the character in a cell, unless that is outside.
    pub fn get(&self, (x, y): Cell) -> Option<char> {
        let (x, y) = (usize::try_from(x).ok()?, usize::try_from(y).ok()?);
        let row = self.rows.get(y)?;
        (x < self.width).then(|| row.get(x).copied().unwrap_or(PADDING))
    }

    /// Returns each cell that is written, with its character.
    pub fn cells(&self) -> impl Iterator<Item = (Cell, char)> {
        let rows = (0..).zip(&self.rows);
        rows.flat_map(|(y, row)| (0..).zip(row).map(move |(x, &letter)| ((x, y), letter)))
    }

    /// Paints one cell, unless it is outside.
    pub fn set(&mut self, cell: Cell, letter: char) {
        if self.get(cell).is_none_or(|old| old == letter) {
            return;
        }
        let (row, x) = (&mut self.rows[cell.1 as usize], cell.0 as usize);
        row.resize(row.len().max(x + 1), PADDING);
        row[x] = letter;
    }

    /// Paints with a tool that was pressed in one cell and is now in another.
    pub fn paint(&mut self, tool: PaintTool, from: Cell, to: Cell, letter: char) {
        match tool {
            PaintTool::Brush | PaintTool::Line => self.line(from, to, letter),
            PaintTool::Box => {
                for corner in [(from.0, to.1), (to.0, from.1)] {
                    self.line(from, corner, letter);
                    self.line(corner, to, letter);
                }
            }
            PaintTool::Block => {
                for y in from.1.min(to.1)..=from.1.max(to.1) {
                    self.line((from.0, y), (to.0, y), letter);
                }
            }
            PaintTool::Fill => self.fill(to, letter),
            PaintTool::Pick => {}
        }
    }

    fn line(&mut self, from: Cell, to: Cell, letter: char) {
        let steps = (to.0 - from.0).abs().max((to.1 - from.1).abs());
        for step in 0..=steps {
            let share = f64::from(step) / f64::from(steps.max(1));
            let between = |a: i32, b: i32| a + (f64::from(b - a) * share).round() as i32;
            self.set((between(from.0, to.0), between(from.1, to.1)), letter);
        }
    }

    fn fill(&mut self, start: Cell, letter: char) {
        let Some(old) = self.get(start).filter(|&old| old != letter) else {
            return;
        };
        let mut waiting = vec![start];
        while let Some((x, y)) = waiting.pop() {
            if self.get((x, y)) == Some(old) {
                self.set((x, y), letter);
                waiting.extend([(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]);
            }
        }
    }

    /// Cuts or extends it on the right and at the bottom. Each side is at least 1.
    pub fn resize(&mut self, (width, height): (i32, i32), blank: char) {
        let (width, height) = (width.max(1) as usize, height.max(1) as usize);
        if width != self.width {
            for row in &mut self.rows {
                row.resize(self.width, PADDING);
                row.resize(width, blank);
            }
        }
        self.rows.resize(height, vec![blank; width]);
        self.width = width;
    }

    /// Resizes it, but keeps its last column and its last row last if they are a wall, which is to
    /// say all of one character that is not the blank.
    pub fn resize_within_walls(&mut self, size: (i32, i32), blank: char) {
        let old = self.clone();
        let (right, bottom) = (old.size().0 - 1, old.size().1 - 1);
        let wall = old.get((right, bottom)).filter(|&wall| wall != blank);
        let is_on_edge = |(x, y): Cell| x == 0 || y == 0 || x == right || y == bottom;
        let mut edge = old.cells().filter(|&(cell, _)| is_on_edge(cell));
        match wall.filter(|&wall| edge.all(|(_, letter)| letter == wall)) {
            Some(wall) => {
                self.paint(PaintTool::Box, (0, 0), (right, bottom), blank);
                self.resize(size, blank);
                let (width, height) = self.size();
                self.paint(PaintTool::Box, (0, 0), (width - 1, height - 1), wall);
            }
            None => self.resize(size, blank),
        }
    }
}
