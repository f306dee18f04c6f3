-- Save this file while you play, and the change shows at once.

-- Whatever changes belongs in `state`, so that it survives a reload, a save and a rewind.
on("tick", function()
    local own = state.mods.NAME
    own.ticks = (own.ticks or 0) + 1
end)

on("draw", function()
    local look = content.NAME
    local seconds = (state.mods.NAME.ticks or 0) / content.game.ticks_per_second
    local text = string.format("%s %d", settings.label, math.floor(seconds))
    draw.layer(1000)
    draw.text(text, 2, 2, { color = look.color, size = look.size_pixels, shadow = "#000000" })
end)
