-- `match`: what stands for an argument in `called_with`, `returned_with` and `on_call_with`.
local parts = ...
local checks, engine, globals = parts.checks, parts.engine, parts.globals
local phrases, values = parts.phrases, parts.values

local matchers = {}

local Matcher = {}

function Matcher.__call(matcher, value)
    return matcher.test(value) ~= matcher.is_negated
end

function Matcher.shown_as(matcher)
    return matcher.text
end

---@param value any
---@return boolean
local function is_matcher(value)
    return getmetatable(value) == Matcher
end

---For each matcher, how many arguments it needs, and what makes its test from them.
---@type table<string, { least: integer, make: fun(...): fun(value: any): boolean }>
local makers = {}

---@param names string
---@param least integer
---@param make fun(...): fun(value: any): boolean
local function define(names, least, make)
    for name in names:gmatch("%S+") do
        makers[name] = { least = least, make = make }
    end
end

for name, check in pairs(checks.of_one_value) do
    define(name, 0, function()
        return check.test
    end)
end

define("equal equals ref", 1, function(expected)
    return function(value)
        return value == expected
    end
end)

define("same", 1, function(expected)
    return function(value)
        return not values.difference(expected, value)
    end
end)

define("near", 2, function(expected, tolerance)
    expected, tolerance = checks.number("the expected value", expected), checks.number("the tolerance", tolerance)
    return function(value)
        local number = tonumber(value)
        return number ~= nil and checks.is_near(expected, number, tolerance)
    end
end)

define("matches match", 1, function(...)
    local search = checks.read_search(...)
    return function(value)
        local text = checks.searchable(value)
        return text ~= nil and checks.find(search, text) ~= nil
    end
end)

define("unique", 0, function(is_deep)
    return function(value)
        return type(value) == "table" and values.are_unique(value, is_deep)
    end
end)

---Defines a matcher by how many of some others accept a value.
---@param name string
---@param is_enough fun(accepting: integer, total: integer): boolean
local function define_combination(name, is_enough)
    define(name, 1, function(...)
        local members = values.pack(...)
        for index = 1, members.n do
            if not is_matcher(members[index]) then
                checks.refuse("each argument of match." .. name, "a matcher", members[index])
            end
        end
        return function(value)
            local accepting = 0
            for _, member in ipairs(members) do
                accepting = accepting + (member(value) and 1 or 0)
            end
            return is_enough(accepting, members.n)
        end
    end)
end

define_combination("any_of", function(accepting)
    return accepting > 0
end)
define_combination("none_of", function(accepting)
    return accepting == 0
end)
define_combination("all_of", function(accepting, total)
    return accepting == total
end)

---@param phrase Phrase
---@param ... any
---@return table
local function new_matcher(phrase, ...)
    local maker = makers[phrase.name]
    if not maker then
        engine.fail("a matcher needs a name, as in match.is_number()")
    elseif select("#", ...) < maker.least then
        engine.fail(
            ("match.%s needs %d of its arguments, and has %d"):format(phrase.name, maker.least, select("#", ...))
        )
    end
    local prefix = phrase.is_negated and "match.is_not_" or "match.is_"
    return setmetatable({
        test = maker.make(...),
        is_negated = phrase.is_negated,
        wants_original = phrase.name == "ref",
        text = prefix .. phrase.name .. values.show_list(values.pack(...)),
    }, Matcher)
end

local examples = "_, is_number, is_same, is_near, matches, any_of"
local match = phrases.new({ owner = "match", names = makers, examples = examples }, new_matcher)
match.is_matcher = is_matcher
match._ = setmetatable({
    test = function()
        return true
    end,
    is_negated = false,
    text = "match._",
}, Matcher)
globals.match = match

---@class Call The arguments or the results of one call of a spy.
---@field vals ValueList Copies, as they were at the time
---@field refs ValueList The values themselves

---Packs the values and matchers that a call is held against.
---@param ... any
---@return ValueList
function matchers.pattern(...)
    local pattern = values.pack(...)
    for index = 1, pattern.n do
        if phrases.is_phrase(pattern[index]) then
            engine.fail(values.show(pattern[index]) .. " is a matcher only once it is called; put () after it")
        end
    end
    return pattern
end

---@param pattern ValueList
---@param call Call
---@return boolean
function matchers.fits(pattern, call)
    if pattern.n ~= call.vals.n then
        return false
    end
    for index = 1, pattern.n do
        local wanted, fits = pattern[index], nil
        if is_matcher(wanted) then
            fits = wanted((wanted.wants_original and call.refs or call.vals)[index])
        else
            fits = values.are_alike(wanted, call.vals[index])
        end
        if not fits then
            return false
        end
    end
    return true
end

return matchers
