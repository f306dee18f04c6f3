-- Which cells an attack covers. Each function is named after a `shape` of tactics.ron, and a mod may add more.
-- It gets the dragon, the attack and the cell that is aimed at, and returns a set of `grid.key`s.
local aim = require("dragon.aim")
local cells = require("dragon.cells")
local grid = require("lib.grid")
local lines = require("dragon.tactics.lines")

local shapes = {}

---@param middle Cell|Entity
---@param reach integer
---@param covers fun(x: integer, y: integer): boolean
---@return table<integer, boolean>
local function area(middle, reach, covers)
    local found = {}
    for y = middle.y - reach, middle.y + reach do
        for x = middle.x - reach, middle.x + reach do
            if world.inside(x, y) and covers(x, y) and not world.at(x, y, "barrier") then
                found[grid.key(x, y)] = true
            end
        end
    end
    return found
end

---A band as wide as the dragon, which barriers stop.
function shapes.Band(dragon, attack, target)
    local x, y = cells.center(dragon)
    return lines.band(dragon, aim.along(target.x - x, target.y - y) or "down", attack.reach_cells)
end

---A square around the target.
function shapes.Square(_, attack, target)
    return area(target, attack.reach_cells, function()
        return true
    end)
end

---The target's row and column.
function shapes.Cross(_, attack, target)
    return area(target, attack.reach_cells, function(x, y)
        return x == target.x or y == target.y
    end)
end

---All round the dragon, or the perch that it flies to, from `nearest_cells` outwards.
function shapes.Ring(body, attack)
    return area(body, attack.reach_cells + cells.size(body), function(x, y)
        local distance = cells.distance(body, x, y)
        return distance >= attack.nearest_cells and distance <= attack.reach_cells
    end)
end

return shapes
