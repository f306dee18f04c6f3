//! Builds Luau with the changes in `portable.h`.
//!
//! mlua would build it too, but takes compiler flags only from the environment. A match's result
//! depends on these flags, and neither `cargo install --git` nor an embedder reads our Cargo
//! configuration.

use std::{env, path::Path};

const STACK_BYTES: usize = 8 << 20;

fn main() {
    println!("cargo::rerun-if-changed=engine/luau/build.rs");
    println!("cargo::rerun-if-changed=engine/luau/portable.h");
    // Clippy links nothing, and would build Luau again for each set of features.
    if cfg!(clippy) {
        return;
    }
    let variable = |name| env::var(name).unwrap_or_default();

    // Without contraction, no compiler fuses a multiplication and an addition into one rounding.
    let mut flags = if variable("CARGO_CFG_TARGET_ENV") == "msvc" {
        vec!["/FIportable.h", "/fp:precise"]
    } else {
        vec!["-includeportable.h", "-ffp-contract=off"]
    };
    // Out of range, a number then becomes the same integer as on x86-64, and not the nearest.
    if variable("CARGO_CFG_TARGET_ARCH") == "wasm32" {
        flags.push("-mno-nontrapping-fptoint");
    }
    // Luau's own assertions catch misuse of its C API, so the dev profile keeps them.
    if env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_none() {
        flags.push("-DNDEBUG");
    }
    let flags = format!("{} {}", flags.join(" "), variable("LUAU_CXXFLAGS"));
    let headers = Path::new(&variable("CARGO_MANIFEST_DIR")).join("engine/luau");

    let is_for_windows = variable("CARGO_CFG_TARGET_OS") == "windows";
    let is_for_mingw = is_for_windows && variable("CARGO_CFG_TARGET_ENV") == "gnu";
    // The limits on depth assume the stack that Linux and macOS give a program.
    if is_for_mingw {
        println!("cargo::rustc-link-arg=-Wl,--stack,{STACK_BYTES}");
    } else if is_for_windows {
        println!("cargo::rustc-link-arg=/STACK:{STACK_BYTES}");
    }

    // SAFETY: this program has no other thread.
    unsafe {
        env::set_var("LUAU_CXXFLAGS", flags);
        env::set_var("LUAU_INCLUDE_DIRS", headers);
        env::set_var("DEBUG", "false");
    }
    let luau = luau0_src::Build::new()
        .enable_codegen(variable("CARGO_CFG_TARGET_ARCH") == "x86_64")
        .set_max_cstack_size(1_000_000)
        .set_vector_size(3)
        .build();
    if !is_for_mingw {
        return luau.print_cargo_metadata();
    }
    println!("cargo::rustc-link-search={}", luau.lib_dir().display());
    for library in luau.libs() {
        // MinGW's linker reads each library once, and comes to mlua only after these.
        println!("cargo::rustc-link-lib=static:+whole-archive={library}");
    }
    // Windows has no DLL of the C++ library.
    println!("cargo::rustc-link-lib=static:-bundle=stdc++");
}
