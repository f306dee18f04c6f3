-- Showing, comparing and copying the values that tests are about.
local parts = ...
local engine = parts.engine

local DEEPEST_SHOWN = 3
local ENTRIES_SHOWN = 20

local values = {}

---@class ValueList A list that may hold `nil`.
---@field n integer
---@field [integer] any

---@param ... any
---@return ValueList
function values.pack(...)
    return { n = select("#", ...), ... }
end

---@param list ValueList
---@return any ...
function values.unpack(list)
    return unpack(list, 1, list.n)
end

---@param value any
---@param name string
---@return any
local function metamethod(value, name)
    local metatable = getmetatable(value)
    return type(metatable) == "table" and rawget(metatable, name) or nil
end

---@param value any
---@return boolean
function values.is_callable(value)
    return type(value) == "function" or metamethod(value, "__call") ~= nil
end

---Returns text as it is, and the text of a value that has a `__tostring`.
---@param value any
---@return string?
function values.as_text(value)
    if type(value) == "string" or metamethod(value, "__tostring") then
        return tostring(value)
    end
end

---@param value any
---@param depth? integer
---@return string
function values.show(value, depth)
    depth = depth or 0
    if type(value) == "string" then
        return ("%q"):format(value)
    elseif type(value) ~= "table" then
        return tostring(value)
    elseif metamethod(value, "shown_as") then
        return metamethod(value, "shown_as")(value)
    elseif depth >= DEEPEST_SHOWN then
        return "{ … }"
    end
    local entries = {}
    for key, item in pairs(value) do
        if #entries == ENTRIES_SHOWN then
            table.insert(entries, "…")
            break
        end
        local label = type(key) == "string" and key or "[" .. values.show(key, DEEPEST_SHOWN) .. "]"
        local is_in_list = key == #entries + 1
        table.insert(entries, (is_in_list and "" or label .. " = ") .. values.show(item, depth + 1))
    end
    return #entries == 0 and "{}" or "{ " .. table.concat(entries, ", ") .. " }"
end

---Shows a list as the arguments of a call.
---@param list ValueList
---@return string
function values.show_list(list)
    local shown = {}
    for index = 1, list.n do
        shown[index] = values.show(list[index])
    end
    return "(" .. table.concat(shown, ", ") .. ")"
end

local differ

---@param expected table
---@param actual table
---@param path string
---@param compared table<table, table<table, boolean>>
---@return string?
local function differ_within(expected, actual, path, compared)
    compared[expected] = compared[expected] or {}
    if compared[expected][actual] then
        return nil
    end
    compared[expected][actual] = true
    for _, keys in ipairs({ expected, actual }) do
        for key in pairs(keys) do
            local step = type(key) == "string" and "." .. key or "[" .. values.show(key) .. "]"
            local found = differ(expected[key], actual[key], path .. step, compared)
            if found then
                return found
            end
        end
    end
end

---@param first any
---@param second any
---@return boolean
local function share_equality(first, second)
    return metamethod(first, "__eq") ~= nil and rawequal(getmetatable(first), getmetatable(second))
end

---@param expected any
---@param actual any
---@param path string
---@param compared table<table, table<table, boolean>>
---@return string?
function differ(expected, actual, path, compared)
    local are_tables = type(expected) == "table" and type(actual) == "table"
    if are_tables and not (engine.is_strict and share_equality(expected, actual)) then
        return differ_within(expected, actual, path, compared)
    elseif expected ~= actual then
        return ("%s is %s, not %s"):format(path, values.show(actual), values.show(expected))
    end
end

---Describes the first difference in what two values hold, if there is one. As in busted, `__eq`
---counts for the tables within them, and not for the two themselves.
---@param expected any
---@param actual any
---@return string?
function values.difference(expected, actual)
    if type(expected) == "table" and type(actual) == "table" then
        return differ_within(expected, actual, "it", {})
    end
    return differ(expected, actual, "it", {})
end

---Returns whether two values hold the same, or are equal by an `__eq` that they share.
---@param first any
---@param second any
---@return boolean
function values.are_alike(first, second)
    return not differ(first, second, "it", {})
end

---Returns whether no two of a table's values are equal, or with `is_deep` hold the same.
---@param list table
---@param is_deep? boolean
---@return boolean
function values.are_unique(list, is_deep)
    local earlier = {}
    for _, item in pairs(list) do
        for _, other in ipairs(earlier) do
            if item == other or (is_deep and not values.difference(item, other)) then
                return false
            end
        end
        table.insert(earlier, item)
    end
    return true
end

---Copies tables at every depth. Spies and matchers, which have a `shown_as`, stay themselves.
---@param value any
---@param copies? table<table, table>
---@return any
function values.copy(value, copies)
    if type(value) ~= "table" or metamethod(value, "shown_as") then
        return value
    end
    copies = copies or {}
    if not copies[value] then
        local copy = {}
        copies[value] = copy
        for key, item in pairs(value) do
            copy[key] = values.copy(item, copies)
        end
        if type(getmetatable(value)) == "table" then
            setmetatable(copy, getmetatable(value))
        end
    end
    return copies[value]
end

return values
