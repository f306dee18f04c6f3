//! Luau's own structures, for reading and pushing values without a call to it.
//!
//! Rust cannot inline Luau's C API. A small binding such as `e:step` makes eight of its calls, and
//! those took a sixth of a swarm's time. Each function here does what the API's function of a like
//! name does, and leaves every rare case to that. Each structure has the first fields of its model
//! in `lstate.h` or `lobject.h`, which is one reason why Luau's version is pinned exactly.

use mlua::ffi::*;
use std::ffi::{c_int, c_uint, c_void};
use std::slice;

/// The bit of `Header::marked` for an object that the collector is done with.
const BLACK: u8 = 1 << 2;
/// The atom of a text that the host has not been asked about.
const UNKNOWN_ATOM: i16 = i16::MIN;

#[repr(C)]
struct Header {
    tag: u8,
    marked: u8,
    memory_category: u8,
}

/// `Value`
#[repr(C)]
#[derive(Clone, Copy)]
union RawContent {
    object: *mut c_void,
    number: f64,
    boolean: c_int,
}

/// `TValue`
#[repr(C)]
struct RawValue {
    content: RawContent,
    /// A vector's third part.
    extra: c_int,
    tag: c_int,
}

/// `lua_State`
#[repr(C)]
struct RawThread {
    header: Header,
    flags: [u8; 4],
    top: *mut RawValue,
    base: *mut RawValue,
    global: *mut RawGlobal,
    call: *mut RawCall,
    stack_and_call_bounds: [*mut c_void; 4],
    stack_and_call_sizes: [c_int; 2],
    native_call_counts: [u16; 2],
    cached_slot: c_int,
    globals_upvalues_and_link: [*mut c_void; 3],
    /// The name in the latest call of a method.
    method: *mut RawText,
}

/// `CallInfo`
#[repr(C)]
struct RawCall {
    base: *mut RawValue,
    function: *mut RawValue,
    /// The end of the room that the call has.
    top: *mut RawValue,
}

/// `global_State`
#[repr(C)]
struct RawGlobal {
    texts: *mut c_void,
    text_counts: [u32; 2],
    allocator: *const c_void,
    allocator_data: *mut c_void,
}

/// `TString`
#[repr(C)]
struct RawText {
    header: Header,
    atom: i16,
    next: *mut c_void,
    hash: c_uint,
    length: c_uint,
    bytes: [u8; 0],
}

/// `Udata`
#[repr(C)]
struct RawUserdata {
    header: Header,
    tag: u8,
    length: c_int,
    metatable: *mut c_void,
    data: EightAligned,
}

#[repr(C, align(8))]
struct EightAligned;

/// `Closure`, for a C function.
#[repr(C)]
struct RawBinding {
    header: Header,
    is_c: u8,
    upvalue_count: u8,
    flags: [u8; 2],
    links: [*mut c_void; 2],
    /// In C++ a union begins here, which is as aligned as a value.
    start: [RawValue; 0],
    function_continuation_and_name: [*const c_void; 3],
    upvalues: [RawValue; 0],
}

/// `LuaTable`
#[repr(C)]
struct RawTable {
    header: Header,
    flags: [u8; 5],
    array_size: c_int,
    last_free: c_int,
    metatable: *mut c_void,
    array: *mut RawValue,
}

/// What an index that names nothing reads as.
const NO_VALUE: &RawValue = &RawValue {
    content: RawContent { number: 0.0 },
    extra: 0,
    tag: LUA_TNONE,
};

// SAFETY: for everything below, the state must be the running thread of a `Vm`. An index must be
// above 0, or an upvalue's while a C function runs. A value's content is read only as its tag says.

#[inline(always)]
fn thread(state: *mut lua_State) -> *mut RawThread {
    state.cast()
}

/// The pointer that the state was made with.
#[inline(always)]
pub(super) unsafe fn allocator_data(state: *mut lua_State) -> *mut c_void {
    unsafe { (*(*thread(state)).global).allocator_data }
}

/// `lua_gettop`
#[inline(always)]
pub(super) unsafe fn top(state: *mut lua_State) -> c_int {
    unsafe { (*thread(state)).top.offset_from((*thread(state)).base) as c_int }
}

/// The result is good until the stack next changes.
#[inline(always)]
unsafe fn value_at(state: *mut lua_State, index: c_int) -> *const RawValue {
    unsafe {
        if index > 0 {
            if index > top(state) {
                return NO_VALUE;
            }
            return (*thread(state)).base.add(index as usize - 1);
        }
        let function = (*(*thread(state)).call).function;
        let binding = (*function).content.object.cast::<RawBinding>();
        let number = (LUA_GLOBALSINDEX - index) as usize;
        if number > usize::from((*binding).upvalue_count) {
            return NO_VALUE;
        }
        (&raw const (*binding).upvalues)
            .cast::<RawValue>()
            .add(number - 1)
    }
}

/// `lua_type`
#[inline(always)]
pub(super) unsafe fn tag(state: *mut lua_State, index: c_int) -> c_int {
    unsafe { (*value_at(state, index)).tag }
}

/// The number at an index, if that is one. Text is not read as a number.
#[inline(always)]
pub(super) unsafe fn number(state: *mut lua_State, index: c_int) -> Option<f64> {
    unsafe {
        let value = value_at(state, index);
        ((*value).tag == LUA_TNUMBER).then(|| (*value).content.number)
    }
}

/// The object at an index, if it has this tag.
#[inline(always)]
unsafe fn object<T>(state: *mut lua_State, index: c_int, tag: c_int) -> Option<*mut T> {
    unsafe {
        let value = value_at(state, index);
        ((*value).tag == tag).then(|| (*value).content.object.cast())
    }
}

/// `lua_tolstringatom`. The text must stay alive for `'a`.
#[inline(always)]
pub(super) unsafe fn text<'a>(state: *mut lua_State, index: c_int) -> Option<(&'a [u8], i16)> {
    unsafe {
        let text = object::<RawText>(state, index, LUA_TSTRING)?;
        if (*text).atom == UNKNOWN_ATOM {
            lua_tostringatom(state, index, &mut 0);
        }
        let start = (&raw const (*text).bytes).cast();
        let bytes = slice::from_raw_parts(start, (*text).length as usize);
        Some((bytes, (*text).atom))
    }
}

/// The atom that `lua_namecallatom` gives.
#[inline(always)]
pub(super) unsafe fn method_atom(state: *mut lua_State) -> c_int {
    unsafe {
        let name = (*thread(state)).method;
        if !name.is_null() && (*name).atom != UNKNOWN_ATOM {
            return (*name).atom.into();
        }
        let mut atom = -1;
        lua_namecallatom(state, &mut atom);
        atom
    }
}

/// `lua_touserdatatagged`
#[inline(always)]
pub(super) unsafe fn userdata(state: *mut lua_State, index: c_int, tag: u8) -> Option<*mut c_void> {
    unsafe {
        let userdata = object::<RawUserdata>(state, index, LUA_TUSERDATA)?;
        ((*userdata).tag == tag).then(|| (&raw mut (*userdata).data).cast())
    }
}

/// Adds a slot, which the caller must fill at once. Returns `None` if the stack has to grow first,
/// or the collector has to be told.
#[inline(always)]
unsafe fn new_slot(state: *mut lua_State) -> Option<*mut RawValue> {
    let thread = thread(state);
    unsafe {
        let slot = (*thread).top;
        if slot >= (*(*thread).call).top || (*thread).header.marked & BLACK != 0 {
            return None;
        }
        (*thread).top = slot.add(1);
        Some(slot)
    }
}

/// `lua_pushnumber`
#[inline(always)]
pub(super) unsafe fn push_number(state: *mut lua_State, number: f64) {
    unsafe {
        let Some(slot) = new_slot(state) else {
            return lua_pushnumber(state, number);
        };
        (*slot).content.number = number;
        (*slot).tag = LUA_TNUMBER;
    }
}

/// `lua_pushvalue`
#[inline(always)]
pub(super) unsafe fn push_copy(state: *mut lua_State, index: c_int) {
    unsafe {
        let value = value_at(state, index);
        if (*value).tag != LUA_TNONE
            && let Some(slot) = new_slot(state)
        {
            return slot.copy_from_nonoverlapping(value, 1);
        }
        lua_pushvalue(state, index);
    }
}

/// Reads the first byte of a kept object, which brings it into the processor's cache.
/// `registry` must be the address of a living registry.
#[inline(always)]
pub(super) unsafe fn touch_kept(registry: *const c_void, key: c_int) -> u8 {
    let registry = registry.cast::<RawTable>();
    unsafe {
        if !(1..=(*registry).array_size).contains(&key) {
            return 0;
        }
        let value = (*registry).array.add(key as usize - 1);
        // The types that are objects begin with text.
        if (*value).tag < LUA_TSTRING {
            return 0;
        }
        (*(*value).content.object.cast::<Header>()).tag
    }
}

/// `lua_getref`. `registry` must be the address of the state's registry.
#[inline(always)]
pub(super) unsafe fn push_kept(state: *mut lua_State, registry: *const c_void, key: c_int) {
    let registry = registry.cast::<RawTable>();
    unsafe {
        if (1..=(*registry).array_size).contains(&key)
            && let Some(slot) = new_slot(state)
        {
            return slot.copy_from_nonoverlapping((*registry).array.add(key as usize - 1), 1);
        }
        lua_rawgeti_(state, LUA_REGISTRYINDEX, key);
    }
}
