//! CSV files, as lists of rows of text.

use super::lines::Locator;
use crate::Fault;
use crate::content::{Node, NodeValue, Place, Source, ValueBudget};
use csv::{ReaderBuilder, StringRecord};
use std::sync::Arc;

const COMMA: u8 = b',';

/// Spreadsheets write semicolons wherever the comma is the decimal mark.
const SEPARATORS: [u8; 3] = [COMMA, b';', b'\t'];

/// The separator is chosen by this many rows at the top.
const ROWS_SAMPLED: usize = 200;

const BAD_QUOTES: &str = "this cell's quotes are wrong; put the whole cell in quotes, with no \
                          space around them, and write each quote within it twice";

/// Reads a CSV file. Blank lines are skipped, and so are spaces around a cell that has no quotes.
///
/// Fails if a cell's quotes are wrong, if its separator is in doubt, or past the limit of values.
pub fn parse_csv(source: &Arc<Source>) -> Result<Node, Fault> {
    let (separator, body) = match declared_separator(&source.text) {
        Some(declared) => declared,
        None => (choose_separator(source)?, source.text.as_str()),
    };
    let mut locator = Locator::new(source);
    let top = locator.place(0);
    let mut reader = RowReader {
        length: source.text.len(),
        rest: body,
        locator,
        budget: ValueBudget::default(),
    };
    let mut rows = Vec::new();
    for record in records(body, separator) {
        let row = reader.row(&record)?;
        if !is_blank(&record) {
            rows.push(row);
        }
    }
    Ok(Node {
        value: NodeValue::List(rows),
        place: top,
    })
}

fn records(text: &str, separator: u8) -> impl Iterator<Item = StringRecord> {
    let mut builder = ReaderBuilder::new();
    builder
        .delimiter(separator)
        .has_headers(false)
        .flexible(true);
    // Only invalid UTF-8, a failed read or rows of unequal length could be errors.
    builder
        .from_reader(text.as_bytes())
        .into_records()
        .flatten()
}

/// Returns whether a row is a line of spaces.
fn is_blank(record: &StringRecord) -> bool {
    record.len() == 1 && !record[0].is_empty() && record[0].trim().is_empty()
}

/// Reads a first line such as `sep=;`, which spreadsheets know too. Returns the rest with it.
fn declared_separator(text: &str) -> Option<(u8, &str)> {
    let (line, body) = text.strip_prefix("sep=")?.split_once('\n')?;
    let &[separator] = line.as_bytes() else {
        return None;
    };
    Some((separator, body))
}

/// How well a separator suits a file. A greater one suits it better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Suitability {
    divided_rows: usize,
    has_equal_rows: bool,
}

/// Returns `None` unless the separator divides most rows.
fn suitability(text: &str, separator: u8) -> Option<Suitability> {
    let rows = records(text, separator).filter(|record| !is_blank(record));
    let widths: Vec<usize> = rows.take(ROWS_SAMPLED).map(|row| row.len()).collect();
    let divided_rows = widths.iter().filter(|&&width| width > 1).count();
    (divided_rows * 2 > widths.len()).then(|| Suitability {
        divided_rows,
        has_equal_rows: widths.iter().all(|&width| width == widths[0]),
    })
}

fn choose_separator(source: &Source) -> Result<u8, Fault> {
    let scores = SEPARATORS.map(|separator| suitability(&source.text, separator));
    let best = scores.into_iter().flatten().max();
    let mut candidates = Vec::new();
    for (separator, score) in SEPARATORS.into_iter().zip(scores) {
        if score.is_some() && score == best {
            candidates.push(separator);
        }
    }
    match candidates[..] {
        [] => Ok(COMMA),
        [only] => Ok(only),
        [first, second, ..] => {
            let (first, second) = (char::from(first), char::from(second));
            let cause = format!(
                "either {first:?} or {second:?} could separate these cells; add a first line \
                 that says which, such as sep={first}"
            );
            Err(source.fault(1, None, cause))
        }
    }
}

/// Follows the text along the cells that `csv` gives. That crate has no places for cells, and
/// makes something of any quotes, even of one that swallows the rest of the file.
struct RowReader<'a> {
    /// Of the whole text, in bytes.
    length: usize,
    /// The text that has not been passed.
    rest: &'a str,
    locator: Locator,
    budget: ValueBudget,
}

impl RowReader<'_> {
    fn place(&mut self) -> Place {
        self.locator.place(self.length - self.rest.len())
    }

    fn row(&mut self, record: &StringRecord) -> Result<Node, Fault> {
        self.rest = self.rest.trim_start_matches('\n');
        let place = self.place();
        self.budget.spend(1, &place)?;
        let mut cells = Vec::with_capacity(record.len());
        for cell in record {
            cells.push(self.cell(cell)?);
        }
        let value = NodeValue::List(cells);
        Ok(Node { value, place })
    }

    /// Passes a cell, and the separator or line end after it.
    fn cell(&mut self, cell: &str) -> Result<Node, Fault> {
        let place = self.place();
        let is_quoted = self.rest.starts_with('"') || cell.trim_start().starts_with('"');
        let (text, rest) = if is_quoted {
            let written = format!("\"{}\"", cell.replace('"', "\"\""));
            (cell, self.rest.strip_prefix(&written))
        } else {
            (cell.trim(), self.rest.strip_prefix(cell))
        };
        let rest = rest.ok_or_else(|| place.fault(BAD_QUOTES))?;
        self.rest = rest.get(1..).unwrap_or_default();
        let value = NodeValue::Text(text.into());
        self.budget.spend(value.own_cost(), &place)?;
        Ok(Node { value, place })
    }
}
