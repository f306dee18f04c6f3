-- Breadth-first searches, for rules that `world.path` and `world.distance_map` cannot express.
local directions = require("lib.directions")
local grid = require("lib.grid")

local search = {}

---@class Flood
---@field places any[] Every place that was reached, nearest first
---@field steps table<any, integer> How far each is from the start
---@field came_from table<any, any> The place before each

---Spreads from a place, which is any number or string, such as a `grid.key`. `expand` is called once for
---each place, nearest first, and calls `reach` with each place that is one step on. `reach` returns whether
---that place is new.
---@param start any
---@param expand fun(place: any, steps: integer, reach: fun(onward: any): boolean)
---@return Flood
function search.flood(start, expand)
    local places, steps, came_from = { start }, { [start] = 0 }, {}
    local current, current_steps = start, 0

    local function reach(onward)
        if steps[onward] then
            return false
        end
        places[#places + 1], steps[onward], came_from[onward] = onward, current_steps + 1, current
        return true
    end

    for _, place in ipairs(places) do
        current, current_steps = place, steps[place]
        expand(place, current_steps, reach)
    end
    return { places = places, steps = steps, came_from = came_from }
end

---The places of a shortest way from a flood's start to a goal, without the start.
---@param flood Flood
---@param goal any
---@return any[]? places `nil` if the flood did not reach the goal
function search.route(flood, goal)
    if not flood.steps[goal] then
        return nil
    end
    local route, place = {}, goal
    for _ = 1, flood.steps[goal] do
        table.insert(route, 1, place)
        place = flood.came_from[place]
    end
    return route
end

---A cell and the cells of the board that are joined to it, side to side, through those that `belongs` accepts.
---@param x integer
---@param y integer
---@param belongs fun(x: integer, y: integer): any
---@return Cell[] cells Nearest first
function search.region(x, y, belongs)
    local cells = {}
    search.flood(grid.key(x, y), function(key, _, reach)
        local here_x, here_y = grid.cell(key)
        table.insert(cells, { x = here_x, y = here_y })
        for _, direction in ipairs(directions.four) do
            local next_x, next_y = directions.ahead(here_x, here_y, direction)
            if world.inside(next_x, next_y) and belongs(next_x, next_y) then
                reach(grid.key(next_x, next_y))
            end
        end
    end)
    return cells
end

return search
