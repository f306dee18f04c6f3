-- Points go to the seat of whoever caused a destruction or took a power-up.
local score = {}

---@param prices table<string, integer> Points by kind or tag; the kind wins
---@param entity Entity
---@return integer?
local function price(prices, entity)
    if prices[entity.kind] then
        return prices[entity.kind]
    end
    for selector, points in pairs(prices) do
        if entity:is(selector) then
            return points
        end
    end
end

---@param actor Entity
---@param points integer
---@param source Entity What they are for
function score.add(actor, points, source)
    local player = state.players[actor.seat]
    player.score = player.score + points
    emit("scored", actor, source, { points = points })
end

on("destroyed", "*", "actor", function(victim, culprit)
    local points = culprit.seat and victim.seat ~= culprit.seat and price(content.rules.points.destroyed, victim)
    if points then
        score.add(culprit, points, victim)
    end
end)

on("powerup_taken", "bomber", "powerup", function(bomber, powerup)
    local points = bomber.seat and price(content.rules.points.taken, powerup)
    if points then
        score.add(bomber, points, powerup)
    end
end)

return score
