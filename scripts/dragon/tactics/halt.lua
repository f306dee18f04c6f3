-- The battle stands still while the player gives orders. `state.halt` is a table for as long as it does.
local turns = require("dragon.turns")

local halt = {}

local TIMERS = { "flight_due", "dose_due", "thawed" }

---The names of the entities' timers that a halt stops.
---@return string[]
function halt.timers()
    local names = table.clone(TIMERS)
    for _, event in ipairs(turns.events) do
        names[#names + 1] = event
    end
    return names
end

function halt.begin()
    if not state.halt then
        state.halt = {}
        emit("halted")
    end
end

function halt.finish()
    if not state.halt then
        return
    end
    state.halt = nil
    local timers = halt.timers()
    for _, entity in ipairs(world.all("*")) do
        for _, name in ipairs(timers) do
            entity:resume(name)
        end
    end
    emit("resumed")
end

override("dragon.turns", "can_act", function(previous, unit)
    return not state.halt and previous(unit)
end)

on("tick_end", function()
    if not state.halt then
        return
    end
    -- Dusk and the battle's time are counted from this tick.
    state.started_tick = state.started_tick + 1
    -- Not in `begin`, since the rest of that tick may start more timers.
    if not state.halt.stopped then
        state.halt.stopped = true
        local timers = halt.timers()
        for _, entity in ipairs(world.all("*")) do
            for _, name in ipairs(timers) do
                entity:pause(name)
            end
        end
    end
end)

on("screen_changed", halt.finish)

return halt
