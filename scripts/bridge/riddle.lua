-- A bridge with notes: the prize sinks while the player thinks, and panes can be marked in pencil.
local modes = require("bridge.modes")
local notes = require("bridge.notes")

local riddle = {}

---The level that left and right would mark, if the pencil has been moved beyond the next row.
---@return integer?
function riddle.pencil_level()
    local level = state.riddle and state.riddle.pencil
    return level and state.phase == "Play" and level > state.level and level or nil
end

---Marks a pane, or rubs the mark out if it is there already.
---@param level integer
---@param side integer
function riddle.mark(level, side)
    local marks = state.riddle.marks
    marks[level] = marks[level] ~= side and side or nil
    emit("marked", { level = level, side = side })
end

local function move_pencil()
    local change = (input.pressed("up") and 1 or 0) - (input.pressed("down") and 1 or 0)
    if change ~= 0 then
        local level = (riddle.pencil_level() or state.level) + change
        state.riddle.pencil = math.clamp(level, state.level, #state.panes - 1)
    end
end

on("new_bridge", function()
    local rules = (modes.bridge() or {}).riddle
    state.riddle = rules and { notes = notes.write(state.panes, rules.forms), marks = {}, ticks = 0 }
end)

on("jumped", function()
    if state.riddle then
        state.riddle.pencil = nil
    end
end)

on("tick", function()
    local rules = (modes.bridge() or {}).riddle
    if not rules or not state.riddle or state.phase ~= "Play" or state.menu then
        return
    end
    move_pencil()
    state.riddle.ticks = state.riddle.ticks + 1
    local spent = math.min(1, state.riddle.ticks / (rules.seconds * content.game.ticks_per_second))
    state.run.share = 1 - spent * (1 - content.rules.riddle.least_share)
end)

return riddle
