-- Sound, sparks and graves. Nothing here changes who wins.
local captions = require("lib.captions")
local cells = require("dragon.cells")

local effects = {}

local DUST = { "#e8dcc0", "#a89878" }
local colors = content.look.colors

---Plays a sound once a tick at most, because twenty archers loose together.
---@param name string?
function effects.sound(name)
    if name and state.sounded[name] ~= world.tick() then
        state.sounded[name] = world.tick()
        audio.play(name)
    end
end

---@param entity Entity
---@param particles Particles
function effects.burst(entity, particles)
    local x, y = cells.center(entity)
    fx.particles(x, y, particles)
end

---Floats a text up from a unit.
---@param unit Entity
---@param text string
---@param color Color
function effects.caption(unit, text, color)
    local x, y = cells.center(unit)
    -- Spread by count, so that blows landing together can each be read.
    local spread = unit:is("dragon") and (#captions.list() % 3 - 1) * 0.8 or 0
    captions.add(text, x + spread, y, content.look.caption_ticks, color)
end

---@param refusal { reason: string, cell: string? } The data of a `refused` event
---@return string message
function effects.refusal(refusal)
    local text = (content.texts.refusals[refusal.reason] or refusal.reason):gsub("CELL", function()
        return refusal.cell
    end)
    return text
end

on("menu_chosen", function()
    effects.sound("choose")
end)

on("level_loaded", captions.clear)

on("hired", "soldier", function(soldier)
    effects.sound(soldier.sound)
    effects.burst(soldier, { color = DUST, count = 8, seconds = 0.3 })
end)

on("dismissed", "soldier", function(soldier)
    effects.sound("refund")
    effects.caption(soldier, "+" .. soldier.cost, colors.gold)
end)

on("refused", function()
    effects.sound("refusal")
end)

on("fired", "unit", function(shooter)
    effects.sound(shooter.sound)
end)

on("hit", "shot", "unit", function(shot, unit, hit)
    effects.sound(shot.hit_sound)
    effects.burst(shot, { color = shot.color, count = 4 + math.floor(hit.damage / 8), speed = 55, seconds = 0.35 })
    if unit:is("princess") then
        effects.sound(unit.sound)
        fx.shake(3, 0.25)
    end
end)

on("hurt", "unit", function(unit, wound)
    effects.caption(unit, tostring(wound.damage), unit:is("dragon") and colors.gold or colors.bad)
    if unit.alive and wound.damage > 0 then
        unit.tint = "#ff9080"
        unit:cancel("flash_over")
        unit:after(content.look.flash_ticks, "flash_over")
    end
end)

on("flash_over", "unit", function(unit)
    unit.tint = nil
end)

on("healed", "unit", function(unit, healing)
    effects.caption(unit, "+" .. healing.life, colors.good)
end)

on("tended", "unit", "unit", function(healer, patient)
    effects.sound(healer.sound)
    healer.tended_tick = world.tick()
    effects.burst(patient, { color = { colors.good, colors.text }, count = 6, speed = 14, gravity = -60 })
end)

on("absorbed", "shot", function()
    effects.sound("thud")
end)

on("spent", "shot", function(shot, spent)
    if not spent.edge then
        effects.sound("thud")
        effects.burst(shot, { color = shot.color, count = 3, seconds = 0.2 })
    end
end)

on("clashed", "shot", "shot", function(_, loser)
    effects.sound("clash")
    effects.burst(loser, { color = loser.color, count = 4, size = 1, seconds = 0.25 })
end)

on("volley", "dragon", function(dragon)
    effects.sound("volley")
    effects.burst(dragon, { color = { dragon.color, colors.gold }, count = 24, speed = 110, seconds = 0.35 })
end)

on("leapt", "unit", function(unit, from)
    local sparks = { color = { colors.text, unit.color }, count = 24, speed = 70 }
    effects.sound("leap")
    fx.particles(from.x, from.y, sparks)
    effects.burst(unit, sparks)
end)

on("slain", "unit", function(unit)
    effects.sound(unit.death_sound)
    if unit:is("dragon") then
        world.spawn("bones", unit.x, unit.y)
        effects.burst(unit, { color = { unit.color, colors.gold }, count = 120, speed = 120, seconds = 1.2, size = 3 })
        fx.shake(6, 0.7)
    else
        world.spawn("grave", unit.x, unit.y)
        effects.burst(unit, { color = DUST, count = 14, gravity = 90 })
    end
end)

on("battle_ended", function(ending)
    effects.sound(ending.outcome)
end)

return effects
