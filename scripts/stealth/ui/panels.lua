-- The look of the title and of the boxes over the board.
local levels = require("stealth.levels")
local menu = require("lib.menu")
local prompts = require("lib.prompts")
local ui = require("lib.ui")

local panels = {}

---@class StealthPanel
---@field heading string
---@field color? Color
---@field icon? string A sprite for both sides of the heading
---@field text string
---@field items MenuItem[]

local STYLE = { size = 10, fill = "#232647", selected_fill = "#ffd977", border = "#454a7d" }
local INK, PALE, ROW = "#0c0d1c", "#a9b0dc", 17

---@param panel StealthPanel
---@return number top
---@return number height
local function extent(panel)
    local height = 48 + #panel.items * ROW
    return 108 - height / 2, height
end

---@param panel StealthPanel
---@return MenuItem[]
function panels.layout(panel)
    return menu.layout(panel.items, { x = 122, y = extent(panel) + 43, width = 140, height = ROW - 3, gap = 3 })
end

---@param panel StealthPanel
function panels.dialog(panel)
    local top, height = extent(panel)
    draw.layer(120)
    draw.rect(0, 16, 384, 184, INK .. "70")
    ui.panel(82, top, 220, height, { fill = "#14162ef0", border = panel.color or PALE })
    draw.text(panel.heading, 192, top + 6, { size = 20, color = panel.color, align = "center", shadow = INK })
    if panel.icon then
        draw.sprite(panel.icon, 101, top + 7, { scale = 2 })
        draw.sprite(panel.icon, 265, top + 7, { scale = 2 })
    end
    ui.centered(prompts.fill(panel.text), 192, top + 29, { color = PALE })
    menu.draw(state.cursor, panels.layout(panel), STYLE)
end

local function night()
    for band = 0, 14 do
        draw.rect(0, band * 8, 384, 8, draw.mix(INK, "#39407c", band * band / 200))
    end
    for star = 1, 50 do
        local glow = draw.mix("#ffffff20", "#ffffff", 0.5 + math.sin(draw.time() / 30 + star) / 2)
        draw.rect(star * star * 37 % 383, star * star * star * 11 % 89, 1, 1, glow)
    end
    draw.circle(326, 40, 27, "#f3efd50e")
    draw.circle(326, 40, 19, "#f3efd5")
    draw.circle(320, 34, 4, "#d9d4b8")
    draw.circle(333, 47, 3, "#d9d4b8")
    for house = 0, 11 do
        local x, top = house * 34 - 8, 84 + house * house * 7 % 17
        draw.polygon({ x, 120, x, top, x + 15, top - 9, x + 30, top, x + 30, 120 }, "#191b3a")
        draw.rect(x + 21, top - 11, 4, 9, "#191b3a")
        draw.rect(x + 7 + house % 2 * 11, top + 4, 4, 6, house % 3 == 0 and "#ffd977" or "#2b2f5c")
    end
    for x = 0, 368, 16 do
        draw.sprite("wall", x, 116, { frame = 2 })
    end
end

local function prowlers()
    local time = draw.time()
    local x = time * 0.4 % 560 + 130
    x = x > 520 and x - 560 or x
    local frame, ripple = math.floor(time / 12) % 4 + 1, time % 48 / 48
    draw.polygon({ x + 24, 106, x + 110, 88, x + 110, 118, x + 50, 118 }, "#ffd97728")
    draw.sprite("guard", x, 88, { facing = "right", frame = frame, scale = 2 })
    draw.circle(x - 38, 117, 4 + ripple * 20, draw.mix("#6fe3ffc0", "#6fe3ff00", ripple), 1)
    draw.sprite("thief", x - 54, 88, { facing = "right", frame = frame, scale = 2 })
end

---@param items MenuItem[]
function panels.title(items)
    draw.board({ hidden = true })
    night()
    prowlers()
    draw.text("SOFT SOLES", 192, 18, { size = 36, color = "#ffd977", align = "center", shadow = "#7a3050" })
    draw.text("Every step is a sound.", 192, 56, { size = 10, color = PALE, align = "center", shadow = INK })
    menu.draw(state.cursor, items, STYLE)
    for _, item in ipairs(items) do
        local best = type(item.id) == "number" and levels.best(item.id)
        if best then
            draw.sprite(best <= content.levels[item.id].par_turns and "star" or "gem", item.x + 4, item.y + 4)
        end
    end
    local help = prompts.fill("{steering} and {confirm}, or the pointer. A star marks a level won within par.")
    draw.text(help, 192, 227, { color = "#6d73a6", align = "center" })
end

return panels
