-- Presses that come before the next `Play` wait in `state.early`, one for each row ahead.
local modes = require("bridge.modes")
local phases = require("bridge.phases")
local storm = require("bridge.storm")

local early = {}

---The level that the first waiting press is for.
---@return integer
function early.level()
    if state.phase == "Played" then
        return state.level + 1
    end
    return state.phase == "ResetGame" and 0 or state.level
end

---Whether a press would be kept now. While a guess is in the air or falling, it is not.
---@return boolean
function early.is_open()
    if state.phase == "Played" then
        if ticks_left("landed") then
            return state.choice.hurried or modes.bridge() ~= nil
        end
        return state.choice.holds
    end
    return state.phase == "RestartForPlayer" or state.phase == "ResetGame" or storm.is_passing()
end

---Keeps a press for the next row that has none. In the classic mode, a press that follows a guess changes it.
---@param side integer
function early.keep(side)
    local sides = state.early or {}
    local last_level = early.level() + #sides - 1
    if #sides > 0 and not modes.bridge() and not state.known[last_level] then
        sides[#sides] = side
    elseif #sides < content.rules.most_kept_presses and last_level + 1 < #state.panes then
        table.insert(sides, side)
    end
    state.early = sides[1] and sides or nil
end

local function forget()
    state.early = nil
end

on("new_bridge", forget)

on("landed", function(choice)
    if not choice.holds then
        forget()
    end
end)

on("tick", function()
    if state.early and state.phase == "Play" and not state.storm and not state.menu then
        local side = table.remove(state.early, 1)
        if not phases.choose(side) or #state.early == 0 then
            forget()
        end
    end
end)

return early
