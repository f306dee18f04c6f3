-- Sounds, particles and banners. Nothing here changes how a game goes.
local banner = require("lib.banner")
local camera = require("bridge.ui.camera")
local glass = require("bridge.glass")
local modes = require("bridge.modes")

local SHARDS = { "#ffffff", "#b5f1ff", "#62bfe6" }
local COINS = { "#ffd23f", "#fff3b0", "#d99a1e", "#6ff0a8" }
local BANNER_TICKS = 130

on("jumped", function()
    audio.play("jump")
end)

on("landed", function(choice)
    local x, y = camera.landing(choice)
    if choice.holds then
        audio.play("hold", { pitch = 1 + choice.level / 12 })
        fx.particles(x, y, { screen = true, color = { "#ffffff", "#6ff0a8" }, count = 16, size = 1, speed = 50 })
        return
    end
    audio.play("shatter")
    fx.shake(3, 0.35)
    for across = -14, 14, 14 do
        fx.particles(
            x + across,
            y,
            { screen = true, color = SHARDS, count = 26, speed = 55, gravity = 170, seconds = 1.3 }
        )
    end
end)

on("phase_changed", function(change)
    if change.to == "ResetGame" then
        audio.play("mend")
    elseif change.to == "Lost" then
        audio.play("lose")
    elseif change.to == "Win" then
        audio.play("win")
    end
end)

on("new_bridge", function()
    local bridge = modes.bridge()
    banner.clear()
    -- On the first bridge, the story that the banner would cover explains the mode.
    if bridge and state.run.bridge > 1 then
        local text = ("Bridge %d: %s"):format(state.run.bridge, bridge.news or bridge.rows .. " rows")
        banner.show(text, BANNER_TICKS, modes.current().color)
    end
end)

on("storm_broke", function()
    audio.play("storm_clap")
    fx.shake(2, 0.3)
end)

-- Each side has a note of its own, so that the way can be learnt as a tune too.
on("row_lit", function(row)
    local is_left = row.side == glass.LEFT
    if modes.bridge().flash.row_ticks > 0 then
        audio.play("row_chime", { pitch = is_left and 1 or 1.5, pan = is_left and -0.7 or 0.7 })
    end
end)

on("paid", function(payment)
    if payment.money > 0 then
        audio.play("purse_coins")
    end
end)

on("marked", function()
    audio.play("pencil_mark")
end)

on("menu_toggled", function()
    audio.play("pencil_mark")
end)

on("tick", function()
    local tick = world.tick()
    if state.phase == "Win" and not state.menu and tick % 20 == 0 then
        local burst = { screen = true, color = COINS, count = 30, size = 1.5, gravity = 40, seconds = 1.4 }
        fx.particles(135 + tick * 37 % 51, 45 + tick * 13 % 47, burst)
    end
end)
