-- How a battle begins and ends.
local army = require("dragon.army")
local campaign = require("dragon.campaign")
local screens = require("dragon.screens")

local battle = {}

---@class DragonEnding
---@field outcome "win"|"loss"
---@field reason string A key of `endings` in texts.ron

---@return string? refusal
function battle.why_not_start()
    return world.count("soldier") == 0 and "no_soldiers" or nil
end

---The next tick is the battle's first.
---@return string? refusal
function battle.start()
    assert(state.level, 'no level is loaded: call screens.go("placing", { level = NAME }) first')
    local refusal = battle.why_not_start()
    if refusal then
        emit("refused", { reason = refusal })
        return refusal
    end
    army.remember()
    state.started_tick = world.tick()
    state.dealt, state.fielded = {}, {}
    screens.go("battle")
    emit("battle_started")
    for _, unit in ipairs(world.all("unit")) do
        emit("roused", unit)
    end
end

---@return integer? ticks `nil` in a level with no time limit
function battle.ticks_to_dusk()
    local limit = campaign.level().dusk_ticks
    if state.screen == "placing" then
        return limit
    end
    local now = state.ending and state.ended_tick or world.tick()
    return limit and math.max(0, state.started_tick + limit - now)
end

---@return DragonEnding? ending `nil` while the battle goes on
function battle.ending()
    if world.count("dragon") == 0 then
        return { outcome = "win", reason = "dragon_dead" }
    elseif world.count("princess") == 0 then
        return { outcome = "loss", reason = "princess_dead" }
    elseif world.count("soldier") == 0 then
        return { outcome = "loss", reason = "army_dead" }
    elseif battle.ticks_to_dusk() == 0 then
        return { outcome = "loss", reason = "dusk" }
    end
end

---@param ending DragonEnding
function battle.finish(ending)
    for _, shot in ipairs(world.all("shot")) do
        shot:remove()
    end
    local dragon_life = 0
    for _, dragon in ipairs(world.all("dragon")) do
        dragon_life = dragon_life + dragon.life
    end
    state.ending = ending
    state.ended_tick = world.tick()
    world.finish(ending.outcome, {
        level = state.level,
        reason = ending.reason,
        points = state.points,
        soldiers = world.count("soldier"),
        dragon_life = dragon_life,
        princess_life = state.princess.life,
    })
    screens.go("ending")
    emit("battle_ended", ending)
end

on("tick_end", function()
    local ending = state.screen == "battle" and battle.ending()
    if ending then
        battle.finish(ending)
    end
end)

on("roused", "soldier", function(soldier)
    state.fielded = state.fielded or {}
    state.fielded[soldier.kind] = (state.fielded[soldier.kind] or 0) + 1
end)

return battle
