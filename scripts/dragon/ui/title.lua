local menu = require("lib.menu")
local prompts = require("lib.prompts")
local scenery = require("dragon.ui.scenery")
local screens = require("dragon.screens")
local style = require("dragon.ui.style")

local title = {}

local PARADE = { "princess", "cleric", "catapult", "mage", "archer", "lancer" }
local colors = content.look.colors

---@return MenuItem[]
function title.items()
    return menu.layout({
        { id = "map", label = "Play" },
        { id = "help", label = "How to play" },
        { id = "quit", label = "Quit" },
    }, { x = 84, y = 168, width = 130, height = 22, gap = 6 })
end

function title.enter()
    state.cursor = {}
end

function title.tick()
    local id = menu.update(state.cursor, title.items())
    if id == "quit" then
        world.quit()
    elseif id then
        screens.go(id)
    end
end

function title.draw()
    scenery.draw()
    draw.sprite("dragons.flying", 320, 76 + 5 * math.sin(draw.time() / 16), { scale = 5 })
    style.text("SLAY THE", 149, 42, 28, colors.text)
    draw.text("DRAGON", 151, 71, { size = 64, color = colors.ink, align = "center" })
    draw.text("DRAGON", 149, 68, { size = 64, color = colors.gold, align = "center" })
    style.text("Hire an army. Mind the princess.", 149, 138, 8, colors.text)
    menu.draw(state.cursor, title.items(), style.BUTTONS)
    for index, kind in ipairs(PARADE) do
        style.portrait(content.kinds[kind], index * 38 - 2, 294, { scale = 2, facing = "right" })
    end
    style.text(prompts.fill("{steering} and {confirm}, or the mouse"), style.WIDTH / 2, 342, 8, colors.dim)
end

return title
