//! The command line.

use crate::support::{BINARY, GAMES, KINDS_RON, Output, REPOSITORY, Running, Sandbox, assert_says};
use gridwright::internal::Project;
use std::fs;

#[test]
fn every_script_suite_passes() {
    for root in ["", "/examples/crates", "/tests/fixtures/lab"] {
        let report = Sandbox::empty().ok(&format!("test --root {REPOSITORY}{root}"));
        println!("{report}");
        assert_says(report, &[" passed, 0 failed, 0 pending"]);
    }
}

fn with_hero_tests() -> Sandbox {
    let tests = "describe('a <hero>', function()
        before_each(function() sim.board('#@ o') end)
        it('is strong', function() assert.equal(4, world.first('hero').power) end)
        it('has moved', function() assert.board('# @o') end)
        it('is there', function() assert.are.same({ 1 }, { world.count('hero') }) end)
        pending('flies')
    end)";
    Sandbox::new("", &[("tests/t/hero_test.lua", tests)])
}

#[test]
fn a_failing_test_shows_its_place_both_values_and_the_board() {
    let phrases = [
        "FAILED: a <hero> is strong",
        "tests/t/hero_test.lua:3",
        "expected: 4",
        "actual: 3",
        "|#@ o|",
        "|# @o|",
        "\n1 passed, 2 failed, 1 pending",
    ];
    assert_says(with_hero_tests().fails("test"), &phrases);
}

#[test]
fn junit_has_each_test_with_its_verdict_and_place() {
    let sandbox = with_hero_tests();
    sandbox.fails("test --junit out.xml");
    let xml = sandbox.read("out.xml");
    let phrases = [
        r#"<testsuite name="tests/t/hero_test.lua" tests="4" skipped="1" errors="0" failures="2">"#,
        r#"<testcase name="a &lt;hero&gt; is strong""#,
        r#"file="tests/t/hero_test.lua" line="3""#,
        "expected: 4",
        "<skipped/>",
    ];
    assert_says(&xml, &phrases);
    assert_eq!(xml.matches("<failure ").count(), 2);
}

#[test]
fn a_filter_ignores_letter_case_and_must_match_something() {
    let sandbox = with_hero_tests();
    let report = sandbox.ok("test tests/t/hero_test.lua --filter THERE");
    assert!(report.starts_with("1 passed, 0 failed"), "{report}");
    let complaint = sandbox.fails("test t --filter nothing");
    assert_says(complaint, &["error: no test's name contains"]);
}

#[test]
fn test_with_watch_runs_again_after_a_save() {
    let test = "it('x', function() assert.equal(4, content.kinds.hero.power) end)";
    let sandbox = Sandbox::new("", &[("tests/t/a_test.lua", test)]);
    let mut tests = Running::new(&mut sandbox.command("test --watch"));
    tests.wait_for("0 passed, 1 failed");
    sandbox.replace(KINDS_RON, "power: 3", "power: 4");
    tests.wait_for("1 passed, 0 failed");
}

#[test]
fn run_prints_what_scripts_print_and_stops_at_an_outcome() {
    let main = "on('tick', function()
        print('hi')
        if world.tick() == 2 then world.finish('win', { score = 7 }) end
    end)";
    let sandbox = Sandbox::new(main, &[]);
    let output = sandbox.ok("run t --ticks 50 --json");
    let last_line = output.strip_prefix("hi\nhi\n").unwrap();
    let summary: serde_json::Value = serde_json::from_str(last_line).unwrap();
    assert_eq!(summary["tick"], 2);
    assert_eq!(summary["outcome"], "win");
    assert_eq!(summary["details"]["score"], 7);
    assert_eq!(sandbox.json("run t --ticks 50 --play-on")["tick"], 50);
}

#[test]
fn seeds_come_in_order_and_as_they_do_alone() {
    let sandbox = Sandbox::empty();
    let run = "run bridge --bots --ticks 5000 --json";
    let mut alone = String::new();
    for seed in 3..=6 {
        alone += &sandbox.ok(&format!("{run} --seed {seed}"));
    }
    assert_eq!(sandbox.ok(&format!("{run} --seeds 3..6")), alone);
}

#[test]
fn the_project_is_found_from_a_folder_within_it_and_listed_with_the_bundled_games() {
    let manifest = r#"Mod(game: "t", title: "Mine")"#;
    let sandbox = Sandbox::new("", &[("mods/m/mod.ron", manifest)]);
    let within = sandbox.root.join("scripts/t");
    let listing = Output::of(sandbox.command("list").current_dir(within));
    assert_eq!(listing.status, 0, "{}", listing.err);
    assert_says(&listing.out, &GAMES);
    assert_says(&listing.out, &["\nt ", "Mine", "--mod diseases"]);
}

#[test]
fn wrong_usage_is_status_2() {
    let sandbox = Sandbox::empty();
    for words in [
        "fly",
        "run bridge",
        "run bridge --ticks many",
        "run bridge --ticks 1 --seeds 5..1",
        "host bomberman --bind 127.0.0.1:0 --players 9",
        "host bomberman --bind 127.0.0.1:0 --password=",
    ] {
        assert_eq!(Output::of(&mut sandbox.command(words)).status, 2, "{words}");
    }
}

#[test]
fn a_wrong_name_is_status_1_and_comes_with_a_hint() {
    let sandbox = Sandbox::empty();
    for (words, hint) in [
        ("run pacmen --ticks 1", "did you mean \"pacman\"?"),
        ("play pacman --mod arcad", "did you mean \"arcade\"?"),
        ("check arcade", "write pacman --mod arcade"),
    ] {
        assert_says(sandbox.fails(words), &[hint]);
    }
}

#[test]
fn help_has_examples_and_completions_have_the_flags() {
    let sandbox = Sandbox::empty();
    assert_says(sandbox.ok("--help"), &["Examples:"]);
    assert_says(sandbox.ok("completions bash"), &["--random-input"]);
}

#[cfg(target_os = "linux")]
#[test]
fn with_no_display_one_line_points_to_run() {
    for words in ["", "play bridge"] {
        let message = Sandbox::empty().fails(words);
        assert_eq!(message.lines().count(), 1, "{message}");
        assert_says(message, &["no display", "gridwright run"]);
    }
}

#[test]
fn a_new_mod_passes_its_test_in_every_game() {
    let sandbox = Sandbox::empty();
    sandbox.ok("new game mine");
    for game in GAMES.into_iter().chain(["mine"]) {
        sandbox.ok(&format!("new mod for_{game} --game {game}"));
    }
    assert_says(sandbox.ok("test"), &["7 passed, 0 failed"]);
    let report = sandbox.ok("check mine --mod for_mine --seeds 1..1");
    assert_says(report, &["passed: 0 errors, 0 warnings"]);
    assert_says(sandbox.read(".luarc.json"), &["workspace.library"]);
    let types = sandbox.read("types/gridwright.lua");
    assert_says(types, &["function world.spawn"]);
}

#[test]
fn new_refuses_a_name_that_is_taken_or_is_not_a_plain_one() {
    let sandbox = Sandbox::empty();
    sandbox.ok("new game mine");
    for (words, cause) in [
        ("new game mine", "taken"),
        ("new game ../up", "cannot be a name"),
        ("new game end", "cannot be a name"),
        ("new mod x --game pacmen", "pacman"),
    ] {
        assert_says(sandbox.fails(words), &[cause]);
    }
}

#[test]
fn an_exported_game_takes_the_bundled_ones_place() {
    let sandbox = Sandbox::empty();
    sandbox.ok("export bridge");
    sandbox.replace("content/bridge/game.ron", "The Glass Bridge", "My Bridge");
    let complaint = sandbox.fails("export bridge");
    assert_says(complaint, &["exists, so nothing was written"]);
    assert_says(sandbox.ok("list"), &["My Bridge"]);
}

#[test]
fn the_binary_holds_each_games_tests_and_none_of_the_engines() {
    let binary = fs::read(BINARY).unwrap();
    let holds = |path: &str| {
        let file = fs::read(path).unwrap();
        memchr::memmem::find(&binary, &file).is_some()
    };
    let mut game_tests = 0;
    for game in Project::new(REPOSITORY).games() {
        for entry in fs::read_dir(format!("{REPOSITORY}/tests/{game}")).unwrap() {
            let path = entry.unwrap().path().display().to_string();
            if path.ends_with("_test.lua") {
                assert!(holds(&path), "{path} is not embedded");
                game_tests += 1;
            }
        }
    }
    assert!(game_tests >= GAMES.len());
    for path in ["tests/rust/main.rs", "tests/fixtures/tone.wav"] {
        assert!(
            !holds(&format!("{REPOSITORY}/{path}")),
            "{path} is embedded"
        );
    }
}
