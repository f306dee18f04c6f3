//! The quick way of `table.sort`, for a list of numbers in rising order.

use crate::{
    luau::{Returns, Table},
    script::{convert::sorting::sort_unless_stopped, host::Lua, run::failure::check_budget},
};

/// Sorts its argument if that is such a list, and returns whether it has.
pub fn sort_numbers(lua: &mut Lua) -> Returns {
    let list = lua.table(1, "the list")?;
    let Some(mut numbers) = read_numbers(lua, list) else {
        return lua.give(false);
    };
    let sorted = sort_unless_stopped(&mut numbers, &f64::total_cmp, &lua.budget_test());
    check_budget(lua)?;
    sorted?;
    for (position, number) in (1..).zip(numbers) {
        lua.set_item(list, position, number);
    }
    lua.give(true)
}

/// Returns `None` where the sort in Lua could give another result or an error. It leaves NaN where
/// its comparisons happen to, and keeps 0 and -0 in the order that they had.
fn read_numbers(lua: &mut Lua, list: Table) -> Option<Vec<f64>> {
    if list.is_frozen() || lua.metatable(list.value()).is_some() {
        return None;
    }
    let mut numbers = Vec::new();
    for position in 1..=list.length() {
        let number = lua.scope(|lua| lua.get_item(list, position).as_number())?;
        if number.is_nan() || (number == 0.0 && number.is_sign_negative()) {
            return None;
        }
        numbers.push(number);
    }
    Some(numbers)
}
