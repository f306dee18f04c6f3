//! Finding a module's own table in the match.
//!
//! A snapshot stores a copy of it, so after a reload or a rewind the two are no longer equal. The
//! test is an experiment: put a mark into the match's tables, and see whether a variable changes.

use super::paths::lookups;
use super::playthrough::{INSTRUMENTED, Playthrough};
use crate::Fault;
use crate::script::{Listing, Match};
use indexmap::IndexSet;
use std::ops::RangeInclusive;

/// Each table costs a line of Lua to compile, so a larger match is only tried in part.
const MOST_TABLES: usize = 2000;

/// Plays a match, and names a table that is both in it and in a module's variable at any of some
/// ticks. Fails if a script does before the first of them.
pub fn table_shared_with_a_module(
    play: &Playthrough,
    ticks: RangeInclusive<u64>,
) -> Result<Option<Fault>, Fault> {
    let mut session = play.start(INSTRUMENTED)?;
    play.play_to(&mut session, *ticks.start())?;
    for tick in ticks {
        // The experiment is not part of the match, which may not survive it.
        if play.play_to(&mut session, tick).is_err() {
            break;
        }
        let listing = session.snapshot()?.listing();
        if let Some(fault) = find_shared_table(session.current(), &listing) {
            return Ok(Some(fault));
        }
    }
    Ok(None)
}

fn find_shared_table(game: &Match, listing: &Listing) -> Option<Fault> {
    let tables = table_paths(listing);
    // The half that holds a shared table is halved again, until only that table is left.
    let mut suspects = tables.as_slice();
    variable_holding(game, suspects)?;
    while suspects.len() > 1 {
        let (first, second) = suspects.split_at(suspects.len() / 2);
        suspects = match variable_holding(game, first) {
            Some(_) => first,
            None => second,
        };
    }
    let variable = variable_holding(game, suspects)?;
    let message = format!(
        "{} is a table that the module's variable {} also holds, \
         which is the likely cause of a difference",
        listing.spell(suspects.first()?),
        variable.name
    );
    let sources = &game.rules().sources;
    let fault = sources
        .fault_at(&variable.file, variable.line, &message)
        .note("after a reload, save or rewind the match has a copy, which == tells from the other")
        .note("keep a name in the match instead, and look the table up by it");
    Some(fault)
}

/// The paths of the tables within `state` and the entities, outermost first.
fn table_paths(listing: &Listing) -> Vec<&str> {
    let mut tables = IndexSet::new();
    for (path, value) in &listing.0 {
        let steps = lookups(path);
        // The first is `state` or the entity itself.
        tables.extend(steps.iter().skip(1).map(|step| step.table));
        if !steps.is_empty() && value == "(empty)" {
            tables.insert(path.as_str());
        }
    }
    // A key that is a table or an entity cannot be written in Lua.
    let spellable = tables.into_iter().filter(|path| !path.contains("[#"));
    spellable.take(MOST_TABLES).collect()
}

struct ModuleVariable {
    file: String,
    line: usize,
    name: String,
}

/// Returns a variable from which one of these tables can be reached.
fn variable_holding(game: &Match, tables: &[&str]) -> Option<ModuleVariable> {
    let unmarked = game.variables();
    game.evaluate(&marking_code(tables, "true")).ok()?;
    let marked = game.variables();
    game.evaluate(&marking_code(tables, "nil")).ok()?;
    let mut variables = marked.into_iter();
    let ((file, line, name), _) =
        variables.find(|(variable, hash)| unmarked.get(variable) != Some(hash))?;
    Some(ModuleVariable { file, line, name })
}

/// Lua that sets a key of each table to a value. A frozen table refuses, and is passed over.
fn marking_code(tables: &[&str], value: &str) -> String {
    let mut code = String::from(
        "local entities = {}\n\
         for kind in pairs(content.kinds) do\n\
             for _, entity in ipairs(world.all(kind)) do entities[entity.id] = entity end\n\
         end\n",
    );
    for path in tables {
        let table = as_expression(path);
        code += &format!("pcall(function() {table}.marked_by_check = {value} end)\n");
    }
    code
}

/// Turns `#12.bag` into `entities[12].bag`.
fn as_expression(path: &str) -> String {
    let Some(rest) = path.strip_prefix('#') else {
        return path.into();
    };
    let (id, fields) = rest.split_at(rest.find(['.', '[']).unwrap_or(rest.len()));
    format!("entities[{id}]{fields}")
}
