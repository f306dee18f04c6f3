-- A dragon's attack in a mission. It marks cells first, and later strikes whoever is in exactly those.
local frost = require("dragon.frost")
local grid = require("lib.grid")
local life = require("dragon.life")
local lists = require("lib.lists")
local perches = require("dragon.tactics.perches")
local poison = require("dragon.poison")
local shapes = require("dragon.tactics.shapes")

local attacks = {}

---@class DragonWarning
---@field attack string A key of `attacks` in tactics.ron
---@field cells table<integer, boolean> By `grid.key`
---@field ticks_left integer
---@field perch? Entity Where the dragon will land

---@param name string
---@return table attack
function attacks.named(name)
    return content.tactics.attacks[name] or error(("there is no attack %q in tactics.ron"):format(tostring(name)))
end

---@param area table<integer, boolean>
---@return Entity[] units The soldiers and the princess in those cells
function attacks.victims(area)
    return lists.filter(world.all("unit"), function(unit)
        return area[grid.key(unit.x, unit.y)] and not unit:is("dragon")
    end)
end

---The cells of an attack on the princess, or else on the soldier with whom it catches the most points' worth.
---@param dragon Entity
---@param attack table
---@return table<integer, boolean>
function attacks.aim(dragon, attack)
    local shape = shapes[attack.shape] or error(("there is no shape %q"):format(tostring(attack.shape)))
    local best, most = {}, -1
    for _, target in ipairs(world.all(attack.target or "soldier")) do
        local area, worth = shape(dragon, attack, target), 0
        for _, victim in ipairs(attacks.victims(area)) do
            worth = worth + (victim.cost or 0)
        end
        if worth > most then
            best, most = area, worth
        end
    end
    return best
end

---Marks an attack's cells. A flight with no perch to go to marks nothing.
---@param dragon Entity
---@param name string
function attacks.warn(dragon, name)
    local attack = attacks.named(name)
    local perch = attack.flies and perches.after(dragon) or nil
    if attack.flies and not perch then
        return
    end
    local area = attacks.aim(perch or dragon, attack)
    dragon.warning = { attack = name, cells = area, ticks_left = attack.warning_ticks, perch = perch }
    emit("warned", dragon, { attack = name })
end

---@param dragon Entity
---@param attack table
---@param unit Entity
function attacks.wound(dragon, attack, unit)
    life.hurt(unit, math.max(0, attack.damage - (unit.armor_damage or 0)), dragon)
    if unit.alive and unit:is("soldier") then
        if attack.freeze_ticks then
            frost.freeze(unit, attack.freeze_ticks)
        end
        if attack.poison then
            poison.infect(unit, attack.poison, dragon)
        end
    end
end

---Lands the attack that a dragon has warned of.
---@param dragon Entity
function attacks.strike(dragon)
    local warning = dragon.warning
    dragon.warning = nil
    for _, unit in ipairs(attacks.victims(warning.cells)) do
        attacks.wound(dragon, attacks.named(warning.attack), unit)
    end
    if warning.perch then
        perches.land(dragon, warning.perch)
    end
    emit("struck", dragon, { attack = warning.attack, cells = warning.cells })
end

---@param x integer
---@param y integer
---@return boolean is_marked Whether any dragon's next attack covers the cell
function attacks.threatens(x, y)
    for _, dragon in ipairs(world.all("dragon")) do
        if dragon.warning and dragon.warning.cells[grid.key(x, y)] then
            return true
        end
    end
    return false
end

return attacks
