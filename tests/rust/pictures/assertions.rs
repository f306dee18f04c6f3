//! `assert.picture`, and `test --accept`.

use super::support::*;
use crate::support::*;
use gridwright::internal::{Project, Selection};
use image::DynamicImage;
use std::path::Path;

const DOT: &str = "on('draw', function() draw.rect(5, 6, 1, 1, '#f00') end)";
const TEST: &str = "it('looks right', function()\nassert.picture('start') end)";
const PICTURE: &str = "tests/t/start.png";

fn game_with_test() -> Sandbox {
    let sandbox = small_game(DOT);
    sandbox.write("tests/t/look_test.lua", TEST);
    sandbox
}

fn path_after<'a>(output: &'a str, words: &str) -> &'a Path {
    let (_, rest) = output.split_once(words).expect(output);
    Path::new(rest.lines().next().unwrap())
}

#[test]
fn a_missing_picture_fails_until_it_is_accepted_and_is_then_the_screenshot() {
    let sandbox = game_with_test();
    let output = sandbox.fails("test");
    assert_says(
        output,
        &[
            "no picture tests/t/start.png",
            "look_test.lua:2",
            "--accept",
        ],
    );
    assert!(!sandbox.root.join(PICTURE).exists());

    assert_says(sandbox.ok("test --accept"), &["accepted", "start.png"]);
    assert_says(sandbox.ok("test"), &["1 passed"]);
    assert!(!sandbox.ok("test --accept").contains("accepted"));
    let accepted = read_png(&sandbox.root.join(PICTURE));
    assert_eq!(accepted, screenshot(&sandbox, "--ticks 0"));
}

#[test]
fn a_changed_frame_fails_with_a_picture_of_the_difference() {
    let sandbox = game_with_test();
    sandbox.ok("test --accept");
    let accepted = read_png(&sandbox.root.join(PICTURE));
    sandbox.replace(MAIN, "5, 6", "9, 7");
    let output = sandbox.fails("test");
    assert_says(&output, &["2 pixels differ, between 5, 6 and 9, 7"]);

    let difference = read_png(path_after(&output, "the difference is in "));
    for (x, y, pixel) in difference.enumerate_pixels() {
        assert_eq!(pixel.0 == RED, [(5, 6), (9, 7)].contains(&(x, y)));
    }
    let frame = read_png(path_after(&output, "the frame is in "));
    assert_eq!(frame, screenshot(&sandbox, "--ticks 0"));
    assert_eq!(read_png(&sandbox.root.join(PICTURE)), accepted);

    let output = sandbox.fails("test --set game.screen=(60,40)");
    assert_says(output, &["it is 60 × 40, and the picture is 64 × 40"]);
}

#[test]
fn a_picture_that_another_program_has_saved_again_still_serves_and_a_damaged_one_is_named() {
    let sandbox = game_with_test();
    sandbox.ok("test --accept");
    let path = sandbox.root.join(PICTURE);
    let deep = DynamicImage::from(read_png(&path)).into_rgba16();
    deep.save(&path).unwrap();
    sandbox.ok("test");
    sandbox.write(PICTURE, "version 1 of a pointer to a large file");
    assert_says(sandbox.fails("test"), &["start.png is no whole PNG file"]);
}

#[test]
fn accepting_refuses_a_name_that_leaves_the_folder_one_name_for_two_frames_and_a_negation() {
    let sandbox = small_game("on('draw', function() draw.text(world.tick(), 0, 0) end)");
    let tests = "it('a', function() assert.picture('../up') end)
        it('b', function() assert.picture('x') sim.tick() assert.picture('x.png') end)
        it('c', function() assert.is_not.picture('y') end)";
    sandbox.write("tests/t/look_test.lua", tests);
    let output = sandbox.fails("test --accept");
    assert_says(
        output,
        &[
            "cannot name a picture",
            "give each its own name",
            "cannot be negated",
            "3 failed",
        ],
    );
    assert!(!sandbox.root.join("tests/up.png").exists());
}

#[test]
fn a_mods_pictures_are_in_its_own_folder_and_serve_from_its_zip() {
    let author = small_game(DOT);
    let manifest = r#"Mod(gridwright: "0.2", name: "m", game: "t")"#;
    author.write("mods/any name/mod.ron", manifest);
    author.write("mods/any name/tests/deep/look_test.lua", TEST);
    author.ok("test m --accept");
    assert!(
        author
            .root
            .join("mods/any name/tests/deep/start.png")
            .exists()
    );
    author.ok("pack m -o m.zip");

    let friend = small_game(DOT);
    friend.write(
        "mods/m.zip",
        std::fs::read(author.root.join("m.zip")).unwrap(),
    );
    assert_says(friend.ok("test m"), &["1 passed"]);
    friend.replace(MAIN, "5, 6", "9, 7");
    assert_says(friend.fails("test m"), &["2 pixels differ"]);
    assert_says(
        friend.fails("test m --accept"),
        &["unpack or export it first"],
    );
}

#[test]
fn a_test_outside_any_game_has_its_pictures_beside_it() {
    let sandbox = small_game(DOT);
    sandbox.write("loose/look_test.lua", format!("-- With game: t\n{TEST}"));
    sandbox.ok("test loose/look_test.lua --accept");
    assert!(sandbox.root.join("loose/start.png").exists());
    sandbox.ok("test loose/look_test.lua");
}

#[test]
fn pictures_beside_tests_are_no_part_of_the_rules_that_are_played_and_packed() {
    let sandbox = game_with_test();
    let sources = || Project::new(&sandbox.root).load(&Selection::new("t"));
    let before = sources().unwrap();
    sandbox.ok("test --accept");
    assert_eq!(sources().unwrap(), before);
    assert!(sources().unwrap().packs[1].warnings().is_empty());
}

#[test]
fn the_bundled_games_pictures_serve_from_the_binary_and_once_exported() {
    let sandbox = Sandbox::empty();
    let passed = sandbox.ok("test bridge --filter picture");
    assert_says(&passed, &[" 0 failed"]);
    sandbox.ok("export bridge");
    sandbox.ok("test bridge --filter picture");
    std::fs::remove_file(sandbox.root.join("tests/bridge/choice.png")).unwrap();
    let output = sandbox.fails("test bridge --filter picture");
    assert_says(output, &["no picture tests/bridge/choice.png"]);
}
