//! Turning a stretch of play into a script test.

use super::Suite;
use crate::runtime::{Save, Session, write_atomically};
use crate::{
    Fault,
    packs::{Files, Pack, Project, Role},
    script::{Listing, Verdict, VmOptions, quote},
    sim::{Controls, Input, Seat, builtin},
};
use indexmap::IndexMap;
use std::{
    ops::Range,
    path::{Path, PathBuf},
};

/// What a stretch of play was and did.
struct Stretch {
    /// The call that starts the test, unless it starts from the save.
    restart: Option<String>,
    save: Save,
    before: Input,
    inputs: Vec<Input>,
    events: IndexMap<String, Vec<u64>>,
    ticks: Range<u64>,
    start: Listing,
    end: Listing,
}

/// Writes a test of the positions in `range`, with its start beside it, and returns its path. It
/// goes to `file`, or else to the first free name under `root`: among the tests of the last mod
/// that is being written there, or else the game's.
pub fn write_test(
    session: &mut Session,
    range: Range<u64>,
    root: &Path,
    file: Option<&Path>,
) -> Result<PathBuf, Fault> {
    let (stretch, rules) = session.excursion(|session| {
        let stretch = study(session, range);
        (stretch, session.rules().clone())
    })?;
    let (stretch, game) = (stretch?, rules.sources.game());

    let own_mod = rules
        .sources
        .mods()
        .map(|name| root.join("mods").join(name))
        .filter(|folder| folder.is_dir())
        .last();
    let folder = own_mod.map_or_else(
        || root.join("tests").join(game),
        |folder| folder.join("tests"),
    );
    let numbered = |number| folder.join(format!("recorded_{number}_test.lua"));
    let path = file.map_or_else(
        || {
            (1..)
                .map(numbered)
                .find(|path| !path.exists())
                .unwrap_or_default()
        },
        Path::to_owned,
    );
    let name = path
        .file_name()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned();
    let stem = name
        .strip_suffix("_test.lua")
        .ok_or_else(|| Fault::in_file(path.display(), "a test's name must end in _test.lua"))?;
    if path.exists() {
        return Err(Fault::in_file(
            path.display(),
            "this file exists; choose another name",
        ));
    }
    let start_name = format!("{stem}.gwsave");
    let start = stretch.save.encode(&start_name)?;
    let mut header = vec![
        "-- Recorded from play. After changing the rules on purpose, record it again.".into(),
        format!("-- With game: {game}"),
    ];
    header.extend(
        rules
            .sources
            .mods()
            .map(|name| format!("-- With mod: {name}")),
    );
    header.extend(
        rules
            .sources
            .overrides
            .iter()
            .map(|(path, value)| format!("-- With value: {path} = {}", value.replace('\n', " "))),
    );

    // The pointer's every move would bury the test, so it gets no more of them than it needs.
    let mut last_fault = Fault::new("the test does not pass");
    for detail in [Detail::Keys, Detail::Clicks, Detail::Moves] {
        let actions: Vec<_> = rules.content.game.actions.iter().collect();
        let text = stretch.text(&header, &start_name, &actions, detail);
        let files = [
            (format!("tests/{name}"), text.as_bytes().into()),
            (format!("tests/{start_name}"), start[..].into()),
        ];
        let pack = Pack {
            name: game.into(),
            role: Role::Game,
            files: Files::from(files),
        };
        let suite = Suite::new(
            &Project::from_files::<&str, Vec<u8>>([]),
            pack,
            &format!("tests/{name}"),
            &Default::default(),
        )?;
        if let Some(Verdict::Failed(fault)) = suite
            .run(Ok(rules.clone()), "", VmOptions::default())
            .tests
            .pop()
            .map(|test| test.verdict)
        {
            last_fault = fault;
            continue;
        }
        if stretch.restart.is_none() {
            stretch.save.write(&path.with_file_name(start_name))?;
        }
        return write_atomically(&path, text.as_bytes()).map(|()| path);
    }
    Err(last_fault.note("this stretch does not play the same as a test, so none was written"))
}

fn study(session: &mut Session, range: Range<u64>) -> Result<Stretch, Fault> {
    // A test cannot hold a reload or a console edit, so it begins after the last.
    let from = session
        .landmarks()
        .filter(|&position| position < range.end)
        .last()
        .unwrap_or(0)
        .max(range.start);
    session.seek(from)?;
    let restart = match session.fresh_start() {
        Some((seed, input)) if seed <= 1 << 53 => {
            let all = |seat| input.0.iter().all(|controls| controls.seat == seat);
            (all(Seat::Bot) || all(Seat::Keyboard)).then(|| {
                format!(
                    "sim.restart({{ seed = {seed}{} }})",
                    if all(Seat::Bot) { ", bots = true" } else { "" }
                )
            })
        }
        _ => None,
    };
    let (save, start, first) = (
        Save::of(session)?,
        session.snapshot()?.listing(),
        session.tick_count(),
    );
    let (before, mut inputs, mut events) = (
        session.current().status().input.clone(),
        Vec::new(),
        IndexMap::<_, Vec<_>>::new(),
    );
    while let Some(input) = session
        .next_input()
        .filter(|_| session.position() < range.end)
    {
        session.current().set_logging(false);
        session.current().set_logging(true);
        if session.play_recorded_tick().is_err() {
            break;
        }
        inputs.push(input);
        for entry in session
            .current()
            .log(usize::MAX)
            .into_iter()
            .rev()
            .filter(|entry| !builtin::NAMES.contains(&&*entry.event))
        {
            events.entry(entry.event).or_default().push(entry.tick);
        }
    }
    session.current().set_logging(false);
    if inputs.is_empty() {
        return Err(Fault::new(
            "there is no play to make a test of, since the last start, reload or console edit",
        ));
    }
    Ok(Stretch {
        restart,
        save,
        before,
        inputs,
        events,
        ticks: first..session.tick_count(),
        start,
        end: session.snapshot()?.listing(),
    })
}

#[derive(Clone, Copy, PartialEq)]
enum Detail {
    Keys,
    Clicks,
    Moves,
}

impl Stretch {
    fn text(
        &self,
        header: &[String],
        start_name: &str,
        actions: &[&str],
        detail: Detail,
    ) -> String {
        let mut body = vec![
            self.restart
                .clone()
                .unwrap_or_else(|| format!("sim.load({})", quote(start_name.as_bytes()))),
        ];
        body.extend(self.input_lines(actions, detail));
        body.push(String::new());
        body.extend(
            self.event_lines()
                .chain(self.value_lines())
                .chain(self.entity_lines()),
        );
        let body: String = body
            .iter()
            .map(|line| {
                if line.is_empty() {
                    "\n".into()
                } else {
                    format!("        {line}\n")
                }
            })
            .collect();
        let (header, Range { start, end }) = (header.join("\n"), &self.ticks);
        format!(
            "{header}\ndescribe(\"recorded play\", function()\n    it(\"goes the same way from tick {start} to {end}\", function()\n{body}    end)\nend)\n"
        )
    }

    fn input_lines(&self, actions: &[&str], detail: Detail) -> Vec<String> {
        let (mut lines, mut waiting) = (Vec::new(), 0);
        let flush = |lines: &mut Vec<String>, waiting: &mut u64| match std::mem::take(waiting) {
            0 => {}
            1 => lines.push("sim.tick()".into()),
            ticks => lines.push(format!("sim.tick({ticks})")),
        };
        for (before, now) in [&self.before]
            .into_iter()
            .chain(&self.inputs)
            .zip(&self.inputs)
        {
            let (mut calls, mut typed) = (Vec::new(), None);
            for (player, controls) in now.0.iter().enumerate() {
                let who = if player == 0 {
                    String::new()
                } else {
                    format!(", {}", player + 1)
                };
                calls.extend(
                    changes(before.of(player), controls, actions, detail)
                        .into_iter()
                        .map(|call| format!("sim.{call}{who})")),
                );
                if detail != Detail::Keys && !controls.text.is_empty() {
                    typed = Some(format!(
                        "sim.type({}{who})",
                        quote(controls.text.as_bytes())
                    ));
                }
            }
            if !calls.is_empty() || typed.is_some() {
                flush(&mut lines, &mut waiting);
            }
            waiting += u64::from(typed.is_none());
            lines.extend(calls.into_iter().chain(typed));
        }
        flush(&mut lines, &mut waiting);
        lines
    }

    fn event_lines(&self) -> impl Iterator<Item = String> {
        self.events.iter().take(8).flat_map(|(name, ticks)| {
            let list = format!("sim.events({})", quote(name.as_bytes()));
            [
                format!("assert.equal({}, #{list})", ticks.len()),
                format!("assert.equal({}, {list}[1].tick)", ticks[0]),
            ]
        })
    }

    /// The plain values under a prefix that differ from the start's.
    fn changed<'a>(&'a self, prefix: &'a str) -> impl Iterator<Item = (&'a str, &'a String)> {
        let is_plain = |path: &str, value: &str| {
            !value.starts_with('(')
                && value != "0 / 0"
                && value.len() < 60
                && !path[1..].contains(['#', ' '])
        };
        let changed = self.end.0.iter().filter(move |(path, value)| {
            is_plain(path, value) && self.start.0.get(*path) != Some(value)
        });
        changed.filter_map(move |(path, value)| {
            Some((
                path.strip_prefix(prefix)
                    .filter(|rest| rest.starts_with(['.', '[']))?,
                value,
            ))
        })
    }

    fn value_lines(&self) -> impl Iterator<Item = String> {
        let mut values: Vec<_> = self.changed("state").collect();
        values.sort_by_key(|(path, _)| path.matches(['.', '[']).count());
        let outcome = self
            .end
            .0
            .get("world.outcome()")
            .map(|outcome| format!("assert.equal({outcome}, world.outcome())"));
        outcome.into_iter().chain(
            values
                .into_iter()
                .take(10)
                .map(|(path, value)| format!("assert.equal({value}, state{path})")),
        )
    }

    fn entity_lines(&self) -> impl Iterator<Item = String> {
        fn by_kind(listing: &Listing) -> IndexMap<&str, Vec<&str>> {
            let mut kinds = IndexMap::<_, Vec<_>>::new();
            for (path, kind) in &listing.0 {
                let id = path.strip_suffix(".kind").filter(|id| {
                    id.strip_prefix('#')
                        .is_some_and(|id| id.parse::<u32>().is_ok())
                });
                id.inspect(|&id| kinds.entry(&**kind).or_default().push(id));
            }
            kinds
        }
        let (start, end) = (by_kind(&self.start), by_kind(&self.end));
        let count = |kinds: &IndexMap<_, Vec<_>>, kind| kinds.get(kind).map_or(0, Vec::len);
        let kinds = end
            .keys()
            .chain(start.keys().filter(|kind| !end.contains_key(*kind)));
        let counts = kinds.filter(|&kind| count(&start, kind) != count(&end, kind));
        let mut lines: Vec<_> = counts
            .take(8)
            .map(|kind| format!("assert.equal({}, world.count({kind}))", count(&end, kind)))
            .collect();
        let mut shown = 0;
        for (kind, ids) in end.iter().filter(|(_, ids)| ids.len() <= 8) {
            for (number, id) in (1..).zip(ids) {
                let entity = if ids.len() == 1 {
                    format!("world.first({kind})")
                } else {
                    format!("world.all({kind})[{number}]")
                };
                let fields = self
                    .changed(id)
                    .filter(|(field, _)| ![".kind", ".facing"].contains(field))
                    .take(4);
                let checks: Vec<_> = fields
                    .map(|(field, value)| format!("assert.equal({value}, {entity}{field})"))
                    .collect();
                shown += checks.len();
                lines.extend(checks.into_iter().filter(|_| shown <= 16));
            }
        }
        lines.push(format!("assert.equal({}, world.tick())", self.ticks.end));
        lines.into_iter()
    }
}

/// The calls that turn one tick's controls into the next's, each without its player and bracket.
fn changes(before: &Controls, now: &Controls, actions: &[&str], detail: Detail) -> Vec<String> {
    let mut calls =
        Vec::from_iter((now.seat != before.seat).then(|| format!("seat(\"{}\"", now.seat.name())));
    for (bits, call) in [
        (before.held & (!now.held | now.again), "release"),
        (now.pressed(before), "hold"),
    ] {
        let named = actions
            .iter()
            .zip(0..)
            .filter(|(_, bit)| bits >> bit & 1 == 1);
        calls.extend(named.map(|(action, _)| format!("{call}({}", quote(action.as_bytes()))));
    }
    if let Some(pointer) = now.pointer.filter(|_| detail != Detail::Keys) {
        let (was, point) = (before.pointer.unwrap_or_default(), |held| {
            format!("point({}, {}, {held}", pointer.at.0, pointer.at.1)
        });
        calls.extend((pointer.again && was.held).then(|| point(false)));
        calls.extend(
            (pointer.again
                || pointer.held != was.held
                || (detail == Detail::Moves && pointer.at != was.at))
                .then(|| point(pointer.held)),
        );
    }
    calls
}
