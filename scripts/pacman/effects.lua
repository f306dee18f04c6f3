-- Sparks, rising points, Pac-Man's fall and the flashing maze. No rule depends on them.
local maze = require("pacman.maze")

local effects = {}

local theme = content.theme
-- Ghosts who wait in the house bob up and down by these pixels.
local PACING, PACE_TICKS = { 0, -1, -2, -1, 0, 1, 2, 1 }, 5

---Text that rises from where an entity is.
---@param entity Entity
---@param text string|integer
---@param color Color
function effects.popup(entity, text, color)
    local popup = world.spawn("popup", entity.x, entity.y, { text = text, color = color })
    popup:after(popup.stay_ticks, "popup_faded")
end

---@param entity Entity
---@param color Color|Color[]
---@param count integer
function effects.burst(entity, color, count)
    local x, y = maze.position(entity)
    fx.particles(x, y, { color = color, count = count, speed = 30 + 2 * count, seconds = 0.5, size = 1.5 })
end

on("dot_eaten", "energizer", function(energizer)
    effects.burst(energizer, { theme.cool, theme.text }, 20)
    fx.shake(1, 0.15)
end)

on("ghost_eaten", "ghost", function(ghost, data)
    effects.burst(ghost, { ghost.color, theme.text }, 18)
    effects.popup(ghost, data.points, theme.cool)
    fx.shake(1.5, 0.15)
end)

on("ghost_revived", "ghost", function(ghost)
    effects.burst(ghost, ghost.color, 8)
end)

on("fruit_eaten", "fruit", function(prize, data)
    effects.burst(prize, { theme.alarm, theme.accent }, 14)
    effects.popup(prize, data.points, theme.accent)
end)

on("extra_life", function()
    for _, pacman in ipairs(world.all("pacman")) do
        effects.popup(pacman, "EXTRA LIFE", theme.accent)
    end
end)

on("pacman_caught", function()
    fx.shake(3, 0.3)
end)

on("phase_changed", function(change)
    local pacman = world.first("pacman")
    if change.to == "dying" and pacman then
        pacman.hidden = true
        local fallen = world.spawn("fallen_pacman", pacman.x, pacman.y)
        fallen:place(pacman.x, pacman.y, pacman:offset())
        fallen:after(fallen.stay_ticks, "pacman_burst")
    end
end)

on("pacman_burst", "fallen_pacman", function(fallen)
    effects.burst(fallen, { theme.accent, theme.text }, 28)
    fallen:remove()
end)

on("tick", function()
    local tick = world.tick()
    if tick % PACE_TICKS == 0 then
        for _, ghost in ipairs(world.all("ghost")) do
            local pacing = ghost.status == "waiting" and state.phase == "playing"
            ghost.shift = pacing and { 0, PACING[(tick / PACE_TICKS + ghost.id) % #PACING + 1] } or nil
        end
    end
end)

on("popup_faded", "popup", function(popup)
    popup:remove()
end)

on("level_cleared", function()
    emit("walls_flashed", { lit = true })
end)

on("walls_flashed", function(flash)
    if state.phase == "cleared" then
        maze.paint(flash.lit and content.maze.wall_flash_sprite or maze.wall_sprite())
        after(content.rules.flash_ticks, "walls_flashed", { lit = not flash.lit })
    end
end)

on("draw", "popup", function(popup)
    local x, y = draw.position(popup)
    local margin = #tostring(popup.text) * 3
    x = math.max(margin, math.min(content.game.screen[1] - margin, x + 4))
    local look = { size = 12, color = popup.color, align = "center", shadow = content.game.background }
    draw.text(popup.text, x, y - 8 - math.sqrt(popup:age()), look)
end)

return effects
