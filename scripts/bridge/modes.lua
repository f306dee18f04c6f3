-- Which entry of modes.ron is being played, and which of its bridges.
local lists = require("lib.lists")

local modes = {}

---@return string
function modes.name()
    return content.modes[state.mode or ""] and state.mode or "classic"
end

---@return table mode
function modes.current()
    return content.modes[modes.name()]
end

---The names of all modes, in their order.
---@return string[]
function modes.names()
    local names = lists.keys(content.modes)
    table.sort(names, function(one, other)
        local order, other_order = content.modes[one].order or math.huge, content.modes[other].order or math.huge
        return order < other_order or order == other_order and one < other
    end)
    return names
end

---The entry of the mode's `bridges` that is being crossed.
---@return table? bridge `nil` in the classic mode
function modes.bridge()
    local bridges = modes.current().bridges
    return bridges and state.run and lists.at_most(bridges, state.run.bridge) or nil
end

---@return table? bridge `nil` if this one is the last
function modes.next_bridge()
    return modes.bridge() and modes.current().bridges[state.run.bridge + 1]
end

---How many lives a game starts with.
---@return integer
function modes.lives()
    return modes.current().lives or content.rules.lives
end

return modes
