-- Which of the eight directions a shot takes.
local cells = require("dragon.cells")
local directions = require("lib.directions")

local aim = {}

---Straight along the larger gap when twice the smaller is at most the larger, else diagonal.
---@param dx number
---@param dy number
---@return Direction? direction `nil` with no gap
function aim.along(dx, dy)
    if 2 * math.abs(dy) <= math.abs(dx) then
        return directions.of(dx, 0)
    elseif 2 * math.abs(dx) <= math.abs(dy) then
        return directions.of(0, dy)
    end
    return directions.of(dx, dy)
end

---@param shooter Entity
---@param target Entity
---@return Direction?
function aim.at(shooter, target)
    local x, y = cells.center(shooter)
    local to_x, to_y = cells.center(target)
    return aim.along(to_x - x, to_y - y)
end

return aim
