-- The glove lifts a bomb, and then throws it. Off the ground it blocks nothing, and nothing sets it off.
local directions = require("lib.directions")

local glove = {}

---The bomb under an actor, else the one that it faces.
---@param actor Entity
---@return Entity?
function glove.within_reach(actor)
    local x, y = directions.ahead(actor.x, actor.y, actor.facing)
    return world.at(actor.x, actor.y, "grounded_bomb") or world.inside(x, y) and world.at(x, y, "grounded_bomb") or nil
end

---@param actor Entity
---@param bomb Entity
function glove.lift(actor, bomb)
    actor.carrying, bomb.carrier = bomb, actor
    bomb.tags, bomb.blast = { "carried_bomb" }, "PassThrough"
    bomb:stop()
    bomb:pause("fuse_ended")
    emit("lifted", bomb, actor)
end

---@param actor Entity
function glove.throw(actor)
    local bomb, throw = actor.carrying, content.rules.throw
    actor.carrying, bomb.carrier = nil, nil
    bomb.tags, bomb.blocked_by, bomb.wraps = { "flying_bomb" }, {}, true
    bomb.speed, bomb.cells_flown = throw.cells_per_tick, 0
    bomb:place(actor.x, actor.y)
    bomb:go(actor.facing)
    emit("thrown", bomb, actor, { direction = actor.facing })
end

---@param bomb Entity A flying one, over a cell's centre
---@return boolean
function glove.can_land(bomb)
    return bomb.cells_flown >= (bomb.throw_cells or content.rules.throw.cells) and #world.all_at(bomb.x, bomb.y) == 1
end

---@param bomb Entity
function glove.land(bomb)
    bomb:stop()
    bomb.tags, bomb.blast, bomb.blocked_by, bomb.wraps = nil, nil, nil, nil
    bomb.speed, bomb.cells_flown, bomb.throw_cells = nil, nil, nil
    bomb:resume("fuse_ended")
    emit("landed", bomb)
end

on("action_command", "actor", function(actor, command)
    if command.action == "glove" and actor.carrying then
        glove.throw(actor)
    elseif command.action == "glove" and actor.has_glove then
        local bomb = glove.within_reach(actor)
        if bomb then
            glove.lift(actor, bomb)
        end
    end
end)

on("tick_end", "carried_bomb", function(bomb)
    bomb:place(bomb.carrier.x, bomb.carrier.y)
end)

on("arrive", "flying_bomb", function(bomb)
    bomb.cells_flown = bomb.cells_flown + 1
    if glove.can_land(bomb) then
        glove.land(bomb)
    end
end)

on("destroyed", "actor", function(actor)
    if actor.carrying then
        glove.throw(actor)
    end
end)

on("remove", "bomb", function(bomb)
    if bomb.carrier then
        bomb.carrier.carrying = nil
    end
end)

return glove
