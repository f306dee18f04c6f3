-- Eating dots and energizers, which share the tag "food".
local fright = require("pacman.fright")
local game = require("pacman.game")
local score = require("pacman.score")

local dots = {}

---@param food Entity
---@return integer
function dots.points(food)
    return food.points
end

---Whether the dot that was just eaten ends the level.
---@return boolean
function dots.clears_level()
    return world.count("food") == 0
end

---@param pacman Entity
---@param food Entity
function dots.eat(pacman, food)
    food:remove()
    state.dots_eaten = state.dots_eaten + 1
    pacman.rest_ticks = food.pause_ticks
    score.add(dots.points(food))
    emit("dot_eaten", food, { eaten = state.dots_eaten })
    -- Not left to the event, which would come after a ghost that he meets in the same cell.
    if dots.clears_level() then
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
