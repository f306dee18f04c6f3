-- Audio, particles and the thief's look. No rule depends on anything here.
local GOLD = { "#ffffff", "#7dffb0", "#ffd977" }

on("went_back", function()
    audio.play("undo")
end)

on("turn_started", "thief", function(_, move)
    if move.stone then
        audio.play("throw")
    end
end)

on("arrive", "thief", function(thief)
    local sprite = thief.has_prize and "laden_thief" or nil
    thief.sprite = world.at(thief.x, thief.y, "cover") and "hidden_thief" or sprite
    if world.at(thief.x, thief.y, "gravel") then
        audio.play("crunch")
        fx.particles(thief.x, thief.y + 0.3, { color = "#b8b2b0", count = 6, size = 1, speed = 24, seconds = 0.3 })
    else
        local volume = math.min(1, 0.2 + (state.move and state.move.noise and state.move.noise.volume or 0) / 6)
        audio.play("step", { volume = volume, pitch = 1 + (thief.x + thief.y) % 2 * 0.15 })
    end
end)

on("menu_chosen", function()
    audio.play("select")
end)

on("door_used", function()
    audio.play("door")
end)

on("spawn", "stone", function(stone)
    audio.play("stone")
    fx.particles(stone.x, stone.y, { color = "#d8d4d0", count = 10, size = 1, seconds = 0.35 })
end)

on("heard", "thief", function(_, sound)
    if type(sound.data) == "table" and sound.data.type == "talk" then
        audio.play("talk")
    end
end)

on("spotted", "thief", "guard", function(_, guard)
    audio.play(guard.shout_sound)
    fx.shake(1.5, 0.2)
end)

on("prize_taken", "thief", function(thief)
    audio.play("prize")
    fx.particles(thief.x, thief.y, { color = GOLD, count = 28, size = 1.5, seconds = 0.7 })
end)

on("escaped", "thief", function(thief)
    thief.hidden = true
    audio.play("escaped")
    fx.particles(thief.x, thief.y, { color = GOLD, count = 50, speed = 70, seconds = 1, gravity = 60 })
end)

on("walk_stopped", function()
    audio.play("refuse")
end)

on("thief_caught", "thief", "guard", function(thief, guard)
    -- They share a cell, where the guard would hide the thief.
    thief.shift, guard.shift, guard.facing = { -5, -2 }, { 5, -2 }, "left"
    audio.play("caught")
    fx.shake(4, 0.35)
    fx.particles(thief.x, thief.y, { color = { "#ff6b6b", "#ffffff" }, count = 20, speed = 60 })
end)
