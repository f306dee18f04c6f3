-- The score attack's five minutes. They run on while Pac-Man is caught, and stand still in a freeze.
local game = require("pacman.game")
local levels = require("pacman.levels")
local maze = require("pacman.maze")

local clock = {}

---@return integer
function clock.total_ticks()
    return levels.ticks(content.attack.seconds)
end

---@return integer
function clock.ticks_left()
    return math.max(0, clock.total_ticks() - state.attack.ticks)
end

---Rounded up, as the screen shows them.
---@return integer
function clock.seconds_left()
    return math.ceil(clock.ticks_left() / content.game.ticks_per_second)
end

---@return boolean
function clock.is_running()
    return state.attack ~= nil and state.attack.has_begun and not state.freeze
end

game.phases.states.time_up = {
    enter = function()
        state.attack.has_begun = false
        maze.remove_all("ghost")
        game.phases.after(content.attack.time_up_ticks, "timed_out")
    end,
}

game.phases.states.timed_out = {
    enter = function()
        game.finish("time_up")
    end,
}

on("play_started", function()
    if state.attack and state.phase == "playing" then
        state.attack.has_begun = true
    end
end)

on("tick", function()
    if state.screen ~= "play" or not clock.is_running() then
        return
    end
    state.attack.ticks = state.attack.ticks + 1
    if clock.ticks_left() % content.game.ticks_per_second == 0 then
        emit("second_passed", { left = clock.seconds_left() })
    end
    if clock.ticks_left() == 0 then
        game.phases.go("time_up")
    end
end)

return clock
