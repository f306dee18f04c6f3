-- The part of busted that script tests use. It returns their globals, and the tests that they declare.
local compare_board, calling_line, skip = ...

local tests = {}
local group = { name = "", befores = {}, afters = {} }
local is_running = false

---@param value any
---@param depth? integer
---@return string
local function show(value, depth)
    if type(value) == "string" then
        return ("%q"):format(value)
    elseif type(value) ~= "table" then
        return tostring(value)
    elseif (depth or 0) > 2 then
        return "{ … }"
    end
    local parts = {}
    for key, item in pairs(value) do
        if #parts == 20 then
            parts[21] = "…"
            break
        end
        local label = type(key) == "string" and key or "[" .. show(key, 3) .. "]"
        parts[#parts + 1] = (key == #parts + 1 and "" or label .. " = ") .. show(item, (depth or 0) + 1)
    end
    return #parts == 0 and "{}" or "{ " .. table.concat(parts, ", ") .. " }"
end

---@param expected any
---@param actual any
---@param path string
---@param seen table<table, table>
---@return string? difference
local function differ(expected, actual, path, seen)
    if type(expected) ~= "table" or type(actual) ~= "table" then
        return expected ~= actual and ("%s is %s, not %s"):format(path, show(actual), show(expected)) or nil
    elseif seen[expected] == actual then
        return nil
    end
    seen[expected] = actual
    for _, keys in ipairs({ expected, actual }) do
        for key in pairs(keys) do
            local step = type(key) == "string" and "." .. key or "[" .. show(key) .. "]"
            local found = differ(expected[key], actual[key], path .. step, seen)
            if found then
                return found
            end
        end
    end
end

---Each check takes so many arguments, and returns whether it holds, what was expected and what was found.
---@type table<string, { count: integer, run: fun(...): boolean, string?, string? }>
local checks = {}

---@param names string
---@param count integer
---@param run fun(...): boolean, string?, string?
local function define(names, count, run)
    for name in names:gmatch("%S+") do
        checks[name] = { count = count, run = run }
    end
end

define("equal equals", 2, function(expected, actual)
    local hint = type(expected) == "table" and type(actual) == "table" and " (assert.same compares contents)" or ""
    return expected == actual, show(expected), show(actual) .. hint
end)
define("same", 2, function(expected, actual)
    local found = differ(expected, actual, "it", {})
    return not found, show(expected), show(actual) .. (found and type(actual) == "table" and "\n" .. found or "")
end)
define("near", 3, function(expected, actual, tolerance)
    return type(actual) == "number" and math.abs(expected - actual) <= tolerance,
        expected .. " ± " .. tolerance,
        show(actual)
end)
define("matches match", 2, function(pattern, text)
    return type(text) == "string" and text:find(pattern) ~= nil, "text that matches " .. show(pattern), show(text)
end)
define("error errors", 2, function(body, text)
    local ok, message = pcall(body)
    local fits = not ok and (text == nil or message == text or tostring(message):find(tostring(text), 1, true) ~= nil)
    return fits, text and "an error with " .. show(text) or "an error", ok and "no error" or show(message)
end)
define("error_matches", 2, function(body, pattern)
    local ok, message = pcall(body)
    return not ok and tostring(message):find(pattern) ~= nil,
        "an error that matches " .. show(pattern),
        ok and "no error" or show(message)
end)
define("board", 1, function(text)
    local difference = compare_board(text)
    return not difference, difference or "this board"
end)
for name, holds in pairs({
    ["true"] = function(value)
        return value == true
    end,
    ["false"] = function(value)
        return value == false
    end,
    truthy = function(value)
        return not not value
    end,
    falsy = function(value)
        return not value
    end,
}) do
    define(name, 1, function(value)
        return holds(value), name, show(value)
    end)
end
for name in ("nil boolean number string table function"):gmatch("%S+") do
    define(name, 1, function(value)
        return type(value) == name, name == "nil" and name or "a " .. name, show(value)
    end)
end

local FILLERS = { is = false, are = false, was = false, has = false, does = false, ["not"] = true, no = true }

---Reads names such as `is_not.equal` and `has_no_error` word by word.
---@param is_negated boolean
---@return table
local function assertions(is_negated)
    local function resolve(known, name)
        local negated, rest = is_negated, name:lower()
        while FILLERS[rest:match("^[^_]*")] ~= nil do
            negated, rest = negated ~= FILLERS[rest:match("^[^_]*")], rest:match("^[^_]*_?(.*)")
        end
        local check = checks[rest]
        if rest ~= "" and not check then
            error(
                ("there is no assert.%s; there are equal, same, near, is_true, is_nil, has_error and more"):format(name),
                2
            )
        end
        known[name] = rest == "" and assertions(negated)
            or function(...)
                local holds, expected, actual = check.run(...)
                if holds == negated then
                    local message = select(check.count + 1, ...)
                    local heading = message and tostring(message) .. "\n" or ""
                    local found = actual and "\n  actual: " .. actual or ""
                    error(
                        heading
                            .. ((actual or negated) and "expected: " or "")
                            .. (negated and "not " or "")
                            .. expected
                            .. found,
                        2
                    )
                end
                return ...
            end
        return known[name]
    end
    return setmetatable({}, {
        __index = resolve,
        __call = function(_, value, message, ...)
            if not value then
                error(message or "assertion failed!", 2)
            end
            return value, message, ...
        end,
    })
end

local globals = { assert = assertions(false) }

---@param name string
---@param body? function
function globals.it(name, body)
    if is_running then
        error("a test cannot declare another; use describe", 2)
    end
    tests[#tests + 1] = { name = group.name .. tostring(name), line = calling_line(), body = body, group = group }
end

---@param name string
function globals.pending(name)
    if is_running then
        skip()
    end
    globals.it(name)
end

---@param name string
---@param body function
function globals.describe(name, body)
    group = { name = group.name .. tostring(name) .. " ", befores = {}, afters = {}, parent = group }
    body()
    group = group.parent
end

---@param hook function
function globals.before_each(hook)
    table.insert(group.befores, hook)
end

---@param hook function
function globals.after_each(hook)
    table.insert(group.afters, hook)
end

globals.context = globals.describe

---@param hooks function[]
local function run_all(hooks)
    for _, hook in ipairs(hooks) do
        hook()
    end
end

---@param within table?
local function set_up(within)
    if within then
        set_up(within.parent)
        run_all(within.befores)
    end
end

---@param test table
local function run(test)
    is_running = true
    set_up(test.group)
    test.body()
end

---@param test table
local function tear_down(test)
    local within = test.group
    while within do
        run_all(within.afters)
        within = within.parent
    end
end

return globals, tests, run, tear_down
