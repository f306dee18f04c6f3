//! A small game to try things on, in memory or in a folder with the binary.

use gridwright::{
    Fault,
    internal::{Driver, Effect, Project, Rules, Selection, Session, Start, VmOptions},
};
use std::{
    fs,
    io::{BufRead, BufReader, Read},
    path::PathBuf,
    process::{Child, Command, Stdio},
    sync::{Arc, mpsc},
    time::Duration,
};

pub const BINARY: &str = env!("CARGO_BIN_EXE_gridwright");
pub const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");
pub const GAMES: [&str; 5] = ["bomberman", "bridge", "dragon", "pacman", "stealth"];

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

/// The game `t`. Later files take the place of earlier ones, and each mod among them is on.
pub fn rules(main: &str, files: &[(&str, &str)]) -> Result<Arc<Rules>, Fault> {
    let all = [(GAME_RON, GAME), (KINDS_RON, KINDS), (MAIN, main)]
        .into_iter()
        .chain(files.iter().copied());
    let project = Project::from_files(all.map(|(path, text)| (path, text.as_bytes())));
    Rules::new(project.load(&Selection {
        mods: project.mods().into_iter().collect(),
        ..Selection::new("t")
    })?)
}

pub fn bundled(game: &str, has_mods: bool) -> Arc<Rules> {
    let project = Project::new(REPOSITORY);
    let mods = if has_mods { mods_of(game) } else { Vec::new() };
    Rules::new(
        project
            .load(&Selection {
                mods,
                ..Selection::new(game)
            })
            .unwrap(),
    )
    .unwrap()
}

pub fn mods_of(game: &str) -> Vec<String> {
    let project = Project::new(REPOSITORY);
    project
        .mods()
        .into_iter()
        .filter(|name| {
            project
                .find_mod(name)
                .unwrap()
                .manifest()
                .unwrap()
                .suits(game)
        })
        .collect()
}

pub fn start(rules: Arc<Rules>, seed: u64, driver: Driver) -> Result<Session, Fault> {
    let input = driver.seating().input(&rules.content.game);
    Session::new(
        rules,
        Start::New {
            seed,
            profile: Default::default(),
            input,
        },
        VmOptions::default(),
    )
}

pub fn play(main: &str, files: &[(&str, &str)]) -> Result<Session, Fault> {
    start(rules(main, files)?, 1, Driver::People)
}

/// Returns what was printed.
pub fn run(session: &mut Session, ticks: u64) -> Result<Vec<String>, Fault> {
    (0..ticks).try_for_each(|_| session.step(Driver::People))?;
    Ok(session
        .take_effects()
        .into_iter()
        .filter_map(|effect| {
            if let Effect::Print(line) = effect {
                Some(line)
            } else {
                None
            }
        })
        .collect())
}

/// What goes wrong with a script by its first frame after three ticks.
pub fn fault_of(main: &str, files: &[(&str, &str)]) -> String {
    let result = play(main, files).and_then(|mut session| {
        run(&mut session, 3)
            .and(session.hash())
            .and_then(|_| session.draw(0.0))
    });
    result
        .err()
        .unwrap_or_else(|| panic!("nothing went wrong with {main} {files:?}"))
        .to_string()
}

#[track_caller]
pub fn assert_says(text: impl ToString, words: &[&str]) {
    let text = text.to_string();
    for word in words {
        assert!(text.contains(word), "{word:?} is not in:\n{text}");
    }
}

/// A number that depends on nothing but its arguments.
pub fn roll(seed: u64, count: u64) -> u64 {
    xxhash_rust::xxh3::xxh3_64_with_seed(&count.to_le_bytes(), seed)
}

/// A project folder, with a data folder beside it.
pub struct Sandbox {
    pub folder: tempfile::TempDir,
    pub root: PathBuf,
}

pub struct Output {
    pub status: i32,
    pub out: String,
    pub err: String,
}

impl Output {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self {
            status: output.status.code().unwrap_or(-1),
            out: text(&output.stdout),
            err: text(&output.stderr),
        }
    }
}

impl Sandbox {
    pub fn empty() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().join("mon café игра");
        fs::create_dir(&root).unwrap();
        Self { folder, root }
    }

    /// With the game `t`.
    pub fn new(main: &str, files: &[(&str, &str)]) -> Self {
        let sandbox = Self::empty();
        [(GAME_RON, GAME), (KINDS_RON, KINDS), (MAIN, main)]
            .iter()
            .chain(files)
            .for_each(|(path, text)| sandbox.write(path, text));
        sandbox
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.root.join(path).parent().unwrap()).unwrap();
        fs::write(self.root.join(path), bytes).unwrap();
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    #[track_caller]
    pub fn replace(&self, path: &str, old: &str, new: &str) {
        assert_says(self.read(path), &[old]);
        self.write(path, self.read(path).replace(old, new));
    }

    pub fn data(&self) -> PathBuf {
        self.folder.path().join("data")
    }

    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(BINARY);
        command
            .args(words.split_whitespace())
            .current_dir(&self.root)
            .env("GRIDWRIGHT_DATA", self.data())
            .env_remove("DISPLAY");
        command
    }

    /// Returns the standard output.
    #[track_caller]
    pub fn ok(&self, words: &str) -> String {
        let Output { status, out, err } = Output::of(&mut self.command(words));
        assert_eq!(status, 0, "{words}:\n{out}{err}");
        out
    }

    /// Returns both outputs.
    #[track_caller]
    pub fn fails(&self, words: &str) -> String {
        let Output { status, out, err } = Output::of(&mut self.command(words));
        assert_eq!(status, 1, "{words}:\n{out}{err}");
        out + &err
    }

    #[track_caller]
    pub fn json(&self, words: &str) -> serde_json::Value {
        serde_json::from_str(self.ok(&format!("{words} --json")).lines().last().unwrap()).unwrap()
    }
}

/// A process whose lines of output can be waited for. It is killed when this is dropped.
pub struct Running {
    pub child: Child,
    lines: mpsc::Receiver<String>,
    /// Those that have been read.
    pub log: Vec<String>,
}

impl Running {
    pub fn new(command: &mut Command) -> Self {
        let mut child = command
            .stdin(Stdio::null())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        let (sender, lines) = mpsc::channel();
        let pipes: [Box<dyn Read + Send>; 2] = [
            Box::new(child.stdout.take().unwrap()),
            Box::new(child.stderr.take().unwrap()),
        ];
        for (pipe, sender) in pipes.into_iter().zip([sender.clone(), sender]) {
            std::thread::spawn(move || {
                BufReader::new(pipe)
                    .lines()
                    .map_while(Result::ok)
                    .try_for_each(|line| sender.send(line))
            });
        }
        Self {
            child,
            lines,
            log: Vec::new(),
        }
    }

    /// The wait is only there to end a test that has failed.
    #[track_caller]
    fn next_line(&mut self, awaited: &str) -> Option<String> {
        match self.lines.recv_timeout(Duration::from_secs(60)) {
            Ok(line) => Some(self.log.push_mut(line).clone()),
            Err(mpsc::RecvTimeoutError::Disconnected) => None,
            Err(_) => panic!(
                "still waiting for {awaited:?} after:\n{}",
                self.log.join("\n")
            ),
        }
    }

    /// Reads up to the next line that contains something, and returns what follows that.
    #[track_caller]
    pub fn wait_for(&mut self, words: &str) -> String {
        for _ in 0..5000 {
            let Some(line) = self.next_line(words) else {
                break;
            };
            if let Some((_, rest)) = line.split_once(words) {
                return rest.into();
            }
        }
        panic!(
            "{words:?} has not come after:\n{}",
            self.log[self.log.len().saturating_sub(60)..].join("\n")
        );
    }

    pub fn signal(&self, name: &str) {
        let script = format!("kill -{name} {}", self.child.id());
        assert!(
            Command::new("sh")
                .args(["-c", &script])
                .status()
                .unwrap()
                .success()
        );
    }

    /// Returns its exit status, and all that it wrote.
    #[track_caller]
    pub fn finish(&mut self) -> (i32, String) {
        while self.next_line("the end").is_some() {}
        (
            self.child.wait().unwrap().code().unwrap_or(-1),
            self.log.join("\n"),
        )
    }
}

impl Drop for Running {
    fn drop(&mut self) {
        self.child.kill().ok();
        self.child.wait().ok();
    }
}

/// Under CI a missing tool is a failure. Elsewhere the test that needs it is skipped.
pub fn has_tools(names: &[&str]) -> bool {
    let paths = std::env::var_os("PATH").unwrap_or_default();
    let missing: Vec<_> = names
        .iter()
        .filter(|name| !std::env::split_paths(&paths).any(|folder| folder.join(name).exists()))
        .collect();
    if !missing.is_empty() {
        assert!(std::env::var_os("CI").is_none(), "CI lacks {missing:?}");
        std::io::Write::write_all(
            &mut std::io::stderr(),
            format!("a test is skipped for want of {missing:?}\n").as_bytes(),
        )
        .ok();
    }
    missing.is_empty()
}
