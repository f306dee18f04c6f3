//! The definitions that editors read, the engine, and the API's page all agree.

use crate::support::*;
use std::{collections::BTreeSet, fmt::Write, fs};

fn definitions() -> String {
    fs::read_to_string(format!("{REPOSITORY}/types/gridwright.lua")).unwrap()
}

/// The globals that editors know from Lua's and busted's own definitions.
const LUA_AND_BUSTED: &str = "_G _VERSION assert bit32 coroutine error getmetatable gw_iterate \
    gw_keys ipairs math next pairs pcall print rawequal rawget rawlen rawset require select \
    setmetatable string table tonumber tostring type typeof unpack utf8 vector xpcall \
    after_each before_each context describe finally it lazy_setup lazy_teardown match mock \
    pending setup spec spy strict_setup strict_teardown stub teardown test";

const PAGE_HEADING: &str = "# The Lua API\n\nMade from `types/gridwright.lua` by \
    `UPDATE_DOCS=1 cargo test api`. [How a match runs](rules.md) has the events.\n";

/// The global function or table that a line defines, if any.
fn name_defined_by(line: &str) -> Option<&str> {
    match line.strip_prefix("function ") {
        Some(rest) => rest.split('(').next(),
        None => line
            .strip_suffix(" = {}")
            .filter(|name| !name.starts_with("local ")),
    }
}

#[test]
fn the_definitions_name_just_what_the_engine_has() {
    let defined: BTreeSet<_> = definitions()
        .lines()
        .filter_map(name_defined_by)
        .map(str::to_owned)
        .collect();
    let mut present = play("", &[]).unwrap().current().api();
    for standard in LUA_AND_BUSTED.split(' ') {
        present.remove(standard);
    }
    assert_eq!(
        Vec::from_iter(present.symmetric_difference(&defined)),
        [""; 0]
    );
}

/// Splits an annotation into its type and the words after it.
fn split_type(text: &str) -> (&str, &str) {
    let mut depth = 0;
    for (at, letter) in text.char_indices() {
        match letter {
            '(' | '{' | '<' => depth += 1,
            ')' | '}' | '>' => depth -= 1,
            ' ' if depth == 0 && !text[..at].ends_with(':') => {
                return (&text[..at], &text[at + 1..]);
            }
            _ => {}
        }
    }
    (text, "")
}

/// A parameter or a field.
struct Member<'a> {
    name: &'a str,
    type_name: &'a str,
    note: &'a str,
}

/// The comments and the line of code that define one thing.
struct Definition<'a>(&'a str);

impl<'a> Definition<'a> {
    /// What follows each annotation with a tag.
    fn tagged(&self, tag: &str) -> Vec<&'a str> {
        let prefix = format!("---@{tag} ");
        self.0
            .lines()
            .filter_map(|line| line.strip_prefix(&prefix))
            .collect()
    }

    fn prose(&self) -> Vec<&'a str> {
        let comments = self.0.lines().filter_map(|line| line.strip_prefix("---"));
        comments.filter(|line| !line.starts_with('@')).collect()
    }

    fn code(&self) -> &'a str {
        self.0.lines().last().unwrap_or_default()
    }

    fn members(&self) -> Vec<Member<'a>> {
        let read = |annotation: &'a str| {
            let (name, rest) = annotation.split_once(' ')?;
            let (type_name, note) = split_type(rest);
            Some(Member {
                name,
                type_name,
                note,
            })
        };
        [self.tagged("param"), self.tagged("field")]
            .concat()
            .into_iter()
            .filter_map(read)
            .collect()
    }

    /// It asserts that the annotations are for the function's own parameters.
    fn signature(&self, name: &str, written_parameters: &str) -> String {
        let members = self.members();
        let names: Vec<_> = members
            .iter()
            .map(|member| member.name.trim_end_matches('?'))
            .collect();
        assert_eq!(
            format!("{}) end", names.join(", ")),
            written_parameters,
            "the parameters of {name}"
        );
        let parameters: Vec<_> = members
            .iter()
            .map(|member| format!("{}: {}", member.name, member.type_name))
            .collect();
        let results: Vec<_> = self
            .tagged("return")
            .iter()
            .map(|result| split_type(result).0)
            .collect();
        let arrow = if results.is_empty() { "" } else { " → " };
        format!(
            "{name}({}){arrow}{}",
            parameters.join(", "),
            results.join(", ")
        )
    }

    /// `None` for a table that only holds functions.
    fn heading(&self) -> Option<String> {
        if let Some(rest) = self.code().strip_prefix("function ") {
            let (name, parameters) = rest.split_once('(')?;
            return Some(self.signature(name, parameters));
        }
        let described_table = self
            .code()
            .strip_suffix(" = {}")
            .filter(|_| !self.prose().is_empty());
        let types = [self.tagged("class"), self.tagged("alias")].concat();
        Some(
            types
                .first()
                .copied()
                .or(described_table)?
                .replacen(' ', " = ", 1),
        )
    }

    fn write(&self, page: &mut String) {
        let Some(heading) = self.heading() else {
            return;
        };
        writeln!(page, "\n**`{heading}`**").unwrap();
        for line in self.prose() {
            writeln!(page, "{line}").unwrap();
        }
        let is_function = self.code().starts_with("function");
        let is_type = self.code().starts_with("---") || self.code().starts_with("local");
        for Member {
            name,
            type_name,
            note,
        } in self.members()
        {
            let label = if is_function {
                name.trim_end_matches('?').into()
            } else {
                format!("{name}: {type_name}")
            };
            if is_type || !note.is_empty() {
                writeln!(page, "{}", format!("- `{label}` {note}").trim_end()).unwrap();
            }
        }
        for result in self.tagged("return") {
            if let Some((_name, note)) = split_type(result).1.split_once(' ') {
                writeln!(page, "- Returns {note}").unwrap();
            }
        }
    }
}

#[test]
fn the_api_page_is_made_from_the_definitions() {
    let mut page = PAGE_HEADING.to_owned();
    for block in definitions().split("\n\n").skip(1) {
        match block.strip_prefix("--# ") {
            Some(title) => writeln!(page, "\n## {title}").unwrap(),
            None => Definition(block).write(&mut page),
        }
    }
    let path = format!("{REPOSITORY}/docs/api.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &page).unwrap();
    }
    assert!(
        fs::read_to_string(path).unwrap() == page,
        "docs/api.md is out of date: run UPDATE_DOCS=1 cargo test api"
    );
}

#[test]
fn each_games_page_names_its_kinds_and_the_events_that_it_handles() {
    for game in GAMES {
        let page = fs::read_to_string(format!("{REPOSITORY}/docs/games/{game}.md")).unwrap();
        let session = start(bundled(game, false), 1, Default::default()).unwrap();
        let engine_events = session.current().emitted();
        let mut names: BTreeSet<_> = session
            .rules()
            .content
            .kinds
            .names
            .iter()
            .map(str::to_owned)
            .collect();
        for handler in session.current().handlers() {
            if !handler.place.file.starts_with("scripts/lib/")
                && !engine_events.contains(&handler.event)
            {
                names.insert(handler.event);
            }
        }
        names.retain(|name| !page.contains(&format!("`{name}")));
        assert!(names.is_empty(), "the page of {game} lacks {names:?}");
    }
}
