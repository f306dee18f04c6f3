-- What every screen draws alike.
local effects = require("dragon.effects")
local menu = require("lib.menu")

local look = {}

local colors = content.interface.colors

look.WIDTH, look.HEIGHT = content.game.screen[1], content.game.screen[2]

---@type MenuStyle
look.BUTTONS = {
    size = 8,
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
function look.box(x, y, width, height)
    draw.rect(x - 1, y - 1, width + 2, height + 3, colors.ink)
    draw.rect(x, y, width, height, colors.panel)
    draw.rect(x, y, width, height, colors.edge, 1)
end

---@param text string
---@param x number Its centre
---@param y number
---@param size number
---@param color Color
function look.centered(text, x, y, size, color)
    draw.text(text, x, y, { size = size, color = color, align = "center", shadow = colors.ink })
end

---@param x number
---@param y number
---@param width number
---@param height number
---@param share number From 0 to 1
---@param color Color
function look.bar(x, y, width, height, share, color)
    draw.rect(x - 1, y - 1, width + 2, height + 2, colors.ink)
    draw.rect(x, y, math.ceil(width * math.min(share, 1)), height, color)
end

---Draws a kind's sprite, or a block of its colour for a mod's kind that has none.
---@param kind table|Entity
---@param x number
---@param y number
---@param options? SpriteOptions
function look.portrait(kind, x, y, options)
    if kind.sprite then
        draw.sprite(kind.sprite, x, y, options)
    else
        draw.rect(x + 2, y + 2, 12, 12, kind.color or colors.dim)
    end
end

---`menu.update` on `state.menu`, with a sound for the choice.
---@param items MenuItem[]
---@return any id
function look.choose(items)
    local id = menu.update(state.menu, items)
    if id then
        effects.sound("choose")
    end
    return id
end

---@param items MenuItem[]
---@return any id The button that the pointer pressed in this tick
function look.clicked(items)
    local pointer = input.pointer()
    local index = pointer and pointer.pressed and menu.under(items, pointer)
    return index and items[index].id or nil
end

---Draws buttons that have keys of their own, so that only the pointer lights them.
---@param items MenuItem[]
function look.buttons(items)
    local under = menu.under(items, input.pointer())
    menu.draw(under and { selected = under }, items, look.BUTTONS)
end

return look
