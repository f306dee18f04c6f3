-- The plain parts of a screen: centred text, panels, bars and rows of icons.
local typos = require("lib.typos")

local ui = {}

local PANEL_KEYS = { fill = { "color", "background" }, border = { "edge", "outline" }, shadow = {} }
local BAR_KEYS = { color = { "fill" }, empty = { "background" }, border = { "edge", "outline" }, notches = { "marks" } }
local ICON_KEYS = { pitch = { "spacing", "gap" }, scale = {}, empty_tint = { "tint" } }

---@class PanelStyle
---@field fill? Color
---@field border? Color One pixel, inside the box
---@field shadow? Color One pixel around the box, and two below it

---@class BarStyle
---@field color? Color The part that is full
---@field empty? Color The rest
---@field border? Color One pixel around the bar, which also shows through the rest
---@field notches? number[] Shares, from 0 to 1, at which a line crosses the bar

---Draws text with its middle at `x`.
---@param text string|number
---@param x number
---@param y number
---@param options? TextOptions
---@return number height
function ui.centered(text, x, y, options)
    local centered = table.clone(options or {})
    centered.align = "center"
    return draw.text(text, x, y, centered)
end

---Draws one line in the middle of a box, smaller than `size` if it would not fit.
---@param text string|number
---@param box { x: number, y: number, width: number, height: number }
---@param options? TextOptions
function ui.label(text, box, options)
    local fitted = table.clone(options or {})
    fitted.width = nil
    local width, height = draw.measure(text, fitted)
    local shrink = math.min(1, box.width / math.max(width, 1), box.height / math.max(height, 1))
    local _, line_height = draw.measure("", fitted)
    fitted.size = math.max(1, line_height * shrink)
    ui.centered(text, box.x + box.width / 2, box.y + (box.height - height * shrink) / 2, fitted)
end

---@param x number
---@param y number
---@param width number
---@param height number
---@param style? PanelStyle
function ui.panel(x, y, width, height, style)
    style = style or {}
    typos.check("the style of ui.panel", style, PANEL_KEYS)
    if style.shadow then
        draw.rect(x - 1, y - 1, width + 2, height + 3, style.shadow)
    end
    draw.rect(x, y, width, height, style.fill or "#262640")
    if style.border then
        draw.rect(x, y, width, height, style.border, 1)
    end
end

---How many pixels of a bar are full. Any share above 0 shows.
---@param width number
---@param share number Values beyond 0 and 1 count as those, and 0 / 0 counts as 0
---@return number
function ui.filled(width, share)
    return share > 0 and math.min(width, math.ceil(width * share)) or 0
end

---Draws a bar that is full from its left end up to a share of its width.
---@param x number
---@param y number
---@param width number
---@param height number
---@param share number From 0 to 1
---@param style? BarStyle
function ui.bar(x, y, width, height, share, style)
    style = style or {}
    typos.check("the style of ui.bar", style, BAR_KEYS)
    if style.border then
        draw.rect(x - 1, y - 1, width + 2, height + 2, style.border)
    end
    if style.empty then
        draw.rect(x, y, width, height, style.empty)
    end
    draw.rect(x, y, ui.filled(width, share), height, style.color or "#ffffff")
    for _, notch in ipairs(style.notches or {}) do
        draw.rect(x + math.floor(width * notch), y, 1, height, style.border or "#000000")
    end
end

---Draws a sprite `total` times in a row, and dims all but the first `count`, as for lives or stars.
---@param sprite string
---@param x number
---@param y number
---@param count integer
---@param total integer
---@param style? { pitch?: number, scale?: number, empty_tint?: Color }
function ui.icons(sprite, x, y, count, total, style)
    style = style or {}
    typos.check("the style of ui.icons", style, ICON_KEYS)
    for index = 1, math.max(count, total) do
        local tint = index > count and (style.empty_tint or "#404060") or nil
        draw.sprite(sprite, x + (index - 1) * (style.pitch or 10), y, { scale = style.scale, tint = tint })
    end
end

return ui
