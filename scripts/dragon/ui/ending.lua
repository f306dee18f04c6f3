-- The screen after a battle.
local battle = require("dragon.ui.battle")
local campaign = require("dragon.campaign")
local field = require("dragon.ui.field")
local menu = require("lib.menu")
local panel = require("dragon.ui.panel")
local screens = require("dragon.screens")
local style = require("dragon.ui.style")

local ending = {}

local MIDDLE, TOP = 178, 88
local CONFETTI = { "#ffd24a", "#f78fc0", "#9ff0ff", "#8fe07a" }
local colors = content.look.colors

---@return boolean
local function is_shown()
    return screens.age() >= content.look.verdict_ticks
end

---@return boolean
local function is_won()
    return state.ending.outcome == "win"
end

---@return MenuItem[]
function ending.items()
    local items = { { id = "again", label = "Play again" }, { id = "map", action = "back", label = "Map" } }
    if is_won() and campaign.after(state.level) then
        table.insert(items, 1, { id = "next", label = "Next battle" })
    end
    local x = MIDDLE - #items * 38 + 2
    return menu.layout(items, { x = x, y = TOP + 132, width = 72, height = 20, columns = #items })
end

function ending.enter()
    state.cursor = {}
end

function ending.tick()
    local now = world.tick()
    if is_won() and now % 20 == 0 then
        fx.particles(now * 7 % 17 + 1, now % 3 + 1, { color = CONFETTI, count = 24, seconds = 1, gravity = 40 })
    end
    if not is_shown() then
        return
    end
    local id = menu.update(state.cursor, ending.items())
    if id == "map" then
        screens.go("map")
    elseif id then
        screens.go("placing", { level = id == "next" and campaign.after(state.level) or state.level, advise = true })
    end
end

function ending.draw_feats()
    local feats = campaign.feats()
    for index, feat in ipairs(feats) do
        local x = MIDDLE + (index - (#feats + 1) / 2) * 76
        draw.sprite(feat.earned and "land.star" or "land.no_star", x - 16, TOP + 74, { scale = 2 })
        style.text(feat.title, x, TOP + 110, 8, feat.earned and colors.gold or colors.dim)
    end
end

function ending.draw()
    local reason = content.texts.endings[state.ending.reason] or state.ending.reason
    local seconds = (state.ended_tick - state.started_tick) / content.game.ticks_per_second
    field.draw()
    battle.draw_panel()
    local record = state.ending.is_record and " That is your best time!" or ""
    panel.draw_notice(
        ("The battle took %.1f seconds.%s"):format(seconds, record),
        record == "" and colors.dim or colors.gold
    )
    if not is_shown() then
        return
    end
    style.panel(MIDDLE - 124, TOP, 248, 164)
    style.text(is_won() and "VICTORY" or "DEFEAT", MIDDLE, TOP + 4, 36, is_won() and colors.gold or colors.bad)
    style.text(reason, MIDDLE, TOP + 44, 12, colors.text)
    if not is_won() then
        style.portrait(state.dragons[1], MIDDLE - 112, TOP + 64, { scale = 1.5 })
        local was_hunted = campaign.is_tactics() and state.ending.reason == "princess_dead"
        draw.text(
            was_hunted and content.texts.tactics.hunted or campaign.level().hint or "",
            MIDDLE - 42,
            TOP + 78,
            { color = colors.text, width = 156 }
        )
    else
        ending.draw_feats()
        if not campaign.after(state.level) then
            style.text("That was the last of them. The realm is free!", MIDDLE, TOP + 61, 8, colors.good)
        end
    end
    menu.draw(state.cursor, ending.items(), style.BUTTONS)
end

return ending
