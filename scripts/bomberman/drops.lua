-- What destroyed soft blocks and monsters leave behind, by the tables in drops.ron.
local lists = require("lib.lists")

local drops = {}

---@return table
local function mode_changes()
    return state.mode and content.drops.modes[state.mode] or {}
end

---@param victim Entity
---@return number chance
function drops.chance(victim)
    for selector, chance in pairs(mode_changes().chances or content.drops.chances) do
        if victim:is(selector) then
            return chance
        end
    end
    return 0
end

---@return string? kind
function drops.draw()
    local weights, never = {}, mode_changes().never or {}
    for kind, weight in pairs(content.drops.weights) do
        weights[kind] = not lists.find(never, kind) and weight or nil
    end
    return lists.weighted(weights)
end

---@param victim Entity
function drops.leave(victim)
    local x, y, chance = victim.x, victim.y, drops.chance(victim)
    local taken = world.at(x, y, "exit") or world.at(x, y, "block") or world.at(x, y, "powerup")
    local kind = chance > 0 and not taken and random() < chance and drops.draw()
    if kind then
        world.spawn(kind, x, y)
    end
end

on("destroyed", "*", drops.leave)

return drops
