-- Builds a board from an entry of arenas.ron or stages.ron.
local lists = require("lib.lists")

local board = {}

---@param cell Cell
---@return number cells
local function from_nearest_start(cell)
    local nearest = math.huge
    for _, start in ipairs(state.board.starts) do
        nearest = math.min(nearest, math.abs(cell.x - start.x) + math.abs(cell.y - start.y))
    end
    return nearest
end

---Empties the board.
function board.clear()
    cancel("return_due")
    state.board = nil
    world.reset(1, 1)
    emit("board_changed")
end

---Puts monsters on empty cells away from the starts, or in place of soft blocks where those run out.
---@param counts table<string, integer> By kind
function board.add_monsters(counts)
    local empty, covered = {}, {}
    for y = 0, world.height() - 1 do
        for x = 0, world.width() - 1 do
            local cell, occupant = { x = x, y = y }, world.at(x, y)
            local far = from_nearest_start(cell) > content.rules.start_monster_free_cells
            if far and not occupant then
                table.insert(empty, cell)
            elseif far and world.at(x, y, "soft_block") then
                table.insert(covered, cell)
            end
        end
    end
    for kind, count in pairs(counts) do
        for _ = 1, count do
            local cells = #empty > 0 and empty or covered
            local cell = #cells > 0 and table.remove(cells, random(#cells))
            if cell then
                for _, block in ipairs(world.all_at(cell.x, cell.y, "soft_block")) do
                    block:remove()
                end
                world.spawn(kind, cell.x, cell.y)
            end
        end
    end
end

---Loads the rows, scatters soft blocks and adds the layout's monsters. The mode adds the bombers.
---@param layout { title: string, theme: string, rows: string[], soft_share: number, monsters: table? }
function board.load(layout)
    cancel("return_due")
    state.board = { title = layout.title, theme = layout.theme, starts = {} }
    local rows, dots = {}, {}
    for index, row in ipairs(layout.rows) do
        for column, seat in row:gmatch("()(%d)") do
            state.board.starts[tonumber(seat)] = { x = column - 1, y = index - 1 }
        end
        for column in row:gmatch("()%.") do
            dots[#dots + 1] = { x = column - 1, y = index - 1 }
        end
        rows[index] = row:gsub("%d", " ")
    end
    world.load(rows)
    local free = lists.shuffled(lists.filter(dots, function(cell)
        return from_nearest_start(cell) > content.rules.start_clear_cells
    end))
    for index = 1, math.floor(#free * layout.soft_share) do
        world.spawn("soft_block", free[index].x, free[index].y)
    end
    if layout.monsters then
        board.add_monsters(layout.monsters)
    end
    emit("board_changed")
end

return board
