//! What a search finds, and what it finds it with.

use crate::{
    Fault,
    content::Place,
    luau::Location,
    packs::Role,
    runtime::Retrace,
    script::{
        Rules,
        host::{Host, PackInfo},
        run::ownership::{describe_pack, pack_of_script, users_line},
    },
};
use serde_json::json;
use std::fmt;

/// A line of a game's or a mod's file.
#[derive(Clone)]
pub struct SourceLine {
    /// The path from the project's root.
    pub file: String,
    pub line: usize,
    /// The name of the game or mod, or `lib`.
    pub pack: String,
    pub is_in_mod: bool,
    /// Such as `the mod fast`.
    pub owner: String,
    /// The line's text at that moment, without its indentation.
    pub code: String,
}

/// A change of a value, an event, or a condition's becoming true.
#[derive(Clone, Default)]
pub struct Finding {
    /// The position in the history at which it has happened.
    pub position: u64,
    /// The match's own count of ticks there.
    pub tick: u64,
    /// What has happened, such as `state.score = 5`.
    pub summary: String,
    /// The new value, for a change.
    pub value: Option<String>,
    /// The line that has done it, and then the user's own line if that called it.
    pub lines: Vec<SourceLine>,
    /// How it came about, unless a line simply did it in a tick.
    pub remark: Option<String>,
    /// Its line ran before the stretch that was played.
    pub(super) lacks_line: bool,
}

/// Looks for one sort of finding as a history plays.
pub trait Probe {
    /// Takes note of the match as it is where a stretch begins.
    fn begin(&mut self, retrace: &Retrace) -> Result<(), Fault>;

    /// Plays the next step, and adds what it finds there, even if the step fails. The caller gives
    /// each finding its position.
    fn step(&mut self, retrace: &mut Retrace, found: &mut Vec<Finding>) -> Result<(), Fault>;

    /// Fails if what was found in a stretch cannot be trusted.
    fn end(&mut self, _retrace: &Retrace) -> Result<(), Fault> {
        Ok(())
    }

    /// Fails if nothing was found because the question is most likely mistaken.
    fn explain_nothing(&mut self, retrace: &Retrace) -> Result<(), Fault>;
}

impl SourceLine {
    fn new(pack: &PackInfo, file: &str, line: usize, text: &str) -> Self {
        let code = text.lines().nth(line.saturating_sub(1));
        Self {
            file: file.into(),
            line,
            pack: pack.name.clone(),
            is_in_mod: pack.role == Role::Mod,
            owner: describe_pack(pack),
            code: code.unwrap_or_default().trim().into(),
        }
    }

    /// `None` if the line is in no game or mod, as one from the console is.
    pub(super) fn of_script(host: &Host, location: &Location) -> Option<Self> {
        let pack = pack_of_script(&host.rules, &location.file)?;
        let modules = host.modules.borrow();
        let text = &modules.source(&location.file)?.text;
        Some(Self::new(pack, &location.file, location.line, text))
    }

    pub(super) fn of_content(rules: &Rules, place: &Place) -> Option<Self> {
        let source = place.source.as_ref()?;
        let pack = rules.packs.iter().find(|pack| pack.name == source.pack)?;
        let line = place.line as usize;
        Some(Self::new(pack, &source.path, line, &source.text))
    }

    /// Returns the innermost of some calls, and then the user's own line if that is another.
    pub(super) fn of_calls(host: &Host, calls: &[Location]) -> Vec<Self> {
        let is_in_pack = |call: &&Location| pack_of_script(&host.rules, &call.file).is_some();
        let Some(first) = calls.iter().find(is_in_pack) else {
            return Vec::new();
        };
        let lines = [Some(first), users_line(&host.rules, &first.file, calls)];
        let lines = lines.into_iter().flatten();
        lines.filter_map(|at| Self::of_script(host, at)).collect()
    }

    fn to_json(&self) -> serde_json::Value {
        json!({
            "file": self.file,
            "line": self.line,
            "mod": self.is_in_mod.then_some(&self.pack),
        })
    }
}

impl fmt::Display for SourceLine {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{} in {}", self.file, self.line, self.owner)
    }
}

impl Finding {
    /// Returns it as one line of JSON.
    pub fn to_json(&self) -> String {
        let mut object = match self.lines.first() {
            Some(line) => line.to_json(),
            None => json!({ "file": null, "line": null, "mod": null }),
        };
        object["tick"] = self.tick.into();
        object["summary"] = self.summary.clone().into();
        object["value"] = self.value.clone().into();
        object["caller"] = self.lines.get(1).map(SourceLine::to_json).into();
        object["remark"] = self.remark.clone().into();
        object.to_string()
    }
}

impl fmt::Display for Finding {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "tick {}: {}", self.tick, self.summary)?;
        for (line, words) in self.lines.iter().zip(["by", "called from"]) {
            write!(out, ", {words} {line}")?;
        }
        match &self.remark {
            Some(remark) => write!(out, " ({remark})"),
            None => Ok(()),
        }
    }
}
