//! Pieces of Lua for generated scripts.

use super::game::{play, run};

/// Numbers at the edges of what processors and C++ convert alike.
pub const EDGE_NUMBERS: &str = "0; -0; 1; -1; 2; 3; 0.5; -2.5; 0.1; 31; 32; 33; 255; 1e-310; 0/0; \
    -(0/0); 1/0; -1/0; 2^31; -2^31; 2^31-1; 2^32; -2^32-1; 2^53; 2^63; -2^63; 2^64; 1e300; -1e300";

/// Splits a list that is written with semicolons.
pub fn pieces(list: &str) -> Vec<&str> {
    list.split(';').map(str::trim).collect()
}

/// Every function of Lua's standard library that scripts have, such as `string.rep`.
pub fn standard_functions() -> Vec<String> {
    let main = "on('start', function()
        for _, library in { 'bit32', 'coroutine', 'math', 'string', 'table', 'utf8', 'vector' } do
            for name, value in _G[library] do
                if type(value) == 'function' then print(library .. '.' .. name) end
            end
        end
    end)";
    let mut names = run(&mut play(main, &[]).unwrap(), 0).unwrap();
    let globals = "assert error getmetatable ipairs next pairs pcall rawequal rawget rawlen rawset \
                   select setmetatable tonumber tostring type typeof unpack xpcall";
    names.extend(globals.split(' ').map(String::from));
    names
}
