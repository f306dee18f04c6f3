-- Which event plays which entry of sounds.ron.
local BY_EVENT = {
    bomb_dropped = "drop",
    kicked = "kick",
    lifted = "lift",
    thrown = "throw",
    landed = "thud",
    block_fell = "thud",
    powerup_taken = "powerup",
    exit_opened = "exit",
    closing_started = "alarm",
    player_joined = "join",
    returned = "join",
    round_started = "ready",
    stage_started = "ready",
    stage_cleared = "fanfare",
    lair_entered = "ready",
    lair_cleared = "fanfare",
    boss_leapt = "boss_leap",
    teleported = "arena_teleport",
    menu_chosen = "select",
}

for event, name in pairs(BY_EVENT) do
    on(event, function()
        audio.play(name)
    end)
end

for selector, name in pairs({ soft_block = "crumble", monster = "squash", bomber = "defeat" }) do
    on("destroyed", selector, function()
        audio.play(name)
    end)
end

on("blast_started", function(blast)
    audio.play("blast", { pitch = math.max(0.6, 1.2 - blast.power / 16) })
end)

on("hurt", "actor", function(actor)
    if actor.alive then
        audio.play("hurt")
    end
end)

on("round_ended", function(round)
    audio.play(round.winner and "fanfare" or "lament")
end)

on("screen_changed", function(change)
    if change.to == "rush_over" and world.outcome() == "loss" then
        audio.play("lament")
    end
end)

on("stages_lost", function()
    audio.play("lament")
end)
