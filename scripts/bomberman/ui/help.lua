-- How to play: the goals, the keys, and every power-up with a `help` text, those of mods too.
-- A second page has the tips of look.ron.
local lists = require("lib.lists")
local menu = require("lib.menu")
local prompts = require("lib.prompts")
local screens = require("bomberman.screens")
local style = require("bomberman.ui.style")

local colors = content.look.colors
local COLUMNS, MOST_ROWS = 3, 6
local ACTIONS = { "bomb", "remote", "glove" }

---@return { title: string?, help: string, sprite: string, harmful: boolean? }[]
local function powerups()
    local entries = {}
    for _, name in ipairs(content.look.help_order) do
        entries[#entries + 1] = content.kinds[name]
    end
    for name, kind in pairs(content.kinds) do
        if kind.help and not lists.find(content.look.help_order, name) then
            table.insert(entries, kind)
        end
    end
    for _, entry in pairs(content.look.more_help) do
        table.insert(entries, entry)
    end
    return { unpack(entries, 1, math.min(#entries, COLUMNS * MOST_ROWS)) }
end

---@param seat integer
---@param title string
---@return string[]
local function keys_of(seat, title)
    local row = { title, prompts.steering(seat) }
    for _, action in ipairs(ACTIONS) do
        table.insert(row, prompts.key(action, seat))
    end
    return row
end

---`input.label` names a pad's buttons only while a player uses one. Until then, these are the defaults.
---@return string[]
local function pad_buttons()
    for seat = 1, content.game.players do
        if input.device(seat) == "gamepad" then
            return keys_of(seat, "Pad")
        end
    end
    return { "Pad", "Stick", "A", "B", "X" }
end

local function draw_controls()
    local rows = {
        { "", "Move", "Bomb", "Remote", "Glove" },
        keys_of(1, "Player 1"),
        keys_of(2, "Player 2"),
        pad_buttons(),
        { "Pointer", "Click a cell", "Click yourself", "Button", "Button" },
    }
    style.panel(6, 59, 308, 49)
    for line, row in ipairs(rows) do
        for column, text in ipairs(row) do
            style.text(text, column * 61 - 24, 52 + line * 9, 8, (line == 1 or column == 1) and colors.gold or nil)
        end
    end
end

local function draw_goals()
    style.panel(6, 32, 308, 24)
    for line, goal in ipairs(content.look.goals) do
        draw.text(goal.title, 12, 25 + line * 10, { color = colors.gold })
        draw.text(goal.help, 48, 25 + line * 10, { color = colors.text })
    end
end

---@param other string The screen of the other page
---@param label string
---@return MenuItem[]
local function buttons(other, label)
    local items = { { id = "title", action = "back", label = "Back" }, { id = other, label = label } }
    return menu.layout(items, { x = style.middle - 76, y = 220, width = 72, height = 15, gap = 8, columns = 2 })
end

---@param items MenuItem[]
local function turn_page(items)
    local id = style.choose(items)
    if id then
        screens.go(id)
    end
end

screens.states.tips = {
    enter = function()
        state.cursor = {}
    end,
    tick = function()
        turn_page(buttons("help", "Keys"))
    end,
    draw = function()
        style.backdrop("Tips")
        style.panel(6, 32, 308, 184)
        for index, tip in ipairs(content.look.tips) do
            local y = 8 + index * 30
            draw.sprite(tip.sprite, 14, y + 4, { width = 16 })
            draw.text(tip.title, 38, y, { color = colors.gold })
            draw.text(prompts.fill(tip.help), 38, y + 9, { color = colors.text, width = 270 })
        end
        style.menu(buttons("help", "Keys"))
    end,
}

screens.states.help = {
    enter = function()
        state.cursor = {}
    end,
    tick = function()
        turn_page(buttons("tips", "Tips"))
    end,
    draw = function()
        style.backdrop("How to play")
        draw_goals()
        draw_controls()
        style.panel(6, 111, 308, 105)
        local kinds = powerups()
        local pitch = math.min(28, 102 / math.ceil(#kinds / COLUMNS))
        for index, kind in ipairs(kinds) do
            local x, y = 10 + (index - 1) % COLUMNS * 101, 104 + pitch / 2 + math.floor((index - 1) / COLUMNS) * pitch
            draw.sprite(kind.sprite, x, y)
            draw.text(kind.title or "", x + 19, y, { color = kind.harmful and colors.alarm or colors.text })
            draw.text(kind.help, x + 19, y + 8, { color = colors.dim })
        end
        style.menu(buttons("tips", "Tips"))
    end,
}
