-- One game, from GET READY to its end. `state.phase` is where it stands, and things move only in "playing".
local machine = require("lib.machine")
local maze = require("pacman.maze")

local game = {}

local phases = {}

game.phases = machine.new("phase", phases)

---Starts a game with the lives and the level in `state.options`.
function game.start()
    world.finish(nil)
    state.score, state.lives, state.levels_cleared = 0, state.options.lives, 0
    state.extra_life_given, state.bot_played = false, false
    state.started_tick = world.tick()
    emit("game_started")
    game.start_level(game.first_level())
end

---@return integer
function game.first_level()
    return state.options.level
end

function game.lose_life()
    state.lives = state.lives - 1
end

---The phase that follows the flashing of an emptied maze.
---@return string
function game.phase_after_clearing()
    return "advancing"
end

---@param level integer
function game.start_level(level)
    state.level, state.dots_eaten, state.lost_life_in_level = level, 0, false
    maze.load()
    emit("level_started", { level = level })
    game.phases.go("ready")
end

---Puts everyone at the start.
function game.line_up()
    maze.remove_all("pacman")
    maze.remove_all("ghost")
    maze.spawn("pacman", { rest_ticks = 0 })
    for _, kind in ipairs(content.maze.ghosts) do
        maze.spawn(kind, { status = content.kinds[kind].leave_dots and "waiting" or "roaming" })
    end
end

---@param outcome "win"|"loss"|"time_up"
function game.finish(outcome)
    game.phases.go("ended")
    world.finish(outcome, { score = state.score, level = state.level, levels_cleared = state.levels_cleared })
    emit("game_ended", { outcome = outcome })
end

phases.ready = {
    enter = function()
        game.line_up()
        game.phases.after(content.rules.ready_ticks, "playing")
    end,
}

phases.playing = {
    enter = function()
        emit("play_started")
    end,
    leave = function()
        for _, selector in ipairs({ "pacman", "ghost" }) do
            for _, mover in ipairs(world.all(selector)) do
                mover:stop()
            end
        end
        emit("play_stopped")
    end,
}

phases.caught = {
    enter = function()
        game.lose_life()
        state.lost_life_in_level = true
        game.phases.after(content.rules.caught_ticks, "dying")
    end,
}

phases.dying = {
    enter = function()
        maze.remove_all("ghost")
        game.phases.after(content.rules.dying_ticks, state.lives > 0 and "ready" or "game_over")
    end,
}

phases.cleared = {
    enter = function()
        state.levels_cleared = state.levels_cleared + 1
        maze.remove_all("ghost")
        emit("level_cleared", { level = state.level })
        game.phases.after(content.rules.cleared_ticks, game.phase_after_clearing())
    end,
}

phases.advancing = {
    enter = function()
        if state.level >= content.levels.last then
            game.finish("win")
        else
            game.start_level(state.level + 1)
        end
    end,
}

phases.game_over = {
    enter = function()
        game.phases.after(content.rules.game_over_ticks, "lost")
    end,
}

phases.lost = {
    enter = function()
        game.finish("loss")
    end,
}

phases.ended = {}

return game
