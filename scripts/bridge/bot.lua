-- Tries left first and forgets nothing. It learns only by landing, as a player does.
local glass = require("bridge.glass")
local phases = require("bridge.phases")
local seats = require("lib.seats")

local bot = {}

---@param level integer
---@return integer side
function bot.choose(level)
    return state.known[level] or glass.LEFT
end

on("new_bridge", function()
    state.known = {}
end)

on("landed", function(choice)
    state.known[choice.level] = choice.holds and choice.side or 1 - choice.side
end)

on("tick", function()
    if state.phase == "Play" and seats.is_bot() and phases.age() >= content.bot.pause_ticks then
        phases.choose(bot.choose(state.level))
    end
end)

return bot
