-- A bomber and a monster who meet, whichever of them moved.
local health = require("bomberman.health")

local contact = {}

---@param bomber Entity
---@param monster Entity
function contact.meet(bomber, monster)
    health.hurt(bomber, monster.damage, monster)
end

---A soft block shelters its cell even from those who pass through it.
---@param other Entity
---@param hit { blocked: boolean }
---@return boolean
local function reaches(other, hit)
    return not hit.blocked and not world.at(other.x, other.y, "soft_block")
end

on("collide", "bomber", "monster", function(bomber, monster, hit)
    if reaches(monster, hit) then
        contact.meet(bomber, monster)
    end
end)

on("collide", "monster", "bomber", function(monster, bomber, hit)
    if reaches(bomber, hit) then
        contact.meet(bomber, monster)
    end
end)

return contact
