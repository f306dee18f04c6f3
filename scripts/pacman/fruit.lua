-- The bonus below the house.
local levels = require("pacman.levels")
local lists = require("lib.lists")
local maze = require("pacman.maze")
local score = require("pacman.score")

local fruit = {}

---@return { sprite: string, points: integer }
function fruit.of_level()
    return levels.value(content.levels.fruit)
end

---@return integer
function fruit.stay_ticks()
    return levels.ticks(content.rules.fruit_seconds)
end

function fruit.appear()
    maze.remove_all("fruit")
    local prize = fruit.of_level()
    maze.spawn("fruit", { sprite = prize.sprite, points = prize.points }):after(fruit.stay_ticks(), "fruit_spoiled")
end

---@param _pacman Entity
---@param prize Entity
function fruit.eat(_pacman, prize)
    prize:remove()
    score.add(prize.points)
    emit("fruit_eaten", prize, { points = prize.points })
end

on("dot_eaten", function(data)
    if lists.find(content.rules.fruit_after_dots, data.eaten) then
        fruit.appear()
    end
end)

on("collide", "pacman", "fruit", function(pacman, prize)
    if state.phase == "playing" then
        fruit.eat(pacman, prize)
    end
end)

on("fruit_spoiled", "fruit", function(prize)
    prize:remove()
end)

on("play_stopped", function()
    maze.remove_all("fruit")
end)

return fruit
