---@param noise { x: integer, y: integer, volume: integer }
---@return Entity? parrot The one who hears it loudest
local function listener(noise)
    if noise.volume <= 0 or world.count("parrot") == 0 then
        return nil
    end
    local map = world.sound_map(noise.x, noise.y, noise.volume)
    local best, loudest = nil, 0
    for _, parrot in ipairs(world.all("parrot")) do
        local volume = map:at(parrot.x, parrot.y)
        if volume > loudest then
            best, loudest = parrot, volume
        end
    end
    return best
end

-- The squawk takes the place of the move's own noise, so the outline and the hints allow for it.
override("stealth.moves", "of", function(of, ...)
    local move = of(...)
    local parrot = move and move.noise and listener(move.noise)
    if parrot then
        local data = { type = move.noise.data.type, squawk = true }
        move.noise = { x = parrot.x, y = parrot.y, volume = parrot.squawk_volume, data = data }
    end
    return move
end)

on("noise_made", function(noise)
    if type(noise.data) == "table" and noise.data.squawk then
        audio.play("squawk")
        fx.particles(noise.x, noise.y, { color = { "#ef4444", "#ffd23f", "#3b82f6" }, gravity = 40 })
    end
end)
