-- The buttons of each screen. An `id` is a screen to open or a setting to change.
local menu = require("lib.menu")
local options = require("pacman.options")

local buttons = {}

---@param items MenuItem[]
---@param y number
---@param width number
---@return MenuItem[]
local function column(items, y, width)
    return menu.layout(items, { x = (content.game.screen[1] - width) / 2, y = y, width = width, height = 22 })
end

---@return MenuItem[]
function buttons.title()
    return {
        { id = "play", label = "PLAY GAME", x = 16, y = 162, width = 100, height = 36 },
        { id = "settings", label = "SETTINGS", x = 16, y = 202, width = 100, height = 22 },
        { id = "scores", label = "RECORDS", x = 120, y = 202, width = 88, height = 22 },
        { id = "attack", label = "SCORE ATTACK", x = 120, y = 162, width = 88, height = 36 },
    }
end

---@return MenuItem[]
function buttons.attack()
    return column({
        { id = "attack_start", label = "START" },
        { id = "title", action = "back", label = "BACK" },
    }, 224, 128)
end

---@return MenuItem[]
function buttons.settings()
    local items = column({
        { id = "sound", label = "SOUND", value = state.options.sound and "ON" or "OFF" },
        { id = "lives", label = "STARTING LIVES", value = state.options.lives },
        { id = "level", label = "STARTING LEVEL", value = state.options.level },
        { id = "name", label = "NAME: " .. options.name() },
        { id = "freeze", label = "FREEZE ON A GHOST", value = state.options.skips_freeze and "OFF" or "ON" },
    }, 66, 176)
    items[#items + 1] = buttons.scores()[1]
    return items
end

---@return MenuItem[]
function buttons.scores()
    return column({ { id = "title", action = "back", label = "BACK" } }, 244, 128)
end

---@return MenuItem[]
function buttons.closing()
    return column({
        { id = state.attack and "attack_start" or "play", label = "PLAY AGAIN?" },
        { id = state.attack and "attack" or "scores", label = "RECORDS" },
        { id = "title", action = "back", label = "MENU" },
    }, 192, 128)
end

---@param id string
---@param change integer -1 or 1
function buttons.change(id, change)
    if id == "sound" then
        options.set("sound", not state.options.sound)
    elseif id == "freeze" then
        options.set("skips_freeze", not state.options.skips_freeze or nil)
    elseif id == "lives" then
        options.set("lives", menu.cycle(state.options.lives, change, 1, content.rules.most_starting_lives))
    elseif id == "level" then
        options.set("level", menu.cycle(state.options.level, change, 1, content.levels.last))
    end
end

return buttons
