-- How soldiers fight in a mission: they hold their cells, and fire only along a clear line.
local campaign = require("dragon.campaign")
local lines = require("dragon.tactics.lines")

local drill = {}

---@param soldier Entity
---@return Direction? direction `nil` while he marches, or has no dragon in line and in range
function drill.direction(soldier)
    for _, dragon in ipairs(not soldier.goal and world.all("dragon") or {}) do
        local direction = lines.toward(soldier.kind, soldier.x, soldier.y, dragon)
        if direction then
            return direction
        end
    end
end

override("dragon.firing", "direction", function(previous, unit)
    if campaign.is_tactics() and unit:is("soldier") then
        return drill.direction(unit)
    end
    return previous(unit)
end)

before("roused", "soldier", function(soldier)
    if campaign.is_tactics() then
        for field, value in pairs(lines.figures(soldier.kind)) do
            soldier[field] = value
        end
    end
end)

before("step_due", "soldier", function()
    return not campaign.is_tactics()
end)

-- An army's shots pass its own side and each other, so that no shot is wasted on a friend.
override("dragon.shots", "meet", function(previous, shot, unit)
    if not campaign.is_tactics() or unit:is("dragon") or shot.shooter:is("dragon") then
        previous(shot, unit)
    end
end)

override("dragon.clashes", "loser", function(previous, mover, other)
    return not campaign.is_tactics() and previous(mover, other) or nil
end)

return drill
