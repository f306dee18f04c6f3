//! The quick ways of `pairs`, `next` and `table.sort` give what the rules of order say.

use crate::support::*;

fn printed(code: &str) -> Vec<String> {
    let main = format!("on('start', function()\n{code}\nend)");
    run(&mut play(&main, &[]).unwrap(), 0).unwrap()
}

#[test]
fn every_way_of_walking_a_changing_table_gives_its_keys_in_order() {
    let code = "
        local pool = { -2, 0, 0.5, 1, 2, 2.5, 3, 4, 5, 9, 1e9, 'B', 'a', 'ab', 'b', false, true }
        local t, walks = {}, 0
        for _ = 1, 1000 do
            t[pool[random(#pool)]] = ({ false, 7 })[random(4)]
            local expected, inlined, called, stepped = {}, {}, {}, {}
            for _, key in ipairs(pool) do
                if t[key] ~= nil then table.insert(expected, `{key}={t[key]}`) end
            end
            for key, value in pairs(t) do table.insert(inlined, `{key}={value}`) end
            for key, value in t do table.insert(called, `{key}={value}`) end
            for key, value in next, t do table.insert(stepped, `{key}={value}`) end
            for _, found in ipairs({ inlined, called, stepped }) do
                assert(table.concat(found, ' ') == table.concat(expected, ' '))
                walks += 1
            end
        end
        print(walks)";
    assert_eq!(printed(code), ["3000"]);
}

#[test]
fn a_loop_skips_removed_and_added_keys_and_reads_each_value_when_it_comes_to_it() {
    let code = "
        local t = setmetatable({ a = 1, b = 2, c = 3 }, { __index = function() return 0 end })
        for key, value in pairs(t) do
            t.b, t.c, t.d = nil, 30, 4
            print(key, value)
        end
        local list = { 'x', 'y' }
        for index in pairs(list) do list = {} print(index) end";
    assert_eq!(printed(code), ["a\t1", "c\t30", "1", "2"]);
}

#[test]
fn a_loop_over_a_list_skips_a_removed_item_whatever_metatable_the_list_has_got() {
    let code = "
        local list = { 'a', 'b', 'c', 'd' }
        for index, item in pairs(list) do
            if index == 1 then setmetatable(list, { __index = error, __metatable = false }) end
            list[2], list[3], list[5] = nil, 'C', 'e'
            print(index, item)
            if index == 3 then break end
        end";
    assert_eq!(printed(code), ["1\ta", "3\tC"]);
}

#[test]
fn a_table_that_is_too_large_to_remember_is_walked_in_order_too() {
    let code = "
        local t = table.create(70000, 1)
        t.name = 1
        local count, last = 0, nil
        for key, value in pairs(t) do
            count += value
            assert(key == count or key == 'name')
            last = key
        end
        print(count, last)";
    assert_eq!(printed(code), ["70001\tname"]);
}

#[test]
fn loops_work_where_their_quick_form_would_not() {
    let many = "for _, n in pairs({ 1 }) do sum += n end\n".repeat(300);
    assert_eq!(
        printed(&format!("local sum = 0 {many} print(sum)")),
        ["300"]
    );
    let shadowed = "local rawget = 1 for _, n in pairs({ 5 }) do print(n + rawget) end";
    assert_eq!(printed(shadowed), ["6"]);
    let fault = fault_of(
        "on('start', function()\nfor _ in pairs(nil) do end end)",
        &[],
    );
    assert_says(fault, &["pairs", "table", "main.lua:2"]);
}

#[test]
fn walks_by_next_within_one_another_each_go_on_where_they_were() {
    let code = "
        local function count(t)
            local leaves = 0
            for _, child in next, t do leaves += child == true and 1 or count(child) end
            return leaves
        end
        local tree = true
        for _ = 1, 40 do tree = { a = true, m = tree, z = true } end
        print(count(tree))";
    assert_eq!(printed(code), ["81"]);
}

#[test]
fn numbers_sort_as_they_do_with_a_comparison_written_out() {
    let code = "
        local pool, same = { -1 / 0, -1, 0, 0.5, 3, 3, 1 / 0, -0.0, 0 / 0 }, 0
        for round = 1, 300 do
            local quick = {}
            for index = 1, random(40) do quick[index] = pool[random(7 + round % 3)] end
            local slow = table.clone(quick)
            table.sort(quick)
            table.sort(slow, function(a, b) return a < b end)
            same += table.concat(quick, ' ') == table.concat(slow, ' ') and 1 or 0
        end
        print(same)";
    assert_eq!(printed(code), ["300"]);
}
