-- What an energizer does to the ghosts.
local levels = require("pacman.levels")
local modes = require("pacman.modes")

local fright = {}

---@return integer
function fright.ticks()
    return levels.ticks(levels.value(content.levels.fright_seconds))
end

---@return boolean
function fright.active()
    return ticks_left("fright_ended") ~= nil
end

---Whether frightened ghosts show pale in this tick.
---@return boolean
function fright.flashing()
    local left, period = ticks_left("fright_ended"), content.rules.flash_ticks
    return left ~= nil and left <= content.rules.flashes * period and (left - 1) % period < period / 2
end

function fright.start()
    modes.reverse_ghosts()
    local ticks = fright.ticks()
    if ticks == 0 then
        return
    end
    state.ghosts_eaten = 0
    for _, ghost in ipairs(world.all("ghost")) do
        ghost.frightened = modes.of(ghost) ~= "eaten" or nil
    end
    pause("wave_ended")
    cancel("fright_ended")
    after(ticks, "fright_ended")
    emit("fright_started", { ticks = ticks })
end

on("fright_ended", function()
    for _, ghost in ipairs(world.all("ghost")) do
        ghost.frightened = nil
    end
    resume("wave_ended")
end)

on("play_stopped", function()
    cancel("fright_ended")
end)

return fright
