-- What the game screen shows around and over the maze.
local attack_hud = require("pacman.ui.attack_hud")
local fruit = require("pacman.fruit")
local steering = require("pacman.steering")
local style = require("pacman.ui.style")

local hud = {}

local colors = content.look.colors
local WIDTH, HEIGHT = content.game.screen[1], content.game.screen[2]
local TRIANGLES = {
    up = { 0, 0, WIDTH, 0, WIDTH / 2, HEIGHT / 2 },
    down = { 0, HEIGHT, WIDTH, HEIGHT, WIDTH / 2, HEIGHT / 2 },
    left = { 0, 0, 0, HEIGHT, WIDTH / 2, HEIGHT / 2 },
    right = { WIDTH, 0, WIDTH, HEIGHT, WIDTH / 2, HEIGHT / 2 },
}
local ARROWS = { up = { 0.5, 0.05 }, down = { 0.5, 0.9 }, left = { 0.1, 0.49 }, right = { 0.9, 0.49 } }

function hud.draw_top()
    draw.text("LEVEL " .. state.level, 4, 8, { size = 12, color = colors.dim })
    local best = "BEST " .. math.max(state.best_score, state.score)
    draw.text(best, WIDTH - 4, 8, { size = 12, color = colors.dim, align = "right" })
end

function hud.draw_bottom()
    draw.text(state.score, 4, HEIGHT - 17, { size = 16, color = colors.text })
    for life = 1, state.lives do
        local x = WIDTH / 2 + (life - 1 - state.lives / 2) * 14
        draw.sprite("pacman.running", x, HEIGHT - 16, { frame = 1, facing = "right" })
    end
    draw.sprite(fruit.of_level().sprite, WIDTH - 17, HEIGHT - 15)
end

---@param text string
---@param color Color
function hud.draw_notice(text, color)
    local _, y = draw.cell(0, content.maze.notice_row)
    style.line(text, y - 4, 16, color)
end

---Shows the four triangles to one who plays by pointer, and lights the one that is held.
function hud.draw_triangles()
    local pointed = steering.pointed()
    if state.phase == "ready" and state.plays_by_pointer then
        draw.line(0, 0, WIDTH, HEIGHT, "#ffffff38")
        draw.line(WIDTH, 0, 0, HEIGHT, "#ffffff38")
        for direction, at in pairs(ARROWS) do
            draw.sprite("screens.arrow", at[1] * WIDTH - 6, at[2] * HEIGHT - 6, { facing = direction })
        end
    end
    if pointed then
        draw.polygon(TRIANGLES[pointed], "#ffffff10")
    end
end

on("draw", function()
    if state.screen ~= "play" or state.phase == "interlude" then
        return
    end
    hud.draw_triangles()
    if state.attack then
        attack_hud.draw_halves()
        attack_hud.draw_top()
        attack_hud.draw_bottom()
    else
        hud.draw_top()
        hud.draw_bottom()
    end
    if state.phase == "ready" then
        hud.draw_notice("GET READY", colors.accent)
    elseif state.phase == "game_over" then
        hud.draw_notice("GAME OVER", colors.alarm)
    elseif state.phase == "time_up" then
        hud.draw_notice("TIME UP", colors.accent)
    end
end)

return hud
