//! Guards in front of the standard functions that could outlast the time limit, or whose results
//! would depend on the system.
//!
//! A guard has the original as its upvalue, and runs that in its own call frame. So the original's
//! errors read as they always do.
//!
//! The rest of the standard library needs none. It takes time in proportion to its arguments, which
//! the memory limit bounds, or it is interrupted like a loop.

use super::{identity::Identities, shared::Shared};
use memchr::memmem;
use mlua::ffi::*;
use std::{
    ffi::{CStr, c_int},
    ptr::null_mut,
    slice,
};

/// Up to this length of text, no search takes long.
const SHORT_TEXT: usize = 1024;
/// Luau is not interrupted while it tries one set, such as `[abc]*`, on each letter of a text. It
/// gets through about this many comparisons in a second or two.
const MOST_COMPARISONS: u64 = 2_000_000_000;

const TWO_TO_THE_31: f64 = 2_147_483_648.0;
const TWO_TO_THE_63: f64 = 9_223_372_036_854_775_808.0;

const GUARDS: [(&CStr, &CStr, lua_CFunction); 11] = [
    (c"_G", c"rawset", rawset),
    (c"_G", c"tostring", tostring),
    (c"math", c"frexp", frexp),
    (c"math", c"noise", noise),
    (c"string", c"find", find),
    (c"string", c"format", format),
    (c"string", c"gmatch", pattern_search),
    (c"string", c"gsub", pattern_search),
    (c"string", c"match", pattern_search),
    (c"string", c"pack", pack),
    (c"string", c"split", split),
];

/// `portable.h` has Luau call this for `^`. It is correctly rounded, so it is the same everywhere,
/// and nearly always what a good C library gives.
#[unsafe(no_mangle)]
extern "C" fn gridwright_power(base: f64, exponent: f64) -> f64 {
    pxfm::f_pow(base, exponent)
}

// SAFETY: for everything below, the state is a `Vm`'s running thread, in the call frame of a C
// function. Text is borrowed from its arguments, which stay in their slots while it is in use.

/// Opens the standard library, with the guards in place. It leaves the stack as it is.
pub(super) unsafe fn open(state: *mut lua_State) {
    unsafe {
        let top = lua_gettop(state);
        luaL_openlibs(state);
        for (library, name, guard) in GUARDS {
            lua_rawgetfield(state, LUA_GLOBALSINDEX, library.as_ptr());
            lua_rawgetfield(state, -1, name.as_ptr());
            lua_pushcclosurek(state, guard, name.as_ptr(), 1, None);
            lua_rawsetfield(state, -2, name.as_ptr());
        }
        lua_settop(state, top);
    }
}

/// None of the originals has upvalues of its own, or yields.
unsafe fn run_original(state: *mut lua_State) -> c_int {
    unsafe {
        let original = lua_tocfunction(state, lua_upvalueindex(1));
        original.expect("a guard has its original")(state)
    }
}

/// An argument that must be text or a number.
unsafe fn text<'a>(state: *mut lua_State, argument: c_int) -> &'a [u8] {
    let mut length = 0;
    unsafe {
        let start = luaL_checklstring(state, argument, &mut length);
        slice::from_raw_parts(start.cast(), length)
    }
}

/// Replaces an argument that is a number, or text that reads as one, where `mend` has a better.
unsafe fn mend_number(state: *mut lua_State, argument: c_int, mend: fn(f64) -> Option<f64>) {
    unsafe {
        if argument <= lua_gettop(state)
            && let Some(number) = mend(lua_tonumber(state, argument))
        {
            lua_pushnumber(state, number);
            lua_replace(state, argument);
        }
    }
}

// C++ leaves these conversions to the processor. Each gives what x86-64 would make of the number.

fn as_signed(number: f64) -> Option<f64> {
    (number.is_nan() || number.abs() >= TWO_TO_THE_63).then_some(-TWO_TO_THE_63)
}

fn as_unsigned(number: f64) -> Option<f64> {
    if number >= 2.0 * TWO_TO_THE_63 {
        Some(0.0)
    } else {
        (number.is_nan() || number < -TWO_TO_THE_63).then_some(-TWO_TO_THE_63)
    }
}

fn as_byte(number: f64) -> Option<f64> {
    (number.is_nan() || number.abs() >= TWO_TO_THE_31).then_some(0.0)
}

/// The sign and the other bits of NaN depend on the processor, and a save does not keep them.
fn as_float(number: f64) -> Option<f64> {
    number.is_nan().then_some(f64::from_bits(0x7ff8 << 48))
}

/// C leaves the exponent of NaN and of infinity open, and the browser's library does not write it.
unsafe extern "C-unwind" fn frexp(state: *mut lua_State) -> c_int {
    unsafe {
        let (fraction, exponent) = libm::frexp(luaL_checknumber(state, 1));
        lua_pushnumber(state, fraction);
        lua_pushnumber(state, exponent.into());
    }
    2
}

/// Pushes what `tostring` makes of the value at an index, with an identity for an address.
pub(super) unsafe fn push_as_text(state: *mut lua_State, index: c_int) {
    unsafe {
        let has_address = matches!(
            lua_type(state, index),
            LUA_TTABLE | LUA_TFUNCTION | LUA_TUSERDATA | LUA_TTHREAD | LUA_TBUFFER
        );
        if has_address && luaL_getmetafield_(state, index, c"__tostring".as_ptr()) == 0 {
            let identity =
                Shared::of(state).identify(lua_topointer(state, index), Identities::renew);
            let type_name = CStr::from_ptr(luaL_typename(state, index)).to_string_lossy();
            let text = format!("{type_name}: 0x{:016x}", identity.number);
            lua_pushlstring_(state, text.as_ptr().cast(), text.len());
            return;
        }
        if has_address {
            lua_pop(state, 1);
        }
        luaL_tolstring_(state, index, null_mut());
    }
}

unsafe extern "C-unwind" fn tostring(state: *mut lua_State) -> c_int {
    unsafe {
        luaL_checkany(state, 1);
        push_as_text(state, 1);
    }
    1
}

unsafe extern "C-unwind" fn rawset(state: *mut lua_State) -> c_int {
    unsafe {
        let is_object = match lua_type(state, 2) {
            LUA_TTABLE | LUA_TFUNCTION | LUA_TTHREAD => true,
            LUA_TUSERDATA => lua_userdatatag(state, 2) != 0,
            _ => false,
        };
        if is_object {
            Shared::of(state).identify(lua_topointer(state, 2), Identities::renew);
        }
        run_original(state)
    }
}

unsafe extern "C-unwind" fn noise(state: *mut lua_State) -> c_int {
    // Such a coordinate has no fraction, and x86-64 puts it in the cell 0.
    let near = |number: f64| (number.is_finite() && number.abs() >= TWO_TO_THE_31).then_some(0.0);
    unsafe {
        for argument in 1..=3 {
            mend_number(state, argument, near);
        }
        run_original(state)
    }
}

unsafe extern "C-unwind" fn format(state: *mut lua_State) -> c_int {
    unsafe {
        let mut letters = text(state, 1).iter();
        let mut argument = 1;
        while letters.any(|&letter| letter == b'%') {
            let conversion = letters.find(|letter| !b"-+ #.0123456789".contains(letter));
            if conversion == Some(&b'%') {
                continue;
            }
            argument += 1;
            if argument > lua_gettop(state) {
                break;
            }
            match conversion {
                Some(b'c') => mend_number(state, argument, as_byte),
                Some(b'd' | b'i') => mend_number(state, argument, as_signed),
                Some(b'o' | b'u' | b'x' | b'X') => mend_number(state, argument, as_unsigned),
                Some(b'e' | b'E' | b'f' | b'g' | b'G') => mend_number(state, argument, as_float),
                // This is also what an interpolated string compiles to.
                Some(b'*') if lua_type(state, argument) > LUA_TSTRING => {
                    push_as_text(state, argument);
                    lua_replace(state, argument);
                }
                _ => {}
            }
        }
        run_original(state)
    }
}

unsafe extern "C-unwind" fn pack(state: *mut lua_State) -> c_int {
    unsafe {
        let mut options = text(state, 1).iter();
        let mut argument = 2;
        while let Some(option) = options.next() {
            match option {
                _ if b"bBhHiIjJlLT".contains(option) => mend_number(state, argument, as_signed),
                b'd' | b'f' | b'n' => mend_number(state, argument, as_float),
                b'c' | b's' | b'z' => {}
                // `X` aligns to the option after it, and neither takes an argument.
                b'X' => {
                    options.next();
                    continue;
                }
                _ => continue,
            }
            argument += 1;
        }
        run_original(state)
    }
}

/// The length of the longest set in a pattern, from its `[` to its `]`.
fn longest_set(pattern: &[u8]) -> usize {
    let mut longest = 0;
    let mut start = None;
    let mut letters = pattern.iter().enumerate();
    while let Some((at, letter)) = letters.next() {
        match (letter, start) {
            (b'%', _) => _ = letters.next(),
            (b'[', None) => start = Some(at),
            // A `]` that comes first in a set is one of its letters.
            (b']', Some(from)) if !matches!(&pattern[from..at], b"[" | b"[^") => {
                longest = longest.max(at - from);
                start = None;
            }
            _ => {}
        }
    }
    longest
}

unsafe extern "C-unwind" fn pattern_search(state: *mut lua_State) -> c_int {
    unsafe {
        let (subject, pattern) = (text(state, 1), text(state, 2));
        let is_too_slow = |set: usize| subject.len() as u64 * set as u64 > MOST_COMPARISONS;
        if is_too_slow(pattern.len()) && is_too_slow(longest_set(pattern)) {
            let cause = c"its set is too long for so long a text, and would pass the time limit";
            luaL_argerror(state, 2, cause.as_ptr());
        }
        run_original(state)
    }
}

/// Luau's plain search takes the product of both lengths at worst, and this one their sum.
unsafe extern "C-unwind" fn find(state: *mut lua_State) -> c_int {
    unsafe {
        let (subject, needle) = (text(state, 1), text(state, 2));
        if subject.len() <= SHORT_TEXT {
            return pattern_search(state);
        }
        let has_specials = || needle.iter().any(|letter| b"^$*+?.([%-".contains(letter));
        if lua_toboolean(state, 4) == 0 && has_specials() {
            return pattern_search(state);
        }
        let start = match i64::from(luaL_optinteger_(state, 3, 1)) {
            from_end @ ..0 => (subject.len() as i64 + from_end).max(0) as usize,
            position => (position - 1).max(0) as usize,
        };
        let Some(offset) = subject
            .get(start..)
            .and_then(|rest| memmem::find(rest, needle))
        else {
            lua_pushnil(state);
            return 1;
        };
        lua_pushnumber(state, (start + offset + 1) as f64);
        lua_pushnumber(state, (start + offset + needle.len()) as f64);
        2
    }
}

unsafe extern "C-unwind" fn split(state: *mut lua_State) -> c_int {
    unsafe {
        let subject = text(state, 1);
        if subject.len() <= SHORT_TEXT {
            return run_original(state);
        }
        let separator = if lua_isnoneornil(state, 2) != 0 {
            b","
        } else {
            text(state, 2)
        };
        lua_createtable(state, 0, 0);
        let mut count = 0;
        let mut add = |piece: &[u8]| {
            count += 1;
            lua_pushlstring_(state, piece.as_ptr().cast(), piece.len());
            lua_rawseti_(state, -2, count);
            Shared::of(state).alarm.interrupt_if_due(state);
        };
        if separator.is_empty() {
            for letter in subject.chunks(1) {
                add(letter);
            }
            return 1;
        }
        let mut start = 0;
        for end in memmem::find_iter(subject, separator) {
            add(&subject[start..end]);
            start = end + separator.len();
        }
        add(&subject[start..]);
        1
    }
}
