-- The panes: which of each row holds.
local glass = {}

glass.LEFT, glass.RIGHT = 0, 1

---How many rows a new bridge gets.
---@return integer
function glass.rows()
    return content.rules.rows
end

---The side that holds in each row of a new bridge. Level 0 is at index 1.
---@return integer[] panes
function glass.lay()
    local panes = {}
    for row = 1, glass.rows() do
        panes[row] = random(glass.LEFT, glass.RIGHT)
    end
    return panes
end

---@param level integer
---@param side integer
---@return boolean
function glass.holds(level, side)
    return state.panes[level + 1] == side
end

return glass
