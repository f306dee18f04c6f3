-- What is drawn before a score attack, and after it.
local logo = require("lib.logo")
local records = require("pacman.attack.records")
local style = require("pacman.ui.style")
local ui = require("lib.ui")

local attack_pages = {}

local colors = content.look.colors
local WIDTH = content.game.screen[1]
local PANEL = { fill = colors.panel, border = colors.line }
local CHART = { x = 24, y = 124, width = 176, height = 46 }
local TITLE = logo.new({
    ".####..####..###..####..#####.....###..######.######..###...####.##..##",
    "##....##....##.##.##.##.##.......##.##...##.....##...##.##.##....##.##.",
    "##....##....##.##.##.##.##.......##.##...##.....##...##.##.##....####..",
    ".###..##....##.##.####..####.....#####...##.....##...#####.##....###...",
    "...##.##....##.##.##.##.##.......##.##...##.....##...##.##.##....####..",
    "...##.##....##.##.##.##.##.......##.##...##.....##...##.##.##....##.##.",
    "####...####..###..##.##.#####....##.##...##.....##...##.##..####.##..##",
})
local LESSONS = {
    {
        sprite = "pacman.running",
        text = "Score all you can before time runs out.\nBeing caught costs seconds, not lives.",
    },
    { sprite = "fruit.cherry", text = "Empty one half, then eat the fruit\nto turn that half into a new maze." },
    { sprite = "ghosts.frightened", text = "Dots pay more while you stay free, and\nghosts while you keep them blue." },
}

local function draw_title()
    local look = { scale = 2, colors = { colors.text, colors.cool, "#22a8b0" }, depth = 1, shine = "#ffffff" }
    logo.draw(TITLE, WIDTH / 2, 18, look)
end

---@param x number
---@param y number
---@param color Color
local function draw_medal(x, y, color)
    draw.circle(x, y, 5, color)
    draw.circle(x, y, 3.5, "#00000050", 1)
end

---The rules, the medals and the best runs.
function attack_pages.draw_briefing()
    draw_title()
    for index, lesson in ipairs(LESSONS) do
        local y = 20 + 24 * index
        draw.sprite(lesson.sprite, 18, y + 1, { facing = "right" })
        draw.text(lesson.text, 38, y - 2, { size = 10, color = colors.text })
    end
    local medals, runs = content.attack.medals, records.list()
    for index, medal in ipairs(medals) do
        local x = 18 + (index - 1) * (WIDTH - 28) / #medals
        draw_medal(x + 7, 125, medal.color)
        draw.text(medal.title .. "\n" .. medal.points, x + 16, 117, { color = medal.color })
    end
    ui.panel(18, 142, WIDTH - 36, 76, PANEL)
    for place = 1, content.attack.records_kept do
        local run, y = runs[place], 132 + place * 14
        local medal = run and records.medal(run.score)
        local color = run and colors.text or colors.dim
        draw.text(("%d. %s"):format(place, run and run.name or "---"), 24, y, { size = 12, color = color })
        draw.text(run and run.score or "", WIDTH - 40, y, { size = 12, color = color, align = "right" })
        if medal then
            draw_medal(WIDTH - 30, y + 6, medal.color)
        end
    end
end

---A run's score over time, as a line.
---@param splits integer[]
---@param top integer The score at the chart's upper edge
---@param color Color
local function draw_splits(splits, top, color)
    local x, y = CHART.x, CHART.y + CHART.height
    for index, score in ipairs(splits) do
        local to_x, to_y = CHART.x + CHART.width * index / #splits, CHART.y + CHART.height * (1 - score / top)
        draw.line(x, y, to_x, to_y, color, 1)
        x, y = to_x, to_y
    end
end

---The score, its medal, and how the run went against the best before it.
function attack_pages.draw_result()
    local run, medal = state.attack, records.medal(state.score)
    draw_title()
    style.line("YOUR SCORE", 42, 12, colors.text)
    style.line(state.score, 54, 32, colors.accent)
    if medal then
        style.line(medal.title .. " MEDAL", 88, 12, medal.color)
    end
    local news = state.place == 1 and "A NEW RECORD! "
        or state.place and "Place " .. state.place .. " in the records. "
        or ""
    for _, wanted in ipairs(content.attack.medals) do
        if state.score < wanted.points then
            news = ("%s%d more for %s"):format(news, wanted.points - state.score, wanted.title:lower())
            break
        end
    end
    style.line(news, 105, 8, colors.cool)
    ui.panel(CHART.x - 4, CHART.y - 4, CHART.width + 8, CHART.height + 8, PANEL)
    local top = math.max(1, state.score, state.best_score)
    if run.rival_splits then
        draw_splits(run.rival_splits, top, colors.dim)
        draw.text("Best before", CHART.x, CHART.y + 9, { color = colors.dim })
    end
    draw_splits(run.splits, top, colors.accent)
    draw.text("This run", CHART.x, CHART.y, { color = colors.accent })
    local summary = ("Fruit %d    Longest chain %d    Caught %d"):format(run.fruits, run.longest_chain, run.catches)
    style.line(summary, 178, 8, colors.text)
end

return attack_pages
