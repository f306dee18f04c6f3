-- Follows the planner. Where that finds no way, it blunders on until the level ends.
local directions = require("lib.directions")
local levels = require("stealth.levels")
local lists = require("lib.lists")
local planner = require("stealth.planner")
local screens = require("stealth.screens")
local seats = require("lib.seats")
local turn = require("stealth.turn")

local bot = {}

local roll = random_stream("bots")

---@return StealthStep? step `nil` to think for another tick
function bot.choose()
    if not state.bot_is_lost then
        local step, verdict = planner.think()
        if step or verdict == "thinking" then
            return step
        end
        state.bot_is_lost = true
    end
    return { type = "run", direction = lists.pick(directions.four, roll) }
end

on("tick", function()
    if not seats.is_bot() or ticks_left("bot_acts") or state.phase ~= "choose" then
        return
    end
    after(state.screen == "play" and content.bot.pause_ticks or content.bot.next_level_ticks, "bot_acts")
end)

on("bot_acts", function()
    if not seats.is_bot() then
        return
    elseif state.screen == "play" then
        local step = turn.is_ready() and bot.choose()
        if step then
            turn.take(step.type, step.direction)
        else
            after(1, "bot_acts")
        end
    elseif state.screen == "escaped" then
        screens.go("play", { level = levels.number() % levels.count() + 1 })
    else
        screens.go("play", { level = levels.number() })
    end
end)

on("level_started", function()
    state.bot_is_lost = nil
end)

return bot
