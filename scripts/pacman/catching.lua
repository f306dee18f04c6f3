-- What happens when Pac-Man and a ghost share a cell.
local game = require("pacman.game")
local lists = require("lib.lists")
local modes = require("pacman.modes")
local score = require("pacman.score")

local catching = {}

---@param pacman Entity
---@param ghost Entity
function catching.catch_pacman(pacman, ghost)
    emit("pacman_caught", pacman, ghost)
    game.phases.go("caught")
end

---@param count integer Which ghost of this fright it is, from 1
---@return integer
function catching.points(count)
    return lists.at_most(content.rules.ghost_points, count)
end

---@param _pacman Entity
---@param ghost Entity
function catching.eat_ghost(_pacman, ghost)
    state.ghosts_eaten = state.ghosts_eaten + 1
    local points = catching.points(state.ghosts_eaten)
    score.add(points)
    ghost.status = ghost.status == "roaming" and "returning" or "entering"
    ghost.frightened, ghost.turns_back = nil, nil
    emit("ghost_eaten", ghost, { points = points, count = state.ghosts_eaten })
end

---@param pacman Entity
---@param ghost Entity
function catching.meet(pacman, ghost)
    if state.phase ~= "playing" then
        return
    elseif ghost.frightened then
        catching.eat_ghost(pacman, ghost)
    elseif modes.of(ghost) ~= "eaten" then
        catching.catch_pacman(pacman, ghost)
    end
end

on("collide", "pacman", "ghost", function(pacman, ghost)
    catching.meet(pacman, ghost)
end)

on("collide", "ghost", "pacman", function(ghost, pacman)
    catching.meet(pacman, ghost)
end)

-- A ghost that comes out of the door is placed there, and so collides with nothing.
on("tick", "pacman", function(pacman)
    if world.at(pacman.x, pacman.y, "ghost") then
        for _, ghost in ipairs(world.all_at(pacman.x, pacman.y, "ghost")) do
            catching.meet(pacman, ghost)
        end
    end
end)

return catching
