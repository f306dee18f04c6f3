-- What a guard sees, and what he shouts.
local lists = require("lib.lists")

local sight = {}

---The cells in which he would see the thief.
---@param guard Entity
---@return Cell[]
function sight.cells(guard)
    local cone = world.sight_map(guard.x, guard.y, guard.sight_cells, guard.facing, guard.sight_degrees)
    return lists.filter(cone:cells(), function(cell)
        return cell.value > 0 and not world.at(cell.x, cell.y, "solid") and not world.at(cell.x, cell.y, "cover")
    end)
end

---@param guard Entity
---@param thief Cell|Entity
---@return StealthNoise
function sight.shout(guard, thief)
    local data = { type = "shout", words = guard.words.shout, speaker = guard.id, x = thief.x, y = thief.y }
    return { x = guard.x, y = guard.y, volume = guard.shout_volume, data = data }
end

return sight
