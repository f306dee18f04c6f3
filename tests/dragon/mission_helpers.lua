local army = require("dragon.army")
local battle = require("dragon.battle")
local helpers = require("helpers")

local missions = {}

-- Starts the Pasture with soldiers by cell. Its perches are E7 to F8 and N7 to O8, and the princess is on J19.
function missions.start(soldiers, level)
    helpers.place(level or "mission_pasture")
    army.clear()
    state.points = 1000
    local placed = {}
    for cell, kind in pairs(soldiers) do
        assert.is_nil(army.add(kind, cell))
        placed[cell] = world.all("soldier")[world.count("soldier")]
    end
    battle.start()
    return placed, state.dragons[1]
end

-- The same, with a dragon that begins no attack by itself.
function missions.calm(soldiers, level)
    local placed, dragon = missions.start(soldiers, level)
    dragon.rest_ticks = 100000
    return placed, dragon
end

return missions
