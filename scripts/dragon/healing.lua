-- Units that heal the soldiers near them (`heal_ticks`), or themselves (`mend_ticks`).
local cells = require("dragon.cells")
local life = require("dragon.life")
local lists = require("lib.lists")
local poison = require("dragon.poison")
local turns = require("dragon.turns")

local healing = {}

---@param healer Entity
---@return Entity[] patients The other soldiers in reach who are wounded or poisoned
function healing.patients(healer)
    return lists.filter(world.all("soldier"), function(soldier)
        return soldier ~= healer
            and (soldier.life < life.full(soldier) or soldier.poisoned)
            and cells.distance(healer, soldier.x, soldier.y) <= healer.heal_cells
    end)
end

turns.every("heal_due", "heal_ticks")
turns.every("mend_due", "mend_ticks")

on("heal_due", "unit", function(healer)
    for _, patient in ipairs(healing.patients(healer)) do
        poison.cure(patient)
        life.heal(patient, healer.heal_life)
        emit("tended", healer, patient)
    end
end)

on("mend_due", "unit", function(unit)
    life.heal(unit, unit.mend_life)
end)

return healing
