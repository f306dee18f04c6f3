-- How to play: the keys, and every power-up with a `help` text, those of mods too.
local lists = require("lib.lists")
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
---@return string[]
local function keys_of(seat)
    local row = { "Player " .. seat, prompts.steering(seat) }
    for _, action in ipairs(ACTIONS) do
        table.insert(row, prompts.key(action, seat))
    end
    return row
end

local function draw_controls()
    local rows = {
        { "", "Move", "Bomb", "Remote", "Glove" },
        keys_of(1),
        keys_of(2),
        { "Pad", "Stick", "A", "B", "X" },
        { "Pointer", "Click a cell", "Click yourself", "Button", "Button" },
    }
    style.panel(6, 32, 308, 54)
    for line, row in ipairs(rows) do
        for column, text in ipairs(row) do
            style.text(text, column * 61 - 24, 25 + line * 10, 8, (line == 1 or column == 1) and colors.gold or nil)
        end
    end
end

screens.states.help = {
    enter = function()
        state.cursor = {}
    end,
    tick = function()
        if style.choose(style.back_button()) then
            screens.go("title")
        end
    end,
    draw = function()
        style.backdrop("How to play")
        draw_controls()
        style.panel(6, 90, 308, 126)
        local kinds = powerups()
        local pitch = math.min(28, 120 / math.ceil(#kinds / COLUMNS))
        for index, kind in ipairs(kinds) do
            local x, y = 10 + (index - 1) % COLUMNS * 101, 86 + pitch / 2 + math.floor((index - 1) / COLUMNS) * pitch
            draw.sprite(kind.sprite, x, y)
            draw.text(kind.title or "", x + 19, y, { color = kind.harmful and colors.alarm or colors.text })
            draw.text(kind.help, x + 19, y + 8, { color = colors.dim })
        end
        style.menu(style.back_button())
    end,
}
