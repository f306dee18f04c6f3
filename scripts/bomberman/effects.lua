-- Particles, shake, and short animations of what has left the board. Nothing here changes a rule.
local captions = require("lib.captions")
local grid = require("lib.grid")
local lists = require("lib.lists")
local scenery = require("bomberman.scenery")

local effects = {}

local look, colors = content.look, content.look.colors
local LAYER, PUFF_FRAMES = 9, 5
local SPIN = { "down", "left", "up", "right" }

---@param sort string A key of `effects.painters`
---@param place Entity
---@param ticks integer
---@param effect table
local function add(sort, place, ticks, effect)
    local now = world.tick()
    effect.sort, effect.x, effect.y = sort, grid.position(place)
    effect.from_tick, effect.ticks = now, ticks
    state.effects = lists.filter(state.effects or {}, function(other)
        return other.from_tick + other.ticks >= now
    end)
    table.insert(state.effects, effect)
end

---Floats a few words up from an entity.
---@param place Entity
---@param text string
---@param color? Color
function effects.caption(place, text, color)
    local x, y = grid.position(place)
    captions.add(text, x, y, look.caption_ticks, color or colors.text)
end

---Each takes the effect, its cell's top left corner, and how far along it is from 0 to 1.
---@type table<string, fun(effect: table, x: number, y: number, done: number)>
effects.painters = {
    puff = function(_, x, y, done)
        draw.sprite("bombs.puff", x, y, { frame = math.floor(done * PUFF_FRAMES) + 1 })
    end,
    defeat = function(effect, x, y, done)
        local scale, facing = 1.2 - done * done, SPIN[math.floor(done * 12) % #SPIN + 1]
        local tint = draw.mix("#ffffff", "#50486000", done * done)
        local top = y + 8 - 10 * scale - math.sin(done * math.pi) * 14
        draw.sprite(effect.sprite, x + 8 - 8 * scale, top, { frame = 1, facing = facing, scale = scale, tint = tint })
    end,
}

on("draw", function()
    draw.layer(LAYER)
    for _, effect in ipairs(state.effects or {}) do
        local done = math.max(0, draw.time() - effect.from_tick) / effect.ticks
        if done < 1 then
            local x, y = draw.cell(effect.x, effect.y)
            effects.painters[effect.sort](effect, x, y, done)
        end
    end
    captions.draw({ shadow = colors.ink })
end)

on("board_changed", function()
    state.effects = nil
    captions.clear()
end)

on("blast_started", function(blast)
    fx.shake(1 + blast.power / 4, 0.2)
    fx.particles(blast.x, blast.y, { color = colors.fire, count = 18, speed = 80, seconds = 0.45 })
end)

on("destroyed", "soft_block", function(block)
    add("puff", block, look.crumble_ticks, {})
    fx.particles(block.x, block.y, { color = scenery.theme().rubble, count = 12, speed = 55, gravity = 170 })
end)

on("destroyed", "powerup", function(powerup)
    add("puff", powerup, look.crumble_ticks, {})
end)

on("destroyed", "actor", function(actor)
    local color = actor.seat and look.seats[actor.seat].color or actor.color
    add("defeat", actor, look.defeat_ticks, { sprite = actor.sprite })
    fx.particles(actor.x, actor.y, { color = color, count = 24, speed = 70, seconds = 0.7, gravity = 90 })
end)

on("hurt", "actor", function(actor)
    if actor.alive then
        effects.caption(actor, "Ouch!", colors.alarm)
    end
end)

on("scored", "actor", "actor", function(_, victim, scored)
    effects.caption(victim, tostring(scored.points), colors.gold)
end)

on("powerup_taken", "bomber", "powerup", function(_, powerup)
    effects.caption(powerup, powerup.title or powerup.kind, powerup.harmful and colors.alarm or nil)
    fx.particles(powerup.x, powerup.y, { color = { colors.text, colors.gold }, size = 1, speed = 45 })
end)

on("block_fell", "hard_block", function(block)
    fx.shake(1, 0.1)
    fx.particles(block.x, block.y, { color = colors.dim, count = 8, seconds = 0.3 })
end)

on("landed", "bomb", function(bomb)
    fx.particles(bomb.x, bomb.y + 0.4, { color = colors.dim, count = 6, speed = 25, seconds = 0.3 })
end)

on("teleported", "bomber", "arena_teleport", function(bomber, pad)
    for _, place in ipairs({ bomber, pad }) do
        fx.particles(place.x, place.y, { color = { pad.color, colors.text }, count = 14, seconds = 0.4 })
    end
end)

on("destroyed", "lair_boss", function(boss)
    fx.shake(5, 0.8)
    fx.particles(boss.x, boss.y, { color = colors.fire, count = 90, speed = 130, seconds = 1.4 })
end)

on("exit_opened", "exit", function(exit)
    effects.caption(exit, "Exit", colors.gold)
    fx.particles(exit.x, exit.y, { color = colors.fire, count = 30, seconds = 1 })
end)

return effects
