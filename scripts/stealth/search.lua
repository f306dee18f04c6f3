-- A best-first search for a way to win from here. It is plain data, so it can stop and go on in a
-- later tick. Positions and scenes refer to each other by index, which keeps that data shallow.
local forecast = require("stealth.forecast")
local survey = require("stealth.survey")

local search = {}

---@class StealthPosition
---@field scene integer
---@field cell integer The thief's
---@field stones integer
---@field laden boolean He has the prize
---@field turns integer
---@field from? integer The position before
---@field move? StealthMove What led here

local WALK = { blocked_by = { "solid" } }

---@param key string A scene's
---@param cell integer The thief's
---@return string
function search.situation(key, cell)
    return key .. "@" .. cell
end

---Whether a plan may hold a move. Override it to ask whether a level can be won without something.
---@type fun(move: StealthMove, after: StealthScene): boolean
function search.allows()
    return true
end

---Cells to walk from each cell, by its number, to the nearest of a kind.
---@param kind string
---@return table<integer, integer>
local function distances(kind)
    local by_cell = {}
    for _, cell in ipairs(world.count(kind) > 0 and world.distance_map(kind, WALK):cells() or {}) do
        by_cell[survey.number(cell)] = cell.value
    end
    return by_cell
end

---Queues a position, unless it is known in as few turns.
---@param job table
---@param position StealthPosition
local function add(job, position)
    local known = job.fewest_turns[position.scene] or {}
    local key = (position.cell * 2 + (position.laden and 1 or 0)) * (job.first.stones + 1) + position.stones
    job.fewest_turns[position.scene] = known
    if position.turns < (known[key] or math.huge) then
        known[key] = position.turns
        local cells = position.laden and job.to_exit[position.cell] or job.to_prize[position.cell] + job.way_out
        local cost = math.ceil(position.turns + cells * content.bot.planner.turns_per_cell)
        job.queues[cost] = job.queues[cost] or {}
        table.insert(job.positions, position)
        table.insert(job.queues[cost], #job.positions)
        job.lowest, job.highest = math.min(job.lowest, cost), math.max(job.highest, cost)
    end
end

---@param job table
---@return integer? index The most promising position that is still queued
local function take(job)
    for cost = job.lowest, job.highest do
        if job.queues[cost] and job.queues[cost][1] then
            job.lowest = cost
            return table.remove(job.queues[cost])
        end
    end
end

---@param job table
---@param future StealthForecast
---@param index integer The position to move from
---@param move StealthMove
---@return StealthPosition? after `nil` if he is caught, or cannot make the move
---@return boolean? wins
local function try(job, future, index, move)
    local from = job.positions[index]
    local scene, cell, laden = job.scenes[from.scene], from.cell, from.laden
    local stones, wins = from.stones - (move.stone and 1 or 0), false
    for _, step in ipairs(move.cells) do
        cell = survey.number(step)
        if scene.occupied[cell] and not wins then
            return nil
        end
        laden = laden or job.to_prize[cell] == 0
        wins = wins or laden and job.to_exit[cell] == 0
    end
    local later = wins and scene or stones >= 0 and future.play(scene, move, cell)
    if not later or not search.allows(move, later) then
        return nil
    end
    local turns = from.turns + 1
    return { from = index, move = move, scene = later.id, cell = cell, stones = stones, laden = laden, turns = turns },
        wins
end

---@param job table
---@param position StealthPosition
---@return StealthStep[]
local function steps_to(job, position)
    local steps = {}
    for turn = position.turns, 1, -1 do
        local from, move = job.positions[position.from], position.move
        local situation = search.situation(job.scenes[from.scene].key, from.cell)
        ---@cast move StealthMove
        steps[turn], position = { type = move.type, direction = move.direction, situation = situation }, from
    end
    return steps
end

---Follows the guess by one move. It is dropped as soon as it fails.
---@param job table
---@param board StealthSurvey
---@param future StealthForecast
---@return StealthPosition? winner
local function follow_guess(job, board, future)
    local from = job.positions[job.guessed]
    local step, index = job.guess[from.turns + 1], job.guessed
    job.guessed = nil
    local move = step and board.move(job.scenes[from.scene].open, from.cell, step)
    if move then
        local position, wins = try(job, future, index, move)
        if position and not wins then
            table.insert(job.positions, position)
            job.guessed = #job.positions
        end
        return wins and position or nil
    end
end

---Tries every move from a position.
---@param job table
---@param board StealthSurvey
---@param future StealthForecast
---@param index integer
---@return StealthPosition? winner
local function expand(job, board, future, index)
    local from = job.positions[index]
    for _, move in ipairs(board.moves(job.scenes[from.scene].open, from.cell)) do
        local position, wins = try(job, future, index, move)
        if wins then
            return position
        elseif position then
            add(job, position)
        end
    end
end

---A search from the board as it stands.
---@param guess StealthStep[] Moves to try first
---@return table job
function search.start(guess)
    local thief, prize = state.thief, world.first("prize")
    local cell, to_prize, to_exit = survey.number(thief), distances("prize"), distances("exit")
    local job = {
        first = { scene = 1, cell = cell, stones = thief.stones, laden = thief.has_prize, turns = 0 },
        to_prize = to_prize,
        to_exit = to_exit,
        way_out = prize and to_exit[survey.number(prize)],
        guess = guess,
        positions = {},
        fewest_turns = {},
        queues = {},
        lowest = 0,
        highest = 0,
        tried = 0,
        scenes = {},
        scene_ids = {},
        memory = {},
    }
    if to_exit[cell] and (thief.has_prize or job.way_out and to_prize[cell]) then
        add(job, job.first)
        job.guessed = 1
    end
    return job
end

---@param job table
---@param board StealthSurvey
---@param count integer
---@return StealthStep[]?
---@return "found"|"thinking"|"impossible"|"gave_up"
local function work(job, board, count)
    local future = forecast.new(board, job.scenes, job.scene_ids)
    for _ = 1, count do
        local winner
        if job.guessed then
            winner = follow_guess(job, board, future)
        else
            local index, rules = take(job), content.bot.planner
            if not index or job.tried >= rules.most_positions or #job.scenes >= rules.most_scenes then
                return nil, index and "gave_up" or "impossible"
            end
            job.tried, winner = job.tried + 1, expand(job, board, future, index)
        end
        if winner then
            return steps_to(job, winner), "found"
        end
    end
    return nil, "thinking"
end

---Goes on with a search. The board must be as it was at the start.
---@param job table
---@param count integer How many positions to try
---@return StealthStep[]? steps
---@return "found"|"thinking"|"impossible"|"gave_up" verdict
function search.advance(job, count)
    local board = survey.new(job.memory)
    local steps, verdict = work(job, board, count)
    board.restore()
    return steps, verdict
end

return search
