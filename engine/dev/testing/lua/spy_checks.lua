-- Assertions on how a spy was called.
local parts = ...
local checks, matchers, spies, values = parts.checks, parts.matchers, parts.spies, parts.values

local CALLS_SHOWN = 5

---@param watcher any
---@return table
local function checked(watcher)
    if not spies.is_spy(watcher) then
        checks.refuse("the argument of assert.spy", "a spy or a stub", watcher)
    end
    return watcher
end

---@param count number
---@return string
local function calls(count)
    return count == 1 and "1 call" or count .. " calls"
end

checks.define("called", {
    about = "spy",
    least = 0,
    count = 1,
    run = function(watcher, times)
        local count = #checked(watcher).calls
        if times == nil then
            return { holds = count > 0, expected = "called", actual = calls(count) }
        end
        times = checks.number("the number of calls", times)
        return { holds = count == times, expected = calls(times), actual = calls(count) }
    end,
})

---@param words string
---@param compare fun(count: integer, bound: number): boolean
local function define_bound(words, compare)
    checks.define("called_" .. words:gsub(" ", "_"), {
        about = "spy",
        least = 1,
        count = 1,
        run = function(watcher, bound)
            local count = #checked(watcher).calls
            bound = checks.number("the number of calls", bound)
            return { holds = compare(count, bound), expected = words .. " " .. calls(bound), actual = calls(count) }
        end,
    })
end

define_bound("at least", function(count, bound)
    return count >= bound
end)
define_bound("at most", function(count, bound)
    return count <= bound
end)
define_bound("more than", function(count, bound)
    return count > bound
end)
define_bound("less than", function(count, bound)
    return count < bound
end)

---@param list Call[]
---@return string
local function show_latest(list)
    local shown = { #list > CALLS_SHOWN and "…" or nil }
    for index = math.max(1, #list - CALLS_SHOWN + 1), #list do
        table.insert(shown, values.show_list(list[index].vals))
    end
    return #list == 0 and "no call" or table.concat(shown, ", ")
end

---@param name string
---@param field string The spy's list to look in
---@param wanted string
local function define_search(name, field, wanted)
    checks.define(name, {
        about = "spy",
        least = 0,
        count = math.huge,
        run = function(watcher, ...)
            local list, pattern = checked(watcher)[field], matchers.pattern(...)
            local holds = false
            for _, call in ipairs(list) do
                holds = holds or matchers.fits(pattern, call)
            end
            return { holds = holds, expected = wanted .. values.show_list(pattern), actual = show_latest(list) }
        end,
    })
end

define_search("called_with", "calls", "a call with ")
define_search("returned_with", "returnvals", "a call that returned ")
