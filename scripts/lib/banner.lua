-- Announcements that never hide live play, because they show beside the board and not on it.
local typos = require("lib.typos")
local ui = require("lib.ui")

local banner = {}

local STYLE_KEYS = { box = { "area" }, fill = { "background" }, color = { "text" }, size = { "font_size" }, font = {} }
local FADE_TICKS, PADDING = 5, 2

---@class Box
---@field x number
---@field y number
---@field width number
---@field height number

---@class BannerStyle
---@field box? Box Where it shows: `banner.margin()` if not given
---@field fill? Color
---@field color? Color For a banner that has none of its own
---@field size? number The text is smaller if it would not fit
---@field font? string

---Announces something for some ticks, in place of any earlier banner. It is kept in `state.banner`.
---@param text string
---@param ticks integer
---@param color? Color
function banner.show(text, ticks, color)
    if type(ticks) ~= "number" then
        error("banner.show: after the text, give the ticks for which it shows", 2)
    end
    state.banner = { text = text, color = color, from_tick = world.tick(), ticks = ticks }
end

function banner.clear()
    state.banner = nil
end

---The banner whose time is not up, if any.
---@return { text: string, color: Color?, from_tick: integer, ticks: integer }?
function banner.current()
    local shown = state.banner
    return shown and world.tick() < shown.from_tick + shown.ticks and shown or nil
end

---The taller of the strips above and below the game's `view`. It is an error if there is none.
---@return Box
function banner.margin()
    local screen, view = content.game.screen, content.game.view
    local above = screen and view and view[2] or 0
    local below = screen and view and screen[2] - view[2] - view[4] or 0
    if above <= 0 and below <= 0 then
        error("the view in game.ron leaves no room above or below it, so give the banner's style a box", 2)
    elseif above >= below then
        return { x = view[1], y = 0, width = view[3], height = above }
    end
    return { x = view[1], y = screen[2] - below, width = view[3], height = below }
end

---Draws a text as a banner, for one that follows from the match and needs no `show`.
---@param text string
---@param style? BannerStyle
---@param opacity? number From 0 to 1
function banner.strip(text, style, opacity)
    style = style or {}
    typos.check("the style of a banner", style, STYLE_KEYS)
    local box, fill, color = style.box or banner.margin(), style.fill or "#14141e", style.color or "#ffd23f"
    fill = draw.mix(fill:sub(1, 7) .. "00", fill, opacity or 1)
    color = draw.mix(color:sub(1, 7) .. "00", color, opacity or 1)
    ui.panel(box.x, box.y, box.width, box.height, { fill = fill, border = color })
    local inside = { x = box.x + PADDING, y = box.y, width = box.width - 2 * PADDING, height = box.height }
    ui.label(text, inside, { color = color, size = style.size or 12, font = style.font })
end

---Draws the banner of `show`, which fades in and out.
---@param style? BannerStyle
function banner.draw(style)
    local shown = banner.current()
    if not shown then
        return
    end
    local look = table.clone(style or {})
    look.color = shown.color or look.color
    local age = draw.time() - shown.from_tick
    banner.strip(shown.text, look, math.max(0, math.min(1, (age + 1) / FADE_TICKS, (shown.ticks - age) / FADE_TICKS)))
end

---Of some places for a dialog, the one that stays farthest from the nearest of some entities.
---Only a `draw` handler may ask, so keep the dialog's buttons where they do not depend on it.
---@param boxes Box[] The earliest wins a tie
---@param entities Entity[]
---@return Box
function banner.clear_of(boxes, entities)
    local half = content.game.cell_pixels / 2
    local best, best_gap = boxes[1], -math.huge
    for _, box in ipairs(boxes) do
        local gap = math.huge
        for _, entity in ipairs(entities) do
            local x, y = draw.position(entity)
            local across = math.abs(x + half - box.x - box.width / 2) - box.width / 2
            local down = math.abs(y + half - box.y - box.height / 2) - box.height / 2
            gap = math.min(gap, math.max(across, down))
        end
        if gap > best_gap then
            best, best_gap = box, gap
        end
    end
    return best
end

return banner
