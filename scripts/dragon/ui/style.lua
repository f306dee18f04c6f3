-- What every screen draws alike.
local menu = require("lib.menu")
local prompts = require("lib.prompts")
local ui = require("lib.ui")

local style = {}

local colors = content.look.colors

style.WIDTH, style.HEIGHT = content.game.screen[1], content.game.screen[2]

---@type MenuStyle
style.BUTTONS = {
    size = 9,
    text = colors.text,
    fill = colors.raised,
    selected_text = colors.ink,
    selected_fill = colors.gold,
    border = colors.edge,
}

---@param x number
---@param y number
---@param width number
---@param height number
function style.panel(x, y, width, height)
    ui.panel(x, y, width, height, { fill = colors.panel, border = colors.edge, shadow = colors.ink })
end

---@param text string
---@param x number Its centre
---@param y number
---@param size number
---@param color Color
function style.text(text, x, y, size, color)
    ui.centered(text, x, y, { size = size, color = color, shadow = colors.ink })
end

---@param x number
---@param y number
---@param width number
---@param height number
---@param share number From 0 to 1
---@param color Color
function style.bar(x, y, width, height, share, color)
    ui.bar(x, y, width, height, share, { color = color, empty = "#0e0b16", border = colors.ink })
end

---Draws a kind's sprite, or a block of its colour for a mod's kind that has none.
---@param kind table|Entity
---@param x number
---@param y number
---@param options? SpriteOptions
function style.portrait(kind, x, y, options)
    if kind.sprite then
        draw.sprite(kind.sprite, x, y, options)
    else
        draw.rect(x + 2, y + 2, 12, 12, kind.color or colors.dim)
    end
end

---Draws buttons that have keys of their own, so that only the pointer lights them.
---@param items MenuItem[]
function style.buttons(items)
    local _, index = menu.pointed(items)
    menu.draw(index and { selected = index }, prompts.buttons(items), style.BUTTONS)
end

return style
