//! What went wrong, and where.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use std::fmt;

/// An error or warning about a game, a mod or a file. It displays with its place and source line.
#[derive(Clone, Debug, PartialEq)]
pub struct Fault(Box<Details>);

#[derive(Clone, Debug, Default, PartialEq)]
struct Details {
    message: String,
    file: Option<String>,
    line: Option<usize>,
    column: Option<usize>,
    excerpt: Option<String>,
    notes: Vec<String>,
    is_warning: bool,
}

impl Fault {
    /// An error with no place.
    pub fn new(message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            message: message.into(),
            ..Details::default()
        }))
    }

    /// An error about a whole file.
    pub fn in_file(file: impl fmt::Display, message: impl fmt::Display) -> Self {
        let mut fault = Self::new(message.to_string());
        fault.0.file = Some(file.to_string());
        fault
    }

    pub(crate) fn at(
        file: &str,
        text: &str,
        line: usize,
        column: Option<usize>,
        message: impl fmt::Display,
    ) -> Self {
        let mut fault = Self::in_file(file, message);
        (fault.0.line, fault.0.column) = (Some(line), column);
        fault.0.excerpt = text
            .lines()
            .nth(line.wrapping_sub(1))
            .map(|line| line.chars().take(1000).collect());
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

    /// Whether it stops nothing.
    pub fn is_warning(&self) -> bool {
        self.0.is_warning
    }

    /// The cause, without the place.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// The file, from the project's root.
    pub fn file(&self) -> Option<&str> {
        self.0.file.as_deref()
    }

    /// The line, from 1.
    pub fn line(&self) -> Option<usize> {
        self.0.line
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Details {
            message,
            file,
            line,
            column,
            excerpt,
            notes,
            is_warning,
        } = &*self.0;
        let level = if *is_warning {
            Level::WARNING
        } else {
            Level::ERROR
        };
        let mut group = Group::with_title(level.primary_title(message));
        match (file, line, excerpt) {
            (Some(file), &Some(line), Some(text)) => {
                let span = match column {
                    Some(column) => {
                        let found = text.char_indices().nth(column.saturating_sub(1));
                        found.map_or(text.len()..text.len(), |(at, letter)| {
                            at..at + letter.len_utf8()
                        })
                    }
                    None => text.len() - text.trim_start().len()..text.len(),
                };
                let snippet = Snippet::source(text).line_start(line).path(file);
                group = group.element(snippet.annotation(AnnotationKind::Primary.span(span)));
            }
            (Some(file), &Some(line), None) => group = group.element(Origin::path(file).line(line)),
            (Some(file), ..) => group = group.element(Origin::path(file)),
            _ => {}
        }
        let group = group.elements(notes.iter().map(|note| Level::NOTE.no_name().message(note)));
        let text = Renderer::plain().render(&[group]);
        // The margin of a source line means nothing without one.
        let lines = text
            .split('\n')
            .filter(|line| excerpt.is_some() || line.trim() != "|");
        out.write_str(&lines.collect::<Vec<_>>().join("\n"))
    }
}

impl std::error::Error for Fault {}

/// The candidate that a name is most likely a slip for.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let name = name.chars().take(100).collect::<String>().to_lowercase();
    let measured = candidates
        .into_iter()
        .map(|other| (strsim::osa_distance(&name, &other.to_lowercase()), other));
    measured
        .min()
        .filter(|&(distance, _)| distance <= (name.chars().count() / 3).max(1))
        .map(|(_, other)| other)
}

/// Says that there is no such thing, with the nearest name or else the first few that exist.
pub fn unknown<'a>(
    what: &str,
    name: &str,
    candidates: impl IntoIterator<Item = &'a str>,
) -> String {
    let candidates: Vec<_> = candidates.into_iter().collect();
    let hint = match nearest(name, candidates.iter().copied()) {
        Some(near) if near.to_lowercase() == name.to_lowercase() => {
            format!("letter case counts: did you mean \"{near}\"?")
        }
        Some(near) => format!("did you mean \"{near}\"?"),
        None if candidates.is_empty() => "there are none".into(),
        None if candidates.len() > 12 => {
            format!("there are {} and more", candidates[..12].join(", "))
        }
        None => format!("there are {}", candidates.join(", ")),
    };
    format!(
        "there is no {what} {:?}; {hint}",
        name.chars().take(100).collect::<String>()
    )
}
