-- Save this file while you play, and the change shows at once.
local directions = require("lib.directions")

-- Whatever changes belongs in `state`, so that it survives a reload, a save and a rewind.
on("start", function()
    state.score = 0
    world.load(content.level)
end)

-- The hero keeps going, and turns at the centre of a cell.
---@param hero Entity
local function steer(hero)
    local way = directions.held()
    if way and hero:can_step(way) then
        hero:go(way)
    end
end

on("arrive", "hero", steer)

on("tick", "hero", function(hero)
    if not hero:going() then
        steer(hero)
    end
end)

on("collide", "hero", "coin", function(_, coin)
    state.score = state.score + coin.points
    coin:remove()
    audio.play("coin")
    fx.particles(coin.x, coin.y, { color = "#ffd23f" })
    if world.count("coin") == 0 then
        world.finish("win")
    end
end)

on("draw", function()
    draw.text("Score " .. state.score, 4, 4)
    if world.outcome() then
        local verdict = world.outcome() == "win" and "You win!" or "Game over."
        draw.text(verdict .. " F2 restarts.", 204, 4, { align = "right", color = "#ffd23f" })
    end
end)
