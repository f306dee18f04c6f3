-- Shots with `freeze_ticks`. A frozen unit misses its turns.
local frost = {}

---@param unit Entity
---@param ticks integer
function frost.freeze(unit, ticks)
    unit.frozen = true
    unit:cancel("thawed")
    unit:after(ticks, "thawed")
end

on("hit", "shot", "unit", function(shot, unit)
    -- A princess who cannot dodge would leave the player with nothing to do.
    if shot.freeze_ticks and unit.alive and not unit:is("princess") then
        frost.freeze(unit, shot.freeze_ticks)
    end
end)

on("thawed", "unit", function(unit)
    unit.frozen = nil
end)

return frost
