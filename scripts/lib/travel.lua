-- Walking to a far cell, one step in each turn. Require it while scripts load. The goals are kept in `state.travels`.
local lists = require("lib.lists")

local travel = {}

---@class Travel
---@field walker Entity
---@field x integer
---@field y integer
---@field last Cell Where the walker was when it was last given a step

---@param walker Entity
---@return Travel?
local function travel_of(walker)
    for _, trip in ipairs(state.travels or {}) do
        if trip.walker == walker then
            return trip
        end
    end
end

---Forgets a walker's goal.
---@param walker Entity
function travel.stop(walker)
    local others = lists.filter(state.travels or {}, function(trip)
        return trip.walker ~= walker and trip.walker.alive
    end)
    state.travels = others[1] and others or nil
end

---Gives a walker a goal, in place of any that it had.
---@param walker Entity
---@param x integer
---@param y integer
function travel.start(walker, x, y)
    if not world.inside(x, y) then
        error(("travel.start: the cell %d, %d is not on the board"):format(x, y), 2)
    end
    travel.stop(walker)
    state.travels = state.travels or {}
    table.insert(state.travels, { walker = walker, x = x, y = y, last = { x = walker.x, y = walker.y } })
end

---@param trip Travel
---@param walk Walk|Entity
---@return Direction[]? steps `nil` with no route, and once stairs or the like have moved the walker by more than a step
local function route_of(trip, walk)
    local x, y = trip.walker.x, trip.walker.y
    local has_jumped = not walk.wraps and math.max(math.abs(x - trip.last.x), math.abs(y - trip.last.y)) > 1
    if has_jumped or not world.inside(trip.x, trip.y) then
        return nil
    end
    return world.path(x, y, trip.x, trip.y, walk)
end

---The next step of the cheapest route, for the game to carry out. The goal is forgotten with the last step, even if
---that one is blocked, when no route is left, and when the walker has been put somewhere else.
---@param walker Entity
---@param walk? Walk|Entity The walker itself if not given
---@return Direction|"wait"|nil step `"wait"` for a goal in the walker's own cell
function travel.next(walker, walk)
    local trip = travel_of(walker)
    if not trip then
        return nil
    end
    local path = route_of(trip, walk or walker)
    trip.last = { x = walker.x, y = walker.y }
    if not (path and path[2]) then
        travel.stop(walker)
    end
    return path and (path[1] or "wait") or nil
end

-- A step that has been taken back must not be walked again at once.
before("went_back", function()
    state.travels = nil
end)

return travel
