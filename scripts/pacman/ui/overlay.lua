-- The action `targets` shows what each ghost is thinking.
local modes = require("pacman.modes")
local targeting = require("pacman.targeting")

local overlay = {}

local CELL, WIDTH = content.game.cell_pixels, content.game.screen[1]

---@param ghost Entity
---@return string
function overlay.label(ghost)
    local label = modes.of(ghost):upper() .. ("+"):rep(modes.boost(ghost))
    local x, y = targeting.target(ghost)
    return x and ("%s %d,%d"):format(label, x, y) or label
end

---@param ghost Entity
function overlay.draw_target(ghost)
    local target_x, target_y = targeting.target(ghost)
    if target_x and target_y then
        local x, y = draw.position(ghost)
        local left, top = draw.cell(target_x, target_y)
        draw.line(x + CELL / 2, y + CELL / 2, left + CELL / 2, top + CELL / 2, ghost.color, 0.5)
        draw.rect(left, top, CELL, CELL, ghost.color, 1)
    end
end

on("tick", function()
    if state.screen == "play" and input.pressed("targets") then
        state.show_targets = not state.show_targets
    end
end)

on("draw", function()
    if state.screen ~= "play" or not state.show_targets then
        return
    end
    draw.rect(0, 0, WIDTH, content.maze.top_row * CELL, content.game.background)
    for index, ghost in ipairs(world.all("ghost")) do
        local x, y = 4 + (index - 1) % 2 * WIDTH / 2, math.floor((index - 1) / 2) * 8 + 1
        draw.text(ghost.kind:upper() .. " " .. overlay.label(ghost), x + 8, y, { color = ghost.color })
        overlay.draw_target(ghost)
    end
end)

return overlay
