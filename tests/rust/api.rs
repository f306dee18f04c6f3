//! The definitions that editors read, the engine, and the API's page all agree.

use crate::support::*;
use std::{collections::BTreeSet, fmt::Write, fs};

fn definitions() -> String {
    fs::read_to_string(format!("{REPOSITORY}/types/gridwright.lua")).unwrap()
}

#[test]
fn the_definitions_name_just_what_the_engine_has() {
    const LUA_AND_BUSTED: &str = "_G _VERSION assert bit32 coroutine error getmetatable gw_iterate ipairs math next pairs pcall print rawequal \
        rawget rawlen rawset require select setmetatable string table tonumber tostring type typeof unpack utf8 vector xpcall \
        after_each before_each context describe it pending setup teardown test";
    let text = definitions();
    let names = text.lines().filter_map(|line| {
        line.strip_prefix("function ")
            .map_or(line.strip_suffix(" = {}"), |rest| rest.split('(').next())
    });
    let defined: BTreeSet<_> = names
        .filter(|name| !name.starts_with("local "))
        .map(str::to_owned)
        .collect();
    let mut present = play("", &[]).unwrap().current().api();
    present.retain(|name| {
        !LUA_AND_BUSTED
            .split_whitespace()
            .any(|standard| standard == name)
    });
    assert_eq!(
        Vec::from_iter(present.symmetric_difference(&defined)),
        [""; 0]
    );
}

/// Splits an annotation into its type and the words after it.
fn split_type(text: &str) -> (&str, &str) {
    let mut depth = 0;
    let end = text.char_indices().find(|&(at, letter)| {
        depth += i32::from("({<".contains(letter)) - i32::from(")}>".contains(letter));
        letter == ' ' && depth == 0 && !text[..at].ends_with(':')
    });
    end.map_or((text, ""), |(at, _)| (&text[..at], &text[at + 1..]))
}

fn describe(block: &str, page: &mut String) {
    let tagged = |tag: &'static str| {
        block.lines().filter_map(move |line| {
            line.strip_prefix("---@")?
                .strip_prefix(tag)?
                .strip_prefix(' ')
        })
    };
    let prose: Vec<_> = block
        .lines()
        .filter_map(|line| line.strip_prefix("---"))
        .filter(|line| !line.starts_with('@'))
        .collect();
    let code = block.lines().last().unwrap_or_default();
    let members: Vec<_> = tagged("param")
        .chain(tagged("field"))
        .filter_map(|rest| rest.split_once(' '))
        .map(|(name, rest)| (name, split_type(rest)))
        .collect();
    let results: Vec<_> = tagged("return").map(split_type).collect();
    let heading = if let Some((name, rest)) = code
        .strip_prefix("function ")
        .and_then(|rest| rest.split_once('('))
    {
        let annotated: Vec<_> = members
            .iter()
            .map(|member| member.0.trim_end_matches('?'))
            .collect();
        assert_eq!(
            format!("{}) end", annotated.join(", ")),
            rest,
            "the parameters of {name}"
        );
        let arguments: Vec<_> = members
            .iter()
            .map(|(name, (kind, _))| format!("{name}: {kind}"))
            .collect();
        let results: Vec<_> = results.iter().map(|result| result.0).collect();
        format!(
            "{name}({}){}{}",
            arguments.join(", "),
            if results.is_empty() { "" } else { " → " },
            results.join(", ")
        )
    } else {
        let name = tagged("class")
            .chain(tagged("alias"))
            .chain(code.strip_suffix(" = {}").filter(|_| !prose.is_empty()))
            .next();
        let Some(name) = name else { return };
        name.replacen(' ', " = ", 1)
    };
    writeln!(
        page,
        "\n**`{heading}`**{}",
        prose
            .iter()
            .fold(String::new(), |all, line| all + "\n" + line)
    )
    .unwrap();
    for (name, (kind, note)) in members.iter().filter(|member| {
        code.starts_with("---") || code.starts_with("local") || !member.1.1.is_empty()
    }) {
        let label = if code.starts_with("function") {
            name.trim_end_matches('?').into()
        } else {
            format!("{name}: {kind}")
        };
        writeln!(page, "{}", format!("- `{label}` {note}").trim_end()).unwrap();
    }
    results
        .iter()
        .filter_map(|result| result.1.split_once(' '))
        .for_each(|(_, note)| writeln!(page, "- Returns {note}").unwrap());
}

#[test]
fn the_api_page_is_made_from_the_definitions() {
    let mut page = "# The Lua API\n\nMade from `types/gridwright.lua` by `UPDATE_DOCS=1 cargo test api`. [How a match runs](rules.md) has the events.\n".to_owned();
    for block in definitions().split("\n\n").skip(1) {
        match block.strip_prefix("--# ") {
            Some(title) => writeln!(page, "\n## {title}").unwrap(),
            None => describe(block, &mut page),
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
        let (page, session) = (
            fs::read_to_string(format!("{REPOSITORY}/docs/games/{game}.md")).unwrap(),
            start(bundled(game, false), 1, Default::default()).unwrap(),
        );
        let events = session
            .current()
            .handlers()
            .into_iter()
            .filter(|handler| !handler.place.file.starts_with("scripts/lib/"))
            .map(|handler| handler.event);
        let names: BTreeSet<_> = events
            .filter(|event| !session.current().emitted().contains(event))
            .chain(
                session
                    .rules()
                    .content
                    .kinds
                    .names
                    .iter()
                    .map(str::to_owned),
            )
            .collect();
        assert_eq!(
            Vec::from_iter(
                names
                    .iter()
                    .filter(|name| !page.contains(&format!("`{name}")))
            ),
            [""; 0],
            "missing from the page of {game}"
        );
    }
}
