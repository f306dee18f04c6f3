-- Shots with `poison`, which goes on hurting, armour or not. A new hit starts the doses afresh.
local life = require("dragon.life")

local poison = {}

---@param unit Entity
---@param dosage { damage: integer, dose_ticks: integer, doses: integer }
---@param attacker? Entity
function poison.infect(unit, dosage, attacker)
    if not unit.poisoned then
        unit:after(dosage.dose_ticks, "dose_due")
    end
    unit.poisoned = { damage = dosage.damage, dose_ticks = dosage.dose_ticks, doses = dosage.doses, by = attacker }
end

---@param unit Entity
function poison.cure(unit)
    unit.poisoned = nil
    unit:cancel("dose_due")
end

on("hit", "shot", "unit", function(shot, unit)
    -- No cleric tends the princess, so one graze would doom her.
    if shot.poison and unit.alive and not unit:is("princess") then
        poison.infect(unit, shot.poison, shot.shooter)
    end
end)

on("dose_due", "unit", function(unit)
    local poisoned = unit.poisoned
    if not poisoned or state.screen ~= "battle" then
        return
    end
    poisoned.doses = poisoned.doses - 1
    if poisoned.doses > 0 then
        unit:after(poisoned.dose_ticks, "dose_due")
    else
        poison.cure(unit)
    end
    life.hurt(unit, poisoned.damage, poisoned.by)
end)

return poison
