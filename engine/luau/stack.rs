//! One scope of Luau's stack.

use super::{
    calls::Calls,
    identity::Identities,
    layout,
    operand::{Operand, Origin},
    shared::{Budget, Overrun, Shared},
    value::{Table, Value},
};
use mlua::ffi::*;
use std::{cell::Cell, ffi::c_int, marker::PhantomData};

/// Stands for the top while the stack is being changed. If an error or a panic unwinds from there,
/// it stays, and so a scope whose stack is in an unknown state can do nothing more.
const UNKNOWN: c_int = -1;

/// No function has so many upvalues, so Luau reads this index as "no value".
const ABSENT: c_int = lua_upvalueindex(256);

/// A running VM whose host is an `H`, seen from one scope. The values that its methods give stay on
/// the stack until the scope ends, so a loop opens a [scope](Self::scope) for each turn.
///
/// A method that allocates can raise a Lua error, as can a write to a frozen table. That unwinds to
/// the nearest `pcall`, or to [`Vm::run`](super::Vm::run).
pub struct Lua<'s, H> {
    state: *mut lua_State,
    pub(super) shared: &'s Shared,
    top: Cell<c_int>,
    argument_count: c_int,
    /// Bindings were made for exactly this host, so no subtype may stand in for it.
    host: PhantomData<&'s Cell<H>>,
}

impl<'s, H> Lua<'s, H> {
    /// The scope of a C function that Luau has just called.
    ///
    /// # Safety
    /// The state must belong to a `Vm<H>`. The function must not return within `'s`, and must not
    /// change its stack meanwhile but through the result.
    #[inline]
    pub(super) unsafe fn enter(state: *mut lua_State) -> Self {
        // SAFETY: the caller vouches for the state.
        let (shared, top) = unsafe { (Shared::of(state), layout::top(state)) };
        Self {
            state,
            shared,
            top: Cell::new(top),
            argument_count: top,
            host: PhantomData,
        }
    }

    #[inline]
    pub fn host(&self) -> &'s H {
        // SAFETY: `Vm<H>` has set the pointer, and outlives every scope.
        unsafe { &*self.shared.host.cast() }
    }

    #[inline]
    pub(super) fn top(&self) -> c_int {
        let top = self.top.get();
        assert!(
            top != UNKNOWN,
            "Lua's stack was used after a panic had been caught"
        );
        top
    }

    /// Every change to the stack goes through here. `change` leaves it `growth` values higher.
    #[inline(always)]
    pub(super) fn with_stack<T>(
        &self,
        growth: c_int,
        change: impl FnOnce(*mut lua_State) -> T,
    ) -> T {
        let top = self.top();
        self.top.set(UNKNOWN);
        let result = change(self.state);
        self.top.set(top + growth);
        result
    }

    /// As [`Self::with_stack`], where only Luau knows the growth.
    pub(super) fn with_open_stack(&self, change: impl FnOnce(*mut lua_State)) {
        self.with_stack(0, change);
        // SAFETY: the state is running.
        self.top.set(unsafe { lua_gettop(self.state) });
    }

    /// The value so many slots below the top.
    #[inline]
    pub(super) fn below_top(&self, depth: c_int) -> Value<'s> {
        let index = self.top() - depth;
        assert!(depth >= 0 && index >= 1);
        // SAFETY: the slot is this scope's or an outer one's, and none is replaced or taken away.
        unsafe { Value::new(self.state, index) }
    }

    /// Pushes an operand from within [`Self::with_stack`], which must count it.
    #[inline(always)]
    pub(super) fn push_uncounted(&self, operand: Operand) {
        let state = self.state;
        // SAFETY: Luau grows the stack, a slot is on this stack, and any key can be looked up.
        unsafe {
            match operand.0 {
                Origin::Nil => lua_pushnil(state),
                Origin::Boolean(flag) => lua_pushboolean(state, flag.into()),
                Origin::Number(number) => layout::push_number(state, number),
                Origin::Text(text) => lua_pushlstring_(state, text.as_ptr().cast(), text.len()),
                Origin::Slot(value) => layout::push_copy(state, value.index),
                Origin::Registry(owner, key) => {
                    assert!(
                        std::ptr::eq(owner, self.shared),
                        "this belongs to another VM"
                    );
                    layout::push_kept(state, self.shared.registry.get(), key);
                }
            }
        }
    }

    /// Puts a value on the stack.
    #[inline(always)]
    pub fn push<'a>(&self, operand: impl Into<Operand<'a>>) -> Value<'s> {
        let operand = operand.into();
        self.with_stack(
            1,
            #[inline(always)]
            |_| self.push_uncounted(operand),
        );
        self.below_top(0)
    }

    /// Brings a kept value into the processor's cache. The result means nothing, but must be used.
    #[inline(always)]
    pub fn touch(&self, operand: Operand) -> u8 {
        match operand.0 {
            // SAFETY: the VM is running, and any key can be looked up.
            Origin::Registry(_, key) => unsafe {
                layout::touch_kept(self.shared.registry.get(), key)
            },
            _ => 0,
        }
    }

    /// Runs `body` in a scope of its own, and then takes its values off the stack.
    #[inline(always)]
    pub fn scope<T>(&mut self, body: impl FnOnce(&mut Lua<H>) -> T) -> T {
        let top = self.top();
        self.with_stack(0, |state| {
            let mut inner = Lua {
                top: Cell::new(top),
                ..*self
            };
            let result = body(&mut inner);
            if inner.top() != top {
                // SAFETY: only the inner scope's slots go, and nothing of its lifetime is left.
                unsafe { lua_settop(state, top) };
            }
            result
        })
    }

    /// How many arguments the running function was given.
    #[inline]
    pub fn argument_count(&self) -> i32 {
        self.argument_count
    }

    /// An argument of the running function, counting from 1. One that was not given is `nil`.
    #[inline]
    pub fn argument(&self, number: i32) -> Value<'s> {
        let is_given = (1..=self.argument_count).contains(&number);
        // SAFETY: arguments lie below every scope's slots.
        unsafe { Value::new(self.state, if is_given { number } else { ABSENT }) }
    }

    /// An upvalue of the running function, counting from 1. One that it lacks is `nil`.
    #[inline]
    pub fn upvalue(&self, number: u8) -> Value<'s> {
        let index = if number == 0 {
            ABSENT
        } else {
            lua_upvalueindex(number.into())
        };
        // SAFETY: only `set_upvalue` changes an upvalue, and only from one number to another.
        unsafe { Value::new(self.state, index) }
    }

    /// Changes an upvalue that is a number. It panics on any other, which might be on loan.
    #[inline]
    pub fn set_upvalue(&self, number: u8, value: f64) {
        let upvalue = self.upvalue(number);
        assert!(
            upvalue.as_number().is_some(),
            "only a number can be replaced"
        );
        // SAFETY: the upvalue exists, and nothing can be borrowed from a number.
        self.with_stack(0, |state| unsafe {
            lua_pushnumber(state, value);
            lua_replace(state, upvalue.index);
        });
    }

    /// The globals that hold the standard library.
    pub fn standard_globals(&self) -> Table<'s> {
        // SAFETY: that index is always there, and always a table.
        self.with_stack(1, |state| unsafe { lua_pushvalue(state, LUA_GLOBALSINDEX) });
        Table(self.below_top(0))
    }

    /// The calls that led here.
    pub fn calls(&self) -> Calls<'s> {
        // SAFETY: the thread is running for all of `'s`.
        unsafe { Calls::new(self.state) }
    }
}

/// The limits on time and memory, and what stands in for addresses.
impl<'s, H> Lua<'s, H> {
    /// Starts a budget afresh. It lasts until the end of the run.
    pub fn allow(&self, budget: Budget) {
        self.shared.alarm.set(Some(budget.time));
        self.shared.timesheet.take();
        self.shared.meter.replace_limit(Some(budget.live_bytes));
    }

    /// Does work that is not the script's own, and takes nothing from its budget. If the work
    /// raises an error, the run must end.
    pub fn outside_budget<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let shared = self.shared;
        let limit = shared.meter.replace_limit(None);
        let result = shared.alarm.paused(|| work(self));
        shared.meter.replace_limit(limit);
        result
    }

    #[inline]
    pub fn overrun(&self) -> Option<Overrun> {
        self.shared.overrun()
    }

    /// Returns a test of whether the script is still within its budget, for long work during which
    /// this scope is borrowed.
    pub fn budget_test(&self) -> impl Fn() -> bool + use<'s, H> {
        let shared = self.shared;
        move || shared.overrun().is_none()
    }

    /// Has the host's `on_interrupt` called at the script's next loop, call or return.
    pub fn interrupt(&self) {
        self.shared.alarm.ring();
    }

    /// Collects the garbage if there is much, and so finds out whether memory is overrun.
    #[inline]
    pub fn collect_if_due(&self) {
        if self.shared.meter.is_collection_due() {
            // SAFETY: every value that Rust can name is in a slot or in the registry.
            self.with_stack(0, |state| unsafe { self.shared.collect(state) });
        }
    }

    /// Collects the garbage if so much memory is in use that garbage could matter.
    pub fn collect_if_large(&self) {
        const LARGE: usize = 64 << 20;
        if self.shared.meter.bytes() > LARGE {
            // SAFETY: every value that Rust can name is in a slot or in the registry.
            self.with_stack(0, |state| unsafe { self.shared.collect(state) });
        }
    }

    /// Numbers objects afresh from here on. The same label and the same steps give the same
    /// [identities](super::Identity), in any VM.
    pub fn begin_era(&self, label: u64) {
        self.shared.identities.borrow_mut().begin_era(label);
    }

    /// Makes an object come last in the order of keys, unless its identity is lasting.
    pub fn order_last(&self, object: Value) {
        let address = std::ptr::without_provenance(object.address());
        self.shared.identify(address, Identities::put_last);
    }

    /// Does work that leaves the order of keys as it was, even if it raises an error.
    pub fn preserving_identities<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        struct PutBack<'a>(&'a Shared);
        impl Drop for PutBack<'_> {
            fn drop(&mut self) {
                self.0.identities.borrow_mut().put_back();
            }
        }
        self.shared.identities.borrow_mut().preserve();
        let _put_back = PutBack(self.shared);
        work(self)
    }

    /// Sets whether objects that get an identity keep it through later eras, as they do before the
    /// first. Returns what was set before.
    pub fn set_identities_lasting(&self, are_lasting: bool) -> bool {
        std::mem::replace(
            &mut self.shared.identities.borrow_mut().are_lasting,
            are_lasting,
        )
    }
}
