-- A mission's sounds, sparks and banners. Nothing here changes who wins.
local attacks = require("dragon.tactics.attacks")
local banner = require("lib.banner")
local campaign = require("dragon.campaign")
local effects = require("dragon.effects")
local grid = require("lib.grid")

local colors = content.look.colors

on("level_loaded", function()
    banner.clear()
    state.strike, state.harpoon = nil, nil
end)

on("warned", "dragon", function(_, warned)
    effects.sound(attacks.named(warned.attack).target == "princess" and "mission_alarm" or "mission_warning")
end)

on("struck", "dragon", function(_, struck)
    local attack = attacks.named(struck.attack)
    effects.sound(attack.sound)
    fx.shake(2, 0.2)
    state.strike = { attack = struck.attack, cells = struck.cells, tick = world.tick() }
    for key in pairs(struck.cells) do
        local x, y = grid.cell(key)
        fx.particles(x, y, { color = attack.color, count = 3, speed = 30, seconds = 0.5, gravity = -50 })
    end
end)

on("hurt", "princess", function(princess)
    if campaign.is_tactics() then
        effects.sound(princess.sound)
    end
end)

on("ordered", "soldier", function()
    effects.sound("mission_order")
end)

on("supplied", "siege_bolt", function(bolt)
    effects.sound("mission_supply")
    effects.burst(bolt, { color = colors.gold, count = 10 })
end)

on("fetched", "princess", function()
    effects.sound("refund")
end)

on("harpooned", "siege_ballista", "dragon", function(engine, dragon, shot)
    effects.sound("mission_ballista")
    effects.burst(dragon, { color = { colors.text, colors.gold }, count = 30, speed = 100 })
    fx.shake(4, 0.3)
    state.harpoon = { from = engine, to = dragon, tick = world.tick() }
    if shot.broken then
        local text = content.texts.tactics.broken:format(attacks.named(shot.broken).title)
        banner.show(text, content.look.banner_ticks, colors.good)
    end
end)

on("refused", function(refusal)
    if campaign.in_mission() then
        banner.show(effects.refusal(refusal), content.look.banner_ticks, colors.bad)
    end
end)
