-- Drags, swipes and taps of the mouse or a finger. Require it while scripts load. It follows the
-- pointer by itself, in `state.drags`.
local directions = require("lib.directions")
local seats = require("lib.seats")

local drag = {}

---A press that moves less than this share of a cell is a tap.
local SLACK_CELLS = 0.4

---@class DragPoint
---@field x integer In screen pixels
---@field y integer In screen pixels
---@field cell_x integer? The cell there, if any
---@field cell_y integer? The cell there, if any

---@class Drag
---@field from DragPoint Where the pointer was pressed
---@field to DragPoint Where it is now, or was let go
---@field since_tick integer? When it had moved far enough to be a drag

---@param pointer Pointer
---@return DragPoint
local function point_of(pointer)
    return { x = pointer.x, y = pointer.y, cell_x = pointer.cell_x, cell_y = pointer.cell_y }
end

---@param press Drag
---@param pointer Pointer
local function move(press, pointer)
    press.to = point_of(pointer)
    local distance = math.max(math.abs(pointer.x - press.from.x), math.abs(pointer.y - press.from.y))
    if distance >= SLACK_CELLS * content.game.cell_pixels then
        press.since_tick = press.since_tick or world.tick()
    end
end

---@param player? integer
---@return { held: Drag?, ended: Drag? }
local function seat_of(player)
    -- This fails if the game has no such seat.
    input.seat(player)
    return state.drags and state.drags[player or 1] or {}
end

---@param player integer
local function follow(player)
    local pointer, held, ended = input.pointer(player), seat_of(player).held, nil
    -- A pointer that was let go and pressed again within one tick is at its new press.
    if held and pointer and not pointer.pressed then
        move(held, pointer)
    end
    if not pointer or not pointer.held or pointer.pressed then
        held, ended = nil, held
    end
    if pointer and pointer.pressed then
        held = { from = point_of(pointer), to = point_of(pointer) }
    end
    state.drags = state.drags or {}
    state.drags[player] = (held or ended) and { held = held, ended = ended } or nil
end

before("tick", function()
    for player = 1, seats.count() do
        follow(player)
    end
end)

-- A checkpoint may hold a press that has long been let go.
before("went_back", function()
    state.drags = nil
end)

---Forgets the press that is going on, so that it becomes no tap, swipe or drop.
---@param player? integer
function drag.cancel(player)
    if next(seat_of(player)) then
        state.drags[player or 1] = nil
    end
end

---A click that a scene or a menu has taken must not reach the board when it is let go.
---@param player? integer
local function cancel_new_press(player)
    local pointer = input.pointer(player)
    if pointer and pointer.pressed then
        drag.cancel(player)
    end
end

before("sequence_key", function(key)
    cancel_new_press(key.player)
end)

override("lib.menu", "consume", function(consume, player)
    consume(player)
    cancel_new_press(player)
end)

---The drag that is going on.
---@param player? integer
---@return Drag?
function drag.current(player)
    local held = seat_of(player).held
    return held and held.since_tick and held or nil
end

---The drag that was let go in this tick.
---@param player? integer
---@return Drag?
function drag.dropped(player)
    local ended = seat_of(player).ended
    return ended and ended.since_tick and ended or nil
end

---The place of a press that was let go in this tick, and never became a drag.
---@param player? integer
---@return DragPoint?
function drag.tapped(player)
    local ended = seat_of(player).ended
    return ended and not ended.since_tick and ended.from or nil
end

---In the one tick in which a press becomes a drag: the nearest of the four directions, and where
---the press was.
---@param player? integer
---@return Direction? direction
---@return DragPoint? from
function drag.swiped(player)
    local swipe = drag.current(player) or drag.dropped(player)
    if swipe and swipe.since_tick == world.tick() then
        return directions.nearest(swipe.to.x - swipe.from.x, swipe.to.y - swipe.from.y), swipe.from
    end
end

return drag
