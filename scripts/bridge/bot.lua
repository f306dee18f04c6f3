-- It knows only what a player could: what it has landed on, a part of a flash, and the notes.
-- On any other row it tries left first.
local glass = require("bridge.glass")
local modes = require("bridge.modes")
local notes = require("bridge.notes")
local phases = require("bridge.phases")
local seats = require("lib.seats")

local bot = {}

---@param level integer
---@return integer side
function bot.choose(level)
    if state.known[level] then
        return state.known[level]
    elseif state.riddle then
        state.bot_way = state.bot_way or notes.solve(state.riddle.notes, #state.panes)[1]
    end
    return state.bot_way and state.bot_way[level + 1] or glass.LEFT
end

---Whether it risks its purse on a further bridge.
---@param bridge table An entry of a mode's `bridges`
---@return boolean
function bot.dares(bridge)
    return not bridge.flash or bridge.rows <= content.bot.remembered_rows + 1
end

on("new_bridge", function()
    state.known, state.bot_way = {}, nil
end)

on("landed", function(choice)
    state.known[choice.level] = choice.holds and choice.side or 1 - choice.side
end)

on("row_lit", function(row)
    if row.level < content.bot.remembered_rows then
        state.bot_way = state.bot_way or {}
        state.bot_way[row.level + 1] = row.side
    end
end)

on("tick", function()
    if not seats.is_bot() or state.menu then
        return
    elseif state.phase == "Play" and not state.storm and phases.age() >= content.bot.pause_ticks then
        state.bot_played = true
        phases.choose(bot.choose(state.level))
    elseif phases.is_deciding() and phases.age() >= content.bot.deciding_ticks then
        if bot.dares(assert(modes.next_bridge())) then
            phases.go_on()
        else
            phases.take_money()
        end
    end
end)

return bot
