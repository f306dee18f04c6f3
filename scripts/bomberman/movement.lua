-- Actors obey `move_command`. The engine keeps them in lanes; this also leads a bomber round corners.
local directions = require("lib.directions")

local movement = {}

---Whether nothing in a cell blocks an actor.
---@param actor Entity
---@param x integer
---@param y integer
---@return boolean
function movement.is_open(actor, x, y)
    if not world.inside(x, y) then
        return false
    end
    for _, selector in ipairs(actor.blocked_by) do
        if world.at(x, y, selector) then
            return false
        end
    end
    return true
end

---The way back to the middle of an actor's cell.
---@param actor Entity
---@return Direction? direction `nil` when another tick's walk would bring it no nearer
function movement.to_centre(actor)
    local x, y = actor:offset()
    local near = actor.speed / 2
    return x > near and "left" or x < -near and "right" or y > near and "up" or y < -near and "down" or nil
end

---The way that an actor really goes: sideways, if that takes it round the block ahead.
---@param actor Entity
---@param direction Direction
---@return Direction
function movement.ease(actor, direction)
    if not actor.corner_help_cells or actor:can_step(direction) then
        return direction
    end
    local dx, dy = directions.offset(direction)
    local offset_x, offset_y = actor:offset()
    local aside_x, aside_y = offset_x * math.abs(dy), offset_y * math.abs(dx)
    local side = directions.of(aside_x, aside_y)
    if not side or math.abs(aside_x + aside_y) < actor.corner_help_cells then
        return direction
    end
    local ahead_x, ahead_y = actor.x + dx, actor.y + dy
    local at_block = world.inside(ahead_x, ahead_y) and world.at(ahead_x, ahead_y, "block")
    local rounds = at_block
        and actor:can_step(side)
        and movement.is_open(actor, directions.ahead(ahead_x, ahead_y, side))
    return rounds and side or direction
end

---@param actor Entity
---@param command { direction: Direction? }
function movement.obey(actor, command)
    if command.direction then
        actor:go(movement.ease(actor, command.direction))
    else
        actor:stop()
    end
end

on("move_command", "actor", movement.obey)

return movement
