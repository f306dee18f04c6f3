-- What a flame does to whatever it catches. Bombs are in `bomberman.bombs`.
local health = require("bomberman.health")

local flames = {}

---The flame notes whom it has `reached`, for `bomberman.exposure`.
---@param actor Entity
---@param flame Entity
function flames.burn_actor(actor, flame)
    flame.reached = flame.reached or {}
    flame.reached[actor.id] = true
    health.hurt(actor, flame.damage, flame.owner)
end

---@param block Entity
---@param flame Entity
function flames.burn_block(block, flame)
    health.destroy(block, flame.owner)
end

---A flame that is older than a power-up is the one that uncovered it, and spares it.
---@param powerup Entity
---@param flame Entity
function flames.burn_powerup(powerup, flame)
    if flame.id > powerup.id then
        health.destroy(powerup, flame.owner)
    end
end

-- Noted while the stopper is still there: the bot and the picture both need to know where an arm ended.
before("caught", "*", "flame", function(entity, flame)
    if entity.blast == "Stopper" and flame.direction and flame:age() == 0 and entity.id < flame.id then
        flame.stopped = true
        emit("flame_stopped", flame)
    end
end)

on("caught", "actor", "flame", flames.burn_actor)
on("caught", "soft_block", "flame", flames.burn_block)
on("caught", "powerup", "flame", flames.burn_powerup)

return flames
