-- Dropping bombs, their fuses, and going off.
local lists = require("lib.lists")

local bombs = {}

---An actor's bombs, oldest first, in the air too.
---@param owner Entity
---@return Entity[]
function bombs.of(owner)
    return lists.filter(world.all("bomb"), function(bomb)
        return bomb.owner == owner
    end)
end

---@param actor Entity
---@return boolean
function bombs.can_drop(actor)
    return #bombs.of(actor) < (actor.bomb_limit or 0)
        and not actor.carrying
        and not world.at(actor.x, actor.y, "grounded_bomb")
        and not world.at(actor.x, actor.y, "block")
end

---The fields of the bomb that an actor would drop now.
---@param actor Entity
---@return table
function bombs.fields(actor)
    return { owner = actor, range = actor.range, remote = actor.has_remote }
end

---@param actor Entity
---@return Entity? bomb
function bombs.drop(actor)
    if bombs.can_drop(actor) then
        local bomb = world.spawn("bomb", actor.x, actor.y, bombs.fields(actor))
        emit("bomb_dropped", bomb, actor)
        return bomb
    end
end

---@param bomb Entity
function bombs.light_fuse(bomb)
    bomb:after(bomb.fuse_ticks, "fuse_ended")
end

---@param bomb Entity
function bombs.detonate(bomb)
    if bomb.alive then
        bomb:remove()
        world.blast(bomb.flame, bomb.x, bomb.y, bomb.range, { owner = bomb.owner })
        emit("blast_started", bomb, bomb.owner, { x = bomb.x, y = bomb.y, power = bomb.range })
    end
end

on("action_command", "actor", function(actor, command)
    if command.action == "bomb" then
        bombs.drop(actor)
    end
end)

on("spawn", "bomb", function(bomb)
    if bomb.alive and not bomb.remote then
        bombs.light_fuse(bomb)
    end
end)

on("fuse_ended", "bomb", bombs.detonate)
on("caught", "grounded_bomb", "flame", bombs.detonate)

return bombs
