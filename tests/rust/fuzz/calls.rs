//! Random calls with random arguments, and random fields for kinds and entities.

use super::{fixture_files, try_with};
use crate::support::*;
use std::fs;

const SCRIPT: &str = "mods/extra/scripts/main.lua";

/// What the generated scripts begin with.
const HELPERS: &str = "
local function pick()
    local all = world.all('*')
    return all[random(#all + 1)] or state.ghost
end
local function nested(depth)
    local table = {}
    for _ = 1, depth do table = { table, table } end
    return table
end
local function looped()
    local table = { x = 1, y = 1 }
    table[1] = table
    return table
end
local function hollow() return setmetatable({}, { __index = error, __len = error, __tostring = error }) end
";

const ODD_VALUES: &str = "nil; true; ''; '\\255'; '%'; '%s%d'; '(a*)+['; '\\0'; 'i4z'; {}; { { } }; \
    { 3, nil, 1 }; state; content; settings; _G; print; pick(); state.map; hollow(); looped(); \
    vector.create(1, 0/0, 3); coroutine.create(error); coroutine.running()";
const LARGE_VALUES: &str = "('a'):rep(1e5); ('Ж'):rep(1e4); table.create(1e4, 'wall'); \
    table.create(1e4, 1); table.create(300, ('@'):rep(30)); nested(200); 8192; 65535";

/// Each field that the engine reads, with values that suit it.
const FIELDS: &[(&str, &str)] = &[
    ("size", "[2, 1]; [64, 1]"),
    ("tags", "[\"wall\"]; []"),
    ("blocked_by", "[\"*\"]; [\"wall\"]"),
    ("speed", "100; 0; 0.001"),
    ("wraps", "true"),
    ("hears", "true"),
    ("opaque", "true"),
    ("damping", "3; 65535"),
    ("priority", "5; -5"),
    ("blast", "\"Blocker\"; \"Stopper\""),
    ("cuts_corners", "true"),
    ("shields", "true"),
    ("spread_ticks", "0; 2"),
    ("tint", "\"#12345678\""),
    ("hidden", "true"),
    ("formerly", "[\"old\"]; [\"wall\"]"),
    ("burn_ticks", "1; 9"),
    ("facing", "\"up\""),
    ("sprite", "\"dot\""),
    ("color", "\"#123456\""),
    ("frame", "1; 1000"),
    ("scale", "0; 2"),
    ("shift", "[1, -1]"),
    ("layer", "-3"),
    ("glide_ticks", "0; 4"),
    ("blink_ticks", "0; 2"),
];
const ODD_RON: &str = "0; -1; 0.5; 1e308; 4294967296; inf; true; \"\"; Word; []; [[]]; [0, 0]; \
                       [65, 65]; [1, 2, 3]; [\"\"]; (); (a: 1); { 1: 2 }; None";
const KIND_NAMES: &str =
    "\"walker\"; \"wall\"; \"flame\"; \"ear\"; \"new\"; 1; true; 'x'; \"\"; \"*\"";

fn wild(dice: &mut Dice) -> &'static str {
    let list = dice.pick(&[
        ODD_VALUES,
        ODD_VALUES,
        EDGE_NUMBERS,
        EDGE_NUMBERS,
        LARGE_VALUES,
    ]);
    dice.pick(&pieces(list))
}

/// Values that suit a parameter, by its name or else its type.
fn fitting(name: &str, type_name: &str) -> &'static str {
    match (name, type_name) {
        ("kind" | "flame_kind" | "selector" | "goals", _) => {
            "'walker'; 'wall'; 'flame'; 'ear'; '*'"
        }
        ("action", _) => "'fire'",
        ("rows", _) => "{ '@ #', 'e ' }; {}; content.level",
        (_, "Direction") => "'up'; 'left'; 'down_right'; 'right'",
        (_, "Color") => "'#123456'",
        (_, "Entity") => "pick()",
        (_, "string") => {
            "'bell'; 'dot'; 'add_sound'; 'collide'; 'arrive'; 'spawn'; 'heard'; 'caught'; 'tick'"
        }
        (_, "integer" | "number") => "0; 1; 1; 2; 3",
        _ => {
            "nil; {}; pick(); { size = { 2, 2 } }; { score = 1 }; { x = 1, y = 1, volume = 3 }; \
              { wraps = true }; { 1, 2, 3, 4, 5, 6 }"
        }
    }
}

#[derive(Clone)]
struct ApiFunction {
    /// How to name it in a call, such as `pick():step`.
    callee: String,
    /// Suitable values for each.
    parameters: Vec<&'static str>,
}

/// Reads one function's definition. Those of tests are left out.
fn read_definition(block: &str) -> Option<ApiFunction> {
    let (name, _) = block
        .lines()
        .last()?
        .strip_prefix("function ")?
        .split_once('(')?;
    if name.starts_with("sim.") {
        return None;
    }
    let mut parameters = Vec::new();
    for annotation in block
        .lines()
        .filter_map(|line| line.strip_prefix("---@param "))
    {
        let mut words = annotation.split([' ', '?']).filter(|word| !word.is_empty());
        parameters.push(fitting(words.next()?, words.next()?));
    }
    Some(ApiFunction {
        callee: name.replace("Entity", "pick()").replace("Map", "state.map"),
        parameters,
    })
}

fn api_call(dice: &mut Dice, functions: &[ApiFunction]) -> String {
    let function = dice.pick(functions);
    let mut arguments = Vec::new();
    for suitable in function.parameters {
        arguments.push(if dice.one_in(6) {
            wild(dice)
        } else {
            dice.pick(&pieces(suitable))
        });
    }
    format!("{}({})", function.callee, arguments.join(", "))
}

fn field_assignment(dice: &mut Dice) -> String {
    let (field, suitable) = dice.pick(FIELDS);
    let as_lua = dice
        .pick(&pieces(suitable))
        .replace('[', "{")
        .replace(']', "}");
    let value = if dice.one_in(3) { wild(dice) } else { &as_lua };
    format!("pick().{field} = {value}")
}

/// A script whose handlers each try some statements.
fn script_of(dice: &mut Dice, mut statement: impl FnMut(&mut Dice) -> String) -> String {
    let handlers = [
        ("'start'", 12),
        ("'tick'", 12),
        ("'tick_end'", 12),
        ("'draw'", 12),
        ("'collide', '*'", 1),
        ("'caught', '*'", 1),
    ];
    let mut script = HELPERS.to_owned();
    for (event, count) in handlers {
        script += &format!("on({event}, function()\n");
        for _ in 0..count {
            script += &format!("pcall(function() {} end)\n", statement(dice));
        }
        script += "end)\n";
    }
    script
}

#[test]
fn random_calls_of_the_api() {
    let definitions = fs::read_to_string(format!("{REPOSITORY}/types/gridwright.lua")).unwrap();
    let functions: Vec<_> = definitions
        .split("\n\n")
        .filter_map(read_definition)
        .collect();
    let fixture = fixture_files();
    fuzz(300, 5, |dice| {
        let script = script_of(dice, |dice| {
            if dice.one_in(5) {
                field_assignment(dice)
            } else {
                api_call(dice, &functions)
            }
        });
        try_with(&fixture, &[(SCRIPT, script.as_bytes())])
    });
}

#[test]
fn random_calls_of_the_whole_standard_library() {
    let functions = standard_functions();
    let fixture = fixture_files();
    fuzz(100, 5, |dice| {
        let script = script_of(dice, |dice| {
            let arguments: Vec<_> = (0..dice.below(5)).map(|_| wild(dice)).collect();
            format!("{}({})", dice.pick(&functions), arguments.join(", "))
        });
        // A `draw` handler that changed `state` would fail the test of the hash, as it should.
        let script = script.replace("on('draw'", "on('tick'");
        try_with(&fixture, &[(SCRIPT, script.as_bytes())])
    });
}

#[test]
fn random_names_and_fields_of_kinds() {
    let fixture = fixture_files();
    let script = "on('start', function()
        for name in content.kinds do
            local ok, entity = pcall(world.spawn, tostring(name), 0, 0)
            if ok then state[entity] = entity.speed or false entity:go('right') end
            pcall(world.blast, tostring(name), 1, 0, 2)
        end
    end)";
    fuzz(1000, 10, |dice| {
        let mut fields = Vec::new();
        for _ in 0..=dice.below(3) {
            let (field, suitable) = dice.pick(FIELDS);
            let values = if dice.one_in(4) { ODD_RON } else { suitable };
            fields.push(format!("{field}: {}", dice.pick(&pieces(values))));
        }
        let kinds = format!(
            "{{ {}: ({}) }}",
            dice.pick(&pieces(KIND_NAMES)),
            fields.join(", ")
        );
        try_with(
            &fixture,
            &[
                ("mods/extra/content/kinds.ron", kinds.as_bytes()),
                (SCRIPT, script.as_bytes()),
            ],
        )
    });
}
