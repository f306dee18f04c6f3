-- The table of assertions, and luassert's assertions on plain values.
local parts = ...
local engine, values = parts.engine, parts.values
local show = values.show

local checks = {}

---@class Finding What an assertion has found.
---@field holds boolean
---@field expected string
---@field actual? string Without it, `expected` is the whole message
---@field message? any The test's own message, where that may stand among the other arguments
---@field results? ValueList What the assertion returns, if not its arguments

---@class Check
---@field least integer How many arguments it needs
---@field count integer How many it takes before the test's own message
---@field about? string The call that must come before it, such as `spy`, whose argument it gets first
---@field is_never_negated? boolean
---@field run fun(...): Finding

---@type table<string, Check>
checks.all = {}

---Adds an assertion under some names, which spaces divide.
---@param names string
---@param check Check
function checks.define(names, check)
    for name in names:gmatch("%S+") do
        checks.all[name] = check
    end
end

---Fails the test, whether or not its assertion is negated.
---@param name string What the value is for
---@param wanted string
---@param value any
function checks.refuse(name, wanted, value)
    engine.fail(("%s must be %s, not %s"):format(name, wanted, show(value)))
end

local warned = {}

---Reports a likely mistake that release 0.1 let pass. Without the version line it is only a warning.
---@param message string
function checks.refuse_or_warn(message)
    local warning = engine.calling_line() .. message
    if engine.is_strict then
        engine.fail(message)
    elseif not warned[warning] then
        warned[warning] = true
        engine.warn(message)
    end
end

---For each assertion on one value: what it wants, and whether a value is that.
---@type table<string, { wanted: string, test: fun(value: any): boolean }>
checks.of_one_value = {}

---@param name string
---@param wanted string
---@param least integer
---@param test fun(value: any): boolean
local function define_of_one_value(name, wanted, least, test)
    checks.of_one_value[name] = { wanted = wanted, test = test }
    checks.define(name, {
        least = least,
        count = 1,
        run = function(value)
            return { holds = test(value), expected = wanted, actual = show(value) }
        end,
    })
end

define_of_one_value("true", "true", 0, function(value)
    return value == true
end)
define_of_one_value("false", "false", 0, function(value)
    return value == false
end)
define_of_one_value("truthy", "truthy", 1, function(value)
    return not not value
end)
define_of_one_value("falsy", "falsy", 1, function(value)
    return not value
end)
for name in ("nil boolean number string table function userdata thread"):gmatch("%S+") do
    define_of_one_value(name, name == "nil" and name or "a " .. name, 0, function(value)
        return type(value) == name
    end)
end

checks.define("equal equals", {
    least = 2,
    count = 2,
    run = function(expected, actual)
        local are_tables = type(expected) == "table" and type(actual) == "table"
        local hint = are_tables and " (assert.same compares contents)" or ""
        return { holds = expected == actual, expected = show(expected), actual = show(actual) .. hint }
    end,
})

checks.define("same", {
    least = 2,
    count = 2,
    run = function(expected, actual)
        local difference = values.difference(expected, actual)
        local detail = difference and type(actual) == "table" and "\n" .. difference or ""
        return { holds = not difference, expected = show(expected), actual = show(actual) .. detail }
    end,
})

---@param name string
---@param value any
---@return number
function checks.number(name, value)
    local number = tonumber(value)
    if not number then
        checks.refuse(name, "a number", value)
    end
    return number --[[@as number]]
end

---@param expected number
---@param actual number
---@param tolerance number
---@return boolean
function checks.is_near(expected, actual, tolerance)
    -- Release 0.1 rounded in another way than busted does.
    local was_near = not engine.is_strict and math.abs(expected - actual) <= tolerance
    return was_near or (actual >= expected - tolerance and actual <= expected + tolerance)
end

checks.define("near", {
    least = 3,
    count = 3,
    run = function(expected, actual, tolerance)
        expected = checks.number("the expected value", expected)
        tolerance = checks.number("the tolerance", tolerance)
        local number = tonumber(actual)
        if not number then
            checks.refuse_or_warn("the actual value must be a number, not " .. show(actual))
        end
        return {
            holds = number ~= nil and checks.is_near(expected, number, tolerance),
            expected = expected .. " ± " .. tolerance,
            actual = show(actual),
        }
    end,
})

---@class Search
---@field pattern string
---@field start? integer
---@field is_plain? boolean
---@field message? any

---Reads a pattern, and luassert's `init` and `plain`. A message may come before, between or after those.
---@param pattern any
---@param ... any
---@return Search
function checks.read_search(pattern, ...)
    if type(pattern) ~= "string" and (engine.is_strict or type(pattern) ~= "number") then
        checks.refuse("the pattern", "text", pattern)
    end
    local options, message = values.pack(), nil
    for index = 1, select("#", ...) do
        local value = select(index, ...)
        if not message and value and value ~= true and not tonumber(value) then
            message = value
        else
            options.n = options.n + 1
            options[options.n] = value
        end
    end
    local start = nil
    if options[1] ~= nil then
        start = checks.number("the position to start at", options[1])
    end
    return { pattern = tostring(pattern), start = start, is_plain = not not options[2], message = message }
end

---Returns the captures, if the text has what is searched for.
---@param search Search
---@param text string
---@return ValueList?
function checks.find(search, text)
    if search.is_plain then
        return text:find(search.pattern, search.start, true) and values.pack(search.pattern) or nil
    end
    local captures = values.pack(text:match(search.pattern, search.start))
    return captures[1] ~= nil and captures or nil
end

---@param search Search
---@return string
function checks.describe_search(search)
    local verb = search.is_plain and "contains " or "matches "
    return verb .. show(search.pattern) .. (search.start and " from position " .. search.start or "")
end

---@param value any
---@return string?
function checks.searchable(value)
    return type(value) == "number" and tostring(value) or values.as_text(value)
end

checks.define("matches match", {
    least = 2,
    count = math.huge,
    run = function(pattern, actual, ...)
        local search, text = checks.read_search(pattern, ...), checks.searchable(actual)
        if not text then
            checks.refuse_or_warn("the actual value must be text, not " .. show(actual))
        end
        local captures = text and checks.find(search, text)
        return {
            holds = captures ~= nil,
            expected = "text that " .. checks.describe_search(search),
            actual = show(actual),
            message = search.message,
            results = captures,
        }
    end,
})

checks.define("unique", {
    least = 1,
    count = math.huge,
    run = function(list, is_deep, message)
        if type(list) ~= "table" then
            checks.refuse("the list", "a table", list)
        end
        if is_deep ~= nil and type(is_deep) ~= "boolean" then
            is_deep, message = message == true, is_deep
        end
        local holds = values.are_unique(list, is_deep)
        return { holds = holds, expected = "values that all differ", actual = show(list), message = message }
    end,
})

checks.define("returned_arguments", {
    least = 1,
    count = math.huge,
    run = function(expected, ...)
        local count = select("#", ...)
        local holds = checks.number("the count", expected) == count
        return { holds = holds, expected = expected .. " values", actual = tostring(count) }
    end,
})

---@param list table
---@return integer
local function highest_position(list)
    local highest = 0
    for key in pairs(list) do
        if type(key) == "number" and key > highest and key == math.floor(key) then
            highest = key
        end
    end
    return highest
end

checks.define("holes", {
    about = "array",
    least = 0,
    count = 1,
    run = function(list, length)
        if type(list) ~= "table" then
            checks.refuse("the array", "a table", list)
        end
        local finding = { holds = false, expected = "a list with holes", actual = show(list), results = values.pack() }
        for position = 1, checks.number("the length", length or highest_position(list)) do
            if list[position] == nil then
                finding.holds, finding.results = true, values.pack(position)
                finding.actual = finding.actual .. ", with nothing at " .. position
                break
            end
        end
        return finding
    end,
})

return checks
