//! Follows each tutorial's steps as they are written.
//!
//! What a block of code means depends on its language:
//!
//! - `sh` is run.
//! - `text` is what the last command prints, with … for what may vary.
//! - `diff` is applied to the last path that the paragraph before it names.
//! - Any other is a file. The paragraph before it ends in "Write `PATH`:" or "Add to `PATH`:".

use crate::support::{REPOSITORY, Sandbox, assert_says};

/// Somebody who works through a tutorial.
struct Reader {
    sandbox: Sandbox,
    last_output: String,
    commands_run: usize,
}

impl Reader {
    fn follow_block(&mut self, prose: &str, language: &str, block: &str) {
        match language {
            "sh" => {
                for line in block.lines() {
                    self.run(line);
                }
            }
            "text" => {
                let phrases: Vec<&str> = block.lines().flat_map(|it| it.split('…')).collect();
                assert_says(&self.last_output, &phrases);
            }
            "diff" => {
                let old = diff_without(block, '+');
                let new = diff_without(block, '-');
                self.sandbox.replace(last_path(prose), &old, &new);
            }
            _ => self.write(prose, block),
        }
    }

    /// There is no window here, so random input plays in the reader's place.
    fn run(&mut self, line: &str) {
        let words = line.strip_prefix("gridwright ").unwrap();
        let words = match words.strip_prefix("play ") {
            Some(game) => format!("run {game} --random-input --ticks 600"),
            None => words.into(),
        };
        self.last_output = self.sandbox.ok(&words);
        self.commands_run += 1;
    }

    fn write(&self, prose: &str, block: &str) {
        let path = last_path(prose);
        let ending = format!("add to `{path}`:");
        if prose.to_lowercase().ends_with(&ending.to_lowercase()) {
            let old = self.sandbox.read(path);
            self.sandbox.write(path, format!("{old}\n{block}"));
        } else {
            self.sandbox.write(path, block);
        }
    }
}

fn last_path(prose: &str) -> &str {
    let is_path = |part: &&str| part.contains('/') && !part.contains(' ');
    prose.rsplit('`').find(is_path).unwrap()
}

/// One side of a diff: the text of the lines that do not have this sign.
fn diff_without(diff: &str, sign: char) -> String {
    let kept = diff.lines().filter(|line| !line.starts_with(sign));
    kept.map(|line| &line[1..]).collect::<Vec<_>>().join("\n")
}

/// Follows a page of `docs`, and returns how many commands that took.
fn follow(page: &str) -> usize {
    let text = std::fs::read_to_string(format!("{REPOSITORY}/docs/{page}.md")).unwrap();
    let mut reader = Reader {
        sandbox: Sandbox::empty(),
        last_output: String::new(),
        commands_run: 0,
    };
    let mut parts = text.split("```");
    while let (Some(prose), Some(fenced)) = (parts.next(), parts.next()) {
        let (language, block) = fenced.split_once('\n').unwrap();
        reader.follow_block(prose.trim_end(), language, block);
    }
    reader.commands_run
}

#[test]
fn the_first_mod_works_as_told() {
    assert!(follow("first-mod") >= 5);
}

#[test]
fn the_first_game_works_as_told() {
    assert!(follow("first-game") >= 4);
}
