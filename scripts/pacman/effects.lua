-- Sparks, rising points, Pac-Man's fall and the flashing maze. No rule depends on them.
local captions = require("lib.captions")
local grid = require("lib.grid")
local maze = require("pacman.maze")

local effects = {}

local colors = content.look.colors
-- Ghosts who wait in the house bob up and down by these pixels.
local PACING, PACE_TICKS = { 0, -1, -2, -1, 0, 1, 2, 1 }, 5

---Text that rises from where an entity is.
---@param entity Entity
---@param text string|integer
---@param color Color
function effects.caption(entity, text, color)
    captions.add(text, entity.x, entity.y, content.look.caption_ticks, color)
end

---@param entity Entity
---@param color Color|Color[]
---@param count integer
function effects.burst(entity, color, count)
    local x, y = grid.position(entity)
    fx.particles(x, y, { color = color, count = count, speed = 30 + 2 * count, seconds = 0.5, size = 1.5 })
end

on("dot_eaten", "energizer", function(energizer)
    effects.burst(energizer, { colors.cool, colors.text }, 20)
    fx.shake(1, 0.15)
end)

on("ghost_eaten", "ghost", function(ghost, data)
    effects.burst(ghost, { ghost.color, colors.text }, 18)
    effects.caption(ghost, data.points, colors.cool)
    fx.shake(1.5, 0.15)
end)

on("ghost_revived", "ghost", function(ghost)
    effects.burst(ghost, ghost.color, 8)
end)

on("fruit_eaten", "*", function(prize, data)
    effects.burst(prize, { colors.alarm, colors.accent }, 14)
    effects.caption(prize, data.points, colors.accent)
end)

on("extra_life", function()
    for _, pacman in ipairs(world.all("pacman")) do
        effects.caption(pacman, "EXTRA LIFE", colors.accent)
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
    effects.burst(fallen, { colors.accent, colors.text }, 28)
    fallen:remove()
end)

on("tick", function()
    local tick = world.tick()
    if tick % PACE_TICKS == 0 then
        for _, ghost in ipairs(world.all("ghost")) do
            local pacing = ghost.status == "waiting" and state.phase == "playing" and not state.freeze
            ghost.shift = pacing and { 0, PACING[(tick / PACE_TICKS + ghost.id) % #PACING + 1] } or nil
        end
    end
end)

on("level_started", captions.clear)

on("level_cleared", function()
    emit("walls_flashed", { lit = true })
end)

on("walls_flashed", function(flash)
    if state.phase == "cleared" then
        maze.paint(flash.lit and content.maze.wall_flash_sprite or maze.wall_sprite())
        after(content.rules.flash_ticks, "walls_flashed", { lit = not flash.lit })
    end
end)

on("draw", function()
    if state.screen == "play" then
        captions.draw({ size = 12, shadow = content.game.background })
    end
end)

return effects
