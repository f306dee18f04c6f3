//! Finding script tests and running them on all cores.

use crate::runtime::Save;
use crate::{
    Fault,
    packs::{Pack, Project, Role, Selection},
    script::{Coverage, Match, Rules, TestResult, Verdict, VmOptions},
};
use rayon::prelude::*;
use std::{sync::Arc, time::Duration};

/// One file of tests, and what it runs with.
#[derive(Clone)]
pub struct Suite {
    /// The game or mod that has the file, then those whose test helpers it can require.
    folders: Vec<Pack>,
    file: String,
    selection: Selection,
}

pub struct Report {
    pub path: String,
    /// A file that does not load counts as one failed test.
    pub tests: Vec<TestResult>,
    pub coverage: Coverage,
}

impl Suite {
    /// The files of a game or a mod. `extra` adds mods and values to what they run with.
    pub fn all_of(project: &Project, pack: Pack, extra: &Selection) -> Result<Vec<Self>, Fault> {
        let files = pack
            .files
            .keys()
            .filter(|file| file.starts_with("tests/") && file.ends_with("_test.lua"));
        files
            .map(|file| Self::new(project, pack.clone(), file, extra))
            .collect()
    }

    /// Comments at the top of the file can name its game, and add mods and values.
    pub fn new(
        project: &Project,
        pack: Pack,
        file: &str,
        extra: &Selection,
    ) -> Result<Self, Fault> {
        let mut selection = match pack.role {
            Role::Mod => {
                let any = || {
                    Some(extra.game.clone())
                        .filter(|game| !game.is_empty())
                        .or(project.games().pop_first())
                        .unwrap_or_default()
                };
                Selection {
                    game: pack.manifest()?.game.map_or_else(any, |game| game.0),
                    ..extra.clone()
                }
                .with_mod(&pack.name)
            }
            _ => Selection {
                game: pack.name.clone(),
                ..extra.clone()
            },
        };
        let text = pack
            .source(file)
            .and_then(Result::ok)
            .map(|source| source.text.clone())
            .unwrap_or_default();
        for (name, value) in text
            .lines()
            .map_while(|line| line.strip_prefix("--"))
            .filter_map(|line| line.trim().split_once(": "))
        {
            match (name, value.split_once('=')) {
                ("With game", _) => selection.game = value.into(),
                ("With mod", _) => selection = selection.with_mod(value),
                ("With value", Some((path, value))) => {
                    selection = selection.with_value(path.trim(), value.trim())
                }
                _ => {}
            }
        }
        let helpers = project
            .game(&selection.game)
            .ok()
            .filter(|_| pack.role == Role::Mod);
        Ok(Self {
            folders: [pack].into_iter().chain(helpers).collect(),
            file: file.into(),
            selection,
        })
    }

    pub fn path(&self) -> String {
        self.folders[0].path(&self.file)
    }

    pub(super) fn run(
        &self,
        rules: Result<Arc<Rules>, Fault>,
        filter: &str,
        build: VmOptions,
    ) -> Report {
        let (mut coverage, filter) = (Coverage::new(), filter.to_lowercase());
        let tests = rules
            .and_then(|rules| Match::new(rules, build))
            .and_then(|game| {
                let tests = game.run_tests(
                    self.folders.clone(),
                    &self.file,
                    |name| name.to_lowercase().contains(&filter),
                    Save::decode,
                );
                if build.instrumented {
                    coverage = game.coverage();
                }
                tests
            });
        let unloaded = |fault| {
            vec![TestResult {
                name: "loads".into(),
                line: 1,
                verdict: Verdict::Failed(fault),
                output: Vec::new(),
                time: Duration::ZERO,
            }]
        };
        Report {
            path: self.path(),
            tests: tests.unwrap_or_else(unloaded),
            coverage,
        }
    }

    /// Runs the tests whose names contain `filter`. The reports come in the suites' order.
    pub fn run_all(
        suites: &[Self],
        project: &Project,
        filter: &str,
        build: VmOptions,
    ) -> Vec<Report> {
        let mut selections: Vec<&Selection> = Vec::new();
        for suite in suites {
            if !selections.contains(&&suite.selection) {
                selections.push(&suite.selection);
            }
        }
        let rules: Vec<_> = selections
            .par_iter()
            .map(|selection| project.load(selection).and_then(Rules::new))
            .collect();
        let rules_of = |suite: &Self| {
            rules[selections
                .iter()
                .position(|&other| *other == suite.selection)
                .unwrap_or(0)]
            .clone()
        };
        suites
            .par_iter()
            .with_max_len(1)
            .map(|suite| suite.run(rules_of(suite), filter, build))
            .collect()
    }
}
