-- The eight directions, and arithmetic on them.
local directions = {}

---@type Direction[]
directions.four = { "up", "left", "down", "right" }

---Clockwise from up.
---@type Direction[]
directions.eight = { "up", "up_right", "right", "down_right", "down", "down_left", "left", "up_left" }

local DX = { 0, 1, 1, 1, 0, -1, -1, -1 }
local DY = { -1, -1, 0, 1, 1, 1, 0, -1 }
local BY_SIGNS = { "up_left", "up", "up_right", "left", false, "right", "down_left", "down", "down_right" }

local INDEX = {}
for index, name in ipairs(directions.eight) do
    INDEX[name] = index
end

---@param direction Direction
---@return integer
local function index_of(direction)
    return INDEX[direction] or error(tostring(direction) .. " is not a direction", 3)
end

---@param number number
---@return integer
local function sign(number)
    return number > 0 and 1 or number < 0 and -1 or 0
end

---The change in x and y of one step.
---@param direction Direction
---@return integer dx
---@return integer dy
function directions.offset(direction)
    local index = index_of(direction)
    return DX[index], DY[index]
end

---The cell some steps (one if not given) from another. It may be off the board.
---@param x integer
---@param y integer
---@param direction Direction
---@param steps? integer
---@return integer x
---@return integer y
function directions.ahead(x, y, direction, steps)
    local index = index_of(direction)
    return x + DX[index] * (steps or 1), y + DY[index] * (steps or 1)
end

---Turns clockwise by eighths of a circle.
---@param direction Direction
---@param eighths integer
---@return Direction
function directions.turn(direction, eighths)
    return directions.eight[(index_of(direction) + eighths - 1) % 8 + 1]
end

---@param direction Direction
---@return Direction
function directions.opposite(direction)
    return directions.eight[(index_of(direction) + 3) % 8 + 1]
end

---The direction with the signs of an offset.
---@param dx number
---@param dy number
---@return Direction? direction `nil` for no offset
function directions.of(dx, dy)
    return BY_SIGNS[sign(dy) * 3 + sign(dx) + 5] or nil
end

---The one of the four directions that is nearest to an offset. Left and right win ties.
---@param dx number
---@param dy number
---@return Direction? direction `nil` for no offset
function directions.nearest(dx, dy)
    if math.abs(dx) >= math.abs(dy) then
        return directions.of(dx, 0)
    end
    return directions.of(0, dy)
end

---The first of the four direction actions that a player pressed in this tick.
---@param player? integer
---@return Direction?
function directions.pressed(player)
    for _, direction in ipairs(directions.four) do
        if input.pressed(direction, player) then
            return direction
        end
    end
end

---The direction that a player steers: one just pressed, else `current` while held, else any held.
---@param current? Direction
---@param player? integer
---@return Direction?
function directions.held(current, player)
    local pressed = directions.pressed(player)
    if pressed then
        return pressed
    elseif current and input.held(current, player) then
        return current
    end
    for _, direction in ipairs(directions.four) do
        if input.held(direction, player) then
            return direction
        end
    end
end

return directions
