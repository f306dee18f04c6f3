//! Misuse of the safe interface must give an error or a panic, and never undefined behaviour.
//! `tools/longer-checks` runs these under valgrind too.

use super::*;
use std::{panic::AssertUnwindSafe, rc::Rc, time::Duration};

#[derive(Default)]
struct Plain;

impl VmHost for Plain {
    fn atom(_: &[u8]) -> Option<u8> {
        None
    }

    fn on_interrupt(&self, _: Calls, overrun: Option<Overrun>) -> Result<(), String> {
        overrun.map_or(Ok(()), |overrun| Err(format!("{overrun:?}")))
    }

    fn on_error(_: &mut Lua<Self>) {}
}

fn function<'s>(lua: &Lua<'s, Plain>, code: &str) -> Value<'s> {
    let bytecode = compile(code, &[], false).unwrap();
    lua.load("test.lua", &bytecode, lua.standard_globals())
        .unwrap()
}

fn panic_message<T>(outcome: Result<T, RunError>) -> String {
    match outcome {
        Err(RunError::Panicked { message, .. }) => message,
        _ => panic!("there was no panic"),
    }
}

struct Counted(#[expect(dead_code, reason = "only its count matters")] Rc<()>);

impl Userdata for Counted {
    const TAG: u8 = 1;
}

struct Impostor;

impl Userdata for Impostor {
    const TAG: u8 = 1;
}

#[test]
fn values_come_back_unchanged_however_far_the_stack_and_the_registry_grow() {
    let outcome = Vm::new(Plain).run(|lua| {
        let texts: Vec<String> = (0..1000).map(|length| "x".repeat(length)).collect();
        let kept: Vec<Ref> = texts.iter().map(|text| lua.keep(lua.push(text))).collect();
        for (text, kept) in texts.iter().zip(&kept) {
            let (copy, length) = (lua.push(lua.push(kept)), lua.push(text.len()));
            assert_eq!(copy.as_str(), Some(text.as_str()));
            assert_eq!(length.as_number(), Some(text.len() as f64));
            assert_eq!((copy.as_number(), length.as_bytes()), (None, None));
        }
        let binding = lua.new_closure(c"", [1.5.into(), "2".into()], |lua| {
            assert!(lua.upvalue(3).is_nil() && lua.argument(2).is_nil());
            let values = [lua.upvalue(1), lua.upvalue(2), lua.argument(1)];
            lua.give(values.map(Value::coerced_number).iter().sum::<f64>())
        });
        let [sum] = lua.call(binding, &[4.into()]);
        sum.as_number()
    });
    assert_eq!(outcome, Ok(Some(7.5)));
}

#[test]
fn only_a_table_passes_as_a_table() {
    let found = Vm::new(Plain).run(|lua| {
        let values = lua.call_for_all(function(lua, "return nil, 1, 'x', print, {}"));
        Vec::from_iter(values.iter().map(|value| value.as_table().is_some()))
    });
    assert_eq!(found.unwrap(), [false, false, false, false, true]);
}

#[test]
fn arguments_and_upvalues_that_are_not_there_are_nil() {
    let are_nil = Vm::new(Plain).run(|lua| {
        let binding = lua.new_function(c"", |lua| {
            let arguments = [i32::MIN, -1, 0, 2, i32::MAX].map(|number| lua.argument(number));
            let upvalues = [0, 1, u8::MAX].map(|number| lua.upvalue(number));
            lua.give(arguments.into_iter().chain(upvalues).all(Value::is_nil))
        });
        lua.call::<1>(binding, &[true.into()])[0].is_truthy()
    });
    assert_eq!(are_nil, Ok(true));
}

#[test]
fn borrowed_text_outlasts_the_table_that_held_it_and_a_collection() {
    let text = Vm::new(Plain).run(|lua| {
        let [table] = lua.call(function(lua, "return { ('ab'):rep(3) }"), &[]);
        let table = table.as_table().unwrap();
        let text = lua.get_item(table, 1).as_str().unwrap();
        lua.clear_table(table);
        let [] = lua.call(
            function(lua, "for n = 1, 1e5 do local _ = { tostring(n) } end"),
            &[],
        );
        text.to_owned()
    });
    assert_eq!(text.unwrap(), "ababab");
}

#[test]
fn a_full_stack_or_a_frozen_table_raises_an_error_and_the_vm_goes_on() {
    let vm = Vm::new(Plain);
    let overflow = vm.run(|lua| {
        for _ in 0..2_000_000 {
            lua.push(1);
        }
    });
    assert_eq!(overflow, Err(RunError::Raised));
    let write = vm.run(|lua| {
        let table = lua.new_table(0, 0);
        table.freeze();
        lua.set(table, "x", 1);
    });
    assert_eq!(write, Err(RunError::Raised));
    assert_eq!(vm.run(|lua| lua.push(7).as_number()), Ok(Some(7.0)));
}

#[test]
fn a_panic_in_a_binding_passes_pcall_and_names_the_line() {
    let vm = Vm::new(Plain);
    let outcome = vm.run(|lua| {
        let binding = lua.new_function(c"", |_| panic!("oh dear"));
        let [] = lua.call(function(lua, "\npcall(...)"), &[binding.into()]);
    });
    let locations = vec![Location {
        file: "test.lua".into(),
        line: 2,
    }];
    assert_eq!(
        outcome,
        Err(RunError::Panicked {
            message: "oh dear".into(),
            locations
        })
    );
    assert!(panic_message(vm.run(|_| ())).contains("used again"));
    assert_eq!(Vm::new(Plain).run(|_| 1), Ok(1));
}

#[test]
fn a_scope_that_has_caught_a_panic_cannot_use_the_stack() {
    let outcome = Vm::new(Plain).run(|lua| {
        let binding = lua.new_function(c"", |_| panic!("oh dear"));
        std::panic::catch_unwind(AssertUnwindSafe(|| lua.call::<0>(binding, &[]))).ok();
        lua.push(1);
    });
    assert!(panic_message(outcome).contains("after a panic"));
}

#[test]
fn a_reference_works_only_in_its_own_vm_and_may_outlive_it() {
    let first = Vm::new(Plain);
    let kept = first
        .run(|lua| lua.keep_table(lua.new_table(0, 0)))
        .unwrap();
    let misuse = Vm::new(Plain).run(|lua| lua.fetch_table(&kept).length());
    assert!(panic_message(misuse).contains("another VM"));
    drop(first);
    drop(kept);
}

#[test]
fn one_vm_cannot_run_within_another() {
    let (outer, inner) = (Vm::new(Plain), Vm::new(Plain));
    let outcome = outer.run(|_| inner.run(|_| ()));
    assert!(panic_message(outcome).contains("within a run"));
}

#[test]
fn userdata_is_read_only_as_its_own_type_and_is_dropped_once() {
    let count = Rc::new(());
    let vm = Vm::new(Plain);
    let found = vm.run(|lua| {
        lua.register_class::<Counted>(lua.new_table(0, 0));
        let value = lua.new_userdata(Counted(count.clone()));
        (
            lua.userdata::<Counted>(value).is_some(),
            lua.userdata::<Impostor>(value).is_some(),
        )
    });
    assert_eq!(found, Ok((true, false)));
    drop(vm);
    assert_eq!(Rc::strong_count(&count), 1);
}

#[test]
fn garbage_does_not_count_against_the_limit_and_live_data_does() {
    let overrun_after = |code| {
        let mut overrun = None;
        let outcome = Vm::new(Plain).run(|lua| {
            lua.allow(Budget {
                time: Duration::from_secs(600),
                live_bytes: 40 << 20,
            });
            let [pcall] = lua.call(function(lua, "return pcall"), &[]);
            let [] = lua.call(pcall, &[function(lua, code).into()]);
            overrun = lua.overrun();
        });
        outcome.map(|()| overrun)
    };
    assert_eq!(
        overrun_after("for n = 1, 300 do local _ = ('x'):rep(1e6) .. n end"),
        Ok(None)
    );
    let hoard = "local t = {} for n = 1, 300 do t[n] = ('x'):rep(1e6) .. n end";
    assert_eq!(overrun_after(hoard), Ok(Some(Overrun::Memory)));
}
