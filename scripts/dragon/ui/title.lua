local campaign = require("dragon.campaign")
local menu = require("lib.menu")
local prompts = require("lib.prompts")
local scenery = require("dragon.ui.scenery")
local screens = require("dragon.screens")
local style = require("dragon.ui.style")
local wordmark = require("dragon.ui.wordmark")

local title = {}

local PARADE = { "princess", "cleric", "catapult", "mage", "archer", "lancer" }
local colors = content.look.colors

---@return MenuItem[]
function title.items()
    local is_bare = #campaign.missions() == 0
    return {
        { id = "map", label = "Play", x = 78, y = 168, width = 82, height = 26 },
        { id = "help", label = "How to play", x = 78, y = 200, width = 168, height = 20 },
        { id = "quit", label = "Quit", x = 78, y = 226, width = 168, height = 20 },
        { id = "tactics", label = "Tactics", x = 164, y = 168, width = 82, height = 26, disabled = is_bare },
    }
end

function title.enter()
    state.cursor = {}
end

function title.tick()
    local id = menu.update(state.cursor, title.items())
    if id == "quit" then
        world.quit()
    elseif id == "tactics" then
        state.campaign = "tactics"
        screens.go(campaign.stars(campaign.missions()[1]) > 0 and "map" or "briefing")
    elseif id then
        state.campaign = nil
        screens.go(id)
    end
end

function title.draw()
    scenery.draw()
    draw.sprite("dragons.flying", 330, 76 + 5 * math.sin(draw.time() / 16), { scale = 5 })
    wordmark.draw(162, 34)
    local chosen = title.items()[state.cursor.selected or 1] or {}
    style.text(content.texts.modes[chosen.id or ""] or "", 162, 146, 12, colors.text)
    menu.draw(state.cursor, title.items(), style.BUTTONS)
    for index, kind in ipairs(PARADE) do
        style.portrait(content.kinds[kind], index * 38 - 2, 294, { scale = 2, facing = "right" })
    end
    style.text(prompts.fill("{steering} and {confirm}, or the mouse"), style.WIDTH / 2, 342, 8, colors.dim)
end

return title
