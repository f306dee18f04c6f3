-- Eating dots and energizers, which share the tag "food".
local fright = require("pacman.fright")
local game = require("pacman.game")
local score = require("pacman.score")

local dots = {}

---@param pacman Entity
---@param food Entity
function dots.eat(pacman, food)
    food:remove()
    state.dots_eaten = state.dots_eaten + 1
    pacman.rest_ticks = food.pause_ticks
    score.add(food.points)
    emit("dot_eaten", food, { eaten = state.dots_eaten })
    -- Not left to the event, which would come after a ghost that he meets in the same cell.
    if world.count("food") == 0 then
        game.phases.go("cleared")
    elseif food.frightens then
        fright.start()
    end
end

on("collide", "pacman", "food", function(pacman, food)
    if state.phase == "playing" then
        dots.eat(pacman, food)
    end
end)

return dots
