//! Loading, calling and looking into functions, and Rust functions that scripts can call.

use super::{
    calls::{FunctionInfo, owned_text},
    compiler::Bytecode,
    layout, library,
    location::Location,
    operand::{Operand, Origin},
    stack::Lua,
    timekeeping,
    value::{Table, Value},
};
use mlua::ffi::*;
use std::ffi::{CStr, CString, c_int};

/// How many values from the top of the stack a binding returns.
pub struct ResultCount(c_int);

/// What a binding returns, or what was wrong with the call.
pub type Returns = Result<ResultCount, String>;

/// For a binding that returns no value.
pub const NOTHING: Returns = Ok(ResultCount(0));

unsafe extern "C-unwind" fn trampoline<H, F>(state: *mut lua_State) -> c_int
where
    F: Fn(&mut Lua<H>) -> Returns + Copy + 'static,
{
    // SAFETY: only a `Lua<H>` makes this function. `F` is `Copy` and has no bytes, and
    // `new_closure` was given a value of it.
    let (mut lua, binding) = unsafe { (Lua::<H>::enter(state), std::mem::zeroed::<F>()) };
    let result = binding(&mut lua);
    if lua.shared.alarm.has_unnoted_time() {
        // SAFETY: the thread is still running this call.
        unsafe { timekeeping::note_running_work(state) };
    }
    match result {
        Ok(ResultCount(count)) => count.min(lua.top()),
        Err(message) => lua.refuse(&message),
    }
}

// SAFETY: for every block here, the growth that is given to `with_stack` is what the calls leave.
impl<'s, H> Lua<'s, H> {
    /// A function for scripts to call. Its errors begin with its name, unless that is empty or a
    /// metamethod's.
    pub fn new_function<F>(&self, name: &CStr, binding: F) -> Value<'s>
    where
        F: Fn(&mut Lua<H>) -> Returns + Copy + 'static,
    {
        self.new_closure(name, [], binding)
    }

    /// As [`Self::new_function`]. A binding can capture nothing, so what it needs is in upvalues.
    pub fn new_closure<F, const N: usize>(
        &self,
        name: &CStr,
        upvalues: [Operand; N],
        binding: F,
    ) -> Value<'s>
    where
        F: Fn(&mut Lua<H>) -> Returns + Copy + 'static,
    {
        self.new_closure_over(name, &upvalues, binding)
    }

    /// As [`Self::new_closure`], for a slice. It panics if that has 255 upvalues or more.
    pub fn new_closure_over<F>(&self, name: &CStr, upvalues: &[Operand], _: F) -> Value<'s>
    where
        F: Fn(&mut Lua<H>) -> Returns + Copy + 'static,
    {
        const { assert!(size_of::<F>() == 0, "a binding must not capture anything") };
        assert!(upvalues.len() < 255);
        let count = upvalues.len() as c_int;
        self.with_stack(1, |state| {
            for &upvalue in upvalues {
                self.push_uncounted(upvalue);
            }
            unsafe { lua_pushcclosurek(state, trampoline::<H, F>, name.as_ptr(), count, None) };
        });
        self.below_top(0)
    }

    /// Returns one value from a binding.
    #[inline(always)]
    pub fn give<'a>(&self, result: impl Into<Operand<'a>>) -> Returns {
        self.give_all([result.into()])
    }

    /// Returns several values from a binding.
    #[inline(always)]
    pub fn give_all<const N: usize>(&self, results: [Operand; N]) -> Returns {
        let first_index = self.top() - N as c_int + 1;
        let is_in_place = |(result, index): (&Operand, c_int)| matches!(result.0, Origin::Slot(value) if value.index == index);
        if !results.iter().zip(first_index..).all(is_in_place) {
            for result in results {
                self.push(result);
            }
        }
        Ok(ResultCount(N as c_int))
    }

    /// Raises a binding's error, under its name and at its caller's line.
    #[cold]
    fn refuse(&self, message: &str) -> ! {
        let mut text = String::new();
        if let Some(location) = self.calls().locations().next() {
            text += &format!("{location}: ");
        }
        let name = self.calls().function_name();
        if !name.is_empty() && !name.starts_with("__") {
            text += &format!("{name}: ");
        }
        text += message;
        self.push(&text);
        self.with_stack(0, |state| unsafe { lua_error(state) })
    }

    /// The name of the method that the running `__namecall` was called for.
    pub fn method_name(&self) -> String {
        self.with_stack(0, |state| unsafe {
            owned_text(lua_namecallatom(state, std::ptr::null_mut()))
        })
    }

    /// That name's [atom](super::VmHost::atom), if it has one.
    #[inline]
    pub fn method_atom(&self) -> Option<u8> {
        let atom = self.with_stack(0, |state| unsafe { layout::method_atom(state) });
        u8::try_from(atom).ok()
    }

    #[inline(always)]
    fn call_uncounted(
        &self,
        state: *mut lua_State,
        function: Operand,
        arguments: &[Operand],
        results: c_int,
    ) {
        self.push_uncounted(function);
        for &argument in arguments {
            self.push_uncounted(argument);
        }
        // Luau's stack holds at most a million values, so the count fits.
        unsafe { lua_call(state, arguments.len() as c_int, results) };
    }

    /// Calls a function, and gives its first `N` results. An error in it unwinds through here.
    #[inline(always)]
    pub fn call<'a, const N: usize>(
        &self,
        function: impl Into<Operand<'a>>,
        arguments: &[Operand],
    ) -> [Value<'s>; N] {
        const { assert!(N <= 8) };
        let function = function.into();
        let count = N as c_int;
        self.with_stack(
            count,
            #[inline(always)]
            |state| {
                if N > 1 {
                    unsafe { luaL_checkstack(state, count, c"results".as_ptr()) };
                }
                self.call_uncounted(state, function, arguments, count);
            },
        );
        std::array::from_fn(|at| self.below_top(count - 1 - at as c_int))
    }

    /// Calls a function without arguments, and gives all its results.
    pub fn call_for_all(&self, function: Value) -> Vec<Value<'s>> {
        let top = self.top();
        self.with_open_stack(|state| self.call_uncounted(state, function.into(), &[], LUA_MULTRET));
        (0..self.top() - top)
            .rev()
            .map(|depth| self.below_top(depth))
            .collect()
    }

    /// What `tostring` makes of a value. It may run a metamethod.
    pub fn stringify(&mut self, value: Value) -> String {
        self.scope(|lua| {
            lua.with_stack(1, |state| unsafe {
                library::push_as_text(state, value.index)
            });
            String::from_utf8_lossy(lua.below_top(0).as_bytes().unwrap_or_default()).into_owned()
        })
    }

    /// Makes a function of a chunk, which runs under these globals.
    pub fn load(
        &self,
        name: &str,
        bytecode: &Bytecode,
        globals: Table,
    ) -> Result<Value<'s>, String> {
        let name = CString::new(format!("={name}")).map_err(|error| error.to_string())?;
        let bytes = bytecode.bytes();
        // Luau looks up a chunk's globals once, as it loads, but only in the thread's own table.
        let status = self.with_stack(1, |state| unsafe {
            luaL_checkstack(state, 3, c"loading".as_ptr());
            lua_pushvalue(state, LUA_GLOBALSINDEX);
            lua_pushvalue(state, globals.0.index);
            lua_replace(state, LUA_GLOBALSINDEX);
            let status = luau_load(state, name.as_ptr(), bytes.as_ptr().cast(), bytes.len(), 0);
            lua_insert(state, -2);
            lua_replace(state, LUA_GLOBALSINDEX);
            status
        });
        let result = self.below_top(0);
        if status != 0 {
            return Err(String::from_utf8_lossy(result.as_bytes().unwrap_or_default()).into());
        }
        Ok(result)
    }

    /// Runs `read` with a copy of a Lua function on top of the stack. Gives `None` for any other
    /// value, a binding included.
    pub(super) fn with_lua_function<T>(
        &self,
        function: Value,
        read: impl FnOnce(*mut lua_State) -> T,
    ) -> Option<T> {
        if !function.is_function() {
            return None;
        }
        self.with_stack(0, |state| unsafe {
            if lua_iscfunction(state, function.index) != 0 {
                return None;
            }
            lua_pushvalue(state, function.index);
            let result = read(state);
            lua_pop(state, 1);
            Some(result)
        })
    }

    /// Where a function was written.
    pub fn definition(&self, function: Value) -> Option<Location> {
        self.with_lua_function(function, |state| {
            let info = unsafe { FunctionInfo::new(state, -1, c"s") }?;
            info.location(info.0.linedefined)
        })?
    }

    /// Whether a function can see more than this many arguments.
    pub fn takes_more_than(&self, function: Value, count: usize) -> bool {
        let info = self.with_lua_function(function, |state| unsafe {
            FunctionInfo::new(state, -1, c"a")
        });
        info.flatten()
            .is_none_or(|info| info.0.isvararg != 0 || usize::from(info.0.nparams) > count)
    }

    /// The name and value of a function's upvalue, counting from 1. Only an instrumented script's
    /// have names.
    pub fn upvalue_of(&self, function: Value, number: u8) -> Option<(String, Value<'s>)> {
        let name = self.with_stack(1, |state| unsafe {
            let name = lua_getupvalue(state, function.index, number.into());
            if name.is_null() {
                lua_pushnil(state);
                return None;
            }
            Some(owned_text(name))
        })?;
        Some((name, self.below_top(0)))
    }

    /// Turns a chunk, and every function in it, into machine code.
    ///
    /// That is done only on x86-64. Luau's code for ARM converts numbers that are out of range as
    /// that processor does, and so would give other results.
    pub fn compile_to_machine_code(&self, chunk: Value) {
        self.with_lua_function(chunk, |_state| {
            #[cfg(target_arch = "x86_64")]
            unsafe {
                if luau_codegen_supported() != 0 {
                    if !self.shared.has_machine_code.replace(true) {
                        luau_codegen_create(_state);
                    }
                    luau_codegen_compile(_state, -1);
                }
            }
        });
    }
}
