-- A hint is the first move of a plan. `state.hint` holds it until the next turn.
local planner = require("stealth.planner")
local turn = require("stealth.turn")

local hints = {}

local TEXTS = {
    thinking = "Thinking...",
    impossible = "Hint: there is no way out from here. Take back a turn.",
    gave_up = "Hint: no way out is in sight. Take back a turn or two.",
    wait = "Hint: wait.",
}

---What `state.hint` says.
---@return string
function hints.text()
    local step = state.hint.step
    if not step then
        return TEXTS[state.hint.verdict]
    elseif step.type == "door" then
        return "Hint: use the door."
    end
    return TEXTS[step.type] or ("Hint: %s %s."):format(step.type, step.direction)
end

local function think()
    local step, verdict = planner.think()
    state.hint = { step = step, verdict = verdict }
    if step then
        emit("hint_given", { type = step.type, direction = step.direction })
    end
end

local function forget()
    state.hint = nil
end

on("hint_asked", function()
    state.hint = { verdict = "thinking" }
end)

on("tick", function()
    if state.hint and state.hint.verdict == "thinking" and turn.is_ready() then
        think()
    end
end)

on("turn_started", forget)
on("level_started", forget)

return hints
