//! Texts by key, in the player's language.

use crate::support::*;
use std::fs;

const EN_RON: &str = "content/t/languages/en.ron";
const RU_RON: &str = "content/t/languages/ru.ron";
const GAME_FOR_0_2: &str = r#"Game(gridwright: "0.2", title: "T", screen: (320, 200))"#;

const EN: &str = r#"{
    "coins": (zero: "no coins", one: "a coin", other: "{count} coins"),
    "found": "{who} finds {what} {{!}}",
    "tips": ["Run", "Hide"],
}"#;
const RU: &str = r#"{
    "coins": (
        one: "{count} монета", few: "{count} монеты", many: "{count} монет", other: "{count} м.",
    ),
    "found": "{what}: {who}",
    "tips": ["Беги", "Прячься"],
}"#;

const MAIN_SCRIPT: &str = "\
on('start', function()
    local coins = language.text('coins', { count = 22 })
    state.line = '> ' .. language.text('found', { who = 'Ann', what = coins })
    print(state.line)
end)
on('draw', function() draw.text(state.line, 0, 0) end)";

fn game(main: &str, files: &[(&str, &str)]) -> Sandbox {
    let usual = [(GAME_RON, GAME_FOR_0_2), (EN_RON, EN), (RU_RON, RU)];
    Sandbox::new(main, &[&usual, files].concat())
}

fn warnings_of(sandbox: &Sandbox) -> String {
    let output = Output::of(&mut sandbox.command("check t --seeds 1..1 --ticks 40"));
    assert_eq!(output.status, 0, "{}", output.err);
    output.err
}

#[test]
fn a_stored_text_shows_in_each_language_and_the_match_is_the_same() {
    let test = "it('shows', function()
        local hash = sim.hash()
        assert.equal('> Ann finds 22 coins {!}', sim.texts()[1].text)
        sim.language('ru')
        assert.equal('> 22 монеты: Ann', sim.texts()[1].text)
        assert.is_true(sim.shows(language.text('coins', { count = 22 })))
        assert.equal(hash, sim.hash())
    end)
    it('begins in the language of the game', function() assert.is_true(sim.shows('finds')) end)";
    let sandbox = game(MAIN_SCRIPT, &[("tests/t/a_test.lua", test)]);
    assert_says(sandbox.ok("test t"), &["2 passed"]);
    assert_eq!(warnings_of(&sandbox), "");
    assert_says(
        sandbox.ok("run t --ticks 1 --language ru"),
        &["> 22 монеты: Ann"],
    );
    let hash = |flags| sandbox.json(&format!("run t --ticks 9 {flags}"))["hash"].clone();
    assert_eq!(hash("--language ru"), hash(""));
    assert_says(
        sandbox.fails("run t --ticks 1 --language xx"),
        &["language", "xx"],
    );
}

#[test]
fn a_count_chooses_its_form_by_the_rules_of_the_language() {
    let main = "on('start', function()
        for _, count in { 0, 1, 2, 5, 11, 21, 1.5 } do
            print(language.text('coins', { count = count }))
        end
    end)";
    let sandbox = game(main, &[]);
    let english = "no coins\na coin\n2 coins\n5 coins\n11 coins\n21 coins\n1.5 coins\n";
    assert_says(sandbox.ok("run t --ticks 0"), &[english]);
    let russian = "0 монет\n1 монета\n2 монеты\n5 монет\n11 монет\n21 монета\n1.5 м.\n";
    assert_says(sandbox.ok("run t --ticks 0 --language ru"), &[russian]);
}

#[test]
fn a_missing_text_comes_from_a_kindred_language_and_then_from_the_games_own() {
    let main = "on('start', function()
        print(language.text('a'), language.text('b'), language.text('c'))
    end)";
    let files = [
        (
            GAME_RON,
            r#"Game(gridwright: "0.2", title: "T", language: "ru")"#,
        ),
        (EN_RON, r#"{ "a": "en", "b": "en", "c": "en" }"#),
        (RU_RON, r#"{ "a": "ru", "b": "ru", "c": "ru" }"#),
        ("content/t/languages/pt.ron", r#"{ "a": "pt", "b": "pt" }"#),
        ("mods/m/mod.ron", r#"Mod(gridwright: "0.2")"#),
        ("mods/m/content/languages/pt-BR.ron", r#"{ "a": "br" }"#),
        ("mods/m/content/languages/ru.ron", r#"{ "c": "mod" }"#),
    ];
    let printed = game(main, &files).ok("run t --ticks 0 --mod m --language pt-BR");
    assert_says(printed, &["br\tpt\tmod"]);
}

#[test]
fn mistakes_in_a_call_or_a_file_are_errors_at_their_line() {
    let calls = [
        ("language.text('coinz')", "\"coins\""),
        ("language.text('coins')", "needs the value \"count\""),
        (
            "language.text('coins', { count = {} })",
            "a string or a number",
        ),
        ("language.code()", "only a draw handler"),
        ("language.resolve('')", "only a draw handler"),
    ];
    for (call, cause) in calls {
        let sandbox = game(&format!("on('tick', function() {call} end)"), &[]);
        assert_says(sandbox.fails("run t --ticks 1"), &["main.lua:1", cause]);
    }
    let files = [
        (
            RU_RON,
            "{\n\"a\": \"{ x\" }",
            "ru.ron:2",
            "a name in braces",
        ),
        (RU_RON, "{\n\"a\": 3 }", "ru.ron:2", "a text"),
        (
            "content/t/languages/german.ron",
            "{}",
            "german.ron:1",
            "no language code",
        ),
    ];
    for (path, text, place, cause) in files {
        let refusal = game("", &[(path, text)]).fails("run t --ticks 1");
        assert_says(refusal, &[place, cause]);
    }
}

#[test]
fn texts_within_texts_stop_growing_at_the_limit() {
    let main = "on('start', function()
        state.line = 'x'
        for _ = 1, 60 do state.line = language.text('twice', { it = state.line }) end
    end)
    on('draw', function() assert(#language.resolve(state.line) < 2 ^ 20) end)";
    let twice = r#"{ "twice": "{it}{it}" }"#;
    assert_eq!(
        warnings_of(&game(main, &[(EN_RON, twice), (RU_RON, twice)])),
        ""
    );
}

#[test]
fn check_names_missing_keys_values_and_forms() {
    let main = "on('tick', function() if state.never then language.text('tips.3') end end)";
    let russian = r#"{
        "coins": (one: "{count}", other: "{cuont}"),
        "gridwright": { "pause": { "resmue": "" } },
    }"#;
    let polish = r#"{ "gridwright": { "pause": { "resume": "Wznów" } } }"#;
    let files = [(RU_RON, russian), ("content/t/languages/pl.ron", polish)];
    let expected = [
        "the language ru has no text for found, tips.1, tips.2",
        "\"tips.3\"",
        "has no value \"cuont\"",
        "lacks the plural form few of ru",
        "did you mean \"gridwright.pause.resume\"",
        "gridwright.pause.restart",
    ];
    assert_says(warnings_of(&game(main, &files)), &expected);
}

#[test]
fn check_draws_in_every_language() {
    let sandbox = game(
        "on('draw', function() assert(language.code() == 'en', 'oh') end)",
        &[],
    );
    assert_says(sandbox.fails("check t --seeds 1..1 --ticks 40"), &["oh"]);
    sandbox.ok("check t --seeds 1..1 --ticks 40 --language en");
}

#[test]
fn a_game_for_0_1_keeps_its_own_folder_of_that_name() {
    let main = "on('start', function() print(content.languages.elvish.age) end)";
    let sandbox = Sandbox::new(main, &[("content/t/languages/elvish.ron", "(age: 900)")]);
    assert_says(sandbox.ok("run t --ticks 0"), &["900"]);
}

/// As texts of a game's own, the menus are compared with each other by `check`.
#[test]
fn every_translation_of_the_menus_is_complete() {
    let sandbox = Sandbox::new("", &[(GAME_RON, GAME_FOR_0_2)]);
    for code in ["en", "de", "es", "fr", "ru"] {
        let path = format!("{REPOSITORY}/engine/content/languages/menus/{code}.ron");
        let text = fs::read_to_string(path).unwrap();
        let own = text.replace("\"gridwright\"", "\"menus\"");
        sandbox.write(&format!("content/t/languages/{code}.ron"), own);
    }
    assert_eq!(warnings_of(&sandbox), "");
}
