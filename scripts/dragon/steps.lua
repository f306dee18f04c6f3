-- Where soldiers and dragons wander.
local cells = require("dragon.cells")
local directions = require("lib.directions")
local lists = require("lib.lists")
local turns = require("dragon.turns")

local steps = {}

local AXES = { { "left", false, "right" }, { "up", false, "down" } }

---A soldier keeps more than `shy_cells` from every dragon, and backs away from one that is closer.
---@param soldier Entity
---@return Direction[]
function steps.choices(soldier)
    local dragons, x, y = world.all("dragon"), soldier.x, soldier.y
    local here, shy = cells.clearance(dragons, x, y), soldier.shy_cells or 0
    return lists.filter(directions.eight, function(direction)
        return soldier:can_step(direction)
            and (here > shy + 1 or cells.clearance(dragons, directions.ahead(x, y, direction)) > math.min(here, shy))
    end)
end

---@param soldier Entity
---@return Direction? direction `nil` to stay
function steps.of_soldier(soldier)
    return lists.pick(steps.choices(soldier))
end

---@param dragon Entity
---@return Direction? direction `nil` to stay
function steps.of_dragon(dragon)
    local direction = AXES[random(2)][random(3)]
    return direction and dragon:can_step(direction) and direction or nil
end

turns.every("step_due", "step_ticks")

on("step_due", "unit", function(unit)
    local choose = unit:is("dragon") and steps.of_dragon or steps.of_soldier
    local direction = choose(unit)
    if direction then
        unit:step(direction)
    end
end)

return steps
