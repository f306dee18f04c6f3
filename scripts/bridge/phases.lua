-- The rules: eight states on `state.phase`. Those that only do something last one tick.
local glass = require("bridge.glass")
local machine = require("lib.machine")

local phases = {}

---@type table<string, MachineState>
phases.states = {}

local states = phases.states
local flow = machine.new("phase", states)
phases.age = flow.age

---Changes state now, and cancels whatever was about to happen.
---@param name string
function phases.go(name)
    flow.go(name)
end

---Jumps to a pane of the next row.
---@param side integer
---@return boolean counted Choices count only in `Play`
function phases.choose(side)
    if state.phase ~= "Play" then
        return false
    end
    state.choice = { level = state.level, side = side, holds = glass.holds(state.level, side) }
    phases.go("Played")
    return true
end

states.StartGame = {
    enter = function()
        state.panes = glass.lay()
        state.lives, state.level, state.choice = content.rules.lives, 0, nil
        world.finish(nil)
        emit("new_bridge")
        flow.after(1, "Play")
    end,
}

states.Play = {
    enter = function()
        state.choice = nil
    end,
}

states.Played = {
    enter = function()
        emit("jumped", state.choice)
        after(content.rules.jump_ticks, "landed", state.choice)
        flow.after(content.rules.verdict_ticks, state.choice.holds and "RestartForPlayer" or "Failed")
    end,
    leave = function()
        cancel("landed")
    end,
}

states.RestartForPlayer = {
    enter = function()
        state.level = state.level + 1
        flow.after(1, state.level < #state.panes and "Play" or "Win")
    end,
}

states.Failed = {
    enter = function()
        state.lives = state.lives - 1
        flow.after(1, state.lives > 0 and "ResetGame" or "Lost")
    end,
}

states.ResetGame = {
    enter = function()
        flow.after(content.rules.reset_ticks, "Play")
    end,
    leave = function()
        state.level = 0
    end,
}

states.Win = {
    enter = function()
        world.finish("win", { lives = state.lives, panes = table.concat(state.panes) })
    end,
}

states.Lost = {
    enter = function()
        world.finish("loss", { lives = state.lives, panes = table.concat(state.panes) })
        after(content.rules.lost_ticks, "closing")
    end,
    leave = function()
        cancel("closing")
    end,
}

on("closing", function()
    world.quit()
end)

return phases
