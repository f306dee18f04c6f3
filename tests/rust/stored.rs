//! Saves, replays, profiles, settings and archives on disk.

use crate::support::*;
use gridwright::internal::{DataFolder, Effect};
use std::fs;

/// The files in `tests/fixtures/stored` were written by the first release, and are never written again.
fn with_fixtures() -> Sandbox {
    let sandbox = Sandbox::empty();
    let copy = std::process::Command::new("cp")
        .arg("-r")
        .arg(format!("{REPOSITORY}/tests/fixtures/stored/."))
        .arg(&sandbox.root)
        .status();
    assert!(copy.unwrap().success());
    sandbox
}

#[test]
fn the_first_releases_save_and_replay_still_open() {
    let sandbox = with_fixtures();
    // By the rules in keep/main.lua, for 100 ticks.
    let summary = "100 ticks, walker at 13 and 0.5 short, 10 bells, 5 flames, 1 heard, ghost's name Жорж, map 2, 1 checkpoint";
    assert_says(
        sandbox.ok("run keep --mod extra --load 1.gwsave --ticks 49"),
        &[summary, "extra 100"],
    );
    assert_says(sandbox.ok("replay 1.gwreplay --headless"), &[summary]);
    sandbox.ok("replay 1.gwreplay --headless --current");
}

#[test]
fn the_first_releases_profile_and_settings_still_open() {
    let data = DataFolder(format!("{REPOSITORY}/tests/fixtures/stored/data").into());
    assert_eq!(data.profile("keep").unwrap()["best"][0]["name"], "Жорж");
    let settings = data.settings().unwrap();
    let choices = &settings.games["keep"];
    assert_eq!(
        (
            settings.volume,
            settings.is_muted,
            &*choices.mods[0],
            &*choices.keys[&1]["fire"][0]
        ),
        (3, true, "extra", "J")
    );
    assert_eq!(choices.values["mods.extra.level"], "2");
}

#[test]
fn a_damaged_cut_off_or_newer_file_is_refused_by_name_and_left_alone() {
    let sandbox = with_fixtures();
    for (name, open, overwrite) in [
        ("1.gwsave", "run keep --ticks 1 --load", "--save"),
        ("1.gwreplay", "replay --headless", "--record"),
    ] {
        let whole = fs::read(sandbox.root.join(name)).unwrap();
        let changed = |at: usize| [&whole[..at], &[whole[at] ^ 2], &whole[at + 1..]].concat();
        let version = whole.iter().position(|&byte| byte == b'\n').unwrap() + 1;
        let cases = [
            (changed(whole.len() / 2), "damaged"),
            (whole[..whole.len() - 1].into(), "cut off"),
            (whole[..5].into(), "cut off"),
            (changed(version), "newer"),
            (b"a letter".into(), "not a"),
        ];
        for (bytes, cause) in cases {
            sandbox.write("bad.file", &bytes);
            assert_says(
                sandbox.fails(&format!("{open} bad.file")),
                &["bad.file", cause],
            );
            assert_says(
                sandbox.fails(&format!("run keep --ticks 1 {overwrite} bad.file")),
                &["bad.file", cause],
            );
            assert_eq!(fs::read(sandbox.root.join("bad.file")).unwrap(), bytes);
        }
    }
}

#[test]
fn a_damaged_or_newer_profile_or_settings_file_is_never_overwritten() {
    let sandbox = Sandbox::empty();
    let data = DataFolder(sandbox.root.clone());
    for (profile, settings, cause) in [
        ("{\"format\": 1,", "(format: 1, volume:", "damaged"),
        ("{\"format\": 2}", "(format: 2)", "newer"),
    ] {
        sandbox.write("profiles/t.json", profile);
        sandbox.write("settings.ron", settings);
        assert_says(data.edit_profile("t", &[]).unwrap_err(), &["t.json", cause]);
        assert_says(
            data.edit_settings(|settings| settings.volume = 1)
                .unwrap_err(),
            &["settings.ron", cause],
        );
        assert_eq!(
            (
                &*sandbox.read("profiles/t.json"),
                &*sandbox.read("settings.ron")
            ),
            (profile, settings)
        );
    }
}

#[test]
fn two_copies_keep_each_others_scores_and_names_stay_as_typed() {
    const NAME: &str = "\"]]) %s ../<b>Ж\\";
    let sandbox = Sandbox::empty();
    std::thread::scope(|scope| {
        for copy in 0..2 {
            let data = DataFolder(sandbox.data());
            scope.spawn(move || {
                let main = format!("on('tick', function() profile.rank('best', {{ score = world.tick() * 2 + {copy}, name = [==[{NAME}]==] }}, 99) end)");
                let mut session = play(&main, &[]).unwrap();
                for _ in 0..10 {
                    session.step(Default::default()).unwrap();
                    let Some(Effect::Profile(edit)) = session.take_effects().pop() else { panic!("nothing was stored") };
                    data.edit_profile("t", &[edit]).unwrap();
                }
            });
        }
    });
    let profile = DataFolder(sandbox.data()).profile("t").unwrap();
    let entries = profile["best"].as_array().unwrap().iter().map(|entry| {
        (
            entry["score"].as_f64().unwrap() as i32,
            entry["name"].as_str().unwrap(),
        )
    });
    assert_eq!(
        Vec::from_iter(entries),
        Vec::from_iter((2..=21).rev().map(|score| (score, NAME)))
    );
}

#[test]
fn a_kill_during_a_write_leaves_the_old_file_whole() {
    let sandbox = Sandbox::new(
        "on('tick', function() for n = 1, 20000 do state[n] = random() end end)",
        &[],
    );
    sandbox.ok("run t --ticks 0 --save s");
    // Past the limit on a file's size, the system kills the process in the middle of its write.
    let mut command = std::process::Command::new("sh");
    command
        .args([
            "-c",
            "ulimit -f 8; exec \"$0\" run t --ticks 1 --save s",
            BINARY,
        ])
        .current_dir(&sandbox.root);
    assert_ne!(Output::of(&mut command).status, 0);
    assert_eq!(sandbox.json("run t --ticks 0 --load s")["tick"], 0);
}

#[test]
fn run_and_test_leave_the_profile_alone() {
    let test = (
        "tests/t/a_test.lua",
        "it('starts', function() assert.equal(1, profile.get('n')) end)",
    );
    let sandbox = Sandbox::new(
        "on('start', function() profile.set('n', (profile.get('n') or 0) + 1) print(profile.get('n')) end)",
        &[test],
    );
    let stored = "{\"format\": 1, \"values\": {\"n\": 5}}";
    sandbox.write("../data/profiles/t.json", stored);
    assert!(sandbox.ok("run t --ticks 1").starts_with("1\n"));
    sandbox.ok("test");
    assert_eq!(sandbox.read("../data/profiles/t.json"), stored);
}
