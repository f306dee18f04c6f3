-- Draws a boss in the air, and marks the cells that its landing will burn.
local directions = require("lib.directions")

local look = content.look
local ON_FLOOR, IN_AIR = 0, 8

---@param x integer
---@param y integer
---@param done number How much of the flight has passed, from 0 to 1
local function mark(x, y, done)
    local left, top = draw.cell(x, y)
    local inset = 7 * (1 - done)
    draw.rect(left + 1, top + 1, 14, 14, look.colors.alarm, 1)
    draw.rect(left + inset, top + inset, 16 - 2 * inset, 16 - 2 * inset, look.colors.warning)
end

---@param boss Entity
---@param done number
local function mark_blast(boss, done)
    mark(boss.x, boss.y, done)
    for _, direction in ipairs(directions.four) do
        for distance = 1, boss.leap.range - 1 do
            local x, y = directions.ahead(boss.x, boss.y, direction, distance)
            if not world.inside(x, y) or world.at(x, y, "block") or world.at(x, y, "passage") then
                break
            end
            mark(x, y, done)
        end
    end
end

on("draw", "lair_boss", function(boss)
    local leap = boss.leap
    if not leap then
        return
    end
    local left = (boss:ticks_left("boss_fell") or 0) + world.tick() - draw.time()
    local done = math.max(0, math.min(1, 1 - left / leap.ticks))
    draw.layer(ON_FLOOR)
    mark_blast(boss, done)
    local x, y = draw.cell(leap.x + (boss.x - leap.x) * done, leap.y + (boss.y - leap.y) * done)
    draw.circle(x + 8, y + 10, 8, look.colors.shadow)
    draw.layer(IN_AIR)
    local height = math.sin(math.pi * done) * look.leap_height_pixels
    draw.sprite(boss.sprite, x - 6, y - 12 - height, { frame = 1 })
end)
