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
    return column({
        { id = "play", label = "PLAY GAME" },
        { id = "settings", label = "SETTINGS" },
        { id = "scores", label = "RECORDS" },
    }, 162, 128)
end

---@return MenuItem[]
function buttons.settings()
    local items = column({
        { id = "sound", label = "SOUND", value = state.options.sound and "ON" or "OFF" },
        { id = "lives", label = "STARTING LIVES", value = state.options.lives },
        { id = "level", label = "STARTING LEVEL", value = state.options.level },
        { id = "name", label = "NAME: " .. options.name() },
    }, 80, 176)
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
        { id = "play", label = "PLAY AGAIN?" },
        { id = "scores", label = "RECORDS" },
        { id = "title", action = "back", label = "MENU" },
    }, 192, 128)
end

---@param id string
---@param change integer -1 or 1
function buttons.change(id, change)
    if id == "sound" then
        options.set("sound", not state.options.sound)
    elseif id == "lives" then
        options.set("lives", menu.cycle(state.options.lives, change, 1, content.rules.most_starting_lives))
    elseif id == "level" then
        options.set("level", menu.cycle(state.options.level, change, 1, content.levels.last))
    end
end

return buttons
