//! Libraries in `vendor`.

use super::support::{assert_survives, printed, with_version_line};
use crate::support::{assert_says, fault_of};

const LIBRARY: &str = "scripts/t/vendor/x.lua";

/// Returns what a library prints as it loads.
#[track_caller]
fn printed_by(library: &str) -> Vec<String> {
    printed("require('vendor.x')", &[(LIBRARY, library)])
}

#[test]
fn globals_are_shared_among_one_packs_libraries_alone() {
    let files = [
        (LIBRARY, "print(shared) shared = 1 table.first = next"),
        (
            "scripts/t/vendor/y.lua",
            "print(shared, _G.shared, table.first == next)",
        ),
        ("mods/m/mod.ron", "Mod(gridwright: \"0.2\")"),
        ("mods/m/scripts/vendor/z.lua", "print(shared, table.first)"),
        (
            "mods/m/scripts/main.lua",
            "on('start', function() require('vendor.z') end)",
        ),
    ];
    let code = "require('vendor.x') require('vendor.y') print(rawget(_G, 'shared'), table.first)";
    let expected = ["nil", "1\t1\ttrue", "nil\tnil", "nil\tnil"];
    assert_eq!(printed(code, &files), expected);
}

#[test]
fn load_runs_text_under_the_librarys_globals_or_those_given() {
    let library = r#"
        base = 40
        print(loadstring('return base + ...')(2))
        print(load('local s = "" for k in t do s ..= k end return s', 'n', 't', { t = { b = 1, a = 1 } })())
        local pieces = { 'return ', '7' }
        print(load(function() return table.remove(pieces, 1) end)())
        print(load('return os, io, getfenv')())
        for _, code in { 'x = = 1', 'end, function()', '\27Lua', '\6\3\0' } do
            local f, message = load(code, 'piece')
            print(f, message:sub(1, 8))
        end"#;
    let mut expected = vec!["42", "ab", "7", "nil\tnil\tnil"];
    expected.extend(["nil\tpiece:1:"; 4]);
    assert_eq!(printed_by(library), expected);
}

#[test]
fn loaded_code_keeps_to_the_limits_and_fails_at_the_line_that_called_it() {
    for (library, words) in [
        ("\npcall(load('while true do end'))", "endless loop"),
        ("\nload(('x = 1 '):rep(1e6))", "limit of 1 MB"),
        ("\nassert(load('--\\0'))", "zero byte"),
        ("\nload('error(\"boom\")')()", "boom"),
    ] {
        let files = with_version_line(&[(LIBRARY, library)]);
        let fault = fault_of("require('vendor.x')", &files);
        assert_says(fault, &[words, "vendor/x.lua:2"]);
    }
}

#[test]
fn a_library_finds_its_own_files_however_it_names_them() {
    let init = "local kit = { name = 'kit' } package.loaded[...] = kit
        package.preload.made = function() return 'made' end
        print(require((...) .. '.core.a'), require('core.b'), require('made'))
        print(require('string') == string, (pcall(require, 'absent')))";
    let files = [
        ("scripts/t/vendor/kit.lua/init.lua", init),
        (
            "scripts/t/vendor/kit.lua/core/a.lua",
            "return require((...):gsub('%.core%.a$', '')).name .. require('b')",
        ),
        ("scripts/t/vendor/kit.lua/core/b.lua", "return 'B'"),
        ("scripts/t/b.lua", "return 'the game has one too'"),
    ];
    let lines = printed("print(require('vendor/kit.lua').name)", &files);
    assert_eq!(lines, ["kitB\tB\tmade", "true\tfalse", "kit"]);
}

#[test]
fn what_a_library_adds_to_string_is_a_method_of_text() {
    let library = "function string:twice() return self .. self end print(('a'):twice():upper())";
    assert_eq!(printed_by(library), ["AA"]);
}

#[test]
fn instances_of_a_librarys_classes_survive() {
    let library = "if not Counter then Counter = {} end
        Counter.__index = Counter
        Counter.add = loadstring('local self = ... self.count = self.count + 1')
        return function() return setmetatable({ count = 0 }, Counter) end";
    let main = "local new = require('vendor.x')
        on('tick', function() state.counter = state.counter or new() state.counter:add() end)";
    let mut session = assert_survives(main, &with_version_line(&[(LIBRARY, library)]), 3);
    assert_eq!(session.evaluate("state.counter.count").unwrap(), "3");
}

#[test]
fn errors_point_at_vendor_and_at_the_version_line() {
    for code in ["Class = {}", "loadstring('')()", "package.loaded.x = 1"] {
        let fault = fault_of(code, &with_version_line(&[]));
        assert_says(fault, &["works unchanged in scripts/t/vendor/"]);
        let fault = fault_of("require('vendor.x')", &[(LIBRARY, code)]);
        assert_says(fault, &["game.ron has the line gridwright: \"0.2\""]);
    }
    let files = with_version_line(&[(LIBRARY, "seed = os.time()")]);
    let fault = fault_of("require('vendor.x')", &files);
    assert_says(fault, &["scripts have no os"]);
}

#[test]
fn a_first_line_for_a_shell_is_skipped() {
    assert_eq!(printed_by("#!/usr/bin/env lua\nprint(1)"), ["1"]);
}
