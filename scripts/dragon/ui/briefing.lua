-- How the tactics campaign is played. It comes before the map until a mission has been won.
local menu = require("lib.menu")
local prompts = require("lib.prompts")
local scenery = require("dragon.ui.scenery")
local screens = require("dragon.screens")
local style = require("dragon.ui.style")

local briefing = {}

local ONWARD = { { id = "map", action = "back", label = "To the map", x = 238, y = 316, width = 100, height = 20 } }
local colors = content.look.colors

function briefing.enter()
    state.cursor = {}
end

function briefing.tick()
    if menu.update(state.cursor, ONWARD) then
        screens.go("map")
    end
end

function briefing.draw()
    scenery.draw()
    style.panel(90, 16, 396, 328)
    style.text("Tactics", style.WIDTH / 2, 22, 24, colors.gold)
    for index, lesson in ipairs(content.texts.lessons) do
        local y = 2 + index * 51
        draw.rect(102, y, 372, 47, colors.raised)
        draw.sprite(lesson.sprite, 110, y + 7, { width = 32, facing = "right" })
        draw.text(lesson.title, 152, y + 4, { size = 12, color = colors.gold })
        draw.text(prompts.fill(lesson.text), 152, y + 20, { color = colors.text, width = 314 })
    end
    menu.draw(state.cursor, ONWARD, style.BUTTONS)
end

return briefing
