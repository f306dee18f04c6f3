local life = require("dragon.life")
local lists = require("lib.lists")
local turns = require("dragon.turns")

---Lays an egg on a free cell, a short walk from the princess.
---@param dragon Entity
local function lay(dragon)
    local princess, egg = world.first("princess"), content.kinds.egg
    if not princess then
        return
    end
    local walk = { blocked_by = princess.blocked_by, limit = egg.farthest_cells }
    local nest = lists.pick(lists.filter(world.distance_map(princess, walk):cells(), function(cell)
        return cell.value >= egg.nearest_cells and not world.at(cell.x, cell.y, "egg")
    end))
    if nest then
        world.spawn("egg", nest.x, nest.y, { mother = dragon }):after(egg.hatch_ticks, "egg_due")
        audio.play("egg_laid")
    end
end

---The princess takes the egg, and the whelp appears on the nearest free cell.
---@param princess Entity
---@param egg Entity
local function adopt(princess, egg)
    local free = lists.filter(world.distance_map(egg, { blocked_by = princess.blocked_by }):cells(), function(cell)
        return cell.value > 0
    end)
    local nearest = lists.least(free, function(cell)
        return cell.value
    end)
    if nearest then
        fx.particles(egg.x, egg.y, { color = egg.color })
        egg:remove()
        emit("roused", world.spawn("whelp", nearest.x, nearest.y))
        audio.play("egg_hatched")
    end
end

---@param egg Entity
local function lose(egg)
    egg:remove()
    if state.screen == "battle" and egg.mother.alive then
        life.heal(egg.mother, egg.mother_life)
        audio.play("egg_lost")
    end
end

---Draws a ring that closes on the egg as its time runs out.
---@param egg Entity
local function draw_ring(egg)
    if state.screen == "battle" then
        local x, y = draw.position(egg)
        local half = content.game.cell_pixels / 2
        local share = (egg:ticks_left("egg_due") or 0) / egg.hatch_ticks
        draw.layer(egg.layer)
        draw.circle(x + half, y + half, half * (0.7 + share), egg.color, 1)
    end
end

-- An egg waits while a mission is halted.
override("dragon.tactics.halt", "timers", function(previous)
    local names = previous()
    names[#names + 1] = "egg_due"
    return names
end)

turns.every("lay_due", "lay_ticks")
on("lay_due", "dragon", lay)
on("collide", "princess", "egg", adopt)
on("egg_due", "egg", lose)
on("draw", "egg", draw_ring)
