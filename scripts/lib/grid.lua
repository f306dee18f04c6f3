-- Cells as keys of tables, and positions between cells.
local grid = {}

local ROW = 65536

---A cell of the board as one number. Keys ascend row by row.
---@param x integer
---@param y integer
---@return integer
function grid.key(x, y)
    return y * ROW + x
end

---@param key integer From `grid.key`
---@return integer x
---@return integer y
function grid.cell(key)
    return key % ROW, math.floor(key / ROW)
end

---Where an entity is, with fractions.
---@param entity Entity
---@return number x
---@return number y
function grid.position(entity)
    local offset_x, offset_y = entity:offset()
    return entity.x + offset_x, entity.y + offset_y
end

---As `Entity:place`, at a position with fractions.
---@param entity Entity
---@param x number
---@param y number
function grid.place(entity, x, y)
    local cell_x, cell_y = math.floor(x + 0.5), math.floor(y + 0.5)
    entity:place(cell_x, cell_y, x - cell_x, y - cell_y)
end

return grid
