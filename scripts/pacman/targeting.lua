-- The cell that each ghost aims for. A ghost chases by the function named after its kind, so a mod
-- overrides one to change a ghost, or adds one for a new ghost. Targets may lie off the board.
local directions = require("lib.directions")
local modes = require("pacman.modes")

local targeting = {}

---The cell some way ahead of Pac-Man. Facing up, it is also as far to the left, as on the cabinet.
---@param pacman Entity
---@param cells integer
---@return integer x
---@return integer y
function targeting.ahead(pacman, cells)
    return directions.ahead(pacman.x, pacman.y, pacman.facing == "up" and "up_left" or pacman.facing, cells)
end

---@param _ghost Entity
---@param pacman Entity
---@return integer x
---@return integer y
function targeting.blinky(_ghost, pacman)
    return pacman.x, pacman.y
end

---@param ghost Entity
---@param pacman Entity
---@return integer x
---@return integer y
function targeting.pinky(ghost, pacman)
    return targeting.ahead(pacman, ghost.lead_cells)
end

---@param ghost Entity
---@param pacman Entity
---@return integer x
---@return integer y
function targeting.inky(ghost, pacman)
    local x, y = targeting.ahead(pacman, ghost.lead_cells)
    local partner = world.first(ghost.partner) or ghost
    return 2 * x - partner.x, 2 * y - partner.y
end

---@param ghost Entity
---@param pacman Entity
---@return integer x
---@return integer y
function targeting.clyde(ghost, pacman)
    local far = (ghost.x - pacman.x) ^ 2 + (ghost.y - pacman.y) ^ 2 >= ghost.shy_cells ^ 2
    local target = far and pacman or ghost.scatter_target
    return target.x, target.y
end

---A ghost's target in its present mode. It has none while frightened or in the house.
---@param ghost Entity
---@return integer? x
---@return integer? y
function targeting.target(ghost)
    local mode, pacman = modes.of(ghost), world.first("pacman")
    if mode == "eaten" then
        return content.maze.eyes_target.x, content.maze.eyes_target.y
    elseif mode == "frightened" or mode == "house" then
        return nil, nil
    elseif pacman and (mode == "chase" or modes.boost(ghost) > 0) then
        return (targeting[ghost.kind] or targeting.blinky)(ghost, pacman)
    end
    return ghost.scatter_target.x, ghost.scatter_target.y
end

return targeting
