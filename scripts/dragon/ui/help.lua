local menu = require("lib.menu")
local prompts = require("lib.prompts")
local scenery = require("dragon.ui.scenery")
local screens = require("dragon.screens")
local style = require("dragon.ui.style")

local help = {}

local BACK = { { id = "title", action = "back", label = "Back", x = 238, y = 316, width = 100, height = 20 } }
local PICTURES = { "units.lancer", "units.princess", "shots.arrow", "shots.energy_ball", "shots.fireball", "land.star" }
local COLUMNS = { 110, 210, 320, 390 }
local colors = content.look.colors

function help.enter()
    state.cursor = {}
end

function help.tick()
    if menu.update(state.cursor, BACK) then
        screens.go("title")
    end
end

function help.draw()
    scenery.draw()
    style.panel(90, 16, 396, 328)
    style.text("How to play", style.WIDTH / 2, 26, 16, colors.gold)
    for index, rule in ipairs(content.texts.rules) do
        draw.sprite(PICTURES[index] or "land.star", 174, 34 + index * 19, { facing = "right" })
        draw.text(rule, 198, 38 + index * 19, { color = colors.text })
    end
    for column, heading in ipairs({ "", "Your keys", "Pad", "Mouse" }) do
        draw.text(heading, COLUMNS[column], 182, { color = colors.gold })
    end
    for index, row in ipairs(content.texts.controls) do
        local y = 182 + index * 14
        draw.rect(104, y - 3, 368, 14, index % 2 == 1 and colors.raised or colors.panel)
        for column, text in ipairs(row) do
            draw.text(prompts.fill(text), COLUMNS[column], y, { color = column == 1 and colors.dim or colors.text })
        end
    end
    menu.draw(state.cursor, BACK, style.BUTTONS)
end

return help
