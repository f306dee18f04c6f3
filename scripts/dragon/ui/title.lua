local look = require("dragon.ui.look")
local menu = require("lib.menu")
local scenery = require("dragon.ui.scenery")
local screens = require("dragon.screens")

local title = {}

local PARADE = { "princess", "cleric", "catapult", "mage", "archer", "lancer" }
local colors = content.interface.colors

---@return MenuItem[]
function title.items()
    return menu.layout({
        { id = "map", label = "Play" },
        { id = "help", label = "How to play" },
        { id = "quit", label = "Quit" },
    }, { x = 84, y = 168, width = 130, height = 22, gap = 6 })
end

function title.enter()
    state.menu = {}
end

function title.tick()
    local id = look.choose(title.items())
    if id == "quit" then
        world.quit()
    elseif id then
        screens.go(id)
    end
end

function title.draw()
    scenery.draw()
    draw.sprite("dragons.flying", 320, 76 + 5 * math.sin(draw.time() / 16), { scale = 5 })
    look.centered("SLAY THE", 149, 42, 28, colors.text)
    draw.text("DRAGON", 151, 71, { size = 64, color = colors.ink, align = "center" })
    draw.text("DRAGON", 149, 68, { size = 64, color = colors.gold, align = "center" })
    look.centered("Hire an army. Mind the princess.", 149, 138, 8, colors.text)
    menu.draw(state.menu, title.items(), look.BUTTONS)
    for index, kind in ipairs(PARADE) do
        look.portrait(content.kinds[kind], index * 38 - 2, 294, { scale = 2, facing = "right" })
    end
    look.centered("Arrows and Enter, a pad, or the mouse", look.WIDTH / 2, 342, 8, colors.dim)
end

return title
