-- Cell names such as "K12", and distances from bodies of any size.
local cells = {}

local LETTER_A = ("A"):byte()

---@param x integer
---@param y integer
---@return string
function cells.name(x, y)
    return string.char(LETTER_A + x) .. (y + 1)
end

---Reads a name in either case. The cell may be off the board.
---@param name string
---@return Cell? cell `nil` unless it is a letter and a number
function cells.parse(name)
    local letter, number = name:upper():match("^([A-Z])(%d+)$")
    return letter and { x = letter:byte() - LETTER_A, y = tonumber(number) - 1 }
end

---@param unit Entity
---@return integer width
---@return integer height
function cells.size(unit)
    local size = unit.size
    if size then
        return size[1], size[2]
    end
    return 1, 1
end

---@param unit Entity
---@return number x
---@return number y
function cells.center(unit)
    local width, height = cells.size(unit)
    return unit.x + (width - 1) / 2, unit.y + (height - 1) / 2
end

---@param unit Entity
---@return Cell[] cells Those that its body covers
function cells.of(unit)
    local covered, width, height = {}, cells.size(unit)
    for y = unit.y, unit.y + height - 1 do
        for x = unit.x, unit.x + width - 1 do
            covered[#covered + 1] = { x = x, y = y }
        end
    end
    return covered
end

---Cells from the nearest part of a body, with diagonals counting as 1.
---@param unit Entity
---@param x integer
---@param y integer
---@return integer
function cells.distance(unit, x, y)
    local width, height = cells.size(unit)
    local dx, dy = x - unit.x, y - unit.y
    return math.max(0, -dx, dx - width + 1, -dy, dy - height + 1)
end

---Cells from the nearest of several bodies.
---@param units Entity[]
---@param x integer
---@param y integer
---@return number distance Infinite with no units
function cells.clearance(units, x, y)
    local nearest = math.huge
    for _, unit in ipairs(units) do
        nearest = math.min(nearest, cells.distance(unit, x, y))
    end
    return nearest
end

---Whether a cell is on the board and has no unit or terrain in it.
---@param x integer
---@param y integer
---@return boolean
function cells.free(x, y)
    return world.inside(x, y) and not world.at(x, y, "unit") and not world.at(x, y, "terrain")
end

return cells
