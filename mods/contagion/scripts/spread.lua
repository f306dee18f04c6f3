-- Outbreaks, and catching a disease from another bomber.
local effects = require("bomberman.effects")
local illness = require("diseases.illness")
local lists = require("lib.lists")

local spread = {}

---@param bomber Entity
---@param disease string
local function strike(bomber, disease)
    illness.infect(bomber, disease)
    effects.caption(bomber, content.kinds[disease].title, content.look.colors.alarm)
end

---@param carrier Entity
---@param other Entity
function spread.pass(carrier, other)
    strike(other, carrier.disease)
    if settings.hot_potato then
        illness.cure(carrier)
        -- Two who run side by side would otherwise pass it back and forth in every cell.
        carrier:after(content.rules.immune_ticks, "immunity_ended")
        carrier.immune = true
    end
end

---Gives a random healthy bomber a random disease.
function spread.break_out()
    local healthy = lists.filter(world.all("bomber"), function(bomber)
        return not bomber.disease
    end)
    local victim, disease = lists.pick(healthy), lists.pick(illness.names())
    if victim and disease then
        strike(victim, disease)
    end
end

on("collide", "bomber", "bomber", function(mover, other, hit)
    local carrier, healthy = mover, other
    if other.disease then
        carrier, healthy = other, mover
    end
    if carrier.disease and not healthy.disease and not healthy.immune and not hit.blocked then
        spread.pass(carrier, healthy)
    end
end)

on("immunity_ended", "bomber", function(bomber)
    bomber.immune = nil
end)

-- Going by the round's clock needs no timer, so it works when the mod is switched on in mid-round.
on("tick_end", function()
    local interval = settings.outbreak_seconds * content.game.ticks_per_second
    if state.battle and state.screen == "play" and state.battle.ticks % interval == 0 then
        spread.break_out()
    end
end)

return spread
