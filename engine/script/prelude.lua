-- Parts of the sandbox that are simplest in Lua. It returns what replaces the standard functions.
local on_caught, ordered_pairs = ...
local pcall, xpcall, resume, type, getmetatable = pcall, xpcall, coroutine.resume, type, getmetatable

local prelude = {}

---@param ok boolean
---@param ... any
---@return boolean, any ...
local function vetted(ok, ...)
    if not ok then
        on_caught((...))
    end
    return ok, ...
end

---@param ... any
---@return boolean, any ...
function prelude.pcall(...)
    return vetted(pcall(...))
end

---@param body function
---@param handler function
---@param ... any
---@return boolean, any ...
function prelude.xpcall(body, handler, ...)
    ---@param message any
    ---@return any
    local function watch(message)
        on_caught(message)
        return handler(message)
    end
    -- Luau's passes arguments on, unlike Lua 5.1's.
    ---@diagnostic disable-next-line: redundant-parameter
    return vetted(xpcall(body, watch, ...))
end

---@param ... any
---@return boolean, any ...
function prelude.resume(...)
    return vetted(resume(...))
end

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
function prelude.visit(handler, entities)
    for index = 1, #entities do
        local entity = entities[index]
        if not entities.is_stale or entity.alive then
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
    sort(list, {}, 1, #list, less or ascending)
end

return prelude
