//! A project in a temporary folder, and running the binary there.

use super::assertions::assert_says;
use super::game::game_files;
use super::process::Output;
use std::fs;
use std::path::PathBuf;
use std::process::Command;

pub const BINARY: &str = env!("CARGO_BIN_EXE_gridwright");

/// A project folder, with a data folder beside it. Both are deleted when this is dropped.
pub struct Sandbox {
    pub folder: tempfile::TempDir,
    pub root: PathBuf,
    /// The words that start the binary.
    pub program: Vec<String>,
}

impl Sandbox {
    /// Makes an empty project, whose name has a space and letters outside ASCII.
    pub fn empty() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().join("mon café игра");
        fs::create_dir(&root).unwrap();
        Self {
            folder,
            root,
            program: vec![BINARY.into()],
        }
    }

    /// Makes a project with the game `t`, and some more files.
    pub fn new(main: &str, files: &[(&str, &str)]) -> Self {
        let sandbox = Self::empty();
        for (path, text) in game_files(main, files) {
            sandbox.write(path, text);
        }
        sandbox
    }

    /// Writes a file in the project, and makes its folder if need be.
    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let path = self.root.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    /// Reads a text file in the project.
    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.root.join(path)).unwrap()
    }

    /// Replaces a text in a file, and asserts that it was there.
    #[track_caller]
    pub fn replace(&self, path: &str, old: &str, new: &str) {
        let text = self.read(path);
        assert_says(&text, &[old]);
        self.write(path, text.replace(old, new));
    }

    /// Returns the data folder.
    pub fn data(&self) -> PathBuf {
        self.folder.path().join("data")
    }

    /// Prepares to run the binary in the project, with no display. Spaces divide the arguments.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(&self.program[0]);
        command
            .args(&self.program[1..])
            .args(words.split_whitespace())
            .current_dir(&self.root)
            .env("GRIDWRIGHT_DATA", self.data())
            .env("LANGUAGE", "en")
            .env_remove("DISPLAY");
        command
    }

    /// Runs the binary, asserts that its status is 0, and returns its standard output.
    #[track_caller]
    pub fn ok(&self, words: &str) -> String {
        let Output { status, out, err } = Output::of(&mut self.command(words));
        assert_eq!(status, 0, "{words}:\n{out}{err}");
        out
    }

    /// Runs the binary, asserts that its status is 1, and returns both its outputs.
    #[track_caller]
    pub fn fails(&self, words: &str) -> String {
        let Output { status, out, err } = Output::of(&mut self.command(words));
        assert_eq!(status, 1, "{words}:\n{out}{err}");
        out + &err
    }

    /// Runs the binary with `--json`, asserts that its status is 0, and returns its last line.
    #[track_caller]
    pub fn json(&self, words: &str) -> serde_json::Value {
        let output = self.ok(&format!("{words} --json"));
        serde_json::from_str(output.lines().last().unwrap()).unwrap()
    }
}
