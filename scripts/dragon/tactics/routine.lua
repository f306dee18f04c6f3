-- A mission's dragon goes through a list of attacks again and again, and rests after each.
local attacks = require("dragon.tactics.attacks")
local campaign = require("dragon.campaign")
local turns = require("dragon.turns")

local routine = {}

---@param dragon Entity
---@return string[] attacks The mission's own list, or else that of the dragon's kind
function routine.of(dragon)
    local routines = content.tactics.routines
    return campaign.level().routine or routines[dragon.kind] or routines.dragon
end

---@param dragon Entity
---@return integer index The place in its list of the attack that will land next
function routine.place(dragon)
    local begun = dragon.attacks_begun or 0
    return (dragon.warning and begun - 1 or begun) % #routine.of(dragon) + 1
end

---Gives a dragon the mission's life, and seats it on a first perch.
---@param dragon Entity
---@param index integer Its place among the mission's dragons, who start one after the other
function routine.prepare(dragon, index)
    dragon.full_life = campaign.level().dragon_life or dragon.life
    dragon.life = dragon.full_life
    dragon.perch = world.spawn("perch", dragon.x, dragon.y)
    dragon.rest_ticks = content.tactics.waking_ticks * index
end

---@param dragon Entity
function routine.advance(dragon)
    if dragon.warning then
        dragon.warning.ticks_left = dragon.warning.ticks_left - 1
        if dragon.warning.ticks_left <= 0 then
            attacks.strike(dragon)
        end
    elseif (dragon.rest_ticks or 0) > 1 then
        dragon.rest_ticks = dragon.rest_ticks - 1
    else
        local name = routine.of(dragon)[routine.place(dragon)]
        dragon.attacks_begun = (dragon.attacks_begun or 0) + 1
        dragon.rest_ticks = content.tactics.rest_ticks
        attacks.warn(dragon, name)
    end
end

override("dragon.campaign", "load", function(previous, name)
    previous(name)
    for index, dragon in ipairs(campaign.is_tactics() and state.dragons or {}) do
        routine.prepare(dragon, index)
    end
end)

-- None of a dragon's classic ways gives a warning. It keeps their fields, since mods calculate with those.
for _, event in ipairs({ "step_due", "shot_due", "leap_due" }) do
    before(event, "dragon", function()
        return not campaign.is_tactics()
    end)
end

override("dragon.volley", "fire", function(previous, dragon)
    if not campaign.is_tactics() then
        previous(dragon)
    end
end)

on("tick", function()
    for _, dragon in ipairs(campaign.in_mission() and world.all("dragon") or {}) do
        if turns.can_act(dragon) then
            routine.advance(dragon)
        end
    end
end)

return routine
