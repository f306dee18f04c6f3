-- How keys, clicks and the bot work a rider.
local directions = require("lib.directions")
local edge = require("bomberman.edge")
local lists = require("lib.lists")
local players = require("bomberman.players")
local riders = require("bomberman.riders")

local rider_controls = {}

local roll = random_stream("bots")

---Drives to where the rider's target is in line, and throws at it.
---@param rider BombermanRider
---@param target Cell
local function pursue(rider, target)
    local place, cells = edge.facing(rider.place, target, content.rules.riders.most_cells)
    if not place then
        rider.target = nil
    elseif place ~= rider.place then
        riders.move(rider, edge.steps(rider.place, place) > 0 and 1 or -1)
    elseif world.tick() >= rider.arrives_tick and riders.can_throw(rider) then
        riders.throw(rider, cells)
        rider.target = nil
    end
end

---The bomb key aims while it is held, and throws when it is let go. A click on a cell does it all.
---@param rider BombermanRider
function rider_controls.from_person(rider)
    local direction, at = directions.held(nil, rider.seat), input.pointer(rider.seat)
    if direction then
        rider.target = nil
        riders.move(rider, edge.steer(rider.place, direction))
    elseif at and at.pressed and at.cell_x and at.cell_y then
        rider.target = { x = at.cell_x, y = at.cell_y }
    end
    if input.pressed("bomb", rider.seat) then
        rider.aim_tick = world.tick()
    end
    if rider.aim_tick and not input.held("bomb", rider.seat) then
        riders.throw(rider, riders.aim(rider))
        rider.aim_tick = nil
    end
end

---Now and then it picks a bomber, and aims at where he stands.
---@param rider BombermanRider
function rider_controls.from_bot(rider)
    if not rider.target and world.tick() >= rider.ready_tick + content.bot.rider_wait_ticks then
        local prey = lists.pick(world.all("bomber"), roll)
        rider.target = prey and { x = prey.x, y = prey.y }
    end
end

on("tick", function()
    for seat, rider in pairs(state.screen == "play" and riders.all() or {}) do
        if players.is_human(seat) then
            rider_controls.from_person(rider)
        else
            rider_controls.from_bot(rider)
        end
        if rider.target then
            pursue(rider, rider.target)
        end
    end
end)

return rider_controls
