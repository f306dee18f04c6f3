-- The track round the edge of the board. Its places count clockwise from 0, the top left corner.
local directions = require("lib.directions")

local edge = {}

---@return integer places
function edge.length()
    return 2 * (world.width() + world.height() - 2)
end

---@param place integer Any whole number, since the track is a ring
---@return integer x
---@return integer y
---@return Direction? inward `nil` in a corner
function edge.cell(place)
    local right, bottom = world.width() - 1, world.height() - 1
    place = place % edge.length()
    if place < right then
        return place, 0, place > 0 and "down" or nil
    elseif place < right + bottom then
        return right, place - right, place > right and "left" or nil
    end
    local x, y, opposite = edge.cell(place - right - bottom)
    return right - x, bottom - y, opposite and directions.opposite(opposite)
end

---The shorter way round from one place to another.
---@param from integer
---@param to integer
---@return integer steps Negative when it is anticlockwise
function edge.steps(from, to)
    local length = edge.length()
    local clockwise = (to - from) % length
    return clockwise <= length / 2 and clockwise or clockwise - length
end

---Where a direction key leads: along the track, or from the far side towards the nearer corner.
---@param place integer
---@param direction Direction
---@return integer step 1 for clockwise, -1 for anticlockwise, or 0
function edge.steer(place, direction)
    local x, y, inward = edge.cell(place)
    for distance = 1, inward == direction and edge.length() or 1 do
        for _, step in ipairs({ 1, -1 }) do
            local next_x, next_y = edge.cell(place + step * distance)
            local dx, dy = directions.offset(direction)
            if (next_x - x) * dx + (next_y - y) * dy > 0 then
                return step
            end
        end
    end
    return 0
end

---Of the places from which a throw of at most `reach` cells hits a cell, the nearest to `from`.
---@param from integer
---@param target Cell
---@param reach integer
---@return integer? place
---@return integer cells How far the throw is
function edge.facing(from, target, reach)
    local right, bottom = world.width() - 1, world.height() - 1
    local best, best_cells = nil, 0
    for _, line in ipairs({
        { place = target.x, cells = target.y },
        { place = right + target.y, cells = right - target.x },
        { place = 2 * right + bottom - target.x, cells = bottom - target.y },
        { place = 2 * (right + bottom) - target.y, cells = target.x },
    }) do
        local _, _, inward = edge.cell(line.place)
        local nearer = not best or math.abs(edge.steps(from, line.place)) < math.abs(edge.steps(from, best))
        if inward and nearer and line.cells >= 1 and line.cells <= reach then
            best, best_cells = line.place, line.cells
        end
    end
    return best, best_cells
end

return edge
