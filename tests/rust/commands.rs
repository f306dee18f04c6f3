//! The command line.

use crate::support::*;

#[test]
fn every_script_suite_passes() {
    for root in ["", "/examples/crates", "/tests/fixtures/lab"] {
        let report = Sandbox::empty().ok(&format!("test --root {REPOSITORY}{root}"));
        println!("{report}");
        assert_says(report, &[" passed, 0 failed, 0 pending"]);
    }
}

#[test]
fn a_failing_test_shows_its_place_both_values_and_the_board() {
    let tests = "describe('a <hero>', function()
        before_each(function() sim.board('#@ o') end)
        it('is strong', function() assert.equal(4, world.first('hero').power) end)
        it('has moved', function() assert.board('# @o') end)
        it('is there', function() assert.are.same({ 1 }, { world.count('hero') }) end)
        pending('flies')
    end)";
    let sandbox = Sandbox::new("", &[("tests/t/hero_test.lua", tests)]);
    let words = [
        "FAILED: a <hero> is strong",
        "tests/t/hero_test.lua:3",
        "expected: 4",
        "actual: 3",
        "|#@ o|",
        "|# @o|",
        "1 passed, 2 failed, 1 pending",
    ];
    assert_says(sandbox.fails("test --junit out.xml"), &words);
    assert_says(
        sandbox.read("out.xml"),
        &[
            "tests=\"4\" failures=\"2\"",
            "a &#60;hero&#62; is strong",
            "<skipped/>",
        ],
    );
    assert_says(
        sandbox.ok("test tests/t/hero_test.lua --filter THERE"),
        &["1 passed, 0 failed"],
    );
    assert_says(
        sandbox.fails("test t --filter nothing"),
        &["no test's name contains"],
    );
}

#[test]
fn test_with_watch_runs_again_after_a_save() {
    let sandbox = Sandbox::new(
        "",
        &[(
            "tests/t/a_test.lua",
            "it('x', function() assert.equal(4, content.kinds.hero.power) end)",
        )],
    );
    let mut tests = Running::new(&mut sandbox.command("test --watch"));
    tests.wait_for("0 passed, 1 failed");
    sandbox.replace(KINDS_RON, "power: 3", "power: 4");
    tests.wait_for("1 passed, 0 failed");
}

#[test]
fn run_prints_what_scripts_print_and_stops_at_an_outcome() {
    let sandbox = Sandbox::new(
        "on('tick', function() print('hi') if world.tick() == 2 then world.finish('win', { score = 7 }) end end)",
        &[],
    );
    let output = sandbox.ok("run t --ticks 50 --json");
    let summary: serde_json::Value =
        serde_json::from_str(output.strip_prefix("hi\nhi\n").unwrap()).unwrap();
    assert_eq!(
        (
            &summary["tick"],
            &summary["outcome"],
            &summary["details"]["score"]
        ),
        (&2.into(), &"win".into(), &7.into())
    );
    assert_eq!(sandbox.json("run t --ticks 50 --play-on")["tick"], 50);
}

#[test]
fn seeds_come_in_order_and_as_they_do_alone() {
    let sandbox = Sandbox::empty();
    let alone: String = (3..=6)
        .map(|seed| {
            sandbox.ok(&format!(
                "run bridge --bots --ticks 5000 --json --seed {seed}"
            ))
        })
        .collect();
    assert_eq!(
        sandbox.ok("run bridge --bots --ticks 5000 --json --seeds 3..6"),
        alone
    );
}

#[test]
fn the_project_is_found_from_a_folder_within_it_and_listed_with_the_bundled_games() {
    let sandbox = Sandbox::new(
        "",
        &[("mods/m/mod.ron", "Mod(game: \"t\", title: \"Mine\")")],
    );
    let listing = Output::of(
        sandbox
            .command("list")
            .current_dir(sandbox.root.join("scripts/t")),
    )
    .out;
    assert_says(
        listing,
        &[&GAMES[..], &["\nt ", "Mine", "--mod diseases"]].concat(),
    );
}

#[test]
fn wrong_usage_is_status_2_and_a_wrong_name_status_1() {
    let sandbox = Sandbox::empty();
    for words in [
        "fly",
        "run bridge",
        "run bridge --ticks many",
        "run bridge --ticks 1 --seeds 5..1",
        "host bomberman --players 9",
    ] {
        assert_eq!(Output::of(&mut sandbox.command(words)).status, 2, "{words}");
    }
    assert_says(
        sandbox.fails("run pacmen --ticks 1"),
        &["did you mean \"pacman\"?"],
    );
    assert_says(
        sandbox.fails("play pacman --mod arcad"),
        &["did you mean \"arcade\"?"],
    );
    assert_says(
        sandbox.fails("check arcade"),
        &["write pacman --mod arcade"],
    );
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
fn a_new_mod_passes_its_test_in_every_game_and_nothing_is_overwritten() {
    let sandbox = Sandbox::empty();
    sandbox.ok("new game mine");
    for game in GAMES.into_iter().chain(["mine"]) {
        sandbox.ok(&format!("new mod for_{game} --game {game}"));
    }
    assert_says(sandbox.ok("test"), &["7 passed, 0 failed"]);
    assert_says(
        sandbox.ok("check mine --mod for_mine --seeds 1..1"),
        &["0 errors, 0 warnings"],
    );
    assert_says(
        sandbox.read(".luarc.json") + &sandbox.read("types/gridwright.lua"),
        &["workspace.library", "function world.spawn"],
    );
    for (words, cause) in [
        ("game mine", "taken"),
        ("game ../up", "cannot be a name"),
        ("game end", "cannot be a name"),
        ("mod x --game pacmen", "pacman"),
    ] {
        assert_says(sandbox.fails(&format!("new {words}")), &[cause]);
    }
}

#[test]
fn an_exported_game_takes_the_bundled_ones_place() {
    let sandbox = Sandbox::empty();
    sandbox.ok("export bridge");
    sandbox.replace("content/bridge/game.ron", "The Glass Bridge", "My Bridge");
    assert_says(
        sandbox.fails("export bridge"),
        &["exists, so nothing was written"],
    );
    assert_says(sandbox.ok("list"), &["My Bridge"]);
}
