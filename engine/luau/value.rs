//! Handles to the values on Luau's stack. Reading one never allocates, raises or runs a script.

use super::layout;
use mlua::ffi::*;
use std::{ffi::c_int, marker::PhantomData};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Type {
    Nil,
    Boolean,
    Number,
    Vector,
    Text,
    Table,
    Function,
    Userdata,
    Coroutine,
}

/// Any Lua value. It stays in its slot, unchanged and alive, for as long as the scope `'s` lasts.
#[derive(Clone, Copy)]
pub struct Value<'s> {
    pub(super) state: *mut lua_State,
    pub(super) index: c_int,
    scope: PhantomData<&'s ()>,
}

/// A value that is known to be a table.
#[derive(Clone, Copy)]
pub struct Table<'s>(pub(super) Value<'s>);

// SAFETY: for every block here, `Value::new` has been promised that the slot is there.
impl<'s> Value<'s> {
    /// # Safety
    /// For all of `'s`, the index must name the same value whenever safe code can use the result,
    /// but for a number that is replaced by another. It must be above 0, or an upvalue's.
    #[inline]
    pub(super) unsafe fn new(state: *mut lua_State, index: c_int) -> Self {
        Self {
            state,
            index,
            scope: PhantomData,
        }
    }

    #[inline]
    fn tag(self) -> c_int {
        unsafe { layout::tag(self.state, self.index) }
    }

    #[inline]
    pub fn type_of(self) -> Type {
        match self.tag() {
            LUA_TNONE | LUA_TNIL => Type::Nil,
            LUA_TBOOLEAN => Type::Boolean,
            LUA_TNUMBER => Type::Number,
            LUA_TVECTOR => Type::Vector,
            LUA_TSTRING => Type::Text,
            LUA_TTABLE => Type::Table,
            LUA_TFUNCTION => Type::Function,
            LUA_TTHREAD => Type::Coroutine,
            _ => Type::Userdata,
        }
    }

    #[inline]
    pub fn is_nil(self) -> bool {
        self.tag() <= LUA_TNIL
    }

    #[inline]
    pub fn is_function(self) -> bool {
        self.tag() == LUA_TFUNCTION
    }

    /// Whether Lua's `if` would take it.
    #[inline]
    pub fn is_truthy(self) -> bool {
        unsafe { lua_toboolean(self.state, self.index) != 0 }
    }

    #[inline]
    pub fn as_table(self) -> Option<Table<'s>> {
        (self.tag() == LUA_TTABLE).then_some(Table(self))
    }

    /// Text is not read as a number.
    #[inline]
    pub fn as_number(self) -> Option<f64> {
        unsafe { layout::number(self.state, self.index) }
    }

    /// As Lua's own functions do, this reads text as a number. Anything else gives 0.
    #[inline]
    pub fn coerced_number(self) -> f64 {
        self.as_number()
            .unwrap_or_else(|| unsafe { lua_tonumber(self.state, self.index) })
    }

    pub fn as_vector(self) -> Option<[f32; 3]> {
        unsafe {
            lua_tovector(self.state, self.index)
                .cast::<[f32; 3]>()
                .as_ref()
        }
        .copied()
    }

    /// Text with its [atom](super::VmHost::atom), if it has one.
    #[inline]
    pub fn as_text_and_atom(self) -> Option<(&'s [u8], Option<u8>)> {
        // A string neither moves nor changes, and its slot keeps it alive.
        let (text, atom) = unsafe { layout::text(self.state, self.index) }?;
        Some((text, u8::try_from(atom).ok()))
    }

    /// A number is not read as text.
    #[inline]
    pub fn as_bytes(self) -> Option<&'s [u8]> {
        self.as_text_and_atom().map(|(text, _)| text)
    }

    /// Text, if it is UTF-8.
    pub fn as_str(self) -> Option<&'s str> {
        str::from_utf8(self.as_bytes()?).ok()
    }

    /// Tells living tables, functions, userdata and strings apart. Equal strings have one address.
    /// It differs from run to run, so it must never reach a script or a hash.
    #[inline]
    pub fn address(self) -> usize {
        unsafe { lua_topointer(self.state, self.index) }.addr()
    }

    /// Lua's `rawequal`.
    pub fn equals(self, other: Value) -> bool {
        if self.is_nil() {
            return other.is_nil();
        }
        unsafe { lua_rawequal(self.state, self.index, other.index) != 0 }
    }
}

// SAFETY: for every block here, `index` has found a table in the slot.
impl<'s> Table<'s> {
    /// The type is checked again, since a caught panic may have left another call's slots in view.
    fn index(self) -> c_int {
        assert!(
            self.0.tag() == LUA_TTABLE,
            "a table was used after a panic had been caught"
        );
        self.0.index
    }

    #[inline]
    pub fn value(self) -> Value<'s> {
        self.0
    }

    /// Lua's `rawlen`.
    pub fn length(self) -> usize {
        unsafe { lua_objlen(self.0.state, self.index()) }
    }

    /// From now on, writing to it raises an error.
    pub fn freeze(self) {
        unsafe { lua_setreadonly(self.0.state, self.index(), 1) }
    }

    pub fn is_frozen(self) -> bool {
        unsafe { lua_getreadonly(self.0.state, self.index()) != 0 }
    }

    /// Lets code that runs under these globals cache what it reads from them.
    pub fn trust_as_globals(self) {
        unsafe { lua_setsafeenv(self.0.state, self.index(), 1) }
    }
}
