-- Whom each side shoots at.
local cells = require("dragon.cells")
local lists = require("lib.lists")

local targeting = {}

---The farthest soldier or princess within reach, and the oldest of equals.
---@param dragon Entity
---@return Entity? target `nil` to fire a random way
function targeting.of_dragon(dragon)
    local target, farthest = nil, 0
    for _, unit in ipairs(world.all("unit")) do
        local distance = cells.distance(dragon, unit.x, unit.y)
        if distance > farthest and distance <= dragon.reach_cells and not unit:is("dragon") then
            target, farthest = unit, distance
        end
    end
    return target
end

---The nearest dragon.
---@param soldier Entity
---@return Entity? target
function targeting.of_soldier(soldier)
    return lists.least(world.all("dragon"), function(dragon)
        return cells.distance(dragon, soldier.x, soldier.y)
    end)
end

return targeting
