//! Scripts that run away, reach out, or have a mistake.

use crate::support::*;
use rayon::prelude::*;

/// Each case is the first line of a mod.
fn mod_fault(code: &str) -> String {
    fault_of(
        "on('start', function() world.load({ '@ ' }) end)",
        &[
            ("mods/m/mod.ron", "Mod()"),
            ("mods/m/scripts/main.lua", code),
        ],
    )
}

fn in_tick(code: &str) -> String {
    format!("on('tick', 'hero', function(e) {code} end)")
}

/// Each waits out the budget, so they all wait at once.
fn assert_all_are_stopped(cases: &[String]) {
    std::thread::scope(|scope| {
        for code in cases {
            scope.spawn(move || {
                assert_says(
                    format!("{code}\n{}", mod_fault(code)),
                    &["limit", "mods/m/scripts/main.lua:1", "the mod m"],
                )
            });
        }
    });
}

#[test]
fn an_endless_loop_is_stopped_wherever_it_is() {
    assert_all_are_stopped(&[
        "while true do end".into(),
        "on('draw', function() while true do end end)".into(),
        in_tick("while true do end"),
        in_tick("while true do pcall(function() while true do end end) end"),
        in_tick("xpcall(error, function() while true do end end)"),
        in_tick(
            "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        ),
        in_tick("string.find(('a'):rep(300), ('a-'):rep(20) .. 'b')"),
        in_tick("local t = { 3, 2, 1 } table.sort(t, function() while true do end end)"),
    ]);
}

#[test]
fn passing_the_time_limit_names_what_took_the_time() {
    let cases = [
        (
            "world.reset(700, 700) while true do\nworld.distance_map({ x = 0, y = 0 })\nend",
            "world.distance_map, called at mods/m/scripts/main.lua:2, took",
        ),
        (
            "\nstring.find(('a'):rep(300), ('a-'):rep(20) .. 'b')",
            "find, called at mods/m/scripts/main.lua:2, took",
        ),
        (
            "\nlocal function think() for _ = 1, 1e6 do end end\nwhile true do think() end",
            "the function at mods/m/scripts/main.lua:2 took",
        ),
    ];
    std::thread::scope(|scope| {
        for (code, culprit) in cases {
            scope.spawn(move || assert_says(mod_fault(&in_tick(code)), &["limit", culprit]));
        }
    });
}

#[test]
fn one_long_call_ends_or_is_stopped() {
    // Left alone, each would take minutes. The loop is reached only if the call has ended.
    let calls = [
        "table.move({}, 1, 2 ^ 31 - 2, 2)",
        "local t = {} for n = 1, 1e6 do t[n + 0.5] = n end while true do pairs(t) next(t, 1.5) end",
        "string.find(('a'):rep(4e6), ('a'):rep(1e6) .. 'b', 1, true)",
        "string.split(('a'):rep(4e6), ('a'):rep(1e6) .. 'b')",
        "string.gsub(('a'):rep(1e6), 'a*b', '')",
        "local t = table.create(1e5, 'a') table.foreachi(t, function() table.concat(t) end)",
        "world.reset(8192, 8192) world.distance_map({ x = 1, y = 1 }, { diagonal = true })",
        "world.reset(8192, 8192) world.distance_map({ x = 1, y = 1 }, { cost = 'toll' })",
        "world.reset(8192, 8192) world.spawn('wall', 1, 0) world.spawn('wall', 0, 1) \
         world.path(0, 0, 8000, 8000, { blocked_by = { 'wall' } })",
        "world.reset(8192, 8192) world.rows()",
    ];
    assert_all_are_stopped(&calls.map(|call| in_tick(&format!("{call} while true do end"))));

    // Each of these calls takes about as long as making its crowd or its timers did.
    let crowd = "for _ = 1, 2e4 do world.spawn('coin', 1, 0) end";
    let timers = "for _ = 1, 2e4 do e:after(9, 'x') end";
    let bulk_calls = [
        (crowd, "world.all_at(1, 0)"),
        (crowd, "world.restore(world.stash()) world.at(1, 0)"),
        (timers, "e:pause('x') e:ticks_left('x') e:resume('x')"),
        (timers, "world.lift(e):pause('x') world.put(e, 0, 0)"),
        (timers, "e:cancel('x')"),
    ];
    let in_loop = |(setting, call)| in_tick(&format!("{setting} while true do {call} end"));
    assert_all_are_stopped(&bulk_calls.map(in_loop));
}

#[test]
fn a_scripts_own_error_is_caught_whatever_its_words() {
    let main = "on('start', function()
        print((pcall(error, 'my undo stack overflow')), (pcall(error, 'not enough memory')))
        print((coroutine.resume(coroutine.create(error), 'stack overflow')))
    end)";
    assert_eq!(
        run(&mut play(main, &[]).unwrap(), 0).unwrap(),
        ["false\tfalse", "false"]
    );
}

#[test]
fn a_kind_whose_name_is_not_text_has_its_fields() {
    let main = "on('start', function()
        world.load({ '@' })
        print(world.spawn('1', 0, 0).hp, world.spawn('true', 0, 0).hp, world.first('hero').power)
    end)";
    let kinds = KINDS.replace('{', "{ 1: (hp: 3), true: (hp: 4),");
    let mut session = play(main, &[(KINDS_RON, &kinds)]).unwrap();
    assert_eq!(run(&mut session, 0).unwrap(), ["3\t4\t3"]);
}

#[test]
fn the_engines_own_work_counts_against_the_budget() {
    let calls = [
        "world.sound_map(0, 0, 60000)",
        "world.distance_map('hero')",
        "world.spawn('coin', 0, 0)",
        "after(9, 'x')",
        "print('x')",
        "emit('x')",
        "world.sound(0, 0, 1)",
        "world.blast('coin', 0, 0, 9)",
        "world.reset(2000, 2000)",
    ];
    assert_all_are_stopped(&calls.map(|call| {
        in_tick(&format!(
            "world.reset(500, 500) world.spawn('hero', 0, 0) while true do {call} end"
        ))
    }));
}

#[test]
fn endless_allocation_or_recursion_fails_the_tick_even_under_pcall() {
    for (code, cause) in [
        // It grows in large steps, so that a busy machine does not reach the time limit first.
        (
            "pcall(function() local s = 'xxxxx' while true do s = s..s..s..s..s..s..s..s end end)",
            "512 MB",
        ),
        ("pcall(string.rep, 'x', 2 ^ 30 - 1)", "512 MB"),
        (
            "local t = {} while true do t[#t + 1] = table.create(1e6, 0) end",
            "limit",
        ),
        (
            "local function f() return 1 + f() end pcall(f)",
            "stack overflow",
        ),
        (
            "local t = setmetatable({}, { __index = function(t, k) return t[k] end }) pcall(function() return t.x end)",
            "stack overflow",
        ),
    ] {
        assert_says(
            mod_fault(&in_tick(code)),
            &[cause, "mods/m/scripts/main.lua:1"],
        );
    }
}

#[test]
fn a_cycle_of_events_or_collisions_is_named() {
    let events = "on('tick', function() emit('ping') end)
        on('ping', function() emit('pong') end)
        on('pong', function() emit('ping') end)";
    assert_says(
        mod_fault(events),
        &[
            "ping → pong",
            "mods/m/scripts/main.lua:2",
            "mods/m/scripts/main.lua:3",
        ],
    );
    let steps = format!(
        "{}\non('collide', 'hero', function(e) e:step('left') end)",
        in_tick("e:step('left')")
    );
    assert_says(
        mod_fault(&steps),
        &["collide → collide", "mods/m/scripts/main.lua:2"],
    );
}

#[test]
fn files_processes_the_clock_and_bytecode_are_out_of_reach() {
    let names = "os, io, debug, package, load, loadstring, loadfile, dofile,
        collectgarbage, gcinfo, getfenv, setfenv, string.dump";
    let printed = run(
        &mut play(
            &format!("on('start', function() print(next({{ {names} }})) end)"),
            &[],
        )
        .unwrap(),
        0,
    );
    assert_eq!(printed.unwrap(), ["nil"]);
    for name in ["../../x", "/etc/passwd", "..", "a\\\\..\\\\b"] {
        assert_says(
            mod_fault(&format!("require('{name}')")),
            &["not a module's name", "main.lua:1"],
        );
    }
    assert_says(
        fault_of(
            "require('x')",
            &[("scripts/t/x.lua", "\u{6}\u{3}\0bytecode")],
        ),
        &["scripts/t/x.lua:1"],
    );
    assert_says(mod_fault("string.rep = nil"), &["readonly"]);
}

#[test]
fn what_cannot_be_stored_is_named_by_its_path() {
    for (code, words) in [
        (
            "state.waves = { {}, { on_done = print } }",
            "state.waves[2].on_done is a function",
        ),
        (
            "state.hero = setmetatable({}, { __call = print })",
            "state.hero.(its metatable).__call is a function",
        ),
        (
            "e.plan = { steps = { print } }",
            "(hero #1).plan.steps[1] is a function",
        ),
        (
            "e.plan = print",
            "the field \"plan\" cannot hold a function",
        ),
        (
            "state.seen = { [print] = true }",
            "state.seen.(a key) is a function",
        ),
    ] {
        assert_says(mod_fault(&in_tick(code)), &[words, "main.lua:1"]);
    }
}

#[test]
fn a_mistake_is_an_error_at_its_line_with_the_nearest_name() {
    [
        ("e:place(0 / 0, 0)", "x must be a whole number"),
        ("world.at(0.5, 0)", "whole number, not 0.5"),
        (
            "world.spawn('coin', 2, 0)",
            "cell (2, 0) is off the 2 × 1 board",
        ),
        ("world.spawn('cion', 0, 0)", "did you mean \"coin\"?"),
        ("world.all('sold')", "did you mean \"solid\"?"),
        ("input.held('fier')", "did you mean \"fire\"?"),
        ("e:step('rihgt')", "did you mean \"right\"?"),
        ("e:setp('right')", "did you mean \"step\"?"),
        ("world.spwan()", "did you mean spawn?"),
        ("wrold.spawn()", "did you mean world?"),
        ("score = 1", "score is not declared"),
        ("e.x = 1", "e:place"),
        ("e.speed = 'fast'", "speed"),
        ("content.kinds.hero.power = 1", "read-only"),
        ("e:remove() e:step('left')", "has been removed"),
        ("on('tick', print)", "while scripts load"),
        ("goto done", "there is no goto"),
        ("local x <const> = 1", "plain local"),
        ("local x = 1 & 2", "bit32"),
    ]
    .into_par_iter()
    .for_each(|(code, words)| {
        assert_says(
            mod_fault(&format!("\n\n{}", in_tick(code))),
            &[words, "mods/m/scripts/main.lua:3"],
        )
    });
    for code in ["state.x = 1", "world.tick()", "random(3)"] {
        assert_says(
            mod_fault(code),
            &["no match while scripts load", "main.lua:1"],
        );
    }
}

#[test]
fn a_draw_handler_that_changes_the_match_is_undone_and_named() {
    let main = "on('start', function() world.load({ '@' }) state.frames = 0 end)
        on('draw', function() end)\n";
    let mut session = play(
        &format!("{main}on('draw', function() state.frames = state.frames + 1 end)"),
        &[],
    )
    .unwrap();
    assert_says(
        session.draw_checked(0.0).unwrap().1.unwrap(),
        &["state.frames is 1, not 0", "main.lua:3"],
    );
    assert_eq!(session.evaluate("state.frames").unwrap(), "0");

    let mut session = play(
        &format!("{main}on('draw', 'hero', function(e) e.power = random(9) + 10 end)"),
        &[],
    )
    .unwrap();
    let before = session.hash().unwrap();
    session.draw(0.0).unwrap();
    assert_says(
        format!("{:?}", session.take_effects()),
        &["set the field \\\"power\\\"", "line: Some(3)"],
    );
    assert_eq!(session.hash().unwrap(), before);
    assert_says(
        fault_of(
            &format!("{main}on('draw', 'hero', function(e) e:remove() end)"),
            &[],
        ),
        &["may not change the match", "main.lua:3"],
    );
}

#[test]
fn a_loop_over_few_or_many_entities_skips_the_removed_and_the_new() {
    for count in [4, 40] {
        for (change, visits) in [
            ("world.all('coin')[3]:remove()", count - 1),
            ("world.spawn('coin', 0, 0)", count),
            ("world.load({ 'o' })", 1),
            ("world.reset(1, 1)", 1),
        ] {
            let main = format!(
                "on('start', function() world.load({{ ('o'):rep({count}) }}) end)
                on('tick', 'coin', function(e) print(e.id) if e.id == 1 then {change} end end)"
            );
            let mut session = play(&main, &[]).unwrap();
            assert_eq!(run(&mut session, 1).unwrap().len(), visits, "{main}");
            session.seek(0).and_then(|()| session.take_over()).unwrap();
            assert_eq!(run(&mut session, 1).unwrap().len(), visits, "{main}");
        }
    }
}

#[test]
fn a_library_in_the_usual_style_works_in_a_mod() {
    let library = "local _VERSION_NOW = _VERSION
        local unpack, clock = table.unpack or unpack, os and os.clock
        local Class = {}
        Class.__index = Class
        function Class:extend(name)
            local child = { name = name }
            for key, value in pairs(self) do
                if key:find('__') == 1 then child[key] = value end
            end
            child.__index = child
            return setmetatable(child, self)
        end
        function Class:__call(...)
            local made = setmetatable({}, self)
            made:new(unpack({ ... }, 1, select('#', ...)))
            return made
        end
        function Class:__tostring()
            local name = rawget(getmetatable(self), 'name')
            return ('%s %s %s'):format(name, self.x, _G.tostring(clock))
        end
        Class.module = (...):match('[^.]*$')
        Class.each = function(list)
            return coroutine.wrap(function() for _, v in ipairs(list) do coroutine.yield(v) end end)
        end
        return Class";
    let main = "local Class = require('vendor.class')
        local Point = Class:extend('Point')
        function Point:new(x) self.x = x end
        on('start', function()
            for x in Class.each({ 4, 5 }) do print(Point(x), Class.module) end
        end)";
    let files = [
        ("mods/m/mod.ron", "Mod()"),
        ("mods/m/scripts/vendor/class/init.lua", library),
        ("mods/m/scripts/main.lua", main),
    ];
    assert_eq!(
        run(&mut play("", &files).unwrap(), 0).unwrap(),
        ["Point 4 nil\tclass", "Point 5 nil\tclass"]
    );
}
