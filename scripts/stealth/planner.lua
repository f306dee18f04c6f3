-- A best-first search for a way to win from here, for the bot and for hints.
local forecast = require("stealth.forecast")
local survey = require("stealth.survey")

local planner = {}

---@class StealthStep
---@field type string
---@field direction? Direction
---@field situation string What `planner.situation` should be before it

local WALK = { blocked_by = { "solid" } }

---@param key string
---@param cell integer
---@return string
local function situation(key, cell)
    return key .. "@" .. cell
end

---Where the thief, the guards and the doors are, and what the guards intend.
---@return string
function planner.situation()
    return situation(forecast.key(), survey.number(state.thief))
end

---Cells to walk from each cell, by its number, to the nearest of a kind.
---@param kind string
---@return table<integer, integer>
local function distances(kind)
    local by_cell = {}
    for _, cell in ipairs(world.distance_map(kind, WALK):cells()) do
        by_cell[survey.number(cell)] = cell.value
    end
    return by_cell
end

---@param node table
---@return StealthStep[]
local function steps_to(node)
    local steps = {}
    while node.from do
        local from, move = node.from, node.move
        steps[node.turns] =
            { type = move.type, direction = move.direction, situation = situation(from.scene.key, from.cell) }
        node = from
    end
    return steps
end

---@param board StealthSurvey
---@param allows? fun(move: StealthMove, scene: StealthScene): boolean
---@return StealthStep[]?
---@return boolean sure
local function search(board, allows)
    local future = forecast.new(board)
    local thief, prize, rules = state.thief, world.first("prize"), content.rules.bot
    local to_prize, to_exit = prize and distances("prize") or {}, distances("exit")
    local cell, way_out = survey.number(thief), prize and to_exit[survey.number(prize)]
    if not to_exit[cell] or not thief.has_prize and not (way_out and to_prize[cell]) then
        return nil, true
    end
    local start = { scene = future.first, cell = cell, stones = thief.stones, laden = thief.has_prize, turns = 0 }
    local queues, lowest, highest, fewest_turns = { [0] = { start } }, 0, 0, {}

    ---@param node table
    local function add(node)
        local known = fewest_turns[node.scene] or {}
        local key = (node.cell * 2 + (node.laden and 1 or 0)) * (thief.stones + 1) + node.stones
        fewest_turns[node.scene] = known
        if node.turns < (known[key] or math.huge) then
            known[key] = node.turns
            local cells = node.laden and to_exit[node.cell] or to_prize[node.cell] + way_out
            local cost = math.ceil(node.turns + cells * rules.turns_per_cell)
            queues[cost] = queues[cost] or {}
            table.insert(queues[cost], node)
            lowest, highest = math.min(lowest, cost), math.max(highest, cost)
        end
    end

    ---@param from table
    ---@param move StealthMove
    ---@return table? winner
    local function try(from, move)
        local at, laden, stones = from.cell, from.laden, from.stones - (move.stone and 1 or 0)
        for _, step in ipairs(move.cells) do
            at = survey.number(step)
            laden = laden or to_prize[at] == 0
            if from.scene.occupied[at] then
                return nil
            elseif laden and to_exit[at] == 0 then
                return { from = from, move = move, turns = from.turns + 1 }
            end
        end
        local scene = stones >= 0 and future.play(from.scene, move, at)
        if scene and (not allows or allows(move, scene)) then
            local turns = from.turns + 1
            add({ from = from, move = move, scene = scene, cell = at, stones = stones, laden = laden, turns = turns })
        end
    end

    for _ = 1, rules.most_positions do
        while not (queues[lowest] and queues[lowest][1]) do
            lowest = lowest + 1
            if lowest > highest then
                return nil, true
            end
        end
        local from = table.remove(queues[lowest])
        for _, move in ipairs(board.moves(from.scene.open, from.cell)) do
            local winner = try(from, move)
            if winner then
                return steps_to(winner), true
            end
        end
    end
    return nil, false
end

---Moves that win the level from here.
---@param allows? fun(move: StealthMove, scene: StealthScene): boolean Limits the moves, by what they lead to
---@return StealthStep[]? steps
---@return boolean sure `false` if it gave up before it had tried everything
function planner.solve(allows)
    local board = survey.new()
    local steps, sure = search(board, allows)
    board.restore()
    return steps, sure
end

---The next step of the plan in `state.plan`, which is made anew when things have gone otherwise.
---@return StealthStep?
function planner.next_step()
    local plan = state.plan
    local step = plan and plan.steps[state.turns - plan.turns + 1]
    if step and step.situation == planner.situation() then
        return step
    end
    state.plan = { steps = planner.solve() or {}, turns = state.turns }
    return state.plan.steps[1]
end

on("level_began", function()
    state.plan = nil
end)

return planner
