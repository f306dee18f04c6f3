//! Generated scripts give one match with and without machine code, and across a restore.

use crate::support::*;
use gridwright::internal::{Driver, MachineCode, Session, VmOptions, new_match};

const TICKS: u64 = 4;
const OPERATORS: &str = "+; -; *; /; //; %; ^; ..; <; <=; ==; and; or";
const OTHER_VALUES: &str = "'7'; '0x10'; 'abc'; '%d'; '%.3f'; '%x'; '%s'; '%c'; '%g'; 'd'; 'i4'; \
    true; {}; { 3, 1, 2 }; print; state.table; vector.create(a, b, 1); vector.create(0.1, 2, c)";

/// Statements about what has an address or depends on the collector. Each leaves `result`.
const STATEMENTS: [&str; 5] = [
    "local result = tostring({}) .. tostring(state.table) .. tostring(function() end)",
    "local keys, result = {}, ''
     for n = 1, 9 do keys[{ n }] = n keys[function() return n end] = -n end
     for _, n in keys do result ..= n end",
    "local weak, result = setmetatable({}, { __mode = 'kv' }), 0
     for n = 1, 2000 do weak[n] = { ('x'):rep(900) .. n } end
     for _ in pairs(weak) do result += 1 end",
    "local result = `{state.table} {a} {coroutine.create(print)}` .. ('%*'):format({})",
    "local result = 0 for n = a, b, c do result += 1 if result > 9 then break end end",
];

fn expression(dice: &mut Dice, functions: &[String], depth: usize) -> String {
    let part = |dice: &mut Dice| expression(dice, functions, depth - 1);
    match dice.below(if depth == 0 { 4 } else { 12 }) {
        0 | 1 => dice.pick(&["a", "b", "c"]).into(),
        2 => format!("({})", dice.pick(&pieces(EDGE_NUMBERS))),
        3 => format!("({})", dice.pick(&pieces(OTHER_VALUES))),
        4..=6 => format!(
            "({} {} {})",
            part(dice),
            dice.pick(&pieces(OPERATORS)),
            part(dice)
        ),
        _ => {
            let arguments: Vec<_> = (0..=dice.below(3)).map(|_| part(dice)).collect();
            format!("{}({})", dice.pick(functions), arguments.join(", "))
        }
    }
}

/// The numbers come from a table, so that the compiler cannot work the results out beforehand.
fn script(dice: &mut Dice, functions: &[String]) -> String {
    let mut script = format!("local numbers = {{ {EDGE_NUMBERS} }}\nlocal cases = {{}}\n");
    for _ in 0..40 {
        let body = if dice.one_in(30) {
            dice.pick(&STATEMENTS).into()
        } else {
            let depth = 1 + dice.below(2);
            format!("local result = {}", expression(dice, functions, depth))
        };
        script += &format!("table.insert(cases, function(a, b, c) {body} return result end)\n");
    }
    script
        + "
        on('start', function() state.table = { 1 } end)
        on('tick', function()
            for index, case in ipairs(cases) do
                for _ = 1, 6 do
                    local a, b, c = random(#numbers), random(#numbers), random(#numbers)
                    local _, result = pcall(case, numbers[a], numbers[b], numbers[c])
                    local shown = tostring(result):sub(1, 200)
                    if type(result) == 'number' then shown = ('%q'):format(('d'):pack(result)) end
                    print(`line {index + 2} with {numbers[a]}, {numbers[b]}, {numbers[c]}: {shown}`)
                end
            end
            state.table = { world.tick() }
        end)"
}

fn begin(script: &str, machine_code: MachineCode) -> Session {
    let options = VmOptions {
        machine_code,
        ..VmOptions::default()
    };
    new_match(&rules(script, &[]).unwrap(), 1, Driver::People, options).unwrap()
}

#[test]
fn a_generated_script_gives_the_same_as_machine_code_and_after_restores() {
    let mut functions = standard_functions();
    // These would only use up the limits on memory and time.
    let greedy = [
        "string.rep",
        "table.create",
        "table.move",
        "string.pack",
        "math.randomseed",
    ];
    functions.retain(|name| !greedy.contains(&name.as_str()));
    fuzz(150, 2, |dice| {
        let script = script(dice, &functions);
        let mut interpreted = begin(&script, MachineCode::Never);
        let mut compiled = begin(&script, MachineCode::AtOnce);
        let mut restored = begin(&script, MachineCode::Never);
        for _ in 0..TICKS {
            let Ok(expected) = run(&mut interpreted, 1) else {
                return false;
            };
            restored.reload(restored.rules().clone()).unwrap();
            for other in [&mut compiled, &mut restored] {
                let found = run(other, 1).unwrap();
                let difference = expected.iter().zip(&found).find(|(a, b)| a != b);
                assert_eq!(difference, None, "in this script:\n{script}");
                assert_eq!(other.hash().unwrap(), interpreted.hash().unwrap());
            }
        }
        assert_eq!(compiled.current().has_run_machine_code(), HAS_MACHINE_CODE);
        true
    });
}
