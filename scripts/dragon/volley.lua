-- The ring of shots that a dragon fires each time it falls below another `volley_life`.
local directions = require("lib.directions")
local firing = require("dragon.firing")
local life = require("dragon.life")
local shots = require("dragon.shots")

local volley = {}

---A shot from every cell of every side, and one from each corner.
---@param dragon Entity
function volley.fire(dragon)
    for _, direction in ipairs(directions.eight) do
        for _, muzzle in ipairs(firing.muzzles(dragon, direction)) do
            shots.launch(dragon, muzzle.x, muzzle.y, direction)
        end
    end
    emit("volley", dragon)
end

on("hurt", "dragon", function(dragon)
    if not dragon.alive or not dragon.volley_life then
        return
    end
    -- Counting marks passed, and never counting back, keeps a dragon that mends from firing twice at one.
    local marks = math.ceil((life.full(dragon) - dragon.life) / dragon.volley_life) - 1
    if marks > (dragon.volleys or 0) then
        dragon.volleys = marks
        volley.fire(dragon)
    end
end)

return volley
