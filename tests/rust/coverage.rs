//! `test --coverage` counts the lines as they were written.

use crate::support::{MAIN, Sandbox, assert_says};

/// Its loops are rewritten before they are compiled.
const RULES: &str = "#!/usr/bin/env lua
on('tick', function()
    for _, price in
        { 1, 2, 3 }
    do
        state.last = price
    end
    for key in pairs({}) do
        state.key = key
    end
    if input.pressed('fire') then
        state.shots = 1

        state.noise = 2
    end
end)
";
const TWO_TICKS: &str = "it('ticks', function() sim.tick(2) end)";
const SPARE: &str = "-- Unused\nlocal spare = {}\nreturn spare\n";

#[test]
fn unrun_lines_are_reported_and_every_count_is_in_the_lcov_file() {
    let files = [
        ("tests/t/a_test.lua", TWO_TICKS),
        ("tests/t/b_test.lua", TWO_TICKS),
        ("scripts/t/spare.lua", SPARE),
        ("scripts/t/vendor/theirs.lua", SPARE),
    ];
    let expected = "TN:\nSF:scripts/t/main.lua\n\
        DA:2,2\nDA:3,4\nDA:6,12\nDA:8,4\nDA:9,0\nDA:11,4\nDA:12,0\nDA:14,0\n\
        LF:8\nLH:5\nend_of_record\n\
        TN:\nSF:scripts/t/spare.lua\nDA:2,0\nDA:3,0\nLF:2\nLH:0\nend_of_record\n";
    for line_end in ["\n", "\r\n", "\r"] {
        let sandbox = Sandbox::new("", &files);
        sandbox.write(MAIN, format!("\u{feff}{}", RULES.replace('\n', line_end)));
        let phrases = [
            " 62% scripts/t/main.lua: 9, 12-14\n",
            "  0% scripts/t/spare.lua: never loaded\n",
            "coverage: 5 of 10 lines (50%)",
        ];
        assert_says(sandbox.ok("test --coverage t"), &phrases);
        assert_eq!(sandbox.read("lcov.info"), expected);
    }
}

#[test]
fn a_mods_tests_report_on_the_mod_under_its_folders_name() {
    let files = [
        ("mods/m-main/mod.ron", "Mod(name: \"m\")"),
        ("mods/m-main/scripts/main.lua", "on('tick', print)"),
        ("mods/m-main/tests/a_test.lua", TWO_TICKS),
    ];
    let sandbox = Sandbox::new(RULES, &files);
    assert_says(sandbox.ok("test m --lcov out/m.info"), &["1 of 1 lines"]);
    let expected = "TN:\nSF:mods/m-main/scripts/main.lua\nDA:1,1\nLF:1\nLH:1\nend_of_record\n";
    assert_eq!(sandbox.read("out/m.info"), expected);
    assert!(!sandbox.root.join("lcov.info").exists());
}
