-- Parts of the sandbox that are simplest in Lua. It returns what replaces the standard functions.
local on_caught, ordered_pairs, sort_numbers = ...
local xpcall, resume, type, getmetatable = xpcall, coroutine.resume, type, getmetatable

-- These are Luau's own, which the linters do not know.
-- selene: allow(incorrect_standard_library_use, undefined_variable)
---@diagnostic disable-next-line: undefined-field, undefined-global, deprecated
local call_info, rawlen = debug.info, rawlen

-- A real stack overflow comes only below so many calls, but any script can raise its message.
local DEEP = 100

local prelude = {}

---Passes on the results of a protected call, unless its error was a limit of the engine's.
---@param ok boolean
---@param ... any
---@return boolean, any ...
local function unless_fatal(ok, ...)
    if not ok then
        on_caught((...), (...) == "C stack overflow")
    end
    return ok, ...
end

---Runs where the error is raised, while the depth of the calls can be seen.
---@param message any
---@return any
local function inspect(message)
    on_caught(message, call_info(DEEP, "l") ~= nil)
    return message
end

-- Luau's xpcall passes arguments on, unlike Lua 5.1's.
---@diagnostic disable: redundant-parameter

---@param body function
---@param ... any
---@return boolean, any ...
function prelude.pcall(body, ...)
    return unless_fatal(xpcall(body, inspect, ...))
end

---@param body function
---@param handler function
---@param ... any
---@return boolean, any ...
function prelude.xpcall(body, handler, ...)
    ---@param message any
    ---@return any
    local function inspect_and_handle(message)
        return handler(inspect(message))
    end
    return unless_fatal(xpcall(body, inspect_and_handle, ...))
end

---@diagnostic enable: redundant-parameter

---@param thread thread
---@param ok boolean
---@param ... any
---@return boolean, any ...
local function after_resume(thread, ok, ...)
    if not ok then
        on_caught((...), call_info(thread, DEEP, "l") ~= nil)
    end
    return unless_fatal(ok, ...)
end

---@param thread thread
---@param ... any
---@return boolean, any ...
function prelude.resume(thread, ...)
    return after_resume(thread, resume(thread, ...))
end

---Luau's own is a loop in C, which the time limit could not stop.
---@param list any[]
---@param visit fun(index: integer, item: any): any
---@return any ...
function prelude.foreachi(list, visit)
    for index = 1, rawlen(list) do
        local result = visit(index, rawget(list, index))
        if result ~= nil then
            return result
        end
    end
end

---Every loop's list comes through here, so that a bare table is visited in order.
---@param subject any
---@param ... any
---@return any ...
function prelude.iterate(subject, ...)
    if type(subject) == "table" then
        local meta = getmetatable(subject)
        if type(meta) ~= "table" or not (rawget(meta, "__call") or rawget(meta, "__iter")) then
            return ordered_pairs(subject)
        end
    end
    return subject, ...
end

---@param replacement function
---@param previous function
---@return function
function prelude.wrap(replacement, previous)
    return function(...)
        return replacement(previous, ...)
    end
end

---@param handler fun(entity: Entity)
---@param entities { is_stale: boolean, [integer]: Entity }
---@param is_on_board fun(entity: Entity): boolean
function prelude.visit(handler, entities, is_on_board)
    for index = 1, #entities do
        local entity = entities[index]
        if not entities.is_stale or is_on_board(entity) then
            handler(entity)
        end
    end
end

---@param a any
---@param b any
---@return boolean
local function ascending(a, b)
    return a < b
end

---A merge sort, since it keeps ties in order.
---@param list any[]
---@param spare any[]
---@param low integer
---@param high integer
---@param less fun(a: any, b: any): boolean
local function sort(list, spare, low, high, less)
    if high - low < 8 then
        for next_up = low + 1, high do
            local item, place = list[next_up], next_up
            while place > low and less(item, list[place - 1]) do
                list[place], list[place - 1] = list[place - 1], item
                place = place - 1
            end
        end
        return
    end
    local middle = math.floor((low + high) / 2)
    sort(list, spare, low, middle, less)
    sort(list, spare, middle + 1, high, less)
    local count = middle - low + 1
    for index = 1, count do
        spare[index] = list[low + index - 1]
    end
    local left, right = 1, middle + 1
    while left <= count do
        local place = right - (count - left) - 1
        if right <= high and less(list[right], spare[left]) then
            list[place], right = list[right], right + 1
        else
            list[place], left = spare[left], left + 1
        end
    end
end

---@param list any[]
---@param less? fun(a: any, b: any): boolean
function prelude.sort(list, less)
    if type(list) ~= "table" then
        error("table.sort: the list must be a table, not " .. type(list), 2)
    end
    if less or not sort_numbers(list) then
        sort(list, {}, 1, #list, less or ascending)
    end
end

return prelude
