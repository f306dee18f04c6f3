//! What went wrong, and where.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use std::fmt;
use std::ops::Range;

/// A source line is kept up to this many characters.
pub const LONGEST_EXCERPT: usize = 1000;

/// A message or a note is shown up to this many characters. It may quote a value of any size, and
/// the renderer needs many bytes for each character.
const LONGEST_MESSAGE: usize = 1_000_000;

/// An unknown name is compared and quoted up to this many characters.
const LONGEST_NAME: usize = 100;

/// How many known names are listed when none of them is near an unknown one.
const NAMES_LISTED: usize = 12;

/// An error or warning about a game, a mod or a file. It displays with its place and source line.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault(Box<FaultDetails>);

#[derive(Clone, Debug, Default, PartialEq)]
struct FaultDetails {
    message: String,
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    excerpt: Option<String>,
    notes: Vec<String>,
    is_warning: bool,
}

impl Fault {
    /// Makes an error with no place.
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(FaultDetails {
            message: message.into(),
            ..FaultDetails::default()
        }))
    }

    /// Makes an error about a whole file.
    pub fn in_file(file: impl fmt::Display, message: impl fmt::Display) -> Self {
        let mut fault = Self::new(message.to_string());
        fault.0.file = Some(file.to_string());
        fault
    }

    /// Makes an error about a line of a file whose text is given. Lines and columns count from 1.
    pub(crate) fn at(
        file: &str,
        text: &str,
        line: usize,
        column: Option<usize>,
        message: impl fmt::Display,
    ) -> Self {
        let source_line = line.checked_sub(1).and_then(|at| text.lines().nth(at));
        let mut fault = Self::in_file(file, message);
        fault.0.line = Some(line);
        fault.0.column = column;
        fault.0.excerpt = source_line.map(|line| shortened(line, LONGEST_EXCERPT).to_owned());
        fault
    }

    /// Adds a line of explanation.
    pub fn note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    /// Turns it into a warning.
    pub fn warning(mut self) -> Self {
        self.0.is_warning = true;
        self
    }

    /// Turns it into an error.
    pub fn error(mut self) -> Self {
        self.0.is_warning = false;
        self
    }

    /// Returns whether it is a warning, which stops nothing.
    pub fn is_warning(&self) -> bool {
        self.0.is_warning
    }

    /// Returns the cause, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// Returns the file's path from the project's root, if it is about a file.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// Returns the line, counted from 1, if it is about a line.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }
}

impl FaultDetails {
    fn render(&self) -> String {
        let level = if self.is_warning {
            Level::WARNING
        } else {
            Level::ERROR
        };
        let title = level.primary_title(shortened(&self.message, LONGEST_MESSAGE));
        let mut group = self.add_place(Group::with_title(title));
        for note in &self.notes {
            let note = shortened(note, LONGEST_MESSAGE);
            group = group.element(Level::NOTE.no_name().message(note));
        }
        Renderer::plain().render(&[group])
    }

    fn add_place<'a>(&'a self, group: Group<'a>) -> Group<'a> {
        let Some(file) = &self.file else {
            return group;
        };
        let Some(line) = self.line else {
            return group.element(Origin::path(file));
        };
        let Some(excerpt) = &self.excerpt else {
            return group.element(Origin::path(file).line(line));
        };
        let mark = AnnotationKind::Primary.span(marked_bytes(excerpt, self.column));
        let snippet = Snippet::source(excerpt).line_start(line).path(file);
        group.element(snippet.annotation(mark))
    }
}

/// Returns what to underline: the character in a column, or else the line after its indentation.
fn marked_bytes(line: &str, column: Option<usize>) -> Range<usize> {
    let Some(column) = column else {
        let indentation = line.len() - line.trim_start().len();
        return indentation..line.len();
    };
    match line.char_indices().nth(column.saturating_sub(1)) {
        Some((start, character)) => start..start + character.len_utf8(),
        None => line.len()..line.len(),
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let text = self.0.render();
        if self.0.excerpt.is_some() {
            return out.write_str(&text);
        }
        // The margin of a source line means nothing without one.
        let lines: Vec<&str> = text.split('\n').filter(|line| line.trim() != "|").collect();
        out.write_str(&lines.join("\n"))
    }
}

impl std::error::Error for Fault {}

fn shortened(text: &str, most_characters: usize) -> &str {
    match text.char_indices().nth(most_characters) {
        Some((end, _)) => &text[..end],
        None => text,
    }
}

/// Returns the candidate that a name is most likely a misspelling of, if any is near enough.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = shortened(name, LONGEST_NAME).to_lowercase();
    let length = name.chars().count();
    let most_edits = (length / 3).max(1);
    let (edits, candidate) = candidates
        .into_iter()
        .filter(|other| other.chars().nth(length + most_edits).is_none())
        .map(|other| (strsim::osa_distance(&name, &other.to_lowercase()), other))
        .min()?;
    (edits <= most_edits).then_some(candidate)
}

/// Says that there is no such thing, with the nearest name or else the first few that exist.
pub fn unknown<'a>(
    what: &str,
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> String {
    let candidates: Vec<&str> = candidates.into_iter().collect();
    let hint = match nearest(name, candidates.iter().copied()) {
        Some(near) if near.to_lowercase() == name.to_lowercase() => {
            format!("letter case counts: did you mean \"{near}\"?")
        }
        Some(near) => format!("did you mean \"{near}\"?"),
        None if candidates.is_empty() => "there are none".into(),
        None if candidates.len() > NAMES_LISTED => {
            let first = candidates[..NAMES_LISTED].join(", ");
            format!("there are {first} and more")
        }
        None => format!("there are {}", candidates.join(", ")),
    };
    let name = shortened(name, LONGEST_NAME);
    format!("there is no {what} {name:?}; {hint}")
}
