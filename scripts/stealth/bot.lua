-- Follows the planner. Where that finds no way, it blunders on until it is caught or a way opens.
local directions = require("lib.directions")
local lists = require("lib.lists")
local planner = require("stealth.planner")
local screens = require("stealth.screens")
local turn = require("stealth.turn")

local bot = {}

local roll = random_stream("bots")

---@return string type A key of `moves.types`
---@return Direction? direction
function bot.choose()
    local step = planner.next_step()
    if step then
        return step.type, step.direction
    end
    return "run", lists.pick(directions.four, roll)
end

on("tick", function()
    if input.seat() ~= "bot" or ticks_left("bot_acts") or state.phase ~= "choose" then
        return
    end
    local rules = content.rules.bot
    after(state.screen == "play" and rules.pause_ticks or rules.next_level_ticks, "bot_acts")
end)

on("bot_acts", function()
    if input.seat() ~= "bot" then
        return
    elseif state.screen == "play" then
        turn.take(bot.choose())
    elseif state.screen == "escaped" then
        screens.go("play", { level = state.level % #content.levels + 1 })
    else
        screens.go("play", { level = state.level })
    end
end)

return bot
