//! `print`, and calls with an argument too many.

use super::support::{printed, with_version_line};
use crate::support::{
    GAME, GAME_RON, Output, REPOSITORY, Sandbox, assert_says, fault_of, play, run,
};
use std::fs;

#[test]
fn print_shows_tables_in_the_order_of_their_keys() {
    let code = "world.load({ '@' })
        local t = { 1, 'two', z = { }, ['a b'] = true, [9] = world.first('hero'), f = print }
        t.me = t
        print('text', t)";
    let table =
        r#"{ 1, "two", [9] = hero #1, ["a b"] = true, f = <function>, me = <cycle>, z = {} }"#;
    assert_eq!(printed(code, &[]), [format!("text\t{table}")]);
}

#[test]
fn print_stops_at_a_depth_and_a_length() {
    let code = "print({{{{{{ 1 }}}}}}) print(table.create(103, 0))
        local t = {} for _ = 1, 5 do t = table.create(100, t) end print(t)";
    let lines = printed(code, &[]);
    assert_eq!(lines[0], "{ { { { { {...} } } } } }");
    assert_eq!(lines[1], format!("{{ {}... 3 more }}", "0, ".repeat(100)));
    assert!(lines[2].len() < 20_000);
}

#[test]
fn print_names_classes_and_honours_tostring() {
    let module =
        "return { Cat = { purr = print }, Dog = { __tostring = function() return 'dog' end } }";
    let code = "local m = require('m')
        local dog = setmetatable({}, m.Dog)
        print(dog, setmetatable({ foe = dog, class = m.Cat }, m.Cat))";
    let expected = "dog\tt.m.Cat { class = <t.m.Cat>, foe = dog }";
    assert_eq!(printed(code, &[("scripts/t/m.lua", module)]), [expected]);
}

#[test]
fn every_call_of_a_fixed_length_refuses_an_argument_too_many() {
    let definitions = fs::read_to_string(format!("{REPOSITORY}/types/gridwright.lua")).unwrap();
    let mut code = "world.load({ '@' })
        local Entity, Map = world.first('hero'), world.distance_map('hero')"
        .to_owned();
    let mut count = 0;
    for line in definitions.lines() {
        if let Some(definition) = line.strip_prefix("function ")
            && let Some((name, parameters)) = definition.split_once('(')
            && !parameters.contains("...")
            && !name.starts_with("sim.")
            && !name.starts_with("assert.")
            && name != "invariant"
        {
            let nils = "nil, ".repeat(12);
            code += &format!("\nprint(select(2, pcall(function() {name}({nils}'more') end)))");
            count += 1;
        }
    }
    let lines = printed(&code, &[]);
    assert!(count > 50 && lines.len() == count);
    for line in lines {
        assert_says(line, &["\"more\" is an argument too many"]);
    }
}

#[test]
fn the_error_names_the_parameters_and_spares_nils_handlers_and_libraries() {
    let main = "on('start', function() world.reset(1, 1)\nworld.inside(0, 0, {}) end)";
    let words = "world.inside: a table is an argument too many; it takes only (x, y)";
    let fault = fault_of(main, &with_version_line(&[]));
    assert_says(fault, &[words, "main.lua:2"]);

    let files = [
        (
            "scripts/t/vendor/x.lua",
            "return function() world.tick(1) end",
        ),
        ("mods/m/mod.ron", "Mod(gridwright: \"0.2\")"),
        ("mods/m/scripts/main.lua", "on('keep', world.checkpoint)"),
    ];
    let code = "require('vendor.x')() emit('keep', { 1 }) print(world.tick(nil))";
    assert_eq!(printed(code, &files), ["0"]);
}

#[test]
fn spare_results_of_a_function_are_no_mistake() {
    let code = "world.load({ '@@' })
        local function three() return 1, 0, 'spare' end
        local inside, hero = world.inside, world.first('hero')
        print(world.inside(three()))
        print(inside(
            three()
        ))
        print((function(...) return world.inside(...) end)(three()))
        print(hero:is(('hero'):gsub('x', '')))
        print((pcall(function() world.inside(0, 0, three()) end)))";
    assert_eq!(
        printed(code, &[]),
        ["true", "true", "true", "true", "false"]
    );
}

#[test]
fn a_game_for_the_first_release_is_warned_once_and_passes_check() {
    let project = Sandbox::new("on('tick', function() state.at = world.tick(1) end)", &[]);
    for command in ["run t --ticks 5", "check t --ticks 20"] {
        let Output { status, out, err } = Output::of(&mut project.command(command));
        let text = out + &err;
        assert_eq!(status, 0, "{text}");
        assert_eq!(text.matches("argument too many").count(), 1, "{text}");
        assert_says(text, &["gridwright: \"0.2\"", "main.lua:1"]);
    }
}

#[test]
fn a_profile_keeps_number_keys_apart_from_text() {
    let main = "on('start', function()
        print(profile.get('stars'))
        profile.set('stars', { [1] = 3, [5] = { [true] = 2 }, ['[5]'] = 1, ['5'] = 0, ['[]'] = 4 })
        print(profile.get('stars'))
    end)";
    let stars = r#"{ 3, [5] = { [true] = 2 }, ["5"] = 0, ["[5]"] = 1, ["[]"] = 4 }"#;
    let mut session = play(main, &[]).unwrap();
    assert_eq!(run(&mut session, 0).unwrap(), ["nil", stars]);
    session.reload(session.rules().clone()).unwrap();
    session.evaluate("print(profile.get('stars'))").unwrap();
    assert_eq!(run(&mut session, 0).unwrap(), [stars]);
}

#[test]
fn a_rotation_that_nothing_reads_is_warned_of_with_the_name_that_the_engine_draws_by() {
    let versioned = GAME.replacen('(', "(gridwright: \"0.2\",", 1);
    let advice = |game: &str, code: &str| {
        let main = format!("on('start', function() world.load({{ '@' }})\n{code} end)");
        let session = play(&main, &[(GAME_RON, game)]).unwrap();
        session.current().advice()
    };
    let turn =
        "local hero = world.first('hero') hero.rotation = 0 hero.rotation = hero.rotation + 5";
    for code in [turn, "world.spawn('coin', 0, 0, { rotation = 90 })"] {
        let [warning] = advice(&versioned, code).try_into().unwrap();
        assert_says(warning, &["main.lua:2", "gw_rotation"]);
    }
    assert_eq!(
        advice(&versioned, &format!("{turn} print(hero.rotation)")),
        []
    );
    assert_eq!(advice(GAME, turn), []);
}
