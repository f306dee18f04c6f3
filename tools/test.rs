//! `gridwright test`.

use crate::{Outcome, options::Shared, run::build, say, warn};
use clap::Args;
use gridwright::{
    Fault,
    internal::{
        Files, Pack, Project, Report, Role, Suite, Verdict, Watcher, unknown, write_atomically,
    },
};
use std::{
    fmt::Write,
    path::{Path, PathBuf},
    time::{Duration, Instant},
};

/// Run script tests
#[derive(Args)]
#[command(after_help = "Examples:
  gridwright test
  gridwright test bomberman --filter kick --watch
  gridwright test tests/pacman/house_test.lua --junit report.xml")]
pub struct Test {
    /// Games, mods, test files or folders [default: all in the project]
    #[arg(value_name = "GAME|MOD|PATH")]
    targets: Vec<String>,
    /// Run only the tests whose names contain this
    #[arg(
        long,
        value_name = "TEXT",
        default_value = "",
        hide_default_value = true
    )]
    filter: String,
    /// Run again whenever a file changes
    #[arg(long)]
    watch: bool,
    /// Also write the results as JUnit XML
    #[arg(long, value_name = "FILE")]
    junit: Option<PathBuf>,
    /// Name every test, and not only those that fail
    #[arg(long, short)]
    verbose: bool,
}

impl Test {
    pub fn run(self, shared: &Shared) -> Outcome {
        let mut shared = shared.clone();
        let path = self.targets.iter().find_map(|target| {
            Path::new(target)
                .canonicalize()
                .ok()
                .filter(|_| target.contains(['/', '\\']))
        });
        shared.root = shared
            .root
            .or_else(|| Some(Project::find_root(&path?)?.into()));
        if !self.watch {
            return self.run_once(&shared);
        }
        let mut watcher = Watcher::new(&shared.project()?);
        loop {
            self.run_once(&shared).inspect_err(warn).ok();
            watcher.take_notice().inspect(warn);
            eprintln!("waiting for a change");
            while !watcher.has_changed() {
                std::thread::sleep(Duration::from_millis(10));
            }
        }
    }

    fn run_once(&self, shared: &Shared) -> Outcome {
        let (began, project) = (Instant::now(), shared.project()?);
        let mut suites = Vec::new();
        if self.targets.is_empty() {
            suites = everything(shared, &project)?;
        }
        for target in &self.targets {
            suites.extend(find(shared, &project, target)?);
        }
        let reports = Suite::run_all(&suites, &project, &self.filter, build());
        let [passed, failed, pending] = print(&reports, self.verbose);
        say(format!(
            "{passed} passed, {failed} failed, {pending} pending in {:.2} s",
            began.elapsed().as_secs_f32()
        ));
        self.junit
            .as_ref()
            .map(|path| write_atomically(path, junit(&reports).as_bytes()))
            .transpose()?;
        match passed + failed + pending {
            0 if self.filter.is_empty() => Err(Fault::new(
                "there are no tests; their files end in _test.lua",
            )),
            0 => Err(Fault::new(format!(
                "no test's name contains {:?}",
                self.filter
            ))),
            _ => Ok(failed == 0),
        }
    }
}

/// The project's own games and mods, or the bundled ones if it has none.
fn everything(shared: &Shared, project: &Project) -> Result<Vec<Suite>, Fault> {
    let (root, extra, mut suites) = (shared.root()?, shared.selection(""), Vec::new());
    let own = Project::new(&root);
    let has_recordings = project
        .games()
        .iter()
        .any(|game| root.join("tests").join(game).is_dir());
    let own = if own.games().is_empty() && own.mods().is_empty() && !has_recordings {
        project
    } else {
        &own
    };
    for game in project
        .games()
        .iter()
        .filter(|game| own.games().contains(*game) || root.join("tests").join(game).is_dir())
    {
        let is_own = |suite: &Suite| own.games().contains(game) || root.join(suite.path()).exists();
        suites.extend(
            Suite::all_of(project, project.game(game)?, &extra)?
                .into_iter()
                .filter(is_own),
        );
    }
    for name in own.mods() {
        suites.extend(Suite::all_of(project, project.find_mod(&name)?, &extra)?);
    }
    Ok(suites)
}

fn find(shared: &Shared, project: &Project, target: &str) -> Result<Vec<Suite>, Fault> {
    let (games, mods, root) = (project.games(), project.mods(), shared.root()?);
    if games.contains(target) || mods.contains(target) {
        let pack = if games.contains(target) {
            project.game(target)?
        } else {
            project.find_mod(target)?
        };
        return Suite::all_of(project, pack, &shared.selection(""));
    }
    let missing = || {
        Fault::new(unknown(
            "game, mod or path",
            target,
            games.iter().chain(&mods).map(|name| &**name),
        ))
    };
    let path = [Path::new(target), &root.join(target)]
        .into_iter()
        .find_map(|path| path.canonicalize().ok())
        .ok_or_else(missing)?;
    let root = root.canonicalize().unwrap_or(root);
    let mut within = match path
        .strip_prefix(&root)
        .ok()
        .and_then(|inside| inside.iter().nth(1)?.to_str())
    {
        Some(owner) if games.contains(owner) || mods.contains(owner) => {
            find(shared, project, owner)?
        }
        _ => everything(shared, project)?,
    };
    within.retain(|suite| root.join(suite.path()).starts_with(&path));
    if within.is_empty() && path.is_file() {
        stray(shared, project, &path)
    } else {
        Ok(within)
    }
}

/// A test outside any game's folder says at its top which game it is for.
fn stray(shared: &Shared, project: &Project, path: &Path) -> Result<Vec<Suite>, Fault> {
    let name = |path: &Path| {
        format!(
            "tests/{}",
            path.file_name().unwrap_or_default().to_string_lossy()
        )
    };
    let beside = std::fs::read_dir(path.parent().unwrap_or(path))
        .into_iter()
        .flatten()
        .flatten()
        .map(|entry| entry.path());
    let wanted = beside.filter(|path| {
        path.extension()
            .is_some_and(|kind| kind == "lua" || kind == "gwsave")
    });
    let files: Files = wanted
        .filter_map(|path| Some((name(&path), std::fs::read(&path).ok()?.into())))
        .collect();
    let text = files
        .get(&name(path))
        .map(|bytes| String::from_utf8_lossy(bytes).into_owned())
        .unwrap_or_default();
    let game = text
        .lines()
        .find_map(|line| line.strip_prefix("-- With game: "));
    let game = game.ok_or_else(|| {
        Fault::in_file(
            path.display(),
            "this is no _test.lua of a game or mod; begin it with a line such as -- With game: crates",
        )
    })?;
    Ok(vec![Suite::new(
        project,
        Pack {
            name: game.trim().into(),
            role: Role::Game,
            files,
        },
        &name(path),
        &shared.selection(""),
    )?])
}

/// Returns how many passed, failed and are pending.
pub fn print(reports: &[Report], is_verbose: bool) -> [usize; 3] {
    let (mut counts, mut last_fault) = ([0; 3], None);
    for report in reports {
        for test in &report.tests {
            let (kind, word) = match test.verdict {
                Verdict::Passed => (0, "ok"),
                Verdict::Failed(_) => (1, "FAILED"),
                Verdict::Pending => (2, "pending"),
            };
            counts[kind] += 1;
            if is_verbose || kind > 0 {
                say(format!(
                    "{word}: {} ({}:{})",
                    test.name, report.path, test.line
                ));
            }
            test.output.iter().for_each(say);
            // A game that does not load fails every file in the same way.
            if let Verdict::Failed(fault) = &test.verdict
                && last_fault.replace(fault) != Some(fault)
            {
                eprintln!("{fault}\n");
            }
        }
    }
    counts
}

fn junit(reports: &[Report]) -> String {
    let escape = |text: &str| {
        let letter = |letter: char| match letter {
            '<' | '>' | '&' | '"' | '\n' | '\t' => format!("&#{};", letter as u32),
            _ if letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}') => {
                "\u{fffd}".into()
            }
            _ => letter.into(),
        };
        text.chars().map(letter).collect::<String>()
    };
    let mut xml = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n");
    for Report { path, tests, .. } in reports {
        let (path, failures) = (
            escape(path),
            tests
                .iter()
                .filter(|test| matches!(test.verdict, Verdict::Failed(_)))
                .count(),
        );
        writeln!(
            xml,
            "  <testsuite name=\"{path}\" tests=\"{}\" failures=\"{failures}\">",
            tests.len()
        )
        .ok();
        for test in tests {
            let (name, line, seconds) = (escape(&test.name), test.line, test.time.as_secs_f64());
            let inside = match &test.verdict {
                Verdict::Passed => String::new(),
                Verdict::Pending => "<skipped/>".into(),
                Verdict::Failed(fault) => {
                    format!(
                        "<failure message=\"{}\">{}</failure>",
                        escape(fault.message()),
                        escape(&fault.to_string())
                    )
                }
            };
            writeln!(xml, "    <testcase name=\"{name}\" classname=\"{path}\" file=\"{path}\" line=\"{line}\" time=\"{seconds:.4}\">{inside}</testcase>").ok();
        }
        xml += "  </testsuite>\n";
    }
    xml + "</testsuites>\n"
}
