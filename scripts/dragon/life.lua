-- Wounds, healing and death. A unit's `life` reads from its kind until it is first hurt.
local life = {}

---@param unit Entity
---@return integer
function life.full(unit)
    return unit.full_life or content.kinds[unit.kind].life
end

---@param unit Entity
---@param damage integer
---@param attacker? Entity
function life.hurt(unit, damage, attacker)
    if not unit.alive then
        return
    end
    local lost = math.min(damage, unit.life)
    unit.life = unit.life - lost
    if attacker and unit:is("dragon") then
        state.dealt[attacker.kind] = (state.dealt[attacker.kind] or 0) + lost
    end
    emit("hurt", unit, { damage = damage })
    if unit.life <= 0 then
        unit:remove()
        emit("slain", unit)
    end
end

---@param unit Entity
---@param amount integer
---@return integer gained
function life.heal(unit, amount)
    local gained = math.max(0, math.min(amount, life.full(unit) - unit.life))
    if gained > 0 then
        unit.life = unit.life + gained
        emit("healed", unit, { life = gained })
    end
    return gained
end

return life
