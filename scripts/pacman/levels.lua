-- Reads the tables of levels.ron for the current level.
local lists = require("lib.lists")

local levels = {}

---This level's entry in a list by level.
---@generic T
---@param by_level T[]
---@return T
function levels.value(by_level)
    return lists.at_most(by_level, state.level)
end

---The last band whose `from_level` has been reached.
---@param bands table[]
---@return table
function levels.band(bands)
    local level = state.level
    for index = #bands, 2, -1 do
        if bands[index].from_level <= level then
            return bands[index]
        end
    end
    return bands[1]
end

---This level's row of the table of speeds.
---@return table
function levels.speed_percent()
    return levels.band(content.levels.speed_percent)
end

---@param percent number
---@return number
function levels.cells_per_tick(percent)
    return percent * content.rules.full_speed_pixels_per_tick / (100 * content.game.cell_pixels)
end

---@param seconds number
---@return integer
function levels.ticks(seconds)
    return math.floor(seconds * content.game.ticks_per_second + 0.5)
end

return levels
