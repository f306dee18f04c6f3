-- Turns keys, pad and pointer into `pacman.wanted`, which holds until another way is asked for.
local directions = require("lib.directions")
local seats = require("lib.seats")

local steering = {}

---Which of the four triangles between the screen's diagonals holds a point.
---@param x number
---@param y number
---@return Direction
function steering.triangle(x, y)
    local across, down = x / content.game.screen[1] - 0.5, y / content.game.screen[2] - 0.5
    return directions.nearest(across, down) or "down"
end

---The way that a finger or a held mouse button steers.
---@return Direction?
function steering.pointed()
    local pointer = input.pointer()
    if pointer and state.press_steers and (pointer.held or pointer.pressed) then
        return steering.triangle(pointer.x, pointer.y)
    end
end

on("tick", function()
    local pointer = input.pointer()
    if pointer and pointer.pressed then
        state.plays_by_pointer = true
        -- The press on PLAY GAME lies in the lower triangle, and is not meant as "down".
        state.press_steers = state.screen == "play" and world.tick() ~= state.started_tick
    elseif state.plays_by_pointer and (input.pressed("confirm") or directions.pressed()) then
        state.plays_by_pointer = false
    end
end)

on("tick", "pacman", function(pacman)
    if not seats.is_bot() then
        pacman.wanted = steering.pointed() or directions.held(pacman.wanted) or pacman.wanted
    end
end)

return steering
