-- Sounds and particles. Nothing here changes the match.
local camera = require("bridge.ui.camera")

local SHARDS = { "#ffffff", "#b5f1ff", "#62bfe6" }
local CONFETTI = { "#ffd23f", "#e8434f", "#6ff0a8", "#b5f1ff" }

on("jumped", function()
    audio.play("jump")
end)

on("landed", function(choice)
    local x, y = camera.project(camera.lane(choice.side), 1)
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

on("tick", function()
    local tick = world.tick()
    if state.phase == "Win" and tick % 20 == 0 then
        local burst = { screen = true, color = CONFETTI, count = 30, size = 1.5, gravity = 40, seconds = 1.4 }
        fx.particles(30 + tick * 37 % 260, 40 + tick * 13 % 37, burst)
    end
end)
