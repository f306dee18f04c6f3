-- `describe`, `it` and their hooks. It returns what the runner needs of them.
local parts = ...
local checks, engine, globals, spies = parts.checks, parts.engine, parts.globals, parts.spies

---@class TestGroup The file, or one `describe`.
---@field number integer
---@field name string With those of the groups around it, and a space after each
---@field line integer
---@field parent? TestGroup
---@field setups function[]
---@field befores function[]
---@field afters function[]
---@field teardowns function[]

local structure = { tests = {}, groups = {} }

---@param name string
---@param parent? TestGroup
---@return TestGroup
local function new_group(name, parent)
    local number, line = #structure.groups + 1, math.max(1, engine.calling_line())
    local group = { number = number, name = name, line = line, parent = parent }
    group.setups, group.befores, group.afters, group.teardowns = {}, {}, {}, {}
    structure.groups[number] = group
    return group
end

local current_group = new_group("")
local is_running = false
---What the running test has given to `finally`, the last first.
---@type function[]?
local finals = nil

---@param name string
---@param body? function
function globals.it(name, body)
    if is_running then
        engine.fail("a test cannot declare another; use describe")
    elseif body ~= nil and type(body) ~= "function" then
        checks.refuse_or_warn("a test's body must be a function, not " .. parts.values.show(body))
    end
    local test = { name = current_group.name .. tostring(name), line = engine.calling_line() }
    test.body, test.group = body, current_group
    table.insert(structure.tests, test)
end

---@param name string
function globals.pending(name)
    if is_running then
        engine.skip()
    end
    globals.it(name)
end

---@param name string
---@param body function
function globals.describe(name, body)
    local outer = current_group
    if type(body) ~= "function" then
        checks.refuse("the body of describe", "a function", body)
    end
    current_group = new_group(outer.name .. tostring(name) .. " ", outer)
    body()
    current_group = outer
end

---@param name string
---@param list string The group's list that it adds to
---@param is_of_first_release? boolean Release 0.1 let a running test call it
local function define_hook(name, list, is_of_first_release)
    globals[name] = function(hook)
        if is_running then
            local report = is_of_first_release and checks.refuse_or_warn or engine.fail
            report(name .. " belongs in describe or at the top of the file, not in a test")
        elseif not parts.values.is_callable(hook) then
            checks.refuse("the argument of " .. name, "a function", hook)
        end
        table.insert(current_group[list], hook)
    end
end

define_hook("before_each", "befores", true)
define_hook("after_each", "afters", true)
for _, prefix in ipairs({ "", "lazy_", "strict_" }) do
    define_hook(prefix .. "setup", "setups")
    define_hook(prefix .. "teardown", "teardowns")
end

---@param hook function
function globals.finally(hook)
    if not finals then
        engine.fail("finally belongs in a test")
    elseif not parts.values.is_callable(hook) then
        checks.refuse("the argument of finally", "a function", hook)
    else
        table.insert(finals, 1, hook)
    end
end

globals.context, globals.spec, globals.test = globals.describe, globals.it, globals.it

---@param group? TestGroup
local function run_befores(group)
    if group then
        run_befores(group.parent)
        for _, hook in ipairs(group.befores) do
            hook()
        end
    end
end

---Runs a test's `before_each` hooks and its body.
---@param test table
function structure.run(test)
    finals = {}
    run_befores(test.group)
    test.body()
end

---Returns what is to run after a test, in order.
---@param test table
---@return function[]
function structure.clean_ups(test)
    local hooks, group = finals or {}, test.group
    finals = nil
    while group do
        for _, hook in ipairs(group.afters) do
            table.insert(hooks, hook)
        end
        group = group.parent
    end
    return hooks
end

---Begins a group or a test.
function structure.open_scope()
    is_running = true
    spies.open_scope()
end

structure.close_scope = spies.close_scope

return structure
