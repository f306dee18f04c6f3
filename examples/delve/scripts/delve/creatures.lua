-- How creatures move, fight and think. The classes of minds are exported, so that saves can hold them.
local captions = require("lib.captions")
local class = require("vendor.class")
local directions = require("lib.directions")
local fog = require("lib.fog")
local tween = require("lib.tween")

local Hunter = class()
local Brute = class(Hunter)
local creatures = { minds = { Hunter = Hunter, Brute = Brute } }

---@type fun(victim: Entity, damage: integer) A turn that draws blood cannot be taken back.
function creatures.hurt(victim, damage)
    world.forget_checkpoints()
    victim.health = math.max(0, victim.health - damage)
    victim.tint, victim.gw_scale_y = "#ff5050", 0.6
    tween.to(victim, { tint = "#ffffff", gw_scale_y = 1 }, 16, { ease = "back_out" })
    captions.add(-damage, victim.x, victim.y, 30, victim.blood)
    fx.particles(victim.x, victim.y, { color = victim.blood, gravity = 120 })
    audio.play(victim.cry)
    emit(victim.health == 0 and "died" or "wounded", victim)
end

---@type fun(creature: Entity, direction: Direction) Steps, strikes a foe, or bumps what is in the way.
function creatures.move(creature, direction)
    local x, y = directions.ahead(creature.x, creature.y, direction)
    local other = world.at(x, y, "solid")
    creature.facing = x < creature.x and "left" or x > creature.x and "right" or creature.facing
    if not other then
        creature:place(x, y, { glide = true })
        for _, thing in ipairs(world.all_at(x, y, "underfoot")) do
            emit("tread", creature, thing)
        end
    elseif other:is(creature.foe) then
        creature.shift = { 7 * (x - creature.x), 7 * (y - creature.y) }
        tween.to(creature, { shift = { 0, 0 } }, 8)
        creatures.hurt(other, math.max(1, creature.power - (other.armour or 0)))
    else
        emit("bump", creature, other)
    end
end

---@type fun(self: table, monster: Entity, hero: Entity) Goes to where it last saw the hero.
function Hunter:act(monster, hero)
    if monster.smells_hero or fog.sees(monster.x, monster.y) then
        self.goal = { x = hero.x, y = hero.y }
    end
    local direction = self.goal and world.distance_map(self.goal, monster.walk):toward(monster.x, monster.y)
    if direction then
        creatures.move(monster, direction)
    end
end

---@type fun(self: table, monster: Entity, hero: Entity) Rears up in one turn, and hunts in the next.
function Brute:act(monster, hero)
    self.is_rearing = not self.is_rearing
    monster.gw_rotation = self.is_rearing and -15 or 0
    if not self.is_rearing then
        Hunter.act(self, monster, hero)
    end
end

on("moved", "hero", function(hero)
    fog.look(hero, hero.sight_cells, { floor = state.depth, hides = "monster", dim = 0.55 })
    for _, monster in ipairs(world.all("monster")) do
        if monster.health > 0 and hero.health > 0 then
            monster.mind = monster.mind or creatures.minds[monster.thinks_as]()
            monster.mind:act(monster, hero)
        end
    end
end)

on("tread", "*", "spikes", function(creature, spikes)
    creatures.hurt(creature, spikes.power)
end)

-- The match holds a tween, and so the local function that one calls at its end needs a name.
local vanish = storable("vanish", function(shade)
    shade:remove()
end)

on("died", "monster", function(monster)
    local shade = world.spawn("shade", monster.x, monster.y, world.fields(monster))
    shade.sprite, shade.scale, shade.facing = monster.sprite, monster.scale, monster.facing
    tween.to(shade, { gw_scale_x = 0, gw_scale_y = 2 }, 16, { ease = "quad_in", done = vanish })
    world.spawn(monster.leaves, monster.x, monster.y)
    monster:remove()
end)

return creatures
