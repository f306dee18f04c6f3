-- Words that float up from the board. They are kept in `state.captions`.
local lists = require("lib.lists")
local typos = require("lib.typos")

local captions = {}

local STYLE_KEYS = { size = { "font_size" }, rise_pixels = { "rise" }, shadow = { "shadow_color", "outline" } }

---@class Caption
---@field text string|number
---@field x number
---@field y number
---@field ticks integer
---@field color? Color
---@field from_tick integer

---The captions whose time is not up, oldest first.
---@return Caption[]
function captions.list()
    local now = world.tick()
    return lists.filter(state.captions or {}, function(caption)
        return now < caption.from_tick + caption.ticks
    end)
end

---@param text string|number
---@param x number A cell, fractions allowed
---@param y number
---@param ticks integer How long it shows
---@param color? Color
function captions.add(text, x, y, ticks, color)
    if ticks == nil then
        error("captions.add: after x and y, give the ticks for which it shows", 2)
    end
    state.captions = captions.list()
    table.insert(state.captions, { text = text, x = x, y = y, ticks = ticks, color = color, from_tick = world.tick() })
end

function captions.clear()
    state.captions = nil
end

---Draws them on the current layer, within the top and the sides of the game's view.
---@param style? { size?: number, rise_pixels?: number, shadow?: Color }
function captions.draw(style)
    style = style or {}
    typos.check("the style of captions.draw", style, STYLE_KEYS)
    local _, size = draw.measure("", { size = style.size })
    local screen = content.game.screen or { world.width() * content.game.cell_pixels }
    local view = content.game.view or { 0, 0, screen[1] }
    for _, caption in ipairs(captions.list()) do
        local done = math.max(0, draw.time() - caption.from_tick) / caption.ticks
        local half, x, y = draw.measure(caption.text, { size = size }) / 2, draw.cell(caption.x + 0.5, caption.y)
        x = math.max(view[1] + half, math.min(view[1] + view[3] - half, x))
        y = math.max(view[2], y - size * 0.75 - done * (style.rise_pixels or 8))
        draw.text(caption.text, x, y, { size = size, color = caption.color, align = "center", shadow = style.shadow })
    end
end

return captions
