-- A hound runs to where the loudest hiss came from, and chews up the bomb that it finds.
local brains = require("bomberman.brains")
local directions = require("lib.directions")
local effects = require("bomberman.effects")
local lists = require("lib.lists")
local movement = require("bomberman.movement")

local hounds = {}

---Sets `hound.quarry` to the loudest hiss of this tick that it has a way to.
---@param hound Entity
function hounds.listen(hound)
    local hisses = lists.filter(hound:heard(), function(sound)
        local is_hiss = type(sound.data) == "table" and sound.data.bomb
        return is_hiss and world.path(hound.x, hound.y, sound.x, sound.y, hound)
    end)
    local loudest = lists.least(hisses, function(sound)
        return -sound.volume
    end)
    -- Bombs hiss out of step, so a fainter one must not distract it from one that is still there.
    local quarry = hound.quarry
    if loudest and (not quarry or not quarry.bomb.alive or loudest.volume > quarry.volume) then
        hound.quarry = { x = loudest.x, y = loudest.y, volume = loudest.volume, bomb = loudest.data.bomb }
        if not quarry then
            emit("barked", hound)
        end
    end
end

---@param hound Entity
---@return Direction?
function brains.listening(hound)
    if hound.chewing then
        return nil
    elseif hound:going() and movement.to_centre(hound) then
        return hound:going()
    end
    local quarry = hound.quarry
    local path = quarry and quarry.bomb.alive and world.path(hound.x, hound.y, quarry.x, quarry.y, hound)
    if path and path[1] then
        return path[1]
    end
    hound.quarry = nil
    return brains.wandering(hound)
end

on("heard", "bloodhound", hounds.listen)

on("collide", "bloodhound", "grounded_bomb", function(hound, bomb)
    if not hound.chewing then
        hound.chewing = bomb
        hound:after(hound.chew_ticks, "chewed")
        effects.caption(hound, "Chomp")
    end
end)

on("chewed", "bloodhound", function(hound)
    local bomb = hound.chewing
    local x, y = directions.ahead(hound.x, hound.y, hound.facing)
    hound.chewing, hound.quarry = nil, nil
    if bomb.alive and bomb:is("grounded_bomb") and bomb.x == x and bomb.y == y then
        bomb:remove()
        emit("bomb_eaten", bomb, hound)
    end
end)

on("barked", "bloodhound", function(hound)
    audio.play("bark")
    effects.caption(hound, "Woof!")
end)

on("bomb_eaten", "bomb", function(bomb)
    audio.play("gulp")
    fx.particles(bomb.x, bomb.y, { color = content.look.colors.dim, speed = 25 })
end)

return hounds
