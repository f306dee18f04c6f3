-- The bars above and below the board.
local controls = require("stealth.controls")
local hints = require("stealth.hints")
local levels = require("stealth.levels")
local menu = require("lib.menu")
local panels = require("stealth.ui.panels")
local prompts = require("lib.prompts")
local stars = require("stealth.stars")
local ui = require("lib.ui")
local waves = require("stealth.ui.waves")

local hud = {}

local GOLD, PALE, DIM, BAR = "#ffd977", "#c5cae9", "#5a6092", "#14162e"

---The line of advice under the board.
---@return string
function hud.advice()
    if state.screen ~= "play" then
        return levels.current().lesson
    elseif state.hint then
        return hints.text()
    elseif state.walk_danger then
        return ("One more step and you would be %s. Click beside the thief to take it anyway."):format(
            state.walk_danger
        )
    elseif state.tool ~= "sneak" then
        return ("Aim with a direction or the pointer. Press it again, or click, to %s."):format(state.tool)
    elseif state.thief.has_prize then
        return "You have the jewel. Now get to the ladder."
    end
    return levels.current().lesson
end

local function buttons()
    local items = controls.buttons()
    local pointed = state.screen == "play" and menu.pointed(items)
    for _, item in ipairs(items) do
        local lit = item.id == state.tool or item.id == "numbers" and waves.shows_numbers()
        local middle, color = item.x + item.width / 2, lit and BAR or item.disabled and DIM or "#ffffff"
        draw.rect(item.x, item.y, item.width, item.height, lit and GOLD or item == pointed and "#454a7d" or "#232647")
        if input.device() == "touch" then
            ui.centered(item.label, middle, item.y + 5, { color = color })
        else
            ui.centered(item.label, middle, item.y + 1, { color = color })
            local key_color = lit and "#7a5a20" or item.disabled and DIM or "#8f96c9"
            ui.centered(input.label(item.id) or "", middle, item.y + 9, { color = key_color })
        end
    end
end

on("draw", function()
    if state.screen == "title" then
        return
    end
    draw.board({ follow = state.thief })
    local level = levels.current()
    draw.rect(0, 0, 384, 16, BAR)
    draw.rect(0, 200, 384, 40, BAR)
    draw.text(levels.number() .. ". " .. level.title, 5, 4, { color = "#ffffff" })
    panels.stars(stars.in_reach(), 122, 3)
    local turns = ("Turn %d / %d"):format(state.turns, level.par_turns)
    draw.text(turns, 366, 4, { color = PALE, align = "right" })
    draw.sprite("gem", 370, 4, { tint = not state.thief.has_prize and "#404468" or nil })
    if state.screen == "caught" or state.screen == "escaped" then
        return
    end
    local advice = prompts.fill(hud.advice())
    local look = { color = state.hint and GOLD or PALE, align = "center", width = 360 }
    draw.text(advice, 192, draw.measure(advice) > look.width and 202 or 206, look)
    buttons()
end)

return hud
