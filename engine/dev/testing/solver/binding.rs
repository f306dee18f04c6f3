//! `sim.solve` as a test calls it: setting the match aside, searching, and putting it back.

use super::{
    puzzle::{ActionId, Puzzle},
    search::{Search, SearchEnd},
};
use crate::{
    dev::testing::{
        context::{SearchMode, TestContext},
        moment::TestSnapshot,
        sim::clock::{renew_budget, settle},
    },
    luau::{Operand, Returns},
    script::{
        convert::Read,
        host::{Drawing, Host, Lua},
    },
};
use std::{mem, time::Instant};

/// Returns the shortest list of actions, or `nil` and why there is none.
pub fn solve(lua: &mut Lua) -> Returns {
    let puzzle = Puzzle::read(lua)?;
    let context = settle(lua)?;
    if context.search.borrow().is_some() {
        return Err("the goal or the key of a search cannot start another".into());
    }
    let end = search_aside(lua, &puzzle, &context)?;
    renew_budget(lua, &context)?;
    match end {
        SearchEnd::Solved(way) => {
            let names = action_names(lua.host(), &way);
            let list = lua.new_list(names, |lua, name| lua.push(name));
            lua.give(list)
        }
        SearchEnd::Unsolvable => lua.give_all([Operand::NIL, "unsolvable".into()]),
        _ => lua.give_all([Operand::NIL, "limit".into()]),
    }
}

fn action_names<'h>(host: &'h Host, way: &[ActionId]) -> Vec<&'h str> {
    let actions = &host.content().game.actions;
    way.iter().map(|&id| actions.name(id.into())).collect()
}

/// Searches, and leaves the match as it was. After a script's error it is left where that came.
fn search_aside(lua: &mut Lua, puzzle: &Puzzle, context: &TestContext) -> Read<SearchEnd> {
    let host = lua.host();
    let start = TestSnapshot::take(lua, context)?;
    let glides = mem::take(&mut host.drawing.borrow_mut().glides);
    let streams = mem::replace(
        &mut host.drawing.borrow_mut().streams,
        Drawing::default().streams,
    );
    let trails = host.world.borrow_mut().trails.take();

    let end = Searching::begin(host, context).run(lua, puzzle, &start)?;

    start.restore(lua, context)?;
    host.world.borrow_mut().trails = trails.map(|_| Vec::new());
    let mut drawing = host.drawing.borrow_mut();
    drawing.glides = glides;
    drawing.streams = streams;
    Ok(end)
}

/// Keeps a test in its [`SearchMode`] until it is dropped, also by a script's error.
struct Searching<'a> {
    host: &'a Host,
    context: &'a TestContext,
    /// The search that is under way.
    search: Option<Search<'a>>,
}

impl<'a> Searching<'a> {
    fn begin(host: &'a Host, context: &'a TestContext) -> Self {
        context.search.replace(Some(SearchMode {
            began: Instant::now(),
            topics: Vec::new(),
            is_muted: false,
        }));
        Self {
            host,
            context,
            search: None,
        }
    }

    /// Noting every event for every position would cost more than all the rest. So it begins with
    /// none, and begins again whenever the test asks for more.
    fn run(
        mut self,
        lua: &mut Lua,
        puzzle: &'a Puzzle<'a>,
        start: &TestSnapshot,
    ) -> Read<SearchEnd> {
        loop {
            let search = self.search.insert(Search::new(lua, puzzle, self.context));
            let end = search.run(lua, &start.moment)?;
            if matches!(end, SearchEnd::OutOfMemory) {
                let progress = &search.progress;
                let line = format!("{progress}; it has stopped at its limit of memory");
                self.context.print(line);
            }
            self.search = None;
            if !matches!(end, SearchEnd::NeedsMoreEvents) {
                return Ok(end);
            }
        }
    }
}

impl Drop for Searching<'_> {
    fn drop(&mut self) {
        if let Some(mode) = self.context.search.take() {
            let time = &self.context.time_searching;
            time.set(time.get() + mode.began.elapsed());
        }
        let way = self.search.as_ref().map(Search::way).unwrap_or_default();
        if !way.is_empty() {
            let names = action_names(self.host, &way).join(", ");
            let line = format!("sim.solve met an error after these actions: {names}");
            self.context.print(line);
        }
    }
}
