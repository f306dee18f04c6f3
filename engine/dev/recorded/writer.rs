//! Putting a recorded test together, trying it, and writing it.

use super::assertions::assertions;
use super::input::{InputDetail, InputWriter};
use super::stretch::Stretch;
use crate::Fault;
use crate::dev::header::header;
use crate::dev::suites::Suite;
use crate::dev::testing::Verdict;
use crate::packs::{Files, Pack, Project, Role, Selection, Sources};
use crate::runtime::{Session, write_atomically};
use crate::script::{Rules, VmOptions, quote};
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Writes a test of the positions in `range`, with its start beside it, and returns its path.
///
/// It goes to `file`, or else to the first free name under `root`: among the tests of the last mod
/// that is being written there, or else the game's. Fails if the file exists, if there is no play
/// in the range, or if the test would not pass.
pub fn write_test(
    session: &mut Session,
    range: Range<u64>,
    root: &Path,
    file: Option<&Path>,
) -> Result<PathBuf, Fault> {
    let (stretch, rules) = session.excursion(|session| {
        let stretch = Stretch::study(session, range);
        (stretch, session.rules().clone())
    })?;
    let stretch = stretch?;

    let path = match file {
        Some(file) => file.to_owned(),
        None => first_free_path(&test_folder(root, &rules.sources)),
    };
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let Some(stem) = name.strip_suffix("_test.lua") else {
        let message = "a test's name must end in _test.lua";
        return Err(Fault::in_file(path.display(), message));
    };
    if path.exists() {
        let message = "this file exists; choose another name";
        return Err(Fault::in_file(path.display(), message));
    }
    let test = RecordedTest {
        stretch: &stretch,
        rules: &rules,
        name: &name,
        save_name: format!("{stem}.gwsave"),
    };
    let text = test.shortest_passing_text()?;
    if stretch.restart.is_none() {
        stretch.save.write(&path.with_file_name(&test.save_name))?;
    }
    write_atomically(&path, text.as_bytes())?;
    Ok(path)
}

fn test_folder(root: &Path, sources: &Sources) -> PathBuf {
    let folders = Project::new(root).mod_folders();
    match sources.mods().filter_map(|name| folders.get(name)).last() {
        Some(folder) => root.join(folder).join("tests"),
        None => root.join("tests").join(sources.game()),
    }
}

fn first_free_path(folder: &Path) -> PathBuf {
    let mut number = 1;
    loop {
        let path = folder.join(format!("recorded_{number}_test.lua"));
        if !path.exists() {
            return path;
        }
        number += 1;
    }
}

struct RecordedTest<'a> {
    stretch: &'a Stretch,
    rules: &'a Arc<Rules>,
    /// The name of the test's file.
    name: &'a str,
    /// The name of the save beside it.
    save_name: String,
}

impl RecordedTest<'_> {
    /// The pointer's every move would bury the test, so it gets no more of them than it needs.
    fn shortest_passing_text(&self) -> Result<String, Fault> {
        for detail in [InputDetail::Keys, InputDetail::Clicks] {
            let text = self.text(detail);
            if self.run(&text).is_ok() {
                return Ok(text);
            }
        }
        let text = self.text(InputDetail::Moves);
        self.run(&text).map_err(|fault| {
            fault.note("this stretch does not play the same as a test, so none was written")
        })?;
        Ok(text)
    }

    fn run(&self, text: &str) -> Result<(), Fault> {
        let file = format!("tests/{}", self.name);
        let mut files = Files::new();
        files.insert(file.clone(), text.as_bytes().into());
        let save = self.stretch.save.encode(&self.save_name)?;
        files.insert(format!("tests/{}", self.save_name), save.into());
        let pack = Pack {
            name: self.rules.sources.game().into(),
            role: Role::Game,
            files,
            leftovers: Default::default(),
        };
        let no_project = Project::from_files(Files::new());
        let suite = Suite::new(&no_project, pack, &file, &Selection::default())?;
        for test in suite.run(self.rules, "", VmOptions::default()).tests {
            if let Verdict::Failed(fault) = test.verdict {
                return Err(fault);
            }
        }
        Ok(())
    }

    fn text(&self, detail: InputDetail) -> String {
        let actions: Vec<&str> = self.rules.content.game.actions.iter().collect();
        let input = InputWriter {
            actions: &actions,
            detail,
        };
        let start = match &self.stretch.restart {
            Some(call) => call.clone(),
            None => format!("sim.load({})", quote(self.save_name.as_bytes())),
        };
        let ticks = &self.stretch.ticks;
        let title = format!(
            "goes the same way from tick {} to {}",
            ticks.start, ticks.end
        );
        let indent = |line: String| format!("        {line}").trim_end().to_owned();

        let remark = "Recorded from play. After changing the rules on purpose, record it again.";
        let mut lines = header(remark, &self.rules.sources);
        lines.push("describe(\"recorded play\", function()".into());
        lines.push(format!("    it(\"{title}\", function()"));
        lines.push(indent(start));
        lines.extend(input.lines(self.stretch).into_iter().map(indent));
        lines.push(String::new());
        lines.extend(assertions(self.stretch).into_iter().map(indent));
        lines.push("    end)".into());
        lines.push("end)".into());
        lines.join("\n") + "\n"
    }
}
