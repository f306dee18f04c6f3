-- The clock that swings the ghosts between scatter and chase, and Blinky's boosts.
local levels = require("pacman.levels")

local modes = {}

---@alias PacmanMode "scatter"|"chase"|"frightened"|"eaten"|"house"

---Starts the nth stretch of the level's schedule. Odd ones scatter.
---@param wave integer
function modes.start_wave(wave)
    state.wave, state.mode = wave, wave % 2 == 1 and "scatter" or "chase"
    cancel("wave_ended")
    local seconds = levels.band(content.levels.modes).seconds[wave]
    if seconds then
        after(math.max(1, levels.ticks(seconds)), "wave_ended")
    end
end

---Makes each ghost in the maze turn back at the next centre of a cell, where the way back is sure to be open.
function modes.reverse_ghosts()
    for _, ghost in ipairs(world.all("ghost")) do
        if ghost.status == "roaming" then
            ghost.turns_back = true
        end
    end
end

---@param ghost Entity
---@return PacmanMode
function modes.of(ghost)
    local status = ghost.status
    if status == "returning" or status == "entering" then
        return "eaten"
    elseif ghost.frightened then
        return "frightened"
    end
    return status == "roaming" and state.mode or "house"
end

---How many boosts a ghost has: 0, 1 or 2.
---@param ghost Entity
---@return integer
function modes.boost(ghost)
    if not ghost.boosts then
        return 0
    end
    local left, first = world.count("food"), levels.value(content.levels.boost_dots_left)
    return left <= first / 2 and 2 or left <= first and 1 or 0
end

on("phase_changed", function(change)
    if change.to == "ready" then
        state.wave, state.mode = 1, "scatter"
    end
end)

on("play_started", function()
    modes.start_wave(1)
end)

on("play_stopped", function()
    cancel("wave_ended")
end)

on("wave_ended", function()
    modes.start_wave(state.wave + 1)
    modes.reverse_ghosts()
    emit("mode_changed", { mode = state.mode })
end)

return modes
