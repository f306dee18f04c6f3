-- Late in a round, hard blocks close in clockwise and crush whatever they land on.
local directions = require("lib.directions")
local grid = require("lib.grid")
local health = require("bomberman.health")
local pace = require("bomberman.pace")

local closing = {}

---The cells to fill, in order: a spiral from the top left corner that skips hard blocks.
---@return Cell[]
function closing.route()
    local cells, seen = {}, {}
    local x, y, direction = 0, 0, "right"
    for _ = 1, world.width() * world.height() do
        seen[grid.key(x, y)] = true
        if not world.at(x, y, "hard_block") then
            cells[#cells + 1] = { x = x, y = y }
        end
        local next_x, next_y = directions.ahead(x, y, direction)
        if not world.inside(next_x, next_y) or seen[grid.key(next_x, next_y)] then
            direction = directions.turn(direction, 2)
        end
        x, y = directions.ahead(x, y, direction)
    end
    return cells
end

---Neither health nor invincibility helps.
---@param x integer
---@param y integer
function closing.crush(x, y)
    local victims = world.all_at(x, y)
    local block = world.spawn("hard_block", x, y)
    for _, victim in ipairs(victims) do
        if victim:is("actor") then
            health.destroy(victim)
        elseif not victim:is("flying_bomb") and not victim:is("carried_bomb") then
            victim:remove()
        end
    end
    emit("block_fell", block)
end

---Runs one tick of the closing, and begins it if need be.
function closing.advance()
    if not state.closing then
        state.closing = { cells = closing.route(), next = 1, due_tick = world.tick() }
        emit("closing_started")
    end
    local current = state.closing
    local cell = current.cells[current.next]
    if cell and world.tick() >= current.due_tick then
        current.next, current.due_tick = current.next + 1, world.tick() + pace.rule("closing_block_ticks")
        closing.crush(cell.x, cell.y)
    end
end

return closing
