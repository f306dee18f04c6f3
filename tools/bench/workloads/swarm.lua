-- Walkers step at random, bump into each other, and send the coins that they find elsewhere.
local DIRECTIONS = { "up", "right", "down", "left" }
local side = math.ceil(math.sqrt(10 * content.size))

on("start", function()
    state.bumps, state.coins = 0, 0
    world.reset(side, side)
end)

on("grow", function(batch)
    for _, kind in ipairs({ "walker", "coin" }) do
        while world.count(kind) < batch.up_to do
            local x, y = random(side) - 1, random(side) - 1
            if not world.at(x, y, kind) then
                world.spawn(kind, x, y)
            end
        end
    end
end)

on("tick", "walker", function(walker)
    walker:step(DIRECTIONS[random(4)])
end)

on("collide", "walker", function(_, hit)
    if hit.blocked then
        state.bumps = state.bumps + 1
    end
end)

on("collide", "walker", "coin", function(_, coin)
    state.coins = state.coins + 1
    coin:place(random(side) - 1, random(side) - 1)
end)
