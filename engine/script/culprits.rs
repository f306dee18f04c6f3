//! Finding the line behind a fault that is noticed only afterwards.

use crate::{
    Fault,
    luau::Location,
    script::{Match, Snapshot, load::lexer::tokens},
    sim::builtin,
};

impl Match {
    /// Finds the `draw` handler that changes the match, by trying them one more at a time. The match
    /// must be at `before`, and is left there.
    pub fn blame_draw(&self, before: &Snapshot) -> Option<Location> {
        let handlers = &self.host().handlers;
        let all = handlers.borrow().clone();
        let mut culprit = None;
        for (index, handler) in all.of(builtin::DRAW)?.iter().enumerate() {
            handlers.replace(all.clone());
            handlers
                .borrow_mut()
                .list_mut(builtin::DRAW)
                .truncate(index + 1);
            let after = self.draw(0.0).and_then(|_| self.snapshot());
            if !after.is_ok_and(|after| after.is_same_match(before)) {
                culprit = Some(handler.location.clone());
                break;
            }
        }
        handlers.replace(all);
        self.take_effects();
        self.restore(before).ok()?;
        culprit
    }

    /// Gives a fault about a path, such as `state.waves[2].on_done`, the first line that assigns to
    /// the last name in it. What cannot be stored is found after its line has run.
    pub fn place_by_name(&self, fault: &Fault) -> Fault {
        let message = fault.message();
        let path_length = [" is ", " has "]
            .iter()
            .filter_map(|verb| message.find(verb))
            .min();
        let path = &message[..path_length.unwrap_or(message.len())];
        let modules = self.host().modules.borrow();
        for name in path.rsplit(['.', '[', ']']).filter(|name| !name.is_empty()) {
            for chunk in modules.chunks.iter().rev().filter(|chunk| !chunk.is_vendor) {
                if let Some(index) = chunk
                    .source
                    .text
                    .lines()
                    .position(|line| assigns(line, name))
                {
                    let fault = chunk.source.fault(index + 1, None, message);
                    return fault.note("the line shown is the likeliest to have put it there");
                }
            }
        }
        fault.clone()
    }
}

fn assigns(line: &str, name: &str) -> bool {
    line.contains(name)
        && tokens(line)
            .windows(3)
            .any(|run| run[0].is(name) && run[1].is("=") && !run[2].is("="))
}
