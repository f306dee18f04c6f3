-- When units fire, and from which of their cells.
local aim = require("dragon.aim")
local cells = require("dragon.cells")
local directions = require("lib.directions")
local lists = require("lib.lists")
local shots = require("dragon.shots")
local targeting = require("dragon.targeting")
local turns = require("dragon.turns")

local firing = {}

---The cells of a body that a shot may leave from: a whole side, or one corner.
---@param unit Entity
---@param direction Direction
---@return Cell[]
function firing.muzzles(unit, direction)
    local dx, dy = directions.offset(direction)
    local width, height = cells.size(unit)
    local muzzles = {}
    for y = dy > 0 and height - 1 or 0, dy < 0 and 0 or height - 1 do
        for x = dx > 0 and width - 1 or 0, dx < 0 and 0 or width - 1 do
            muzzles[#muzzles + 1] = { x = unit.x + x, y = unit.y + y }
        end
    end
    return muzzles
end

---@param unit Entity
---@return Direction? direction `nil` to hold fire
function firing.direction(unit)
    if unit:is("dragon") then
        local target = targeting.of_dragon(unit)
        return target and aim.at(unit, target) or lists.pick(directions.eight)
    end
    local target = targeting.of_soldier(unit)
    return target and aim.at(unit, target)
end

---@param unit Entity
---@param direction Direction
---@return Entity? shot `nil` if its cell holds a shot already
function firing.fire(unit, direction)
    local muzzle = assert(lists.pick(firing.muzzles(unit, direction)))
    if world.at(muzzle.x, muzzle.y, "shot") then
        return nil
    end
    unit.facing = direction
    return shots.launch(unit, muzzle.x, muzzle.y, direction)
end

turns.every("shot_due", "shot_ticks", true)

on("shot_due", "unit", function(unit)
    local direction = firing.direction(unit)
    if direction then
        firing.fire(unit, direction)
    end
end)

return firing
