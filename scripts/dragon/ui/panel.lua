-- The parts of the panel beside the board, and the line under it.
local battle = require("dragon.battle")
local campaign = require("dragon.campaign")
local life = require("dragon.life")
local lines = require("dragon.tactics.lines")
local style = require("dragon.ui.style")

local panel = {}

local LEFT, WIDTH, ROW_HEIGHT = 352, 212, 17
local COST_RIGHT, BARS_LEFT, BAR_PITCH, BAR_WIDTH = 432, 438, 32, 28
local colors = content.look.colors
local BAR_COLORS = { colors.good, colors.bad, colors.gold, "#7fc8ff" }

panel.LEFT, panel.WIDTH, panel.ROW_HEIGHT = LEFT, WIDTH, ROW_HEIGHT
panel.NOTICE = { x = 18, y = 339, width = 320, height = 16 }

---@param ticks integer|integer[]|nil The ticks between turns, or a list of them
---@return number turns
local function per_second(ticks)
    local waits, total = type(ticks) == "table" and ticks or { ticks }, 0
    for _, wait in ipairs(waits) do
        total = total + wait
    end
    return total > 0 and #waits * content.game.ticks_per_second / total or 0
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
    local volley_life = not campaign.is_tactics() and unit.volley_life or full
    for lost = volley_life, full - 1, volley_life do
        draw.rect(LEFT + 1 + math.floor((WIDTH - 2) * (1 - lost / full)), y + 11, 1, 5, colors.ink)
    end
end

---The time that is left, in a level with a limit.
---@param y number
---@return number bottom
function panel.draw_dusk(y)
    local ticks = battle.ticks_to_dusk()
    if not ticks then
        return y
    end
    local level, color = campaign.level(), ticks < content.look.twilight_ticks and colors.bad or colors.gold
    draw.text(("Dusk in %d s"):format(math.ceil(ticks / content.game.ticks_per_second)), LEFT, y, { color = color })
    style.bar(LEFT + 72, y + 2, WIDTH - 73, 5, ticks / level.dusk_ticks, color)
    if level.par_ticks then
        local x = LEFT + 72 + (WIDTH - 73) * (1 - level.par_ticks / level.dusk_ticks)
        draw.sprite("land.star", x - 6, y - 2, { scale = 0.75 })
    end
    return y + 14
end

---@param y number
function panel.draw_headings(y)
    draw.text("Cost", COST_RIGHT, y, { color = colors.dim, align = "right" })
    for column, heading in ipairs({ "Life", "Damage", "Rate", campaign.is_tactics() and "Range" or "Speed" }) do
        style.text(heading, BARS_LEFT + (column - 1) * BAR_PITCH + BAR_WIDTH / 2, y, 9, colors.dim)
    end
end

---A kind's four bars, by the rules of the level that is loaded.
---@param name string
---@return { share: number, figure: (string|number)? }[]
function panel.bars(name)
    local kind, full = content.kinds[name], content.look.full_bars
    local figures = campaign.is_tactics() and lines.figures(name) or kind
    local shot, cure = content.kinds[kind.shot or ""] or {}, figures.heal_life or kind.heal_life
    local damage = (shot.damage_against or {}).soldier or shot.damage
    local rate = per_second(figures.shot_ticks or figures.heal_ticks)
    local bars = {
        { share = kind.life / full.life, figure = kind.life },
        { share = (damage or cure or 0) / full.damage, figure = damage or cure and "+" .. cure },
        { share = rate / full.shots_a_second },
        { share = per_second(kind.step_ticks or kind.pace_ticks) / full.steps_a_second },
    }
    if campaign.is_tactics() then
        local range = figures.range_cells or figures.heal_cells
        bars[3] = { share = rate / full.mission_shots_a_second }
        bars[4] = { share = (range or 0) / full.range_cells, figure = range }
    end
    return bars
end

---One row of the table of units.
---@param name string A kind
---@param y number
---@param color Color
function panel.draw_figures(name, y, color)
    local kind = content.kinds[name]
    style.portrait(kind, LEFT, y, { frame = 1, facing = "right", scale = kind.size and 0.4 or 1 })
    draw.text(panel.title(name), LEFT + 19, y + 4, { color = color })
    draw.text(kind.cost or "", COST_RIGHT, y + 4, { color = color, align = "right" })
    for column, bar in ipairs(panel.bars(name)) do
        local x = BARS_LEFT + (column - 1) * BAR_PITCH
        style.bar(x, y + 11, BAR_WIDTH, 3, bar.share, BAR_COLORS[column])
        draw.text(bar.figure or "", x, y + 1, { color = colors.text })
    end
end

---@param text string
---@param color Color
function panel.draw_notice(text, color)
    local box = panel.NOTICE
    style.panel(box.x, box.y, box.width, box.height)
    draw.text(text, box.x + 5, box.y + 4, { color = color })
end

return panel
