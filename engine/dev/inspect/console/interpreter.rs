//! Running lines of Lua, with variables that last from one to the next.

use super::{
    declarations::{Declarations, names_in},
    recipes::{BY_ID, BY_ID_CODE, RecipeWriter, entity_code, path_code},
};
use crate::{
    Fault,
    content::Source,
    dev::inspect::values::{ValueRow, rows_of_value},
    luau::Value,
    runtime::Session,
    script::{
        Match, compile,
        host::{GAME, Lua},
    },
    sim::EntityId,
};
use std::collections::{BTreeMap, BTreeSet};

/// The name of the entity that is selected.
const SELECTED: &str = "selected";
/// The name that errors give to a line.
const FILE: &str = "console";
const MOST_ROWS_OF_A_VALUE: usize = 2000;

/// What a line has given.
#[derive(Default)]
pub struct LineResult {
    /// The rows of each of its values.
    pub values: Vec<Vec<ValueRow>>,
    /// About the variables that could not be kept.
    pub warnings: Vec<String>,
}

/// The console's variables, each as Lua code that gives its value.
pub struct Interpreter {
    pub(super) variables: BTreeMap<String, String>,
}

fn check_syntax(code: &str) -> Result<(), Fault> {
    let source = Source {
        path: FILE.into(),
        pack: String::new(),
        text: code.into(),
    };
    compile(&source, false)?;
    Ok(())
}

/// A line's own place would show the code that was put before it.
fn without_place(fault: Fault) -> Fault {
    if fault.file() == Some(FILE) {
        Fault::new(fault.message())
    } else {
        fault
    }
}

fn is_global(game: &Match, name: &str) -> bool {
    game.inspect(|lua, is_global: &mut bool| {
        let globals = lua.fetch_table(&lua.host().modules.borrow().globals[GAME]);
        *is_global = lua.find(globals, name).is_some();
    })
}

impl Default for Interpreter {
    fn default() -> Self {
        let variables = [(BY_ID, BY_ID_CODE), (SELECTED, "nil")];
        Self {
            variables: variables
                .map(|(name, code)| (name.into(), code.into()))
                .into(),
        }
    }
}

impl Interpreter {
    /// Says which entity `selected` is.
    pub fn select(&mut self, entity: Option<EntityId>) {
        let code = entity.map_or("nil".into(), entity_code);
        self.variables.insert(SELECTED.into(), code);
    }

    /// Puts the value of an expression at a row's path, as recorded input. If that fails, nothing
    /// changes.
    pub fn assign(&mut self, session: &mut Session, path: &str, value: &str) -> Result<(), Fault> {
        check_syntax(&format!("return ({value}\n)")).map_err(without_place)?;
        let code = path_code(path);
        let entity = path.split_once('.').and_then(|(first, field)| {
            let id = first.strip_prefix('#')?.parse().ok()?;
            Some((entity_code(id), field))
        });
        let line = match entity {
            Some((entity, "x")) => format!("{entity}:place({value}\n, {entity}.y)"),
            Some((entity, "y")) => format!("{entity}:place({entity}.x, {value}\n)"),
            _ => format!("{code} = {value}"),
        };
        self.run(session, &line)?;
        Ok(())
    }

    /// Runs an expression or statements. A change to the match is recorded. If it fails, nothing
    /// changes.
    pub fn run(&mut self, session: &mut Session, line: &str) -> Result<LineResult, Fault> {
        let expression = format!("return {line}");
        let is_expression = check_syntax(&expression).is_ok();
        let mut declared = Declarations::default();
        if !is_expression {
            check_syntax(line).map_err(without_place)?;
            declared = Declarations::of(line);
        }
        let is_theirs = |name: &String| !is_global(session.current(), name);
        declared.assigned.retain(is_theirs);
        declared.assigned.extend(declared.locals.iter().cloned());
        let mut names = self.needed_by(line);
        names.extend(declared.assigned.iter().cloned());
        let names = Vec::from_iter(names);

        let body = if is_expression { &expression } else { line };
        let code = if names.is_empty() {
            line.into()
        } else {
            self.with_variables(body, &names, !declared.locals.is_empty())
        };
        session.evaluate(&code).map_err(without_place)?;
        let current = session.current();
        Ok(current.inspect(|lua, result: &mut LineResult| {
            let kept = std::mem::take(&mut lua.host().modules.borrow_mut().line_values);
            for (index, value) in kept.iter().enumerate() {
                lua.scope(|lua| {
                    let value = lua.push(value);
                    if index == 0 && !names.is_empty() {
                        result.warnings = self.keep(lua, value, &names, &declared);
                    } else {
                        let trail = format!("value {}", result.values.len() + 1);
                        let rows = rows_of_value(lua, &trail, value, MOST_ROWS_OF_A_VALUE);
                        result.values.push(rows);
                    }
                });
            }
        }))
    }

    /// Returns the variables that some code names, and those that they need in turn.
    fn needed_by(&self, code: &str) -> BTreeSet<String> {
        let mut needed = BTreeSet::new();
        let mut waiting = names_in(code);
        while let Some(name) = waiting.pop_first() {
            if let Some(recipe) = self.variables.get(&name)
                && needed.insert(name)
            {
                waiting.extend(names_in(recipe));
            }
        }
        needed
    }

    /// Returns code that runs a body among variables. Its first value is a function that returns
    /// them as the body has left them, and the body's own values follow.
    fn with_variables(&self, body: &str, names: &[String], has_locals: bool) -> String {
        let list = names.join(", ");
        let mut code = format!("local {list} ");
        // The others' code may call it at once.
        let (first, others): (Vec<_>, Vec<_>) = names.iter().partition(|name| *name == BY_ID);
        for name in first.into_iter().chain(others) {
            if let Some(recipe) = self.variables.get(name) {
                code += &format!("{name} = {recipe}; ");
            }
        }
        let getter = format!("function() return {list} end");
        // Only a getter that follows the body sees the locals that the body declares.
        let with_last_getter = format!("{code}{body}\nreturn {getter}");
        if has_locals && check_syntax(&with_last_getter).is_ok() {
            return with_last_getter;
        }
        format!("{code}return {getter}, (function() {body}\nend)()")
    }

    /// Keeps the values that a getter returns, and returns warnings about those that it cannot.
    fn keep(
        &mut self,
        lua: &mut Lua,
        getter: Value,
        names: &[String],
        declared: &Declarations,
    ) -> Vec<String> {
        if !getter.is_function() {
            return Vec::new();
        }
        let mut writer = RecipeWriter::default();
        let mut warnings = Vec::new();
        for (name, value) in names.iter().zip(lua.call_for_all(getter)) {
            let is_assigned = declared.assigned.contains(name);
            let old = self.variables.get(name);
            // An entity that is away at this tick, and a function, are still what they were.
            let is_as_before = !is_assigned && (value.is_nil() || value.is_function());
            let recipe = match declared.functions.get(name) {
                _ if old.is_some() && (is_as_before || name == BY_ID) => continue,
                Some(code) if value.is_function() => Ok(code.clone()),
                _ => lua.scope(|lua| writer.write(lua, value)),
            };
            match recipe {
                Ok(recipe) => {
                    self.variables.insert(name.clone(), recipe);
                }
                Err(what) => {
                    self.variables.remove(name);
                    warnings.push(format!("{name} is forgotten, since it holds {what}"));
                }
            }
        }
        warnings
    }
}
