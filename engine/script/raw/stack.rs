//! Values on Luau's stack.

use super::vm::Meter;
use crate::{
    script::host::Host,
    sim::{Cell, Direction, EntityId, KindId, Map, Slot},
};
use mlua::ffi::*;
use std::{
    cell,
    ffi::{CStr, c_int},
    marker::PhantomData,
};

const ENTITY: c_int = 1;
const MAP: c_int = 2;

/// How many values a binding left on the stack, or what was wrong with the call.
pub type Returns = Result<i32, String>;

/// A function that scripts can call. It captures nothing, so its type is all that Luau has to keep.
pub trait Binding: for<'a> Fn(Lua<'a>, &'a Host) -> Returns + Copy + 'static {}

impl<F: for<'a> Fn(Lua<'a>, &'a Host) -> Returns + Copy + 'static> Binding for F {}

/// Keeps a value alive until it is released. The default is `nil`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Ref(pub i32);

impl Ref {
    pub fn is_some(self) -> bool {
        self.0 != LUA_REFNIL
    }
}

/// What an entity's Lua value holds.
pub struct Handle {
    pub id: EntityId,
    pub kind: cell::Cell<KindId>,
    /// `Err` once it has left the world, with where it stood and faced.
    pub slot: cell::Cell<Result<Slot, (Cell, Direction)>>,
    /// Its own fields, while it is in the world and has any.
    pub fields: cell::Cell<Ref>,
}

#[derive(Clone, Copy)]
pub enum Value<'a> {
    Nil,
    Bool(bool),
    Number(f64),
    Text(&'a [u8]),
    Table,
    Function,
    Entity(&'a Handle),
    Map(&'a Map),
    Other,
}

#[derive(Clone, Copy)]
pub struct Lua<'a>(pub(super) *mut lua_State, pub(super) PhantomData<&'a Host>);

unsafe extern "C-unwind" fn trampoline<F: Binding>(state: *mut lua_State) -> c_int {
    const { assert!(size_of::<F>() == 0) };
    let lua = Lua(state, PhantomData);
    // SAFETY: `F` has no bytes, and `push_function` was given a value of it.
    let binding: F = unsafe { std::mem::zeroed() };
    binding(lua, lua.host()).unwrap_or_else(|message| lua.refuse(message))
}

unsafe extern "C" fn drop_map(state: *mut lua_State, map: *mut std::ffi::c_void) {
    // SAFETY: Luau calls this once for each value with the tag `MAP`, which `push_map` wrote.
    unsafe { Meter::of(state).release(map.cast::<Map>().read().bytes()) };
}

// SAFETY: for all of these, the state outlives `'a`, and callers keep the module's rules.
impl<'a> Lua<'a> {
    pub const GLOBALS: i32 = LUA_GLOBALSINDEX;
    pub const ALL_RESULTS: i32 = LUA_MULTRET;

    pub const fn upvalue(number: i32) -> i32 {
        lua_upvalueindex(number)
    }

    #[inline]
    pub fn host(self) -> &'a Host {
        unsafe { &*(*lua_callbacks(self.0)).userdata.cast() }
    }

    #[inline]
    pub fn top(self) -> i32 {
        unsafe { lua_gettop(self.0) }
    }

    #[inline]
    pub fn set_top(self, top: i32) {
        unsafe { lua_settop(self.0, top) }
    }

    #[inline]
    pub fn pop(self, count: i32) {
        self.set_top(-count - 1);
    }

    pub fn absolute(self, index: i32) -> i32 {
        unsafe { lua_absindex(self.0, index) }
    }

    #[inline]
    pub fn copy(self, index: i32) {
        unsafe { lua_pushvalue(self.0, index) }
    }

    /// Pops the top value into a place.
    pub fn replace(self, index: i32) {
        unsafe { lua_replace(self.0, index) }
    }

    /// Moves the top value down to a place.
    pub fn insert(self, index: i32) {
        unsafe { lua_insert(self.0, index) }
    }

    #[inline]
    pub fn push(self, value: impl Push) {
        value.push_to(self);
    }

    /// Returns one value from a binding.
    #[inline]
    pub fn give(self, value: impl Push) -> Returns {
        self.push(value);
        Ok(1)
    }

    #[inline]
    pub fn value(self, index: i32) -> Value<'a> {
        match unsafe { lua_type(self.0, index) } {
            LUA_TNONE | LUA_TNIL => Value::Nil,
            LUA_TBOOLEAN => Value::Bool(self.is_true(index)),
            LUA_TNUMBER => Value::Number(unsafe { lua_tonumber(self.0, index) }),
            LUA_TSTRING => Value::Text(self.text(index).unwrap_or_default()),
            LUA_TTABLE => Value::Table,
            LUA_TFUNCTION => Value::Function,
            _ => self
                .handle(index)
                .map(Value::Entity)
                .or_else(|| self.map(index).map(Value::Map))
                .unwrap_or(Value::Other),
        }
    }

    #[inline]
    pub fn is_nil(self, index: i32) -> bool {
        unsafe { lua_type(self.0, index) <= LUA_TNIL }
    }

    #[inline]
    pub fn is_table(self, index: i32) -> bool {
        unsafe { lua_type(self.0, index) == LUA_TTABLE }
    }

    #[inline]
    pub fn is_function(self, index: i32) -> bool {
        unsafe { lua_type(self.0, index) == LUA_TFUNCTION }
    }

    #[inline]
    pub fn is_true(self, index: i32) -> bool {
        unsafe { lua_toboolean(self.0, index) != 0 }
    }

    /// Text is not read as a number.
    #[inline]
    pub fn number(self, index: i32) -> Option<f64> {
        unsafe { (lua_type(self.0, index) == LUA_TNUMBER).then(|| lua_tonumber(self.0, index)) }
    }

    /// In one call, where `number` takes two: as Lua's own functions do, it reads text, and else gives 0.
    #[inline]
    pub fn coerced_number(self, index: i32) -> f64 {
        unsafe { lua_tonumber(self.0, index) }
    }

    /// Text, with its place among the [atoms](crate::script::atoms) or -1.
    #[inline]
    pub fn atom(self, index: i32) -> Option<(&'a [u8], i32)> {
        let (mut length, mut atom) = (0, -1);
        let start = unsafe { lua_tolstringatom(self.0, index, &mut length, &mut atom) };
        (!start.is_null()).then(|| {
            (
                unsafe { std::slice::from_raw_parts(start.cast(), length) },
                atom,
            )
        })
    }

    #[inline]
    pub fn text(self, index: i32) -> Option<&'a [u8]> {
        self.atom(index).map(|(text, _)| text)
    }

    /// The name and atom of the method that `__namecall` was called for.
    #[inline]
    pub fn method(self) -> (impl FnOnce() -> String, i32) {
        let mut atom = -1;
        let name = unsafe { lua_namecallatom(self.0, &mut atom) };
        (move || super::debug::string(name), atom)
    }

    /// Replaces a value by what `tostring` makes of it.
    pub fn stringify(self, index: i32) -> String {
        unsafe { luaL_tolstring(self.0, index, std::ptr::null_mut()) };
        let text = String::from_utf8_lossy(self.text(-1).unwrap_or_default()).into_owned();
        self.pop(1);
        text
    }

    /// Tells tables, functions and userdata apart. It must never reach a script or a hash.
    #[inline]
    pub fn address(self, index: i32) -> usize {
        unsafe { lua_topointer(self.0, index) as usize }
    }

    #[inline]
    pub fn handle(self, index: i32) -> Option<&'a Handle> {
        unsafe {
            lua_touserdatatagged(self.0, index, ENTITY)
                .cast::<Handle>()
                .as_ref()
        }
    }

    pub fn push_handle(self, handle: Handle) {
        unsafe {
            lua_newuserdatataggedwithmetatable(self.0, size_of::<Handle>(), ENTITY)
                .cast::<Handle>()
                .write(handle)
        }
    }

    #[inline]
    pub fn map(self, index: i32) -> Option<&'a Map> {
        unsafe {
            lua_touserdatatagged(self.0, index, MAP)
                .cast::<Map>()
                .as_ref()
        }
    }

    /// Its cells count as the scripts' memory, and hurry the collector along.
    pub fn push_map(self, map: Map) {
        unsafe {
            lua_gc(self.0, LUA_GCSTEP, (map.bytes() >> 12) as c_int + 1);
            let place = lua_newuserdatataggedwithmetatable(self.0, size_of::<Map>(), MAP);
            Meter::of(self.0).charge(map.bytes());
            place.cast::<Map>().write(map);
        }
    }

    /// Pops the metatables of maps and then of entities. Call it once.
    pub fn set_class_metatables(self) {
        unsafe {
            lua_setuserdatametatable(self.0, MAP);
            lua_setuserdatametatable(self.0, ENTITY);
            lua_setuserdatadtor(self.0, MAP, Some(drop_map));
        }
    }

    /// Pops that many upvalues.
    pub fn push_function<F: Binding>(self, name: &'static CStr, upvalues: i32, _: F) {
        unsafe { lua_pushcclosurek(self.0, trampoline::<F>, name.as_ptr(), upvalues, None) }
    }

    #[inline]
    pub fn new_table(self, items: usize, fields: usize) {
        unsafe { lua_createtable(self.0, items as c_int, fields as c_int) }
    }

    /// Pushes a copy that is not frozen, with the same metatable.
    pub fn clone_table(self, table: i32) {
        unsafe { lua_clonetable(self.0, table) }
    }

    pub fn clear_table(self, table: i32) {
        unsafe { lua_cleartable(self.0, table) }
    }

    pub fn length(self, table: i32) -> usize {
        unsafe { lua_objlen(self.0, table) }
    }

    /// Replaces the key on top by its value, and tells whether there is one. No table access here
    /// runs a metamethod.
    #[inline]
    pub fn get(self, table: i32) -> bool {
        unsafe { lua_rawget(self.0, table) != LUA_TNIL }
    }

    #[inline]
    pub fn get_item(self, table: i32, number: usize) -> bool {
        unsafe { lua_rawgeti_(self.0, table, number as c_int) != LUA_TNIL }
    }

    #[inline]
    pub fn get_field(self, table: i32, name: &CStr) -> bool {
        unsafe { lua_rawgetfield(self.0, table, name.as_ptr()) != LUA_TNIL }
    }

    /// Pops a value and its key into a table.
    #[inline]
    pub fn set(self, table: i32) {
        unsafe { lua_rawset(self.0, table) }
    }

    #[inline]
    pub fn set_item(self, table: i32, number: usize) {
        unsafe { lua_rawseti_(self.0, table, number as c_int) }
    }

    #[inline]
    pub fn set_field(self, table: i32, name: &CStr) {
        unsafe { lua_rawsetfield(self.0, table, name.as_ptr()) }
    }

    /// Sets a field of the table on top.
    #[inline]
    pub fn put(self, name: &CStr, value: impl Push) {
        self.push(value);
        self.set_field(-2, name);
    }

    /// Visits a table in no defined order, with each key at -2 and its value at -1.
    #[inline]
    pub fn each<E>(self, table: i32, mut visit: impl FnMut() -> Result<(), E>) -> Result<(), E> {
        let (table, top) = (self.absolute(table), self.top());
        let mut place = 0;
        loop {
            place = unsafe { lua_rawiter(self.0, table, place) };
            if place < 0 {
                return Ok(());
            }
            let result = visit();
            self.set_top(top);
            result?;
        }
    }

    /// As [`Self::each`], where nothing can go wrong.
    #[inline]
    pub fn for_each(self, table: i32, mut visit: impl FnMut()) {
        let Ok(()) = self.each::<std::convert::Infallible>(table, || {
            visit();
            Ok(())
        });
    }

    pub fn freeze(self, table: i32) {
        unsafe { lua_setreadonly(self.0, table, 1) }
    }

    pub fn is_frozen(self, table: i32) -> bool {
        unsafe { lua_getreadonly(self.0, table) != 0 }
    }

    /// Lets code that runs under these globals cache what it reads from them.
    pub fn trust_globals(self, table: i32) {
        unsafe { lua_setsafeenv(self.0, table, 1) }
    }

    /// Pushes the metatable only if there is one.
    pub fn get_metatable(self, index: i32) -> bool {
        unsafe { lua_getmetatable(self.0, index) != 0 }
    }

    /// Pops a table or `nil`.
    pub fn set_metatable(self, index: i32) {
        unsafe { lua_setmetatable(self.0, index) };
    }

    pub fn keep(self, index: i32) -> Ref {
        Ref(unsafe { lua_ref(self.0, index) })
    }

    /// Pops the top value and keeps it.
    pub fn take(self) -> Ref {
        let kept = self.keep(-1);
        self.pop(1);
        kept
    }

    pub fn release(self, kept: Ref) {
        unsafe { lua_unref(self.0, kept.0) };
    }

    #[inline]
    pub fn call(self, arguments: i32, results: i32) {
        unsafe { lua_call(self.0, arguments, results) }
    }

    /// Pushes a chunk that runs under these globals. Only the compiler's output may come here.
    pub fn load(self, name: &str, bytecode: &[u8], globals: i32) -> Result<(), String> {
        let name = std::ffi::CString::new(format!("={name}")).unwrap_or_default();
        // Luau looks up a chunk's globals once, as it loads, but only in the thread's own table.
        let (globals, result) = (self.absolute(globals), self.top() + 1);
        self.copy(Self::GLOBALS);
        self.copy(globals);
        self.replace(Self::GLOBALS);
        let status = unsafe {
            luau_load(
                self.0,
                name.as_ptr(),
                bytecode.as_ptr().cast(),
                bytecode.len(),
                0,
            )
        };
        self.insert(result);
        self.replace(Self::GLOBALS);
        match status {
            0 => Ok(()),
            _ => Err(self.stringify(-1)),
        }
    }

    pub fn collect_garbage(self) {
        unsafe { lua_gc(self.0, LUA_GCCOLLECT, 0) };
    }

    /// Raises a binding's error, under its name and at its caller's line.
    #[cold]
    fn refuse(self, message: String) -> ! {
        let name = self.function_name();
        let place = self
            .frames()
            .next()
            .map(|frame| format!("{}:{}: ", frame.file, frame.line))
            .unwrap_or_default();
        self.raise(&if name.is_empty() || name.starts_with("__") {
            format!("{place}{message}")
        } else {
            format!("{place}{name}: {message}")
        })
    }

    pub(super) fn raise(self, message: &str) -> ! {
        self.push(message);
        unsafe { lua_error(self.0) }
    }
}

pub trait Push {
    fn push_to(self, lua: Lua);
}

macro_rules! push {
    ($($type:ty: |$value:pat_param, $lua:ident| $body:expr;)*) => {$(
        impl Push for $type {
            #[inline]
            #[allow(unused_unsafe, reason = "some types go through others")]
            fn push_to(self, $lua: Lua) {
                let $value = self;
                // SAFETY: pushing needs only a live state.
                unsafe { $body };
            }
        }
    )*};
}

push! {
    (): |(), lua| lua_pushnil(lua.0);
    bool: |value, lua| lua_pushboolean(lua.0, value.into());
    f64: |value, lua| lua_pushnumber(lua.0, value);
    f32: |value, lua| lua_pushnumber(lua.0, value.into());
    i32: |value, lua| lua_pushnumber(lua.0, value.into());
    u32: |value, lua| lua_pushnumber(lua.0, value.into());
    u64: |value, lua| lua_pushnumber(lua.0, value as f64);
    usize: |value, lua| lua_pushnumber(lua.0, value as f64);
    &[u8]: |text, lua| lua_pushlstring_(lua.0, text.as_ptr().cast(), text.len());
    &str: |text, lua| lua.push(text.as_bytes());
    String: |text, lua| lua.push(text.as_bytes());
    Direction: |direction, lua| lua.push(direction.name());
    Ref: |kept, lua| lua_rawgeti_(lua.0, LUA_REGISTRYINDEX, kept.0);
}

impl<T: Push> Push for Option<T> {
    #[inline]
    fn push_to(self, lua: Lua) {
        match self {
            Some(value) => lua.push(value),
            None => lua.push(()),
        }
    }
}
