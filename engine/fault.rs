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

/// The text of a fault has the locals of so many calls, and so many locals of each.
const CALLS_WITH_LOCALS: usize = 7;
const LOCALS_LISTED: usize = 12;

/// An error or warning about a game, a mod or a file. It displays with its place and source line.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault(Box<FaultDetails>);

#[derive(Clone, Debug, Default, PartialEq)]
struct FaultDetails {
    message: String,
    /// The first is the one to mend, and the last is where it has shown.
    places: Vec<FaultPlace>,
    notes: Vec<String>,
    /// Innermost first.
    calls: Vec<FailedCall>,
    is_warning: bool,
    is_past_limit: bool,
}

/// A file or a line that a fault is about.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct FaultPlace {
    pub file: String,
    pub line: Option<usize>,
    pub column: Option<usize>,
    /// The text of the line.
    pub excerpt: Option<String>,
    /// What it has to do with the fault, where that has several places.
    pub label: Option<String>,
}

/// A call that was in progress when a script failed.
#[derive(Clone, Debug, PartialEq)]
pub struct FailedCall {
    pub file: String,
    pub line: usize,
    /// It is empty for a function that has no name.
    pub function: String,
    pub locals: Vec<Variable>,
}

/// A value as it was when a script failed.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub name: String,
    /// It fits on a line.
    pub value: String,
    /// The first entries of a table, or the fields of an entity.
    pub members: Vec<Variable>,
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
        fault.0.places.push(FaultPlace {
            file: file.to_string(),
            ..FaultPlace::default()
        });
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
        let place = &mut fault.0.places[0];
        place.line = Some(line);
        place.column = column;
        place.excerpt = source_line.map(|line| shortened(line, LONGEST_EXCERPT).to_owned());
        fault
    }

    /// Puts the place of another fault before its own, with that fault's message as the label.
    pub(crate) fn led_by(mut self, lead: Self) -> Self {
        let FaultDetails {
            message, places, ..
        } = *lead.0;
        let Some(mut place) = places.into_iter().next() else {
            return self;
        };
        if let [only] = &mut self.0.places[..] {
            only.label = Some("it fails here".into());
        }
        place.label = Some(message);
        self.0.places.insert(0, place);
        self
    }

    /// Adds the calls that were in progress, innermost first.
    pub(crate) fn with_calls(mut self, calls: Vec<FailedCall>) -> Self {
        self.0.calls = calls;
        self
    }

    /// Takes the places and calls of a closer look at the same failure. Any other is ignored.
    pub(crate) fn with_details_of(mut self, closer: Self) -> Self {
        let line_of = |fault: &Self| {
            let place = fault.0.places.last()?;
            Some((place.file.clone(), place.line))
        };
        let is_alike = self.0.message == closer.0.message && line_of(&self) == line_of(&closer);
        // An endless loop is not stopped at the same line each time.
        if is_alike || (self.0.is_past_limit && closer.0.is_past_limit) {
            self.0.places = closer.0.places;
            self.0.calls = closer.0.calls;
        }
        self
    }

    /// Marks it as coming from a limit on scripts, which is costly to run into again.
    pub(crate) fn past_limit(mut self) -> Self {
        self.0.is_past_limit = true;
        self
    }

    pub(crate) fn is_past_limit(&self) -> bool {
        self.0.is_past_limit
    }

    /// Returns its places. The first is the one to mend.
    pub(crate) fn places(&self) -> &[FaultPlace] {
        &self.0.places
    }

    pub(crate) fn notes(&self) -> &[String] {
        &self.0.notes
    }

    /// Returns the calls that were in progress, innermost first, if they have been looked into.
    pub(crate) fn calls(&self) -> &[FailedCall] {
        &self.0.calls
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
        Some(&self.0.places.first()?.file)
    }

    /// Returns the line, counted from 1, if it is about a line.
    pub fn line(&self) -> Option<usize> {
        self.0.places.first()?.line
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
        let mut group = Group::with_title(title);
        let mut kind = AnnotationKind::Primary;
        for place in &self.places {
            group = place.add_to(group, kind);
            kind = AnnotationKind::Context;
        }
        for note in &self.notes {
            let note = shortened(note, LONGEST_MESSAGE);
            group = group.element(Level::NOTE.no_name().message(note));
        }
        let calls = self.calls.iter().filter(|call| !call.locals.is_empty());
        for call in calls.take(CALLS_WITH_LOCALS) {
            group = group.element(Level::NOTE.no_name().message(call.list_locals()));
        }
        Renderer::plain().render(&[group])
    }
}

impl FaultPlace {
    fn add_to<'a>(&'a self, group: Group<'a>, kind: AnnotationKind) -> Group<'a> {
        let Some(line) = self.line else {
            return group.element(Origin::path(&self.file));
        };
        let Some(excerpt) = &self.excerpt else {
            return group.element(Origin::path(&self.file).line(line));
        };
        let mark = kind.span(marked_bytes(excerpt, self.column));
        let snippet = Snippet::source(excerpt).line_start(line).path(&self.file);
        group.element(snippet.annotation(mark.label(self.label.as_deref())))
    }
}

impl FailedCall {
    fn list_locals(&self) -> String {
        let mut text = format!("the locals at {}:{}", self.file, self.line);
        if !self.function.is_empty() {
            text += &format!(", in {}", self.function);
        }
        // The latest are the nearest to the line.
        let skipped = self.locals.len().saturating_sub(LOCALS_LISTED);
        if skipped > 0 {
            text += &format!("\n  ({skipped} earlier ones)");
        }
        for local in &self.locals[skipped..] {
            text += &format!("\n  {} = {}", local.name, local.value);
        }
        text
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
        if self.0.places.iter().any(|place| place.excerpt.is_some()) {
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
