//! Profiles, settings and replays of failures.

use crate::support::*;
use gridwright::Fault;
use gridwright::internal::{DataFolder, Driver, Effect, Replay};
use std::fs;

fn first_releases_data() -> DataFolder {
    DataFolder(format!("{REPOSITORY}/tests/fixtures/stored/data").into())
}

#[test]
fn the_first_releases_profile_and_settings_still_open() {
    let data = first_releases_data();
    assert_eq!(data.profile("keep").unwrap()["best"][0]["name"], "Жорж");

    let settings = data.settings().unwrap();
    assert_eq!(settings.volume, 3);
    assert!(settings.is_muted);
    assert_eq!((settings.music_volume, settings.effects_volume), (10, 10));
    assert_eq!(settings.language, None);
    let choices = &settings.games["keep"];
    assert_eq!(choices.mods, ["extra"]);
    assert_eq!(choices.keys[&1]["fire"], ["J", "PadA"]);
    assert_eq!(choices.values["mods.extra.level"], "2");
}

#[test]
fn settings_of_format_2_still_open() {
    let data = DataFolder(format!("{REPOSITORY}/tests/fixtures/stored/data-2").into());
    let mut expected = first_releases_data().settings().unwrap();
    (expected.music_volume, expected.effects_volume) = (2, 7);
    expected.language = Some("pt-BR".into());
    assert!(data.settings().unwrap() == expected);
}

#[test]
fn settings_that_are_written_are_read_back() {
    let sandbox = Sandbox::empty();
    let data = DataFolder(sandbox.data());
    let mut chosen = first_releases_data().settings().unwrap();
    (chosen.music_volume, chosen.effects_volume) = (2, 7);
    chosen.language = Some("pt-BR".into());
    data.edit_settings(|settings| *settings = chosen.clone())
        .unwrap();
    assert!(data.settings().unwrap() == chosen);
}

#[test]
fn a_damaged_or_newer_profile_or_settings_file_is_never_overwritten() {
    let sandbox = Sandbox::empty();
    let data = DataFolder(sandbox.root.clone());
    let cases = [
        ("{\"format\": 1,", "(format: 1, volume:", "damaged"),
        ("{\"format\": 2}", "(format: 3)", "newer"),
    ];
    for (profile, settings, cause) in cases {
        sandbox.write("profiles/t.json", profile);
        assert_says(data.edit_profile("t", &[]).unwrap_err(), &["t.json", cause]);
        assert_eq!(sandbox.read("profiles/t.json"), profile);

        sandbox.write("settings.ron", settings);
        let refusal = data
            .edit_settings(|settings| settings.volume = 1)
            .unwrap_err();
        assert_says(refusal, &["settings.ron", cause]);
        assert_eq!(sandbox.read("settings.ron"), settings);
    }
}

const AWKWARD_NAME: &str = "\"]]) %s ../<b>Ж\\";

/// Ranks the ten scores `2 + offset`, `4 + offset` and so on.
fn rank_ten_scores(data: DataFolder, offset: u32) {
    let main = format!(
        "on('tick', function()
            local entry = {{ score = world.tick() * 2 + {offset}, name = [==[{AWKWARD_NAME}]==] }}
            profile.rank('best', entry, 99)
        end)"
    );
    let mut session = play(&main, &[]).unwrap();
    for _ in 0..10 {
        session.step(Driver::People).unwrap();
        let Some(Effect::Profile(edit)) = session.take_effects().pop() else {
            panic!("nothing was stored");
        };
        data.edit_profile("t", &[edit]).unwrap();
    }
}

#[test]
fn two_copies_keep_each_others_scores_and_names_stay_as_typed() {
    let sandbox = Sandbox::empty();
    std::thread::scope(|scope| {
        for offset in 0..2 {
            let data = DataFolder(sandbox.data());
            scope.spawn(move || rank_ten_scores(data, offset));
        }
    });
    let profile = DataFolder(sandbox.data()).profile("t").unwrap();
    let entries = profile["best"].as_array().unwrap();
    assert_eq!(entries.len(), 20);
    for (entry, score) in entries.iter().zip((2..=21).rev()) {
        assert_eq!(entry["score"], score);
        assert_eq!(entry["name"], AWKWARD_NAME);
    }
}

#[test]
fn run_and_test_leave_the_profile_alone() {
    let main = "on('start', function()
        profile.set('n', (profile.get('n') or 0) + 1)
        print(profile.get('n'))
    end)";
    let test = "it('starts', function() assert.equal(1, profile.get('n')) end)";
    let sandbox = Sandbox::new(main, &[("tests/t/a_test.lua", test)]);
    let stored = "{\"format\": 1, \"values\": {\"n\": 5}}";
    sandbox.write("../data/profiles/t.json", stored);

    assert!(sandbox.ok("run t --ticks 1").starts_with("1\n"));
    sandbox.ok("test");
    assert_eq!(sandbox.read("../data/profiles/t.json"), stored);
}

#[test]
fn at_most_fifty_replays_of_failures_are_kept_and_the_newest_is_among_them() {
    let sandbox = Sandbox::empty();
    for number in 0..60 {
        sandbox.write(&format!("../data/failures/t-{number}.gwreplay"), "old");
    }
    let replay = Replay::of(&mut play("", &[]).unwrap());
    DataFolder(sandbox.data()).keep_failure(Fault::new("jammed"), "t", &replay);

    let entries = fs::read_dir(sandbox.data().join("failures")).unwrap();
    let paths: Vec<_> = entries.map(|entry| entry.unwrap().path()).collect();
    assert_eq!(paths.len(), 50);
    assert!(paths.iter().any(|path| Replay::read(path).is_ok()));
}
