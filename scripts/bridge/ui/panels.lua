-- The boxes on both sides of the bridge, which leave all of the glass in view.
local modes = require("bridge.modes")
local money = require("bridge.money")
local notes = require("bridge.notes")
local phases = require("bridge.phases")
local records = require("bridge.records")
local style = require("bridge.ui.style")
local ui = require("lib.ui")

local panels = {}

local LEFT, RIGHT, TOP, WIDTH = 4, 220, 26, 96
local LEFT_MIDDLE, RIGHT_MIDDLE = LEFT + WIDTH / 2, RIGHT + WIDTH / 2
local COUNTING_TICKS, NOTE_PIXELS = 60, 9

---The mode, how far the run has come, and the purse.
function panels.run()
    local mode, run, width = modes.current(), state.run, 76
    style.panel(LEFT, TOP, width, 38)
    style.text(mode.title or "", LEFT + width / 2, TOP + 2, mode.color, 12)
    local pitch = (width - 10) / #mode.bridges
    for number = 1, #mode.bridges do
        local color = number <= run.crossed and style.GREEN or number == run.bridge and style.WHITE or "#3d3a61"
        draw.rect(LEFT + 6 + (number - 1) * pitch, TOP + 17, pitch - 2, 3, color)
    end
    draw.text("Purse", LEFT + 6, TOP + 25, { color = style.PALE })
    draw.text(money.text(run.purse), LEFT + width - 6, TOP + 25, { color = style.GOLD, align = "right" })
end

function panels.notes()
    local list = state.riddle.notes
    local height = 19 + #list * NOTE_PIXELS
    ui.panel(RIGHT, TOP, WIDTH, height, { fill = "#ecdcb0", border = "#b89c66", shadow = style.SHADOW })
    ui.centered(content.texts.notes.heading, RIGHT_MIDDLE, TOP + 3, { color = "#a02c2c", size = 9 })
    for index, note in ipairs(list) do
        draw.text(notes.text(note), RIGHT + 5, TOP + 6 + index * NOTE_PIXELS, { color = "#3a2a1a" })
    end
end

---What the next bridge offers, and what it puts at stake.
function panels.offer()
    local run, bridge = state.run, assert(modes.next_bridge())
    style.panel(LEFT, 72, WIDTH, 52, style.GREEN)
    style.text("ACROSS!", LEFT_MIDDLE, 76, style.GREEN, 18)
    style.text("+" .. money.text(money.prize()), LEFT_MIDDLE, 98, style.GOLD, 18)
    style.panel(RIGHT, 56, WIDTH, 88)
    style.text(("Next: %d rows"):format(bridge.rows), RIGHT_MIDDLE, 59, style.WHITE, 12)
    style.text(bridge.news or "", RIGHT_MIDDLE, 72, modes.current().color)
    style.text("Win up to " .. money.text(money.full_prize(run.bridge + 1)), RIGHT_MIDDLE, 82, style.GREEN)
    style.text("or lose " .. money.text(run.purse - money.kept()), RIGHT_MIDDLE, 91, "#ff9aa0")
end

---The lines under the money at the end of a game.
---@return string[]
local function honours()
    local result, lines = state.result or {}, {}
    local best = records.best(modes.name())[1]
    if result.place == 1 then
        table.insert(lines, "A new record!")
    elseif best then
        table.insert(lines, "Record: " .. money.text(best.score))
    end
    if content.ranks[result.new_rank or 0] then
        table.insert(lines, "New rank: " .. content.ranks[result.new_rank].title)
    end
    if state.phase == "Win" and not modes.bridge() then
        table.insert(lines, ("The next win pays ×%d"):format((state.streak or 0) + 2))
    elseif state.phase == "Win" and not modes.next_bridge() then
        table.insert(lines, ("Every bridge: purse ×%d"):format(content.rules.grand_prize_factor))
    end
    return lines
end

---How a game has ended, and what it has paid.
function panels.result()
    local won, lines = state.phase == "Win", honours()
    local amount = state.result and state.result.money or won and money.prize() or 0
    local top = modes.bridge() and 72 or 56
    style.panel(LEFT, top, WIDTH, 50 + #lines * 10, won and style.GOLD or "#a82440")
    style.text(won and "YOU WIN" or "GAME OVER", LEFT_MIDDLE, top + 4, won and style.GOLD or style.WHITE, 18)
    if amount > 0 then
        local counted = math.floor(amount * math.min(1, phases.age(draw.time()) / COUNTING_TICKS))
        style.text(money.text(counted), LEFT_MIDDLE, top + 25, style.GREEN, 18)
    else
        style.text("No prize this time", LEFT_MIDDLE, top + 30, style.PALE)
    end
    for index, line in ipairs(lines) do
        style.text(line, LEFT_MIDDLE, top + 36 + index * 10)
    end
    local ticks = ticks_left("closing")
    if ticks then
        local seconds = math.ceil(ticks / content.game.ticks_per_second)
        style.text(("Closing in %d"):format(seconds), RIGHT_MIDDLE, 123, style.PALE)
    end
end

return panels
