-- The colours and the lettering that the screens share.
local logo = require("lib.logo")
local ui = require("lib.ui")

local style = {}

style.WHITE, style.RED, style.GOLD, style.GREEN = "#ffffff", "#ff4040", "#ffd23f", "#6ff0a8"
style.PALE, style.DIM, style.SHADOW = "#b9b0f0", "#5f5b87", "#0b0a1f"

---@type MenuStyle
style.BUTTONS = { size = 8, fill = "#262050", border = "#8f8bb5" }

local LOGO = logo.new(content.logo)
local GLASS = { "#ffffff", "#b5f1ff", "#62bfe6", "#ffffff", "#9be4f8", "#4a8fd8" }

---Centred on `x`, with a shadow.
---@param text string|number
---@param x number
---@param y number
---@param color? Color
---@param size? number
function style.text(text, x, y, color, size)
    ui.centered(text, x, y, { color = color, size = size, shadow = style.SHADOW })
end

---@param x number
---@param y number
---@param width number
---@param height number
---@param border? Color
function style.panel(x, y, width, height, border)
    ui.panel(x, y, width, height, { fill = "#141130e8", border = border or style.DIM })
end

---@param x number Its middle
---@param y number
---@param scale number
function style.logo(x, y, scale)
    logo.draw(LOGO, x, y, {
        scale = scale,
        colors = GLASS,
        outline = style.SHADOW,
        depth = 2,
        depth_color = "#2b3874",
        shine = "#ffffff",
    })
end

---The name of one of the jumper's sprites in the coat of a rank.
---@param sprite string
---@param rank integer
---@return string
function style.dressed(sprite, rank)
    local coat = content.ranks[rank].coat
    return coat and content.sprites[coat .. "_" .. sprite] and coat .. "_" .. sprite or sprite
end

return style
