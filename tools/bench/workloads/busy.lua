-- Each entity has a field of its own, and a timer by which it thinks twice a second.

local WAYS = { "up", "down", "left", "right" }
local THINK_TICKS = 30

on("start", function()
    world.reset(1000, 1000)
    for _ = 1, content.size do
        local coin = world.spawn("coin", random(0, 999), random(0, 999), { thoughts = 0 })
        coin:after(random(THINK_TICKS), "think")
    end
end)

on("think", "coin", function(coin)
    coin.thoughts = coin.thoughts + 1
    coin:step(WAYS[random(4)])
    coin:after(THINK_TICKS, "think")
end)

on("tick", function()
    assert(world.tick() ~= state.fails_at, "the planted error")
end)
