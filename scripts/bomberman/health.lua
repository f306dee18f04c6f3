-- Damage, invincibility and destruction.
local health = {}

---Takes an entity off the board and emits `destroyed`.
---@param victim Entity
---@param culprit? Entity The bomber or monster who caused it
function health.destroy(victim, culprit)
    if victim.alive then
        victim:remove()
        emit("destroyed", victim, culprit)
    end
end

---Nothing reaches a boss in the air, and a boss's flames spare all monsters.
---@param victim Entity
---@param culprit? Entity
---@return boolean
function health.is_spared(victim, culprit)
    return victim:is("lair_boss") and victim.leap ~= nil
        or culprit ~= nil and culprit:is("lair_boss") and victim:is("monster")
end

---Nobody is hurt while a banner holds the game still.
---@param victim Entity
---@param damage integer
---@param culprit? Entity
function health.hurt(victim, damage, culprit)
    if victim.invincible or state.frozen or not victim.alive or health.is_spared(victim, culprit) then
        return
    end
    victim.health = math.max(0, victim.health - damage)
    emit("hurt", victim, culprit, { damage = damage })
    if victim.health == 0 then
        health.destroy(victim, culprit)
    elseif victim.hurt_invincible_ticks then
        health.make_invincible(victim, victim.hurt_invincible_ticks)
    end
end

---It never shortens an invincibility that is under way.
---@param actor Entity
---@param ticks integer
function health.make_invincible(actor, ticks)
    if ticks > (actor:ticks_left("invincibility_ended") or 0) then
        actor.invincible, actor.blink_ticks = true, content.rules.blink_ticks
        actor:cancel("invincibility_ended")
        actor:after(ticks, "invincibility_ended")
    end
end

on("invincibility_ended", "actor", function(actor)
    actor.invincible, actor.blink_ticks = nil, nil
end)

on("spawn", "actor", function(actor)
    if actor.alive and actor.spawn_invincible_ticks then
        health.make_invincible(actor, actor.spawn_invincible_ticks)
    end
end)

return health
