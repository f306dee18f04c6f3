-- The panes: which of each row holds.
local glass = {}

glass.LEFT, glass.RIGHT = 0, 1

---How many rows a new classic bridge gets.
---@return integer
function glass.rows()
    return content.rules.rows
end

---A random side for each of some rows.
---@param rows integer
---@return integer[] panes
function glass.random_way(rows)
    local panes = {}
    for row = 1, rows do
        panes[row] = random(glass.LEFT, glass.RIGHT)
    end
    return panes
end

---The side that holds in each row of a new classic bridge. Level 0 is at index 1.
---@return integer[] panes
function glass.lay()
    return glass.random_way(glass.rows())
end

---@param level integer
---@param side integer
---@return boolean
function glass.holds(level, side)
    return state.panes[level + 1] == side
end

return glass
