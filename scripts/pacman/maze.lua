-- The board, and its special cells.
local grid = require("lib.grid")

local maze = {}

---Lays out the walls and all the dots.
function maze.load()
    local rows = {}
    for y = 1, content.game.screen[2] / content.game.cell_pixels do
        rows[y] = content.maze.rows[y - content.maze.top_row] or ""
    end
    world.load(rows)
    maze.paint(maze.wall_sprite())
end

---@return string
function maze.wall_sprite()
    local sprites = content.maze.wall_sprites
    return sprites[(state.level - 1) % #sprites + 1]
end

---@param sprite string
function maze.paint(sprite)
    for _, wall in ipairs(world.all("wall")) do
        wall.sprite = sprite
    end
end

---@param x integer
---@param y integer
---@return boolean
function maze.in_tunnel(x, y)
    for _, tunnel in ipairs(content.maze.tunnels) do
        if y == tunnel.y and x >= tunnel.from_x and x <= tunnel.to_x then
            return true
        end
    end
    return false
end

---@param x integer
---@param y integer
---@return boolean
function maze.bars_turning_up(x, y)
    for _, cell in ipairs(content.maze.no_turning_up) do
        if x == cell.x and y == cell.y then
            return true
        end
    end
    return false
end

---Spawns a kind at its `start`.
---@param kind string
---@param fields? table
---@return Entity
function maze.spawn(kind, fields)
    local start = content.kinds[kind].start
    local entity = world.spawn(kind, math.floor(start.x), math.floor(start.y), fields)
    grid.place(entity, start.x, start.y)
    entity.facing = entity.start_facing or entity.facing
    return entity
end

---@param selector Selector
function maze.remove_all(selector)
    for _, entity in ipairs(world.all(selector)) do
        entity:remove()
    end
end

return maze
