//! The invariants that apply to a game with its mods, and trying them in a match.

use super::findings::{Breakdown, Symptom};
use crate::Fault;
use crate::content::EngineVersion;
use crate::dev::suites::Suite;
use crate::dev::testing::Invariant;
use crate::packs::Role;
use crate::script::host::{GAME, Observer};
use crate::script::{Match, Rules, VmOptions};
use std::collections::BTreeSet;
use std::rc::Rc;
use std::sync::Arc;

/// A file of tests that declares invariants.
pub struct InvariantFile {
    pub suite: Suite,
    /// Those of its invariants that apply.
    names: Vec<String>,
    /// Whether a breach is only a warning.
    is_advisory: bool,
}

impl InvariantFile {
    /// Finds the files that have invariants for these rules. A file that does not load is added to
    /// `faults`.
    pub fn find_all(suites: &[Suite], rules: &Arc<Rules>, faults: &mut Vec<Fault>) -> Vec<Self> {
        let mut files = Vec::new();
        for suite in suites.iter().filter(|suite| may_apply(suite, rules)) {
            match names_in(suite, rules) {
                Ok(names) => files.push(Self {
                    suite: suite.clone(),
                    names,
                    is_advisory: is_of_game(suite) && has_older_mod(rules),
                }),
                Err(fault) => faults.push(fault.note("so the file's invariants were not tried")),
            }
        }
        let of_mods = files.iter().filter(|file| !is_of_game(&file.suite));
        let replaced: BTreeSet<String> = of_mods.flat_map(|file| file.names.clone()).collect();
        for file in files.iter_mut().filter(|file| is_of_game(&file.suite)) {
            file.names.retain(|name| !replaced.contains(name));
        }
        files.retain(|file| !file.names.is_empty());
        files
    }

    /// Counts its invariants that apply.
    pub fn count(&self) -> usize {
        self.names.len()
    }
}

fn is_of_game(suite: &Suite) -> bool {
    suite.packs[0].role == Role::Game
}

/// A mod for release 0.1 passed before its game could have invariants, and so it must go on.
fn has_older_mod(rules: &Rules) -> bool {
    let version = rules.packs[GAME].engine_version;
    let mut mods = rules.packs.iter().filter(|pack| pack.role == Role::Mod);
    version > EngineVersion::FIRST && mods.any(|pack| pack.engine_version == EngineVersion::FIRST)
}

/// The comments at the top of a file may ask for a game, mods and values that are not in play.
fn may_apply(suite: &Suite, rules: &Rules) -> bool {
    let (wanted, sources) = (&suite.selection, &rules.sources);
    let is_on = |name: &String| sources.mods().any(|other| other == name);
    let is_set = |(path, value)| sources.overrides.get::<String>(path) == Some(value);
    let source = suite.packs[0].source(&suite.file).and_then(Result::ok);
    wanted.game == sources.game()
        && wanted.mods.iter().all(is_on)
        && wanted.overrides.iter().all(is_set)
        && source.is_some_and(|source| Invariant::may_be_in(&source.text))
}

fn load(suite: &Suite, game: &Match) -> Result<Vec<Invariant>, Fault> {
    game.run_scripts(|lua| Invariant::load_all(lua, suite.packs.clone(), &suite.file))
}

fn names_in(suite: &Suite, rules: &Arc<Rules>) -> Result<Vec<String>, Fault> {
    let game = Match::new(rules.clone(), VmOptions::default())?;
    Ok(load(suite, &game)?.into_iter().map(|it| it.name).collect())
}

struct LoadedInvariant {
    /// The index of its file.
    file: usize,
    invariant: Invariant,
}

struct Breach {
    /// The index of the invariant's file.
    file: usize,
    name: String,
    fault: Fault,
}

/// Tries invariants in one match, which must have an observer.
pub struct Referee<'a> {
    files: &'a [InvariantFile],
    loaded: Vec<LoadedInvariant>,
    /// It tells the VM that they are loaded in from one that a session has put in its place.
    observer: Option<Rc<dyn Observer>>,
    /// The names of those that are no longer tried.
    dropped: BTreeSet<String>,
    /// The breaches that were no errors.
    pub warnings: Vec<Fault>,
}

impl<'a> Referee<'a> {
    pub fn new(files: &'a [InvariantFile]) -> Self {
        Self {
            files,
            loaded: Vec::new(),
            observer: None,
            dropped: BTreeSet::new(),
            warnings: Vec::new(),
        }
    }

    /// Stops trying the invariants that have a name.
    pub fn drop_invariant(&mut self, name: &str) {
        self.dropped.insert(name.into());
        self.loaded.retain(|loaded| loaded.invariant.name != name);
    }

    /// Fails at the first invariant that is broken, or that passes the scripts' limits.
    pub fn judge(&mut self, game: &Match) -> Result<(), Breakdown> {
        self.load_into(game)?;
        while let Some(Breach { file, name, fault }) = self.first_breach(game)? {
            let fault = fault.note(format!("after tick {}", game.world().tick));
            if !self.files[file].is_advisory {
                let symptom = Symptom::Breach { file, name };
                return Err(Breakdown { fault, symptom });
            }
            let note = "this is no error while a mod for release 0.1 is on";
            self.warnings.push(fault.note(note).warning());
            self.drop_invariant(&name);
        }
        Ok(())
    }

    /// Tries each invariant, and names the first that changes the match. Fails if a script does.
    pub fn find_meddler(&mut self, game: &Match) -> Result<Option<Fault>, Fault> {
        self.load_into(game)?;
        let before = game.snapshot()?;
        for LoadedInvariant { invariant, .. } in &self.loaded {
            game.run_scripts(|lua| Ok(invariant.find_breach(lua)))?;
            let after = game.snapshot()?;
            if after.hash() == before.hash() {
                continue;
            }
            let changes = after.listing().differences(&before.listing()).join("; ");
            let name = &invariant.name;
            let message = format!("the invariant {name:?} changes the match: {changes}");
            let modules = game.host().modules.borrow();
            return Ok(Some(match modules.source(&invariant.place.file) {
                Some(source) => source.fault(invariant.place.line, None, message),
                None => Fault::new(message),
            }));
        }
        Ok(None)
    }

    fn first_breach(&self, game: &Match) -> Result<Option<Breach>, Fault> {
        if self.loaded.is_empty() {
            return Ok(None);
        }
        game.run_scripts(|lua| {
            for LoadedInvariant { file, invariant } in &self.loaded {
                if let Some(fault) = invariant.find_breach(lua) {
                    let (file, name) = (*file, invariant.name.clone());
                    return Ok(Some(Breach { file, name, fault }));
                }
            }
            Ok(None)
        })
    }

    fn load_into(&mut self, game: &Match) -> Result<(), Fault> {
        let observer = game.host().observer();
        if let (Some(known), Some(observer)) = (&self.observer, &observer)
            && Rc::ptr_eq(known, observer)
        {
            return Ok(());
        }
        self.observer = observer;
        self.loaded.clear();
        for (index, file) in self.files.iter().enumerate() {
            for invariant in load(&file.suite, game)? {
                let name = &invariant.name;
                if file.names.contains(name) && !self.dropped.contains(name) {
                    self.loaded.push(LoadedInvariant {
                        file: index,
                        invariant,
                    });
                }
            }
        }
        Ok(())
    }
}
