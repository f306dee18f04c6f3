-- What the game screen shows in the score attack: the clock, the race with the best run, and the streak.
local banner = require("lib.banner")
local clock = require("pacman.attack.clock")
local fruit = require("pacman.fruit")
local halves = require("pacman.attack.halves")
local records = require("pacman.attack.records")
local streak = require("pacman.attack.streak")
local ui = require("lib.ui")

local attack_hud = {}

local colors = content.look.colors
local WIDTH, HEIGHT = content.game.screen[1], content.game.screen[2]
local CELL = content.game.cell_pixels
local BANNER = { box = { x = 72, y = 3, width = WIDTH - 74, height = 16 }, size = 12, fill = colors.panel }

function attack_hud.draw_top()
    local seconds, lead = clock.seconds_left(), records.lead()
    local color = seconds <= content.attack.countdown_seconds and colors.alarm or colors.text
    draw.text(("%d:%02d"):format(math.floor(seconds / 60), seconds % 60), 4, 8, { size = 12, color = color })
    if lead then
        draw.text(("%+d"):format(lead), 36, 11, { color = lead >= 0 and colors.cool or colors.alarm })
    end
    local best = "BEST " .. math.max(state.best_score, state.score)
    draw.text(best, WIDTH - 4, 8, { size = 12, color = colors.dim, align = "right" })
    ui.bar(4, 21, WIDTH - 8, 2, clock.ticks_left() / clock.total_ticks(), { color = color, empty = colors.line })
    banner.draw(BANNER)
end

function attack_hud.draw_bottom()
    local medal = records.medal(state.score)
    draw.text(state.score, 4, HEIGHT - 17, { size = 16, color = medal and medal.color or colors.text })
    draw.text("DOTS x" .. streak.multiplier(), 88, HEIGHT - 14, { size = 12, color = colors.accent })
    ui.bar(138, HEIGHT - 11, 56, 5, streak.progress(), { color = colors.accent, empty = colors.line })
    draw.sprite(fruit.of_level().sprite, WIDTH - 17, HEIGHT - 15)
end

---Rings each fruit, and lets a half that has just changed glow.
function attack_hud.draw_halves()
    for _, prize in ipairs(world.all("attack_fruit")) do
        local x, y = draw.cell(prize.x + 0.5, prize.y + 0.5)
        draw.circle(x, y, 10 + 1.5 * math.sin(draw.time() / 5), colors.accent, 1)
    end
    for index, side in ipairs(halves.SIDES) do
        local since = state.attack[side].reshaped_tick
        local done = since and math.max(0, draw.time() - since) / content.attack.reshape_glow_ticks
        if done and done < 1 then
            local top, height = content.maze.top_row * CELL, #halves.design(side).rows * CELL
            draw.rect((index - 1) * WIDTH / 2, top, WIDTH / 2, height, draw.mix("#ffffff50", "#ffffff00", done))
        end
    end
end

on("half_emptied", function(half)
    local side = half.side == "left" and "RIGHT" or "LEFT"
    banner.show("FRUIT ON THE " .. side, content.attack.banner_ticks, colors.accent)
end)

on("half_reshaped", function(half)
    banner.show("NEW MAZE: " .. halves.design(half.side).title:upper(), content.attack.banner_ticks, colors.cool)
end)

on("multiplier_raised", function(raise)
    banner.show("DOTS ARE WORTH x" .. raise.multiplier, content.attack.banner_ticks, colors.accent)
end)

on("second_passed", function(time)
    if time.left == content.attack.boost_seconds_left[1] then
        banner.show(time.left .. " SECONDS LEFT", content.attack.banner_ticks, colors.alarm)
    end
end)

on("game_started", banner.clear)

return attack_hud
