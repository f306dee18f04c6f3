-- A table of the ten best scores, kept in the profile.
local typos = require("lib.typos")

local scores = {}

local KEY, KEEP = "scores", 10
local STYLE_KEYS = {
    size = { "font_size" },
    color = { "text_color" },
    highlight = { "place", "selected" },
    highlight_color = { "selected_color" },
}

---@return { name: string, score: number }[]
function scores.list()
    return profile.get(KEY) or {}
end

---@return number
function scores.best()
    local first = scores.list()[1]
    return first and first.score or 0
end

---Whether a score would enter the table, and so is worth asking a name for. No points never are.
---@param score number
---@return boolean
function scores.qualifies(score)
    local last = scores.list()[KEEP]
    return score > (last and last.score or 0)
end

---@param name string
---@param score number
---@return integer? place `nil` if it is not among the best
function scores.add(name, score)
    return profile.rank(KEY, { name = name, score = score }, KEEP)
end

---@param x number
---@param y number
---@param width number
---@param style? { size?: number, color?: Color, highlight?: integer, highlight_color?: Color }
function scores.draw(x, y, width, style)
    style = style or {}
    typos.check("the style of scores.draw", style, STYLE_KEYS)
    if style.highlight and not style.highlight_color then
        typos.warn("the highlight of scores.draw does not show without a highlight_color")
    end
    local _, font_size = draw.measure("")
    local list, size = scores.list(), style.size or font_size
    for place = 1, KEEP do
        local row, top = list[place], y + (place - 1) * size * 1.4
        local color = place == style.highlight and style.highlight_color or style.color
        draw.text(("%2d. %s"):format(place, row and row.name or "---"), x, top, { size = size, color = color })
        draw.text(row and row.score or "", x + width, top, { size = size, color = color, align = "right" })
    end
end

return scores
