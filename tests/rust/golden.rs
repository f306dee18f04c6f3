//! What each release made still plays as it did then.
//!
//! A release wrote the replays, saves and mods in its folder under `tests/fixtures/stored`, and
//! printed the figures in the `index.json` there. They are never written again: a failure here
//! means that the engine has changed how a match plays, or what it can read.

use crate::support::{Output, REPOSITORY, Sandbox, assert_says};
use rayon::prelude::*;
use serde_json::Value;
use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

/// The folder of release 0.1, which alone has the game Drills.
const FIRST_RELEASE: &str = "golden";
const RELEASES: [&str; 2] = [FIRST_RELEASE, "golden-0.2"];

fn folder_of(release: &str) -> PathBuf {
    Path::new(REPOSITORY)
        .join("tests/fixtures/stored")
        .join(release)
}

fn index_of(release: &str) -> Value {
    serde_json::from_slice(&fs::read(folder_of(release).join("index.json")).unwrap()).unwrap()
}

/// The entries of one section of a release's index, each with that `release` added.
fn indexed(release: &str, section: &str) -> Vec<Value> {
    let mut entries = index_of(release)[section].as_array().unwrap().clone();
    assert!(!entries.is_empty(), "{release} has no {section}");
    for entry in &mut entries {
        entry["release"] = release.into();
    }
    entries
}

fn of_all_releases(section: &str) -> Vec<Value> {
    RELEASES.map(|release| indexed(release, section)).concat()
}

fn text<'a>(entry: &'a Value, key: &str) -> &'a str {
    entry[key].as_str().unwrap()
}

/// Copies an entry's file to the same path in a sandbox, and returns that path.
fn copy_into<'a>(sandbox: &Sandbox, entry: &'a Value) -> &'a str {
    let file = text(entry, "file");
    let original = folder_of(text(entry, "release")).join(file);
    sandbox.write(file, fs::read(original).unwrap());
    file
}

/// A sandbox with the game Drills in its folder `drills`.
fn with_drills() -> Sandbox {
    let sandbox = Sandbox::empty();
    for entry in indexed(FIRST_RELEASE, "sources") {
        copy_into(&sandbox, &entry);
    }
    sandbox
}

/// Says what is wrong if a command does not end on an entry's tick and hash.
fn difference(sandbox: &Sandbox, command: &str, entry: &Value) -> Option<String> {
    let output = Output::of(&mut sandbox.command(&format!("{command} --json")));
    let command = format!("{command}, of {}", text(entry, "release"));
    if output.status != 0 {
        return Some(format!("{command}: {}", output.err));
    }
    let ending: Value = serde_json::from_str(output.out.lines().last().unwrap()).unwrap();
    let found = format!("tick {} with hash {}", ending["tick"], ending["hash"]);
    let expected = format!("tick {} with hash {}", entry["tick"], entry["hash"]);
    if found != expected {
        return Some(format!("{command}: ends on {found}, not on {expected}"));
    }
    None
}

pub fn files_under(folder: &Path) -> BTreeSet<PathBuf> {
    let mut files = BTreeSet::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(files_under(&path));
        } else {
            files.insert(path);
        }
    }
    files
}

#[test]
fn every_replay_verifies_and_ends_on_its_tick_and_hash() {
    assert_replays_verify(Sandbox::empty);
}

pub fn assert_replays_verify(new_sandbox: fn() -> Sandbox) {
    let verify = |entry: &Value| {
        let sandbox = new_sandbox();
        let file = copy_into(&sandbox, entry);
        difference(&sandbox, &format!("replay {file} --headless"), entry)
    };
    let differences: Vec<String> = of_all_releases("replays")
        .par_iter()
        .filter_map(verify)
        .collect();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn a_new_match_of_drills_ends_on_the_same_tick_and_hash() {
    let sandbox = with_drills();
    let play = |entry: &Value| {
        let command = format!("{} --root drills", text(entry, "command"));
        difference(&sandbox, &command, entry)
    };
    let differences: Vec<String> = indexed(FIRST_RELEASE, "runs")
        .par_iter()
        .filter_map(play)
        .collect();
    assert!(differences.is_empty(), "{}", differences.join("\n"));
}

#[test]
fn every_rule_that_has_a_drill_occurs_in_it() {
    let ending = with_drills().json("run drills --root drills --ticks 1500");
    let rules = ending["details"]["rules"].as_object().unwrap();
    assert_eq!(rules.len(), 46);
    for (rule, count) in rules {
        assert_eq!(count, 1, "{rule} did not occur");
    }
}

/// The indexed hashes are not compared, since they hold only under the games' files of that time.
#[test]
fn every_save_opens_under_todays_game_at_its_tick_and_plays_on() {
    for entry in of_all_releases("saves") {
        let sandbox = Sandbox::empty();
        let file = copy_into(&sandbox, &entry);
        let load = format!("run {} --load {file}", text(&entry, "game"));
        let tick = entry["tick"].as_u64().unwrap();

        let opened = sandbox.json(&format!("{load} --ticks 0"));
        assert_eq!(opened["tick"], tick, "{file}");

        let played = sandbox.json(&format!("{load} --bots --play-on --ticks 300"));
        assert_eq!(played["tick"], tick + 300, "{file}");
    }
}

#[test]
fn the_sample_mods_of_each_release_pass_their_tests_against_todays_games() {
    for release in RELEASES {
        assert_mods_pass(release);
    }
}

fn assert_mods_pass(release: &str) {
    let sandbox = Sandbox::empty();
    let mods = indexed(release, "mods");
    let mut command = String::from("test");
    let mut tests = 0;
    for entry in &mods {
        copy_into(&sandbox, entry);
        command += &format!(" {}", text(entry, "name"));
        tests += entry["tests"].as_u64().unwrap();
    }
    let summary = format!("{tests} passed, 0 failed, 0 pending");
    assert_says(sandbox.ok(&command), &[&summary]);

    // If today's bundled mod were used in place of an archive, spoiling that would go unnoticed.
    for entry in &mods {
        let file = text(entry, "file");
        sandbox.write(file, "not an archive");
        let complaint = sandbox.fails(&format!("test {}", text(entry, "name")));
        assert_says(complaint, &[file]);
        copy_into(&sandbox, entry);
    }
}

#[test]
fn each_index_lists_every_file_in_its_folder() {
    for release in RELEASES {
        let (folder, index) = (folder_of(release), index_of(release));
        let mut listed = BTreeSet::from([folder.join("index.json")]);
        for section in ["replays", "saves", "mods", "sources"] {
            for entry in index[section].as_array().into_iter().flatten() {
                listed.insert(folder.join(text(entry, "file")));
            }
        }
        assert_eq!(files_under(&folder), listed);
    }
}
