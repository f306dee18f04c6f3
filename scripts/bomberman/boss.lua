-- A boss prowls like any monster, and then leaps at a bomber. Where it lands, a blast goes off.
local lists = require("lib.lists")

local boss = {}

---The entry of its `phases` for the health that it has left.
---@param monster Entity
---@return table
function boss.phase(monster)
    local current = monster.phases[1]
    for _, phase in ipairs(monster.phases) do
        if monster.health <= phase.from_health then
            current = phase
        end
    end
    return current
end

---The cell to come down on: that of a bomber, or else its own.
---@param monster Entity
---@return Entity|Cell
function boss.target(monster)
    local prey = lists.filter(world.all("bomber"), function(bomber)
        return not world.at(bomber.x, bomber.y, "block")
    end)
    return lists.pick(prey) or monster
end

---In the air it is no `monster`, and is already in the cell on which it will land.
---@param monster Entity
function boss.leap(monster)
    local phase, target = boss.phase(monster), boss.target(monster)
    monster.leap = { x = monster.x, y = monster.y, ticks = phase.flight_ticks, range = phase.range }
    monster.tags, monster.brain, monster.hidden = { "lair_boss", "actor" }, "still", true
    monster.leaps = (monster.leaps or 0) + 1
    monster:stop()
    monster:place(target.x, target.y)
    monster:after(phase.flight_ticks, "boss_fell")
    emit("boss_leapt", monster)
end

---Calls one more of its `minion`, up to the number of its phase.
---@param monster Entity
function boss.summon(monster)
    if world.count(monster.minion) < boss.phase(monster).minions then
        world.spawn(monster.minion, monster.x, monster.y, { spawn_invincible_ticks = monster.minion_safe_ticks })
    end
end

---@param monster Entity
function boss.land(monster)
    local phase, x, y, range = boss.phase(monster), monster.x, monster.y, monster.leap.range
    monster.leap, monster.tags, monster.brain, monster.hidden = nil, nil, nil, nil
    world.blast("flame", x, y, range, { owner = monster, tint = monster.color })
    emit("blast_started", monster, monster, { x = x, y = y, power = range })
    if monster.leaps < phase.leaps then
        monster:after(monster.bounce_ticks, "boss_crouched")
    else
        monster.leaps = nil
        boss.summon(monster)
        monster:after(phase.prowl_ticks, "boss_crouched")
    end
end

on("spawn", "lair_boss", function(monster)
    if monster.alive then
        monster:after(boss.phase(monster).prowl_ticks, "boss_crouched")
    end
end)

on("boss_crouched", "lair_boss", function(monster)
    if state.frozen then
        monster:after(boss.phase(monster).prowl_ticks, "boss_crouched")
    else
        boss.leap(monster)
    end
end)

on("boss_fell", "lair_boss", boss.land)

return boss
