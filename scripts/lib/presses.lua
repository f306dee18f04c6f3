-- Key repeat, and presses and clicks that wait until the game is ready for them. Require it while
-- scripts load. It follows the input by itself, in `state.presses`.
local drag = require("lib.drag")
local lists = require("lib.lists")
local seats = require("lib.seats")

local presses = {}

local DELAY_TICKS = 15
local INTERVAL_TICKS = 5
local WITHIN_TICKS = 30
local MOST_KEPT = 8

---@class Press
---@field action string
---@field tick integer
---@field is_repeating? boolean Its delay was over by `tick`

---@class Click: DragPoint
---@field direction Direction? The way that it went, if it was a swipe
---@field tick integer

---@class SeatPresses
---@field held Press[] Oldest first
---@field kept Press[] Oldest first
---@field clicks Click[] Oldest first

---@param player? integer
---@return SeatPresses
local function seat_of(player)
    -- This fails if the game has no such seat.
    input.seat(player)
    return state.presses and state.presses[player or 1] or { held = {}, kept = {}, clicks = {} }
end

---@param actions string|string[]
---@return table<string, boolean>
local function set_of(actions)
    local set = {}
    local list = type(actions) == "table" and actions or { actions }
    ---@cast list string[]
    for _, action in ipairs(list) do
        -- This fails, and names the nearest action, if the game has none of this name.
        input.held(action)
        set[action] = true
    end
    return set
end

---@param options table?
---@param defaults table<string, integer>
---@return table<string, integer>
local function with_defaults(options, defaults)
    if options ~= nil and type(options) ~= "table" then
        error("the options must be a table, such as { player = 2 }", 3)
    end
    for name, value in pairs(options or {}) do
        if not defaults[name] then
            error("there is no option " .. tostring(name), 3)
        elseif type(value) ~= "number" or value < 1 or value % 1 ~= 0 then
            error(name .. " must be a whole number from 1, not " .. tostring(value), 3)
        end
        defaults[name] = value
    end
    return defaults
end

---@param held Press[]
---@param action string
---@return Press?
local function press_of(held, action)
    for _, press in ipairs(held) do
        if press.action == action then
            return press
        end
    end
end

---@param list table[] Oldest first
---@param newest table
local function keep(list, newest)
    table.insert(list, newest)
    if #list > MOST_KEPT then
        table.remove(list, 1)
    end
end

---@param clicks Click[]
---@param player integer
local function keep_new_click(clicks, player)
    local direction, from = drag.swiped(player)
    local point = from or drag.tapped(player)
    if point then
        local click = table.clone(point) --[[@as Click]]
        click.direction, click.tick = direction, world.tick()
        keep(clicks, click)
    end
end

---@param player integer
---@param has_gone_back boolean
local function follow(player, has_gone_back)
    local seat, now = seat_of(player), world.tick()
    local held = lists.filter(has_gone_back and {} or seat.held, function(press)
        local action = press.action
        local exists = content.game.actions[action] ~= nil
        return exists and input.held(action, player) and not input.pressed(action, player)
    end)
    local kept = has_gone_back and {} or seat.kept
    for action in pairs(content.game.actions or {}) do
        if input.held(action, player) and not press_of(held, action) then
            local is_new = input.pressed(action, player)
            -- A key that is held while the match goes back is most likely repeating an undo.
            local is_repeating = has_gone_back and not is_new or nil
            table.insert(held, { action = action, tick = now, is_repeating = is_repeating })
            if is_new and not has_gone_back then
                keep(kept, { action = action, tick = now })
            end
        end
    end
    local clicks = has_gone_back and {} or seat.clicks
    keep_new_click(clicks, player)
    state.presses = state.presses or {}
    state.presses[player] = { held = held, kept = kept, clicks = clicks }
end

before("tick", function()
    for player = 1, seats.count() do
        follow(player, false)
    end
end)

before("went_back", function()
    for player = 1, seats.count() do
        follow(player, true)
    end
end)

---For how many ticks an action has been down: 1 in the tick of the press, and 0 while it is up.
---@param action string
---@param player? integer
---@return integer
function presses.held_ticks(action, player)
    local press = input.held(action, player) and press_of(seat_of(player).held, action)
    return press and world.tick() - press.tick + 1 or 0
end

---The action that is pressed in this tick, or that repeats in it because it is held. Of several
---that are held, only the newest repeats.
---@param actions string|string[]
---@param options? { delay_ticks?: integer, interval_ticks?: integer, player?: integer }
---@return string?
function presses.repeated(actions, options)
    local defaults = { delay_ticks = DELAY_TICKS, interval_ticks = INTERVAL_TICKS, player = 1 }
    local given, wanted = with_defaults(options, defaults), set_of(actions)
    local held = lists.filter(seat_of(given.player).held, function(press)
        return wanted[press.action]
    end)
    local newest = held[#held]
    if not newest then
        return nil
    end
    local delay = newest.is_repeating and given.interval_ticks or given.delay_ticks
    local late = world.tick() - newest.tick - delay
    local is_due = late >= 0 and late % given.interval_ticks == 0
    return (is_due or input.pressed(newest.action, given.player)) and newest.action or nil
end

---The oldest recent press of these actions that has not been taken yet. Call it when the game is
---ready for a move, so that a press during an animation is not lost.
---@param actions string|string[]
---@param options? { within_ticks?: integer, player?: integer }
---@return string?
function presses.take(actions, options)
    local given = with_defaults(options, { within_ticks = WITHIN_TICKS, player = 1 })
    local wanted, kept = set_of(actions), seat_of(given.player).kept
    for index, press in ipairs(kept) do
        if wanted[press.action] and world.tick() - press.tick < given.within_ticks then
            table.remove(kept, index)
            return press.action
        end
    end
end

---As `take`, for the mouse or a finger. A click counts once it is let go, or has become a swipe.
---@param options? { within_ticks?: integer, player?: integer }
---@return Click? click Where the pointer was pressed
function presses.take_click(options)
    local given = with_defaults(options, { within_ticks = WITHIN_TICKS, player = 1 })
    local clicks = seat_of(given.player).clicks
    for index, click in ipairs(clicks) do
        if world.tick() - click.tick < given.within_ticks then
            return table.remove(clicks, index)
        end
    end
end

---Forgets the presses and clicks that wait to be taken, such as when another screen opens.
---@param player? integer
function presses.clear(player)
    local seat = seat_of(player)
    seat.kept, seat.clicks = {}, {}
end

-- A press that a scene has taken must not also be a move after it.
before("sequence_key", function(key)
    presses.clear(key.player)
end)

-- Nor must one that a menu has used, or one that came while the menu was open.
override("lib.menu", "consume", function(consume, player)
    consume(player)
    presses.clear(player)
end)

return presses
