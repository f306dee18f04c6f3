-- How Pac-Man moves. The engine cuts his corners and wraps him through the tunnel.
local directions = require("lib.directions")
local freeze = require("pacman.freeze")
local fright = require("pacman.fright")
local levels = require("pacman.levels")

local player = {}

---@param _pacman Entity
---@return number
function player.speed_percent(_pacman)
    local percent = levels.speed_percent()
    return fright.active() and percent.pacman_in_fright or percent.pacman
end

---Just round a corner there is a wall behind him, but he may still go back to the cell's centre.
---@param pacman Entity
---@param direction Direction
---@return boolean
function player.can_turn(pacman, direction)
    local dx, dy = directions.offset(direction)
    local offset_x, offset_y = pacman:offset()
    return pacman:can_step(direction)
        or direction == directions.opposite(pacman.facing) and offset_x * dx + offset_y * dy < 0
end

---@param pacman Entity
function player.move(pacman)
    if pacman.wanted and pacman.wanted ~= pacman:going() and player.can_turn(pacman, pacman.wanted) then
        pacman:go(pacman.wanted)
    end
    if pacman.rest_ticks > 0 then
        pacman.rest_ticks = pacman.rest_ticks - 1
        pacman.speed = 0
    else
        pacman.speed = levels.cells_per_tick(player.speed_percent(pacman))
    end
end

on("play_started", function()
    for _, pacman in ipairs(world.all("pacman")) do
        pacman:go(pacman.facing)
    end
end)

on("tick", "pacman", function(pacman)
    if freeze.holds(pacman) then
        pacman.speed = 0
    elseif state.phase == "playing" then
        player.move(pacman)
    end
end)

return player
