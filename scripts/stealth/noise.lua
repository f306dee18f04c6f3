-- How loud things are. The engine spreads the sound.
local lists = require("lib.lists")

local noise = {}

---@class StealthNoise: Cell
---@field volume integer
---@field data StealthNoiseData

---@class StealthNoiseData
---@field type "step"|"door"|"stone"|"shout"|"talk"
---@field words? string
---@field speaker? integer The id of the guard who spoke
---@field x? integer In a shout, where the thief was seen
---@field y? integer

---The volume of a move that ends on a cell.
---@param volume integer On a bare floor
---@param x integer
---@param y integer
---@return integer
function noise.of_step(volume, x, y)
    for _, ground in ipairs(world.all_at(x, y)) do
        volume = volume + (ground.step_volume or 0)
    end
    return math.max(0, volume)
end

---The guards who would hear a sound, and how it would spread.
---@param sound StealthNoise
---@return Entity[] guards
---@return Map map
function noise.listeners(sound)
    local map = world.sound_map(sound.x, sound.y, sound.volume)
    local guards = lists.filter(world.all("guard"), function(guard)
        return guard.hears and map:at(guard.x, guard.y) > 0
    end)
    return guards, map
end

---Makes a sound that is heard in the next tick, and shown as a wave.
---@param sound StealthNoise
function noise.make(sound)
    if sound.volume > 0 then
        world.sound(sound.x, sound.y, sound.volume, sound.data)
        emit("noise_made", sound)
    end
end

return noise
