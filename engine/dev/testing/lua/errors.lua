-- Assertions on the error that a function raises.
local parts = ...
local checks, engine, values = parts.checks, parts.engine, parts.values
local show = values.show

---What Lua puts before a message: a script's path and line, or the name of a chunk in brackets.
local POSITIONS = { "^%a+/[^:\n]*%.lua:%d+: ", "^%[[^\n]-%]:%d+: " }

---An error that is raised again has several positions.
---@param message string
---@return string
local function without_positions(message)
    for _, position in ipairs(POSITIONS) do
        local _, last = message:find(position)
        if last then
            return without_positions(message:sub(last + 1))
        end
    end
    return message
end

---Calls a function. Returns whether it has raised an error, and that error without its position.
---In release 0.1 a test could ask for the position, and so it stays for one that plainly does.
---@param body any
---@param expected any
---@return boolean, any
local function catch(body, expected)
    if not values.is_callable(body) then
        checks.refuse("what should raise an error", "a function", body)
    end
    local ok, raised = pcall(body)
    local asks_for_position = type(expected) == "string" and (expected:find("%.lua") or expected:find(":%%d"))
    if not ok and type(raised) == "string" and (engine.is_strict or not asks_for_position) then
        raised = without_positions(raised)
    end
    return not ok, raised
end

---@param expected any
---@param raised any
---@return boolean
local function is_expected(expected, raised)
    local kind = type(expected)
    if not engine.is_strict and kind ~= "table" and tostring(raised):find(tostring(expected), 1, true) then
        return true
    elseif kind == "string" then
        return expected == values.as_text(raised)
    elseif kind == "number" then
        return expected == tonumber(raised)
    end
    return not values.difference(expected, raised)
end

checks.define("error errors", {
    least = 1,
    count = 2,
    run = function(body, expected)
        local has_raised, raised = catch(body, expected)
        local holds = has_raised and (expected == nil or is_expected(expected, raised))
        local actual = has_raised and show(raised) or "no error"
        if not holds and type(expected) == "string" and type(raised) == "string" and raised:find(expected, 1, true) then
            actual = actual .. " (assert.error_matches looks for a part)"
        end
        local wanted = engine.is_strict and "the error " or "an error with "
        return {
            holds = holds,
            expected = expected == nil and "an error" or wanted .. show(expected),
            actual = actual,
            results = values.pack(raised),
        }
    end,
})

checks.define("error_matches error_match matches_error match_error", {
    least = 2,
    count = math.huge,
    run = function(body, pattern, ...)
        local search = checks.read_search(pattern, ...)
        local has_raised, raised = catch(body, pattern)
        local text = type(raised) == "boolean" and tostring(raised) or checks.searchable(raised)
        local captures = has_raised and text and checks.find(search, text) or nil
        return {
            holds = captures ~= nil,
            expected = "an error that " .. checks.describe_search(search),
            actual = has_raised and show(raised) or "no error",
            message = search.message,
            results = captures or values.pack(raised),
        }
    end,
})
