//! The sources keep to the layout in `docs/architecture.md`.

mod modules;
mod rules;
mod syntax;

use crate::support::REPOSITORY;
use modules::{ModuleTree, SourceFiles};
use std::fs;
use std::path::Path;

const LIBRARY: &str = "engine/lib.rs";

fn read_folder(folder: &str, files: &mut SourceFiles) {
    for entry in fs::read_dir(Path::new(REPOSITORY).join(folder)).unwrap() {
        let entry = entry.unwrap();
        let path = format!("{folder}/{}", entry.file_name().display());
        if entry.path().is_dir() {
            read_folder(&path, files);
        } else if path.ends_with(".rs") {
            files.insert(path, fs::read_to_string(entry.path()).unwrap());
        }
    }
}

fn repository() -> SourceFiles {
    let mut files = SourceFiles::new();
    read_folder("engine", &mut files);
    read_folder("tools", &mut files);
    files
}

#[track_caller]
fn assert_none(violations: Vec<String>) {
    assert!(violations.is_empty(), "\n{}", violations.join("\n"));
}

#[test]
fn parts_and_their_folders_import_only_from_those_before_them() {
    let library = ModuleTree::read(&repository(), LIBRARY);
    assert_none(rules::backward_imports(&library));
}

#[test]
fn no_circle_of_imports_is_larger_than_two_files() {
    let files = repository();
    let mut circles = Vec::new();
    for root in [LIBRARY, "tools/main.rs", "tools/bench/main.rs"] {
        circles.extend(rules::large_circles(&ModuleTree::read(&files, root)));
    }
    assert_none(circles);
}

#[test]
fn unsafe_code_mlua_and_macroquad_stay_in_their_parts() {
    assert_none(rules::misplaced_words(&repository()));
}

#[test]
fn the_simulation_names_no_file_system_clock_or_network() {
    let library = ModuleTree::read(&repository(), LIBRARY);
    assert_none(rules::impurities(&library));
}

/// Each rule is shown to catch what it is for, and to allow what it should.
mod on_small_sources {
    use super::*;

    fn sources(files: &[(&str, &str)]) -> SourceFiles {
        let in_engine = |&(path, text): &(&str, &str)| (format!("engine/{path}"), text.into());
        files.iter().map(in_engine).collect()
    }

    fn tree(files: &[(&str, &str)]) -> ModuleTree {
        ModuleTree::read(&sources(files), LIBRARY)
    }

    /// `sim` has this code, and `net` re-exports a name that `lib.rs` re-exports again.
    fn with_sim(code: &str) -> ModuleTree {
        tree(&[
            ("lib.rs", "mod net; mod sim; pub use net::Peer;"),
            ("net/mod.rs", "mod peer; pub use self::peer::*;"),
            ("net/peer.rs", "use crate::sim::World; pub struct Peer;"),
            ("sim.rs", &format!("pub struct World; {code}")),
        ])
    }

    #[test]
    fn an_import_from_a_later_part_is_caught_however_it_is_written() {
        for code in [
            "use crate::net::Peer;",
            "use crate::{net::{Peer as Other}};",
            "pub use super::Peer;",
            "use crate::net::*; fn f(_: Peer) {}",
            "fn f() { use crate::Peer; }",
            "fn f() -> Vec<crate::Peer> {}",
            "use crate::net; fn f() { net::Peer::new(); }",
            "fn f() { assert!(crate::Peer::is_there()); }",
            "mod inner { type T = super::super::Peer; }",
        ] {
            let violations = rules::backward_imports(&with_sim(code));
            let expected = "engine/sim.rs imports from engine/net/peer.rs, which comes later";
            assert_eq!(violations, [expected], "{code}");
        }
    }

    #[test]
    fn comments_strings_and_unit_tests_are_not_imports() {
        let code = r#"
            /// See crate::Peer.
            fn f() { println!("crate::Peer"); }
            #[cfg(test)]
            mod tests { use crate::Peer; use std::fs; }"#;
        assert_none(rules::backward_imports(&with_sim(code)));
        assert_none(rules::impurities(&with_sim(code)));
    }

    #[test]
    fn an_import_from_a_later_folder_of_the_same_part_is_caught() {
        for (part, early, late) in [("script", "host", "run"), ("shell", "gfx", "screens")] {
            let early_file = format!("{part}/{early}/mod.rs");
            let late_file = format!("{part}/{late}/mod.rs");
            let library = tree(&[
                ("lib.rs", &format!("mod {part};")),
                (
                    &format!("{part}/mod.rs"),
                    &format!("mod {early}; mod {late};"),
                ),
                (&early_file, &format!("use super::{late}::B; pub struct A;")),
                (&late_file, &format!("use super::{early}::A; pub struct B;")),
            ]);
            let expected =
                format!("engine/{early_file} imports from engine/{late_file}, which comes later");
            assert_eq!(rules::backward_imports(&library), [expected]);
        }
    }

    #[test]
    fn a_part_that_the_layout_does_not_have_is_caught() {
        let library = tree(&[("lib.rs", "mod extra;"), ("extra.rs", "")]);
        let expected = "engine/extra.rs is in no part or folder of the layout";
        assert_eq!(rules::backward_imports(&library), [expected]);
    }

    #[test]
    fn a_circle_of_three_files_is_caught_through_re_exports_and_a_pair_is_not() {
        let circles_with = |third_file| {
            let re_exports = "mod a; mod b; mod c; pub use {a::a, b::B, c::C};";
            rules::large_circles(&tree(&[
                ("lib.rs", "mod sim;"),
                ("sim/mod.rs", re_exports),
                ("sim/a.rs", "use super::B; pub fn a() {}"),
                ("sim/b.rs", "pub struct B(crate::sim::C);"),
                ("sim/c.rs", third_file),
            ]))
        };
        assert_none(circles_with("pub struct C(super::B);"));
        let circles = circles_with("pub struct C; fn f() { super::a() }");
        let expected = "3 files import each other: engine/sim/a.rs engine/sim/b.rs engine/sim/c.rs";
        assert_eq!(circles, [expected]);
    }

    #[test]
    fn unsafe_code_mlua_and_macroquad_are_caught_outside_their_parts() {
        let files = sources(&[
            ("luau/vm.rs", "use mlua::ffi; unsafe fn f() {}"),
            (
                "shell/gfx/canvas.rs",
                "use macroquad::math; unsafe fn f() {}",
            ),
            ("sim/a.rs", "fn f() { m!(unsafe { mlua::ffi::f() }) }"),
            ("sim/b.rs", "// unsafe\nconst NAME: &str = \"mlua\";"),
            ("view/frame.rs", "type Color = macroquad::color::Color;"),
        ]);
        let expected = [
            "engine/shell/gfx/canvas.rs has unsafe",
            "engine/sim/a.rs has unsafe",
            "engine/sim/a.rs has mlua",
            "engine/view/frame.rs has macroquad",
        ];
        assert_eq!(rules::misplaced_words(&files), expected);
    }

    #[test]
    fn files_clocks_and_sockets_are_caught_in_the_simulation() {
        for (code, named) in [
            ("use std::{fmt, fs::File};", "std::fs"),
            ("fn f() { std::time::Instant::now(); }", "std::time"),
            (
                "use std as system; type T = system::net::UdpSocket;",
                "std::net",
            ),
            ("use std::time::*;", "std::time"),
        ] {
            let expected = format!("engine/sim.rs names {named}");
            assert_eq!(rules::impurities(&with_sim(code)), [expected], "{code}");
        }
        assert_none(rules::impurities(&with_sim(
            "use std::collections::HashMap;",
        )));
    }
}
