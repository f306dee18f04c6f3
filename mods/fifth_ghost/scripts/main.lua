-- A ghost chases by the function that is named after its kind.
local lists = require("lib.lists")
local targeting = require("pacman.targeting")

---Pac-Man when he is near. Otherwise the energizer nearest to him, or with none left the nearest dot.
---@param ghost Entity
---@param pacman Entity
---@return integer x
---@return integer y
function targeting.minty(ghost, pacman)
    ---@param entity Entity
    ---@return number
    local function squared_distance(entity)
        return (entity.x - pacman.x) ^ 2 + (entity.y - pacman.y) ^ 2
    end

    if squared_distance(ghost) <= ghost.pounce_cells ^ 2 then
        return pacman.x, pacman.y
    end
    local pantry = world.all(world.count("energizer") > 0 and "energizer" or "dot")
    local guarded = lists.least(pantry, squared_distance) or pacman
    return guarded.x, guarded.y
end
