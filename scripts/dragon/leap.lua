-- Units with `leap_ticks` vanish, and land up to `leap_cells` away.
local cells = require("dragon.cells")
local lists = require("lib.lists")
local turns = require("dragon.turns")

local leap = {}

---@param x integer
---@param y integer
---@param width integer
---@param height integer
---@return boolean
local function is_clear(x, y, width, height)
    for row = y, y + height - 1 do
        for column = x, x + width - 1 do
            -- `place` meets nothing, so a shot there would end up inside the body.
            if not cells.free(column, row) or world.at(column, row, "shot") then
                return false
            end
        end
    end
    return true
end

---@param unit Entity
---@return Cell? landing `nil` with no room anywhere
function leap.landing(unit)
    local width, height = cells.size(unit)
    local reach, landings = unit.leap_cells, {}
    for y = unit.y - reach, unit.y + reach do
        for x = unit.x - reach, unit.x + reach do
            if is_clear(x, y, width, height) then
                landings[#landings + 1] = { x = x, y = y }
            end
        end
    end
    return lists.pick(landings)
end

turns.every("leap_due", "leap_ticks")

on("leap_due", "unit", function(unit)
    local landing = leap.landing(unit)
    if landing then
        local x, y = cells.center(unit)
        unit:stop()
        unit:place(landing.x, landing.y)
        emit("leapt", unit, { x = x, y = y })
    end
end)

return leap
