//! Help for the Lua API, from the annotations that editors read.

use crate::{
    fault::nearest,
    script::convert::lexer::{TokenKind, tokens},
};
use std::sync::LazyLock;

const DEFINITIONS: &str = include_str!("../../../../types/gridwright.lua");

/// What the annotations say of one name.
#[derive(Default)]
struct Topic {
    /// Such as `world.spawn`, `Entity:step` or `Walk`.
    name: String,
    /// A function's call, or else the name.
    heading: String,
    /// Its sentences, and then a line for each parameter, result or field.
    lines: Vec<String>,
}

/// Answers questions about the API.
pub struct ApiHelp {
    topics: Vec<Topic>,
}

/// Leaves the text of each `[text](target)`.
fn without_links(line: &str) -> String {
    let mut plain = String::new();
    let mut rest = line;
    while let Some((before, after)) = rest.split_once("](") {
        let (start, text) = before.rsplit_once('[').unwrap_or(("", before));
        plain.extend([start, text]);
        rest = after.split_once(')').map_or("", |(_, rest)| rest);
    }
    plain + rest
}

impl Topic {
    fn name_as(&mut self, name: &str) {
        self.name = name.into();
        self.heading = name.into();
    }

    fn read_comment(&mut self, comment: &str) {
        let (tag, rest) = comment.split_once(' ').unwrap_or((comment, ""));
        match tag {
            "@class" => self.name_as(rest.split([' ', ':']).next().unwrap_or(rest)),
            "@alias" => {
                let (name, meaning) = rest.split_once(' ').unwrap_or((rest, ""));
                self.name_as(name);
                self.lines.push(format!("  {meaning}"));
            }
            "@param" | "@field" => self
                .lines
                .push(format!("  {}", rest.replacen(' ', ": ", 1))),
            "@return" => self.lines.push(format!("  returns {rest}")),
            _ if tag.starts_with('@') => {}
            _ => self.lines.push(without_links(comment)),
        }
    }

    /// Reads a definition with the comments above it.
    fn read(paragraph: &str) -> Self {
        let mut topic = Self::default();
        for line in paragraph.lines() {
            if let Some(comment) = line.strip_prefix("---") {
                topic.read_comment(comment);
            } else if let Some(call) = line.strip_prefix("function ") {
                topic.name_as(call.split('(').next().unwrap_or(call));
                topic.heading = call.trim_end_matches(" end").into();
            } else if let Some(name) = line.strip_suffix(" = {}") {
                topic.name_as(name.trim_start_matches("local "));
            }
        }
        topic
    }

    fn summary(&self) -> String {
        let sentences = self.lines.iter().take_while(|line| !line.starts_with(' '));
        let sentences: Vec<_> = sentences.map(String::as_str).collect();
        format!("{}  {}", self.heading, sentences.join(" "))
    }

    fn is_member_of(&self, owner: &str) -> bool {
        let rest = self.name.strip_prefix(owner);
        rest.is_some_and(|rest| rest.starts_with(['.', ':']))
    }
}

impl ApiHelp {
    /// Returns the help, which is read when it is first wanted.
    pub fn get() -> &'static Self {
        static HELP: LazyLock<ApiHelp> = LazyLock::new(|| {
            let text = DEFINITIONS.replace("\r\n", "\n");
            let topics = text.split("\n\n").map(Topic::read);
            ApiHelp {
                topics: topics.filter(|topic| !topic.name.is_empty()).collect(),
            }
        });
        &HELP
    }

    /// A method is found whatever it is called on, so `hero:step` is `Entity:step`.
    fn find(&self, name: &str) -> Option<&Topic> {
        let method = name.rfind(':').map(|colon| &name[colon..]);
        let is_that_method = |topic: &&Topic| method.is_some_and(|it| topic.name.ends_with(it));
        let exact = self.topics.iter().find(|topic| topic.name == name);
        exact.or_else(|| self.topics.iter().find(is_that_method))
    }

    /// Returns the names at the top of the API.
    pub fn overview(&self) -> String {
        let names = self.topics.iter().map(|topic| topic.name.as_str());
        let names: Vec<_> = names.filter(|name| !name.contains(['.', ':'])).collect();
        names.join("  ")
    }

    /// Returns all that is said of a name, or else a line for each topic that has it as a word.
    pub fn explain(&self, name: &str) -> String {
        if let Some(topic) = self.find(name) {
            let mut lines = vec![topic.heading.clone()];
            lines.extend_from_slice(&topic.lines);
            let members = self.topics.iter().filter(|it| it.is_member_of(&topic.name));
            lines.extend(members.map(|member| format!("  {}", member.heading)));
            return lines.join("\n");
        }
        let word = name.to_lowercase();
        let mut found: Vec<_> = self.topics.iter().map(Topic::summary).collect();
        found.retain(|summary| summary.to_lowercase().contains(&word));
        if !found.is_empty() {
            return found.join("\n");
        }
        match nearest(name, self.topics.iter().map(|topic| topic.name.as_str())) {
            Some(other) => format!("the API has no {name}; did you mean {other}?"),
            None => format!("the API has no {name}"),
        }
    }

    /// Returns a line about the innermost call that is still open at the end of some code.
    pub fn open_call(&self, code: &str) -> Option<String> {
        let mut open = Vec::new();
        for token in tokens(code) {
            if token.kind == TokenKind::Symbol && token.is("(") {
                open.push(token.start);
            } else if token.is(")") {
                open.pop();
            }
        }
        let before = &code[..*open.last()?];
        let is_in_name = |letter: char| letter.is_ascii_alphanumeric() || "_.:".contains(letter);
        let name = &before[before.trim_end_matches(is_in_name).len()..];
        self.find(name).map(Topic::summary)
    }
}
