-- A mission's stars, and its best time, which the profile keeps as `best_ticks.MISSION`.
local campaign = require("dragon.campaign")
local seats = require("lib.seats")

local records = {}

---@param name string
---@return integer? ticks The quickest win, halts not counted
function records.best(name)
    local ticks = profile.get("best_ticks." .. name)
    return type(ticks) == "number" and ticks or nil
end

---@return { title: string, earned: boolean }[]
function records.feats()
    local par_ticks, fielded = campaign.level().par_ticks or campaign.level().dusk_ticks or 0, 0
    for _, count in pairs(state.fielded) do
        fielded = fielded + count
    end
    local par = ("Within %d seconds"):format(math.floor(par_ticks / content.game.ticks_per_second))
    return {
        { title = "Dragon slain", earned = true },
        { title = "Nobody lost", earned = world.count("soldier") >= fielded and state.princess.alive },
        { title = par, earned = state.ended_tick - state.started_tick <= par_ticks },
    }
end

override("dragon.campaign", "feats", function(previous)
    return campaign.is_tactics() and records.feats() or previous()
end)

on("battle_ended", function(ending)
    if ending.outcome == "win" and campaign.is_tactics() and not seats.is_bot() then
        local ticks = state.ended_tick - state.started_tick
        if ticks < (records.best(state.level) or math.huge) then
            state.ending.is_record = true
            profile.set("best_ticks." .. state.level, ticks)
        end
    end
end)

return records
