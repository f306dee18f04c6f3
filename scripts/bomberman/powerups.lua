-- Taking power-ups. Their effects are fields of their kinds, so most new ones need no Lua.
local health = require("bomberman.health")
local lists = require("lib.lists")

local powerups = {}

---The share of a power-up's `adds` that a field gets, which is less with gentle speed-ups.
---@param field string
---@return number
function powerups.share(field)
    return field == "speed" and state.setup and state.setup.gentle and content.rules.gentle.speed_share or 1
end

---How high power-ups raise a field.
---@param field string
---@return number
function powerups.limit(field)
    local gentle = field == "speed" and state.setup and state.setup.gentle
    return gentle and content.rules.gentle.most_cells_per_tick or content.rules.limits[field] or math.huge
end

---@param bomber Entity
---@param powerup Entity
function powerups.apply(bomber, powerup)
    for field, amount in pairs(powerup.adds or {}) do
        local value = bomber[field] or 0
        local limit = math.max(value, powerups.limit(field))
        bomber[field] = math.min(value + amount * powerups.share(field), limit)
    end
    if powerup.grants then
        bomber[powerup.grants] = true
    end
    if powerup.passes then
        bomber.blocked_by = lists.filter(bomber.blocked_by, function(selector)
            return selector ~= powerup.passes
        end)
    end
    if powerup.invincible_ticks then
        health.make_invincible(bomber, powerup.invincible_ticks)
    end
end

---@param bomber Entity
---@param powerup Entity
function powerups.take(bomber, powerup)
    powerup:remove()
    powerups.apply(bomber, powerup)
    emit("powerup_taken", bomber, powerup)
end

on("collide", "bomber", "powerup", function(bomber, powerup, hit)
    if not hit.blocked then
        powerups.take(bomber, powerup)
    end
end)

-- A bomber with block pass can be standing where one turns up.
on("spawn", "powerup", function(powerup)
    local bomber = powerup.alive and world.at(powerup.x, powerup.y, "bomber")
    if bomber then
        powerups.take(bomber, powerup)
    end
end)

for _, event in ipairs({ "returned", "conveyed", "teleported" }) do
    on(event, "bomber", function(bomber)
        local powerup = bomber.alive and world.at(bomber.x, bomber.y, "powerup")
        if powerup then
            powerups.take(bomber, powerup)
        end
    end)
end

return powerups
