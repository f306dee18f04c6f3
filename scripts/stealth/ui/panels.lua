-- The look of the title and of the boxes over the board.
local levels = require("stealth.levels")
local logo = require("lib.logo")
local menu = require("lib.menu")
local prompts = require("lib.prompts")
local stars = require("stealth.stars")
local ui = require("lib.ui")

local panels = {}

---@class StealthPanel
---@field heading string
---@field color? Color
---@field icon? string A sprite for both sides of the heading
---@field text string
---@field stars? table<string, boolean> Those to show as won, under the board
---@field items MenuItem[]

local STYLE = { size = 10, fill = "#232647", selected_fill = "#ffd977", border = "#454a7d" }
local INK, PALE, GOLD, UNLIT, ROW = "#0c0d1c", "#a9b0dc", "#ffd977", "#404468", 17
local LOGO = logo.new(content.logo)
local LOGO_STYLE = {
    scale = 2,
    colors = { "#fff6cf", GOLD, "#c8923a" },
    outline = INK,
    depth = 2,
    depth_color = "#7a3050",
    shine = "#ffffff",
}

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
    -- The text lists keys, and touch buttons already say what they do.
    if input.device() ~= "touch" then
        ui.centered(prompts.fill(panel.text), 192, top + 29, { color = PALE })
    end
    menu.draw(state.cursor, panels.layout(panel), STYLE)
end

---A panel's buttons, side by side under the board.
---@param panel StealthPanel
---@return MenuItem[]
function panels.row(panel)
    local count = #panel.items
    return menu.layout(panel.items, { x = 4, y = 222, width = 380 / count - 4, height = 16, columns = count })
end

---Draws the stars in a row, each with its name.
---@param lit table<string, boolean> By id
---@param x number
---@param y number
function panels.stars(lit, x, y)
    for _, star in ipairs(stars.all) do
        draw.sprite("star", x, y, { tint = not lit[star.id] and UNLIT or nil })
        draw.text(star.label, x + 11, y + 1, { color = lit[star.id] and GOLD or "#6d73a6" })
        x = x + draw.measure(star.label) + 18
    end
end

---Draws how a level ended, in the bar under the board.
---@param panel StealthPanel
---@param has_buttons boolean
function panels.verdict(panel, has_buttons)
    draw.layer(120)
    draw.rect(0, 200, 384, 1, panel.color or PALE)
    draw.text(panel.heading, 6, 204, { size = 16, color = panel.color, shadow = INK })
    draw.text(prompts.fill(panel.text), 378, 208, { color = PALE, align = "right" })
    if panel.stars then
        panels.stars(panel.stars, 222, 207)
    end
    if has_buttons then
        menu.draw(state.cursor, prompts.buttons(panels.row(panel)), STYLE)
    end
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

---Marks a level's button with the jewel once it is won, and with its stars.
---@param item MenuItem
local function record(item)
    if levels.best(item.id) then
        draw.sprite("gem", item.x + 4, item.y + 5)
    end
    local won, left = stars.won(item.id), item.x + item.width - 2 - #stars.all * 9
    for index, star in ipairs(stars.all) do
        draw.sprite("star", left + (index - 1) * 9, item.y + 4, { tint = not won[star.id] and UNLIT or nil })
    end
end

---@param items MenuItem[]
function panels.title(items)
    draw.board({ hidden = true })
    night()
    prowlers()
    logo.draw(LOGO, 180, 16, LOGO_STYLE)
    draw.text("Every step is a sound.", 180, 58, { size = 10, color = PALE, align = "center", shadow = INK })
    menu.draw(state.cursor, items, STYLE)
    for _, item in ipairs(items) do
        if type(item.id) == "number" then
            record(item)
        end
    end
    draw.sprite("star", 4, 4)
    draw.text(("%d of %d"):format(stars.count()), 16, 5, { color = GOLD })
    local help = prompts.fill("{steering} and {confirm}, or the pointer. Stars: unseen, unheard, and par.")
    draw.text(help, 192, 227, { color = "#6d73a6", align = "center" })
end

return panels
