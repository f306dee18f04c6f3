-- Plans for the bot and for hints. A search takes a few positions in each tick, so that no frame
-- waits for it, and lives in `state.search` meanwhile.
local forecast = require("stealth.forecast")
local notation = require("stealth.notation")
local search = require("stealth.search")
local survey = require("stealth.survey")

local planner = {}

---Where the thief, the guards and the doors are, and what the guards intend.
---@return string
function planner.situation()
    return search.situation(forecast.key(), survey.number(state.thief))
end

---Moves to try before searching: what is left of the level's own solution.
---@return StealthStep[]
function planner.guess()
    local solution = content.bot.planner.tries_solution and state.solution
    return { unpack(notation.read(solution or ""), state.turns + 1) }
end

---Thinks for one tick. Call it in every tick between turns until it answers.
---@return StealthStep? step The first move of a way to win; `nil` while it thinks, or if it found none
---@return "found"|"thinking"|"impossible"|"gave_up" verdict
function planner.think()
    local plan = state.plan
    local step = plan and plan.steps[state.turns - plan.turns + 1]
    if step and step.situation == planner.situation() then
        return step, "found"
    end
    state.search = state.search or search.start(planner.guess())
    local steps, verdict = search.advance(state.search, content.bot.planner.positions_per_tick)
    if verdict ~= "thinking" then
        state.search, state.plan = nil, { steps = steps or {}, turns = state.turns }
    end
    return steps and steps[1], verdict
end

on("turn_started", function()
    state.search = nil
end)

on("level_started", function()
    state.search, state.plan = nil, nil
end)

return planner
