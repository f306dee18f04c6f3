//! Follows each tutorial's steps as they are written.
//!
//! A `sh` block is run. Any other follows a paragraph that ends in "Write `PATH`:" or "Add to `PATH`:",
//! or is a `diff` of the last path named, or is `text` that the last command prints, with … for what may vary.

use crate::support::*;

fn follow(page: &str) -> usize {
    let (text, sandbox) = (
        std::fs::read_to_string(format!("{REPOSITORY}/docs/{page}.md")).unwrap(),
        Sandbox::empty(),
    );
    let (parts, mut output, mut commands) = (Vec::from_iter(text.split("```")), String::new(), 0);
    for pair in parts.chunks_exact(2) {
        let (prose, (language, block)) = (pair[0].trim_end(), pair[1].split_once('\n').unwrap());
        let path = || {
            prose
                .rsplit('`')
                .find(|part| part.contains('/') && !part.contains(' '))
                .unwrap()
        };
        let side = |sign: char| {
            block
                .lines()
                .filter(|line| !line.starts_with(sign))
                .map(|line| &line[1..])
                .collect::<Vec<_>>()
                .join("\n")
        };
        match language {
            "sh" => {
                for words in block
                    .lines()
                    .map(|line| line.strip_prefix("gridwright ").unwrap())
                {
                    output =
                        sandbox.ok(&words.strip_prefix("play ").map_or(words.into(), |rest| {
                            format!("run {rest} --random-input --ticks 600")
                        }));
                    commands += 1;
                }
            }
            "text" => assert_says(
                &output,
                &Vec::from_iter(block.lines().flat_map(|line| line.split('…'))),
            ),
            "diff" => sandbox.replace(path(), &side('+'), &side('-')),
            _ if prose.ends_with(&format!("dd to `{}`:", path())) => {
                sandbox.write(path(), sandbox.read(path()) + "\n" + block)
            }
            _ => sandbox.write(path(), block),
        }
    }
    commands
}

#[test]
fn the_first_mod_works_as_told() {
    assert!(follow("first-mod") >= 5);
}

#[test]
fn the_first_game_works_as_told() {
    assert!(follow("first-game") >= 4);
}
