-- Luck becomes memory: a flash shows the way once, and each win in a row adds to the bridge.
local glass = require("bridge.glass")
local modes = require("bridge.modes")

local BOLT = { 96, 22, 88, 36, 97, 40, 84, 58, 91, 61, 80, 82 }

---@return boolean
local function flashing()
    return ticks_left("lightning_fades") ~= nil
end

---@return boolean
local function storm_is_over()
    return not flashing() and not ticks_left("lightning_strikes")
end

override("bridge.glass", "rows", function()
    local storm = content.lightning
    return math.min(storm.most_rows, storm.first_rows + (state.mods.lightning.wins or 0) * storm.more_rows_per_win)
end)

override("bridge.phases", "choose", function(choose, side)
    return storm_is_over() and choose(side)
end)

override("bridge.ui.buttons", "list", function(list)
    local buttons = list()
    for _, button in ipairs(buttons) do
        button.disabled = button.disabled or button.side ~= nil and not storm_is_over()
    end
    return buttons
end)

on("new_bridge", function()
    cancel("lightning_strikes")
    cancel("lightning_fades")
    -- The other modes lay their own bridges.
    if not modes.bridge() then
        after(content.lightning.wait_ticks, "lightning_strikes")
    end
end)

on("lightning_strikes", function()
    audio.play("thunder")
    fx.shake(2, 0.4)
    after(settings.flash_ticks, "lightning_fades")
end)

on("lightning_fades", function()
    for level = 0, math.min(#state.panes, content.lightning.bot_remembers_rows) - 1 do
        state.known[level] = state.panes[level + 1]
    end
end)

on("phase_changed", function(change)
    local own = state.mods.lightning
    if modes.bridge() then
        return
    elseif change.to == "Win" then
        own.wins = (own.wins or 0) + 1
    elseif change.to == "Lost" then
        own.wins = 0
    end
end)

override("bridge.ui.scene", "pane_color", function(pane_color, level, side)
    if flashing() then
        return glass.holds(level, side) and "#fffbd8" or "#10102860"
    end
    return pane_color(level, side)
end)

override("bridge.ui.hud", "status", function(status)
    local standing, happening = status()
    return standing, storm_is_over() and happening or ("Watch the glass: %d rows."):format(#state.panes)
end)

override("bridge.ui.backdrop", "gorge", function(gorge)
    local left = ticks_left("lightning_fades")
    if left then
        local glare = left / settings.flash_ticks
        draw.rect(0, 22, 320, 50, draw.mix("#dfe6ff00", "#dfe6ff90", glare))
        for point = 1, #BOLT - 3, 2 do
            draw.line(BOLT[point], BOLT[point + 1], BOLT[point + 2], BOLT[point + 3], "#ffffff", 0.5 + 2 * glare)
        end
    end
    gorge()
    for drop = 1, 70 do
        local x, y = (drop * 53 - draw.time()) % 324, (drop * drop * 17 + draw.time() * 4) % 200
        draw.line(x, y, x - 1.5, y + 6, "#9fb4ff50", 0.5)
    end
end)
