-- How shots fly, and what they do to the units that they meet.
local directions = require("lib.directions")
local life = require("dragon.life")

local shots = {}

---Starts the shooter's kind of shot in a cell. It moves on in this same tick.
---@param shooter Entity
---@param x integer
---@param y integer
---@param direction Direction
---@return Entity shot
function shots.launch(shooter, x, y, direction)
    local shot = world.spawn(shooter.shot, x, y, { shooter = shooter, direction = direction })
    local dx, dy = directions.offset(direction)
    local half = content.game.cell_pixels / 2
    -- A glide lags up to a cell behind the rules. Drawn half a cell ahead, a shot is seen in the cell that it is in.
    shot.glide_ticks, shot.shift = shot.cell_ticks, { dx * half, dy * half }
    shots.fly(shot)
    emit("fired", shooter, shot)
    return shot
end

---@param shot Entity
function shots.fly(shot)
    shot:step(shot.direction)
    shot:after(shot.cell_ticks, "flight_due")
end

---@param shot Entity
---@param unit Entity
---@return integer
function shots.damage(shot, unit)
    local damage = shot.damage
    for selector, special in pairs(shot.damage_against or {}) do
        if unit:is(selector) then
            damage = special
        end
    end
    return shot.pierces_armor and damage or math.max(0, damage - (unit.armor_damage or 0))
end

---@param shot Entity
---@param unit Entity
function shots.meet(shot, unit)
    local from_dragon = shot.shooter:is("dragon")
    if from_dragon and unit:is("dragon") then
        return
    end
    shot:remove()
    if not from_dragon and unit:is("soldier") then
        emit("absorbed", shot, unit)
    else
        local damage = shots.damage(shot, unit)
        emit("hit", shot, unit, { damage = damage })
        life.hurt(unit, damage, shot.shooter)
    end
end

on("flight_due", "shot", shots.fly)
on("collide", "shot", "unit", shots.meet)

on("collide", "unit", "shot", function(unit, shot, hit)
    if not hit.blocked then
        shots.meet(shot, unit)
    end
end)

on("collide", "shot", function(shot, hit)
    if hit.edge or hit.blocked then
        shot:remove()
        emit("spent", shot, { edge = hit.edge })
    end
end)

return shots
