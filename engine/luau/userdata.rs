//! Rust values that live in Lua.

use super::{
    layout,
    shared::Shared,
    stack::Lua,
    value::{Table, Value},
};
use mlua::ffi::*;
use std::{
    any::TypeId,
    ffi::{c_int, c_void},
};

/// A type that scripts can hold.
pub trait Userdata: 'static {
    /// A number below 4 that no other type in the VM has. The tag 0 is for a type that the host
    /// tells apart by itself, since its values get no [identity](super::Identity) as keys.
    const TAG: u8;

    /// The memory that it owns outside Lua, which counts as the scripts'.
    fn owned_bytes(&self) -> usize {
        0
    }
}

unsafe extern "C" fn destroy<U: Userdata>(state: *mut lua_State, place: *mut c_void) {
    // SAFETY: Luau calls this once for each value with the tag, which `new_userdata` wrote.
    let (shared, value) = unsafe { (Shared::of(state), place.cast::<U>().read()) };
    shared.meter.release(value.owned_bytes());
    shared.forget_identity(place);
}

impl<'s, H> Lua<'s, H> {
    #[inline]
    fn has_class<U: Userdata>(&self) -> bool {
        self.shared.classes[usize::from(U::TAG)].get() == Some(TypeId::of::<U>())
    }

    /// Gives a type its metatable. It panics if the type's tag is taken.
    pub fn register_class<U: Userdata>(&self, metatable: Table) {
        const { assert!(align_of::<U>() <= 8, "Luau aligns userdata to 8 bytes") };
        let class = &self.shared.classes[usize::from(U::TAG)];
        assert!(class.get().is_none(), "two kinds of userdata have one tag");
        self.with_stack(0, |state| {
            self.push_uncounted(metatable.into());
            // SAFETY: the tag is within Luau's range, and has no metatable and no values yet.
            unsafe {
                lua_setuserdatametatable(state, U::TAG.into());
                if U::TAG != 0 || std::mem::needs_drop::<U>() {
                    lua_setuserdatadtor(state, U::TAG.into(), Some(destroy::<U>));
                }
            }
        });
        class.set(Some(TypeId::of::<U>()));
    }

    /// Moves a value into Lua. It panics unless the type has been registered.
    pub fn new_userdata<U: Userdata>(&self, value: U) -> Value<'s> {
        assert!(
            self.has_class::<U>(),
            "this kind of userdata is not registered"
        );
        let owned_bytes = value.owned_bytes();
        // SAFETY: the place has the type's size and alignment, and is written before Luau can run.
        self.with_stack(1, |state| unsafe {
            if owned_bytes > 0 {
                // Luau does not see that memory, so its collector must be hurried along.
                lua_gc(
                    state,
                    LUA_GCSTEP,
                    (owned_bytes >> 12).min(1 << 20) as c_int + 1,
                );
            }
            let place = lua_newuserdatataggedwithmetatable(state, size_of::<U>(), U::TAG.into());
            place.cast::<U>().write(value);
        });
        self.shared.charge(owned_bytes);
        self.below_top(0)
    }

    /// The Rust value in a Lua value, if it is of this type.
    #[inline]
    pub fn userdata<'v, U: Userdata>(&self, value: Value<'v>) -> Option<&'v U> {
        if !self.has_class::<U>() {
            return None;
        }
        // SAFETY: only `new_userdata::<U>` makes values with this tag, since scripts can make none
        // below Luau's limit. They never move, and the slot keeps this one alive.
        unsafe {
            layout::userdata(value.state, value.index, U::TAG)?
                .cast::<U>()
                .as_ref()
        }
    }
}
