-- Which of the eight directions a shot takes.
local cells = require("dragon.cells")
local directions = require("lib.directions")
local kinds = require("lib.kinds")
local lists = require("lib.lists")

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

---Where a soldier's shot would fly from a cell, if nobody moved.
---@param kind table The soldier's
---@param x integer
---@param y integer
---@return Cell[] path
---@return Entity? unit The one at its end
function aim.trace(kind, x, y)
    local path = {}
    local dragon = lists.least(world.all("dragon"), function(candidate)
        return cells.distance(candidate, x, y)
    end)
    if not dragon or not kind.shot then
        return path
    end
    local to_x, to_y = cells.center(dragon)
    local direction = assert(aim.along(to_x - x, to_y - y))
    local lofted = kinds.is(kind.shot, "lofted")
    while true do
        x, y = directions.ahead(x, y, direction)
        if not world.inside(x, y) or not lofted and world.at(x, y, "barrier") then
            return path
        elseif world.at(x, y, "unit") then
            return path, world.at(x, y, "unit")
        end
        path[#path + 1] = { x = x, y = y }
    end
end

return aim
