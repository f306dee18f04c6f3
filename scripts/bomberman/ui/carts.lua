-- Draws the riders on the edge, and where each is aiming.
local directions = require("lib.directions")
local edge = require("bomberman.edge")
local players = require("bomberman.players")
local riders = require("bomberman.riders")
local style = require("bomberman.ui.style")

local look = content.look
local LAYER = 7

---@param rider BombermanRider
local function draw_aim(rider)
    local x, y, inward = edge.cell(rider.place)
    if rider.target then
        x, y = rider.target.x, rider.target.y
    elseif inward then
        x, y = directions.ahead(x, y, inward, riders.aim(rider))
    else
        return
    end
    local left, top = draw.cell(x, y)
    draw.sprite("machines.sight", left, top)
    draw.circle(left + 8, top + 8, 3, look.seats[rider.seat].color)
end

---@param rider BombermanRider
local function draw_rider(rider)
    local to_x, to_y, inward = edge.cell(rider.place)
    local from_x, from_y = edge.cell(rider.place - rider.step)
    local behind = math.max(0, math.min(1, (rider.arrives_tick - draw.time()) / content.rules.riders.ticks_per_cell))
    local x, y = draw.cell(to_x + (from_x - to_x) * behind, to_y + (from_y - to_y) * behind)
    style.bomber(rider.seat, x + 8, y + 18, { frame = 1, facing = inward })
    draw.sprite("machines.cart", x, y + 9, { tint = look.seats[rider.seat].color })
    if riders.can_throw(rider) then
        draw.sprite(content.kinds.bomb.sprite, x + 10, y - 1, { scale = 0.5 })
    end
end

on("draw", function()
    draw.layer(LAYER)
    for seat, rider in pairs(riders.all()) do
        draw_rider(rider)
        if players.is_human(seat) and state.screen == "play" then
            draw_aim(rider)
        end
    end
end)
