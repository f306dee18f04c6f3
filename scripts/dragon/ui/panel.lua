-- The parts of the panel beside the board, and the line under it.
local campaign = require("dragon.campaign")
local life = require("dragon.life")
local style = require("dragon.ui.style")

local panel = {}

local LEFT, WIDTH, ROW_HEIGHT = 352, 212, 17
local COLUMNS = { 434, 456, 480, 510, 540, 562 }
local HEADINGS = { "Cost", "Life", "Step", "Reload", "Damage", "Fly" }
local colors = content.look.colors

panel.LEFT, panel.WIDTH, panel.ROW_HEIGHT = LEFT, WIDTH, ROW_HEIGHT

---@param ticks integer|integer[]|nil
---@return string
local function interval(ticks)
    if type(ticks) ~= "table" then
        return tostring(ticks or "-")
    end
    return table.concat(ticks, "/")
end

---@param name string A kind
---@return string
function panel.title(name)
    return content.kinds[name].title or name
end

---The frame, the level's name and the points left.
function panel.draw_frame()
    style.panel(LEFT - 6, 4, WIDTH + 12, 351)
    draw.text(campaign.level().title, LEFT, 8, { size = 16, color = colors.text })
    draw.text(state.points, LEFT + WIDTH, 8, { size = 16, color = colors.gold, align = "right" })
    local points_width = draw.measure(state.points, { size = 16 })
    draw.text("Points left", LEFT + WIDTH - points_width - 4, 14, { color = colors.dim, align = "right" })
    draw.rect(LEFT, 27, WIDTH, 1, colors.edge)
end

---@param unit Entity
---@param y number
function panel.draw_life(unit, y)
    local full = life.full(unit)
    draw.text(panel.title(unit.kind), LEFT, y, { color = unit.color })
    draw.text(unit.life .. " / " .. full, LEFT + WIDTH, y, { color = colors.text, align = "right" })
    style.bar(LEFT + 1, y + 11, WIDTH - 2, 5, unit.life / full, unit.color or colors.bad)
    -- A notch at each volley warns the player of the next.
    for lost = unit.volley_life or full, full - 1, unit.volley_life or full do
        draw.rect(LEFT + 1 + math.floor((WIDTH - 2) * (1 - lost / full)), y + 11, 1, 5, colors.ink)
    end
end

---@param y number
function panel.draw_headings(y)
    for column, heading in ipairs(HEADINGS) do
        draw.text(heading, COLUMNS[column], y, { color = colors.dim, align = "right" })
    end
end

---One row of the table of figures.
---@param name string A kind
---@param y number
---@param color Color
function panel.draw_figures(name, y, color)
    local kind = content.kinds[name]
    local shot = content.kinds[kind.shot or ""] or {}
    local figures = {
        kind.cost or "-",
        kind.life,
        interval(kind.step_ticks or kind.pace_ticks),
        interval(kind.shot_ticks or kind.heal_ticks),
        (shot.damage_against or {}).soldier or shot.damage or kind.heal_life and "+" .. kind.heal_life or "-",
        shot.cell_ticks or "-",
    }
    style.portrait(kind, LEFT, y, { frame = 1, facing = "right", scale = kind.size and 0.4 or 1 })
    draw.text(panel.title(name), LEFT + 19, y + 4, { color = color })
    for column, figure in ipairs(figures) do
        draw.text(figure, COLUMNS[column], y + 4, { color = color, align = "right" })
    end
end

---@param text string
---@param color Color
function panel.draw_notice(text, color)
    style.panel(18, 339, 320, 16)
    draw.text(text, 23, 343, { color = color })
end

return panel
