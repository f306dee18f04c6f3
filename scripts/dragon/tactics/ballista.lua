-- The princess's work in a mission: she carries bolts from the racks to a ballista.
local campaign = require("dragon.campaign")
local life = require("dragon.life")
local lists = require("lib.lists")
local targeting = require("dragon.targeting")

local ballista = {}

---Lays a bolt on the next rack in turn.
function ballista.supply()
    local racks = world.all("rack")
    local rack = racks[state.bolts.supplied % math.max(1, #racks) + 1]
    state.bolts.supplied = state.bolts.supplied + 1
    if rack then
        emit("supplied", world.spawn("siege_bolt", rack.x, rack.y))
    end
end

---A bolt never misses and ignores armour. It also calls off the attack that the dragon has warned of.
---@param engine Entity
function ballista.fire(engine)
    local dragon, rules = targeting.of_soldier(engine), content.tactics.ballista
    if not dragon then
        return
    end
    local broken = dragon.warning and dragon.warning.attack
    dragon.warning, dragon.rest_ticks = nil, rules.stun_ticks
    state.bolts.due_ticks = rules.supply_ticks
    emit("harpooned", engine, dragon, { broken = broken })
    -- An attacker is always a unit.
    life.hurt(dragon, rules.damage, state.princess)
end

---@return Entity? place Where the princess is needed now: at the bolt, or with it at the nearest ballista
function ballista.errand()
    local princess = state.princess
    if not princess.has_bolt then
        return world.first("siege_bolt")
    end
    return lists.least(world.all("siege_ballista"), function(engine)
        return math.abs(engine.x - princess.x) + math.abs(engine.y - princess.y)
    end)
end

---@param princess Entity
function ballista.work(princess)
    local bolt, engine =
        world.at(princess.x, princess.y, "siege_bolt"), world.at(princess.x, princess.y, "siege_ballista")
    if bolt then
        bolt:remove()
        princess.has_bolt = true
        emit("fetched", princess)
    elseif engine and princess.has_bolt then
        princess.has_bolt = nil
        ballista.fire(engine)
    end
end

override("dragon.campaign", "load", function(previous, name)
    previous(name)
    state.bolts = campaign.is_tactics() and { supplied = 0, due_ticks = 1 } or nil
end)

on("tick", function()
    if not campaign.in_mission() or state.halt then
        return
    end
    if state.bolts.due_ticks > 0 then
        state.bolts.due_ticks = state.bolts.due_ticks - 1
        if state.bolts.due_ticks == 0 then
            ballista.supply()
        end
    end
    if state.princess.alive then
        ballista.work(state.princess)
    end
end)

return ballista
