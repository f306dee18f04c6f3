-- A click walks to a cell, one sneak in each turn. The walk stops before a step that would give the
-- thief away, and `state.walk_danger` then says why.
local directions = require("lib.directions")
local foresight = require("stealth.foresight")
local moves = require("stealth.moves")
local travel = require("lib.travel")
local turn = require("stealth.turn")

local walking = {}

---The steps of the walk to a cell.
---@param x integer
---@param y integer
---@return Direction[] steps None if there is no way
function walking.route(x, y)
    local thief = state.thief
    return world.inside(x, y) and world.path(thief.x, thief.y, x, y, content.rules.walk.route) or {}
end

---The cells that are left of the walk under way, or else of the one to the pointer.
---@return Cell[]
function walking.cells()
    local pointer, cells = input.pointer(), {}
    local goal = state.walk_goal
        or state.aims_by_pointer and pointer and pointer.cell_x and { x = pointer.cell_x, y = pointer.cell_y }
    local x, y = state.thief.x, state.thief.y
    for index, direction in ipairs(goal and walking.route(goal.x, goal.y) or {}) do
        x, y = directions.ahead(x, y, direction)
        cells[index] = not world.at(x, y, "solid") and { x = x, y = y } or nil
    end
    return cells
end

---@param x integer
---@param y integer
function walking.start(x, y)
    state.walk_goal, state.walk_danger = { x = x, y = y }, nil
    travel.start(state.thief, x, y)
end

function walking.stop()
    state.walk_goal, state.walk_danger = nil, nil
    travel.stop(state.thief)
end

---Why the walk should stop before a move, if it should.
---@param move StealthMove
---@return string? danger
function walking.danger(move)
    return foresight.after(move).danger
end

---Takes the walk's next step, if it is time for one.
function walking.advance()
    local goal, rested_ticks = state.walk_goal, world.tick() - state.finished_tick
    if not (goal and turn.is_ready()) or goal.has_begun and rested_ticks < content.rules.walk.pause_ticks then
        return
    end
    goal.has_begun = true
    local direction = travel.next(state.thief, content.rules.walk.route)
    if not direction or direction == "wait" then
        return walking.stop()
    end
    local move = moves.of(state.thief, "sneak", direction --[[@as Direction]])
    local danger = move and walking.danger(move)
    if move and not danger then
        turn.take("sneak", move.direction)
        return
    end
    walking.stop()
    if danger then
        state.aim, state.walk_danger = direction, danger
        emit("walk_stopped", { danger = danger })
    end
end

on("turn_started", function()
    state.walk_danger = nil
end)

on("level_started", walking.stop)
on("went_back", walking.stop)

return walking
