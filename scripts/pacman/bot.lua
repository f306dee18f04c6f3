-- Plays Pac-Man. In each new cell it explores the cells that it can reach before any ghost can, and takes
-- the way with the nearest prize among those that are not traps.
local directions = require("lib.directions")
local fright = require("pacman.fright")
local grid = require("lib.grid")
local lists = require("lib.lists")
local search = require("lib.search")
local seats = require("lib.seats")

local bot = {}

local roll = random_stream("bots")
local tuning = content.bot

---@class PacmanWay
---@field direction Direction
---@field depth integer How many steps stay safe
---@field cost number Steps to the best prize, less its lure
---@field rescued? boolean An energizer lies on its safe part

---A map of steps for each ghost that could hurt him. Ghosts seldom turn back, so the cell behind is closed.
---@param pacman Entity
---@return Map[]
local function threat_maps(pacman)
    local maps = {}
    local edible = (ticks_left("fright_ended") or 0) > tuning.wary_ticks
    for _, ghost in ipairs(world.all("ghost")) do
        local status = ghost.status
        if (status == "roaming" or status == "leaving") and not (ghost.frightened and edible) then
            local x, y = directions.ahead(ghost.x, ghost.y, ghost.facing, -1)
            local one_way = status == "roaming" and not ghost.turns_back and world.inside(x, y)
            maps[#maps + 1] = world.distance_map(ghost, {
                blocked_by = status == "roaming" and pacman.blocked_by or { "wall" },
                wraps = true,
                avoid = one_way and { { x = x, y = y } } or nil,
                limit = tuning.horizon_cells + tuning.margin_cells,
            })
        end
    end
    return maps
end

---@param threats Map[]
---@param x integer
---@param y integer
---@return number steps
local function nearest_threat(threats, x, y)
    local nearest = math.huge
    for index = 1, #threats do
        local steps = threats[index]:at(x, y)
        if steps and steps < nearest then
            nearest = steps
        end
    end
    return nearest
end

---The lures of fruit and frightened ghosts, by `grid.key`.
---@return table<integer, number>
local function find_lures()
    local lures = {}
    for _, kind in ipairs({ "fruit", "attack_fruit" }) do
        for _, prize in ipairs(world.all(kind)) do
            lures[grid.key(prize.x, prize.y)] = tuning.lure_cells.fruit
        end
    end
    if (ticks_left("fright_ended") or 0) > 2 * tuning.wary_ticks then
        for _, ghost in ipairs(world.all("ghost")) do
            if ghost.frightened then
                lures[grid.key(ghost.x, ghost.y)] = tuning.lure_cells.ghost
            end
        end
    end
    return lures
end

---What he makes for when no prize is near.
---@return Selector|Entity[]
function bot.goals()
    return "food"
end

---Spreads from Pac-Man through safe cells, and sums up what lies beyond each first step.
---@param pacman Entity
---@return PacmanWay[]
local function explore(pacman)
    local threats, lures, food = threat_maps(pacman), find_lures(), world.distance_map(bot.goals(), pacman)
    local width = world.width()
    local ways, origins = {}, {}

    ---@param x integer
    ---@param y integer
    ---@param way PacmanWay
    ---@param reach fun(cell: integer): boolean
    local function enter(x, y, way, reach)
        if food:at(x, y) and reach(grid.key(x, y)) then
            origins[grid.key(x, y)] = way
        end
    end

    ---@param reach fun(cell: integer): boolean
    local function set_out(reach)
        for _, direction in ipairs(directions.four) do
            if pacman:can_step(direction) then
                local x, y = directions.ahead(pacman.x, pacman.y, direction)
                -- With no safe step at all, the least bad is the one farthest from a ghost.
                local depth = -1 / (1 + nearest_threat(threats, x % width, y))
                ways[#ways + 1] = { direction = direction, depth = depth, cost = math.huge }
                enter(x % width, y, ways[#ways], reach)
            end
        end
    end

    search.flood(grid.key(pacman.x, pacman.y), function(cell, depth, reach)
        local way, x, y = origins[cell], grid.cell(cell)
        if depth == 0 then
            return set_out(reach)
        elseif nearest_threat(threats, x, y) < depth + tuning.margin_cells then
            return
        end
        local to_food = food:at(x, y)
        local cost = depth + to_food * tuning.far_food_factor
        if lures[cell] then
            cost = depth - lures[cell]
        elseif to_food == 0 and world.at(x, y, "energizer") then
            cost, way.rescued = depth - tuning.lure_cells.energizer, way.rescued or fright.ticks() > tuning.wary_ticks
        end
        way.depth, way.cost = depth, math.min(way.cost, cost)
        if depth < tuning.horizon_cells then
            enter(x, y - 1, way, reach)
            enter((x - 1) % width, y, way, reach)
            enter(x, y + 1, way, reach)
            enter((x + 1) % width, y, way, reach)
        end
    end)
    return ways
end

---@param pacman Entity
---@return Direction?
function bot.choose(pacman)
    local back = directions.opposite(pacman.facing)
    local best = lists.least(explore(pacman), function(way)
        if way.depth < tuning.escape_cells and not way.rescued then
            return 1e6 - way.depth
        end
        return way.cost + roll() * tuning.whim_cells + (way.direction == back and tuning.turning_back_cells or 0)
    end)
    return best and best.direction
end

on("tick", "pacman", function(pacman)
    if state.phase ~= "playing" or not seats.is_bot() then
        return
    end
    local cell = grid.key(pacman.x, pacman.y)
    if cell ~= state.bot_cell or not pacman:going() or not pacman.wanted then
        state.bot_cell, state.bot_played = cell, true
        pacman.wanted = bot.choose(pacman)
    end
end)

return bot
