-- A bomber who can kick slides the bomb that he walks into, and a sliding bomb hurts whoever stops it.
local bombs = require("bomberman.bombs")
local health = require("bomberman.health")

local kick = {}

---@param actor Entity
---@param bomb Entity
---@param direction Direction
---@return boolean
function kick.can_kick(actor, bomb, direction)
    return actor.can_kick == true and bomb:going() ~= direction and bomb:can_step(direction)
end

---@param actor Entity
---@param bomb Entity
---@param direction Direction
function kick.kick(actor, bomb, direction)
    bomb.kicker = actor
    bomb:go(direction)
    emit("kicked", bomb, actor, { direction = direction })
end

---@param bomb Entity
---@param victim Entity
function kick.hit(bomb, victim)
    health.hurt(victim, bomb.damage, bomb.kicker or bomb.owner)
    if victim:is("monster") then
        bombs.detonate(bomb)
    end
end

on("collide", "actor", "grounded_bomb", function(actor, bomb, hit)
    if hit.blocked and kick.can_kick(actor, bomb, hit.direction) then
        kick.kick(actor, bomb, hit.direction)
    end
end)

-- One that is blocked between two cells would otherwise rest there.
on("collide", "grounded_bomb", function(bomb, hit)
    if hit.blocked then
        bomb:place(bomb.x, bomb.y)
    end
end)

on("collide", "grounded_bomb", "actor", kick.hit)

return kick
