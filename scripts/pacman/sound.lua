-- What is heard when. All of it obeys the sound setting.
local sound = {}

local BY_PHASE = {
    ready = "ready",
    caught = "caught",
    dying = "dying",
    cleared = "cleared",
    game_over = "game_over",
    time_up = "attack_time_up",
}
local BY_EVENT = {
    fruit_eaten = "fruit",
    extra_life = "extra_life",
    ghost_revived = "revive",
    menu_chosen = "click",
    half_emptied = "fruit_appears",
    half_reshaped = "attack_reshape",
    multiplier_raised = "extra_life",
}

---@param name string
---@param pitch? number
function sound.play(name, pitch)
    if state.options.sound then
        audio.play(name, { pitch = pitch })
    end
end

on("phase_changed", function(change)
    local would_clash = change.to == "ready" and state.attack and state.attack.has_begun
    if BY_PHASE[change.to] and not would_clash then
        sound.play(BY_PHASE[change.to])
    end
end)

for event, name in pairs(BY_EVENT) do
    on(event, function()
        sound.play(name)
    end)
end

on("dot_eaten", "food", function(food, data)
    sound.play(food.frightens and "energizer" or data.eaten % 2 == 0 and "munch_high" or "munch_low")
end)

on("ghost_eaten", function(data)
    sound.play("gulp", 1 + (data.count - 1) / 6)
end)

on("spawn", "fruit", function()
    sound.play("fruit_appears")
end)

on("second_passed", function(time)
    if time.left > 0 and time.left <= content.attack.countdown_seconds then
        sound.play("attack_countdown")
    end
end)

return sound
