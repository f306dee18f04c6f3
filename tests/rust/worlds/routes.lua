-- A slow model of distance maps and routes, which relaxes every cell until nothing changes.

-- Ties are broken in this order.
local WAYS = {
    { "up", 0, -1 },
    { "left", -1, 0 },
    { "down", 0, 1 },
    { "right", 1, 0 },
    { "up_left", -1, -1 },
    { "down_left", -1, 1 },
    { "down_right", 1, 1 },
    { "up_right", 1, -1 },
}

local function key(cell)
    return cell.y * 100 + cell.x
end

local function any_cell()
    return { x = random(0, world.width() - 1), y = random(0, world.height() - 1) }
end

local function all_cells()
    local cells = {}
    for y = 0, world.height() - 1 do
        for x = 0, world.width() - 1 do
            table.insert(cells, { x = x, y = y })
        end
    end
    return cells
end

local function is_open(walk, cell)
    local avoided = walk.avoid[1]
    return not world.at(cell.x, cell.y, "wall") and not (avoided and key(avoided) == key(cell))
end

local function entry_cost(walk, cell)
    local cost = 1
    for _, entity in ipairs(world.all_at(cell.x, cell.y)) do
        cost = cost + (walk.cost and entity[walk.cost] or 0)
    end
    return cost
end

local function neighbour(walk, from, way)
    local x, y = from.x + way[2], from.y + way[3]
    if walk.wraps then
        x, y = x % world.width(), y % world.height()
    end
    if not world.inside(x, y) then
        return nil
    end
    local passes_corner = walk.corners == false and x ~= from.x and y ~= from.y
    local beside, above = { x = x, y = from.y }, { x = from.x, y = y }
    if passes_corner and not (is_open(walk, beside) and is_open(walk, above)) then
        return nil
    end
    return { x = x, y = y }
end

local function best_step(walk, costs, from)
    local best
    for index = 1, walk.diagonal and 8 or 4 do
        local to = neighbour(walk, from, WAYS[index])
        local cost = to and costs[key(to)] and costs[key(to)] + entry_cost(walk, to)
        if cost and (not best or cost < best.cost) then
            best = { name = WAYS[index][1], to = to, cost = cost }
        end
    end
    return best
end

local function model_costs(walk, goals, start)
    local costs = {}
    for _, goal in ipairs(goals) do
        costs[key(goal)] = 0
    end
    repeat
        local has_changed = false
        for _, cell in ipairs(all_cells()) do
            local may_enter = is_open(walk, cell) or (start and key(start) == key(cell))
            local step = may_enter and best_step(walk, costs, cell)
            local most = math.min((costs[key(cell)] or math.huge) - 1, walk.limit or math.huge)
            if step and step.cost <= most then
                costs[key(cell)] = step.cost
                has_changed = true
            end
        end
    until not has_changed
    return costs
end

local function check_map(walk)
    local goals = { any_cell(), any_cell() }
    local costs, map = model_costs(walk, goals), world.distance_map(goals, walk)
    for _, cell in ipairs(all_cells()) do
        local step = costs[key(cell)] ~= 0 and best_step(walk, costs, cell)
        assert(map:at(cell.x, cell.y) == costs[key(cell)], "a cost differs")
        assert(map:toward(cell.x, cell.y) == (step and step.name or nil), "a way differs")
    end
end

local function check_route(walk)
    local from, to = any_cell(), any_cell()
    local costs = model_costs(walk, { to }, from)
    local route = world.path(from.x, from.y, to.x, to.y, walk)
    assert((route == nil) == (costs[key(from)] == nil), "only one has a route")
    if not route then
        return
    end
    for _, name in ipairs(route) do
        local step = best_step(walk, costs, from)
        assert(name == step.name, "a step differs")
        from = step.to
    end
    assert(key(from) == key(to), "the route ends elsewhere")
    state.routes = (state.routes or 0) + 1
end

on("tick", function()
    world.reset(random(9), random(7))
    for _ = 1, random(0, #all_cells()) do
        local cell = any_cell()
        local fields = { toll = random(3) == 1 and random(0, 9) or nil }
        world.spawn(random(2) == 1 and "wall" or "coin", cell.x, cell.y, fields)
    end
    local walk = {
        blocked_by = { "solid" },
        avoid = { random(3) == 1 and any_cell() or nil },
        diagonal = random(2) == 1,
        corners = random(2) == 1,
        wraps = random(4) == 1,
        limit = random(4) == 1 and random(0, 8) or nil,
        cost = random(2) == 1 and "toll" or nil,
    }
    check_map(walk)
    for _ = 1, 3 do
        check_route(walk)
    end
end)
