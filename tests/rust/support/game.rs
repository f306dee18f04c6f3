//! The test game `t` and the bundled games, played in memory.

use gridwright::Fault;
use gridwright::internal::{
    Driver, Effect, Project, Rules, Selection, Session, VmOptions, new_match,
};
use std::sync::Arc;

pub const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");
pub const GAMES: [&str; 5] = ["bomberman", "bridge", "dragon", "pacman", "stealth"];

/// Scripts are compiled to machine code only on x86-64.
pub const HAS_MACHINE_CODE: bool = cfg!(target_arch = "x86_64");

pub const MAIN: &str = "scripts/t/main.lua";
pub const GAME_RON: &str = "content/t/game.ron";
pub const KINDS_RON: &str = "content/t/kinds.ron";
pub const GAME: &str = r#"Game(
    title: "T",
    players: 2,
    actions: { "fire": ["Space"], "right": ["Right"] },
    legend: { '#': ["wall"], '@': ["hero"], 'o': ["coin"] },
)"#;
pub const KINDS: &str = r##"{
    "wall": (tags: ["solid"]),
    "hero": (blocked_by: ["solid"], power: 3, color: "#00ff00"),
    "coin": (),
}"##;

/// Returns the paths and texts of the game `t` with a main script, and then some more files.
pub fn game_files<'a>(main: &'a str, files: &[(&'a str, &'a str)]) -> Vec<(&'a str, &'a str)> {
    let mut all = vec![(GAME_RON, GAME), (KINDS_RON, KINDS), (MAIN, main)];
    all.extend_from_slice(files);
    all
}

/// Loads the game `t`. Later files take the place of earlier ones, and each mod among them is on.
pub fn rules(main: &str, files: &[(&str, &str)]) -> Result<Arc<Rules>, Fault> {
    let all = game_files(main, files).into_iter();
    let project = Project::from_files(all.map(|(path, text)| (path, text.as_bytes())));
    let mut selection = Selection::new("t");
    selection.mods.extend(project.mods());
    Rules::new(project.load(&selection)?)
}

/// Loads a bundled game, alone or with all its sample mods.
pub fn bundled(game: &str, has_mods: bool) -> Arc<Rules> {
    let mut selection = Selection::new(game);
    if has_mods {
        selection.mods = mods_of(game);
    }
    Rules::new(Project::new(REPOSITORY).load(&selection).unwrap()).unwrap()
}

/// Returns the names of the sample mods that suit a bundled game.
pub fn mods_of(game: &str) -> Vec<String> {
    let project = Project::new(REPOSITORY);
    let suits = |name: &String| {
        let pack = project.find_mod(name).unwrap();
        pack.manifest().unwrap().suits(game)
    };
    project.mods().into_iter().filter(suits).collect()
}

/// Starts a match with an empty profile.
pub fn start(rules: Arc<Rules>, seed: u64, driver: Driver) -> Result<Session, Fault> {
    new_match(&rules, seed, driver, VmOptions::default())
}

/// Starts a match of the game `t`, with seed 1.
pub fn play(main: &str, files: &[(&str, &str)]) -> Result<Session, Fault> {
    start(rules(main, files)?, 1, Driver::People)
}

/// Plays some ticks with no input, and returns what was printed.
pub fn run(session: &mut Session, ticks: u64) -> Result<Vec<String>, Fault> {
    for _ in 0..ticks {
        session.step(Driver::People)?;
    }
    let mut lines = Vec::new();
    for effect in session.take_effects() {
        if let Effect::Print(line) = effect {
            lines.push(line);
        }
    }
    Ok(lines)
}

/// Returns what goes wrong with a script by its first frame after three ticks.
#[track_caller]
pub fn fault_of(main: &str, files: &[(&str, &str)]) -> String {
    match play_and_draw(main, files) {
        Ok(()) => panic!("nothing went wrong with {main} {files:?}"),
        Err(fault) => fault.to_string(),
    }
}

fn play_and_draw(main: &str, files: &[(&str, &str)]) -> Result<(), Fault> {
    let mut session = play(main, files)?;
    run(&mut session, 3)?;
    session.hash()?;
    session.draw(0.0)?;
    Ok(())
}
