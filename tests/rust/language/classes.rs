//! Metatables and functions in the match.

use super::support::assert_survives;
use crate::support::{Sandbox, assert_says, fault_of, play, rules, run};

const BEASTS_LUA: &str = "scripts/t/beasts.lua";
const BEASTS: &str = "local Beast = {} Beast.__index = Beast
    function Beast.new(class, name) return setmetatable({ name = name, age = 0 }, class) end
    function Beast:grow() self.age += 1 end
    function Beast:cry() return self.name .. ' grunts' end
    local Wolf = setmetatable({}, Beast) Wolf.__index = Wolf
    local function howl() return 'howl' end
    return { Beast = Beast, Wolf = Wolf, sounds = { howl }, defaults = { legs = 4 } }";
const FILES: &[(&str, &str)] = &[(BEASTS_LUA, BEASTS)];

const ZOO: &str = "local beasts = require('beasts')
    on('start', function()
        world.load({ '@' })
        state.wolf, state.class = beasts.Wolf:new('a'), beasts.Wolf
        world.first('hero').pet, world.first('hero').sound = beasts.Beast:new('b'), beasts.sounds[1]
        state.pack = { [beasts.Wolf:new('c')] = true }
        state.cub = setmetatable({}, { __index = beasts.defaults })
        after(3, 'ring', beasts.Wolf:new('d'))
    end)
    on('tick', 'hero', function(hero) state.wolf:grow() hero.pet:grow() next(state.pack):grow() end)
    on('ring', function(wolf) print(wolf:cry()) end)";

#[test]
fn instances_survive_in_state_fields_timers_and_keys() {
    let mut session = assert_survives(ZOO, FILES, 5);
    let ages = "state.wolf.age, world.first('hero').pet.age, next(state.pack).age";
    assert_eq!(session.evaluate(ages).unwrap(), "5, 5, 5");
    let same = "getmetatable(state.wolf) == require('beasts').Wolf, \
                state.class == require('beasts').Wolf";
    assert_eq!(session.evaluate(same).unwrap(), "true, true");
}

#[test]
fn instances_and_functions_follow_a_reload() {
    let mut session = play(ZOO, FILES).unwrap();
    let edited = BEASTS
        .replace("grunts", "roars")
        .replace("'howl'", "'yip'")
        .replace("legs = 4", "legs = 3");
    let edited = rules(ZOO, &[(BEASTS_LUA, &edited)]).unwrap();
    session.reload(edited).unwrap();
    assert_eq!(run(&mut session, 3).unwrap(), ["d roars"]);
    let values = "state.wolf:cry(), world.first('hero').sound(), state.cub.legs";
    assert_eq!(session.evaluate(values).unwrap(), r#""a roars", "yip", 3"#);
}

#[test]
fn instances_come_back_from_a_checkpoint_and_from_a_save_in_another_process() {
    let main = format!(
        "{ZOO} on('tick', function()
            if world.tick() == 1 then world.checkpoint() end
            if world.tick() == 5 then world.go_back() end
        end)
        on('went_back', function() print(state.wolf:cry(), next(state.pack).age) end)"
    );
    let project = Sandbox::new(&main, FILES);
    project.ok("run t --ticks 2 --save zoo.gwsave");
    let output = project.ok("run t --ticks 4 --load zoo.gwsave");
    assert_says(output, &["d grunts", "a grunts\t1"]);
}

#[test]
fn instances_survive_on_a_stashed_board_and_in_its_timers() {
    let main = "local beasts = require('beasts')
        on('start', function()
            world.load({ '@o' })
            world.first('hero').pet = beasts.Wolf:new('a')
            world.first('hero'):after(2, 'ring', beasts.Wolf:new('b'))
            state.coin = world.lift(world.first('coin'))
            state.coin.owner = beasts.Beast:new('c')
            state.floor = world.stash()
        end)
        on('tick', function() if world.tick() == 4 then world.restore(state.floor) end end)
        on('ring', 'hero', function(hero, wolf)
            print(hero.pet:cry(), wolf:cry(), state.coin.owner:cry())
        end)";
    let mut session = assert_survives(main, FILES, 3);
    let cries = run(&mut session, 5).unwrap();
    assert_eq!(cries, ["a grunts\tb grunts\tc grunts"]);
}

#[test]
fn a_lost_name_refuses_the_reload_until_storable_gives_it_a_successor() {
    let mut session = play(ZOO, FILES).unwrap();
    run(&mut session, 1).unwrap();
    let hash = session.hash().unwrap();
    let renamed = BEASTS.replace("Wolf = Wolf", "Hound = Wolf");
    let files = [(BEASTS_LUA, renamed.as_str())];
    let fault = session.reload(rules("require('beasts')", &files).unwrap());
    let advice = "storable(\"t.beasts.Wolf\"";
    assert_says(fault.unwrap_err(), &["holds t.beasts.Wolf", advice]);
    assert_eq!(session.hash().unwrap(), hash);

    let mended = "storable('t.beasts.Wolf', require('beasts').Hound)";
    for main in [mended, "require('beasts')"] {
        session.reload(rules(main, &files).unwrap()).unwrap();
    }
    let is_hound = "getmetatable(state.wolf) == require('beasts').Hound";
    assert_eq!(session.evaluate(is_hound).unwrap(), "true");
}

#[test]
fn objects_as_keys_keep_their_order_whatever_is_restored_or_drawn() {
    let main = "local beasts = require('beasts')
        on('start', function() state.set, state.list = {}, {} end)
        on('tick', function()
            for _ = 1, 3 do
                table.insert(state.list, 1, { number = #state.list })
                state.set[state.list[random(#state.list)]] = true
            end
            state.set[world.tick() % 2 == 0 and beasts.Wolf or content.kinds.hero] = true
            local order = {}
            for key in pairs(state.set) do table.insert(order, key.number or 'other') end
            print(table.concat(order, ' '))
        end)
        on('draw', function()
            local seen = {}
            for _, item in ipairs(state.list) do seen[item] = true end
        end)";
    let mut drawn = play(main, FILES).unwrap();
    for _ in 0..12 {
        run(&mut drawn, 1).unwrap();
        drawn.draw(0.0).unwrap();
    }
    assert_eq!(assert_survives(main, FILES, 12).hash(), drawn.hash());
}

#[test]
fn a_class_survives_from_a_module_that_is_first_required_in_play() {
    let main = "on('tick', function()
        state.wolf = state.wolf or require('beasts').Wolf:new('a')
        state.wolf:grow()
    end)";
    let mut session = assert_survives(main, FILES, 3);
    assert_eq!(session.evaluate("state.wolf.age").unwrap(), "3");
}

#[test]
fn storable_names_a_local_class_and_a_marker() {
    let main = "local Point = storable('point', {})
        Point.__add = function(a, b) return setmetatable({ x = a.x + b.x }, Point) end
        local RED = storable('red', {})
        on('start', function() state.at, state.counts = setmetatable({ x = 1 }, Point), {} end)
        on('tick', function()
            state.at += state.at
            state.counts[RED] = (state.counts[RED] or 0) + 1
            print(state.at.x, state.counts[RED])
        end)";
    let mut session = assert_survives(main, &[], 3);
    assert_eq!(run(&mut session, 1).unwrap(), ["16\t4"]);
}

#[test]
fn a_modules_data_and_instances_are_copied_with_their_changes() {
    let stock = "return { wolf = require('beasts').Wolf:new('a'), bag = { gold = 1 } }";
    let main = "local stock = require('stock') on('start', function()
        state.wolf, state.bag = stock.wolf, stock.bag
        state.wolf.age, state.bag.gold = 7, 8
    end)";
    let files = [FILES[0], ("scripts/t/stock.lua", stock)];
    let mut session = play(main, &files).unwrap();
    session.reload(rules(main, &files).unwrap()).unwrap();
    let values = session.evaluate("state.wolf.age, state.bag.gold");
    assert_eq!(values.unwrap(), "7, 8");
}

#[test]
fn a_function_that_a_mod_overrides_is_stored_with_the_mod_on_or_off() {
    let tools = "local function f() return 1 end
        on('start', function() state.own, state.public = f, require('tools').f end)
        return { f = f }";
    let files = [
        ("scripts/t/tools.lua", tools),
        ("mods/m/mod.ron", "Mod()"),
        (
            "mods/m/scripts/main.lua",
            "override('t.tools', 'f', function(f) return f() + 1 end)",
        ),
    ];
    let (main, calls) = ("require('tools')", "state.own(), state.public()");
    let mut session = assert_survives(main, &files, 2);
    assert_eq!(session.evaluate(calls).unwrap(), "1, 2");
    session.reload(rules(main, &files[..1]).unwrap()).unwrap();
    assert_eq!(session.evaluate(calls).unwrap(), "1, 1");
}

#[test]
fn what_has_no_name_is_an_error_that_says_what_to_use() {
    for (code, phrases) in [
        (
            "state.plan = { function() return state end }",
            ["state.plan[1] is a function", "closure's values"],
        ),
        (
            "state.plan = coroutine.create(print)",
            ["state.plan is a coroutine", "lib.sequence"],
        ),
        (
            "state.hero = setmetatable({}, private)",
            ["state.hero has a metatable", "storable("],
        ),
        (
            "state.seen = { [private] = true }",
            ["state.seen has a table as a key", "storable("],
        ),
        (
            "state.hero = setmetatable({}, { __call = function() end })",
            ["state.hero.(its metatable).__call", "main.lua:1"],
        ),
        ("storable('late', {})", ["storable", "while scripts load"]),
    ] {
        let main = format!("local private = {{}} on('tick', function() {code} end)");
        assert_says(fault_of(&main, &[]), &phrases);
    }
    let twice = "storable('a', {}) storable('a', {})";
    assert_says(fault_of(twice, &[]), &["has been given already"]);
}
