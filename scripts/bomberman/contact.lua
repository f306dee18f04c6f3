-- A bomber and a monster who meet, whichever of them moved.
local health = require("bomberman.health")

local contact = {}

---@param bomber Entity
---@param monster Entity
function contact.meet(bomber, monster)
    health.hurt(bomber, monster.damage, monster)
end

---Meets every monster in the cell of a bomber who did not walk there. It is a `collide`, so that mods can stop it.
---@param bomber Entity
function contact.meet_all(bomber)
    if bomber.alive and not world.at(bomber.x, bomber.y, "soft_block") then
        for _, monster in ipairs(world.all_at(bomber.x, bomber.y, "monster")) do
            emit("collide", monster, bomber, { direction = monster.facing })
        end
    end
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

on("conveyed", "bomber", contact.meet_all)
on("teleported", "bomber", contact.meet_all)

return contact
