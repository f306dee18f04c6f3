-- The arenas of a battle, as one list.
local arenas = {}

---Those of arenas.ron, and then those of machine_arenas.ron.
---@return table[]
function arenas.all()
    local all = {}
    for _, file in ipairs({ content.arenas, content.machine_arenas }) do
        for _, arena in ipairs(file) do
            table.insert(all, arena)
        end
    end
    return all
end

---@param choice integer A place in `arenas.all()`, or 0 for each in turn
---@param round integer
---@return table
function arenas.chosen(choice, round)
    local all = arenas.all()
    return all[choice > 0 and choice or (round - 1) % #all + 1]
end

return arenas
