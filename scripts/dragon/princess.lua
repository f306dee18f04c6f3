-- Steering the princess, four ways at a fixed pace.
local bot = require("dragon.bot")
local directions = require("lib.directions")
local seats = require("lib.seats")
local turns = require("dragon.turns")

local princess = {}

---Notes a tap or a click, so that one made between two steps is not lost.
---@param unit Entity
function princess.listen(unit)
    local pressed, pointer = directions.pressed(), input.pointer()
    if pressed then
        unit.tapped, unit.goal = pressed, nil
    elseif pointer and pointer.cell_x and (pointer.held or pointer.pressed) then
        unit.goal = { x = pointer.cell_x, y = pointer.cell_y }
    end
end

---@param unit Entity
---@return Direction? direction `nil` to stay
function princess.direction(unit)
    if seats.is_bot() then
        return bot.dodge(unit)
    end
    local direction, goal = unit.tapped or directions.held(unit.facing), unit.goal
    unit.tapped = nil
    if goal and not direction then
        local route = world.path(unit.x, unit.y, goal.x, goal.y, unit)
        direction = route and route[1]
        if not route or #route <= 1 then
            unit.goal = nil
        end
    end
    return direction
end

on("tick", "princess", function(unit)
    if state.screen ~= "battle" then
        return
    end
    princess.listen(unit)
    if world.tick() >= (unit.ready_tick or 0) and turns.can_act(unit) then
        local direction = princess.direction(unit)
        if direction and unit:can_step(direction) then
            unit:step(direction)
            unit.ready_tick = world.tick() + unit.pace_ticks
        end
    end
end)

return princess
