-- Helpers for the modes of skill.
local phases = require("bridge.phases")

local runs = {}

-- Waits until a choice would count.
function runs.ready()
    sim.tick_until(function()
        return state.phase == "Play" and not state.storm
    end, 1000)
end

function runs.start(mode)
    phases.start(mode)
    sim.tick()
end

function runs.jump(holds)
    runs.ready()
    sim.tap((state.panes[state.level + 1] == 0) == holds and "left" or "right")
end

function runs.reach(phase)
    sim.tick_until(function()
        return state.phase == phase
    end, 1000)
end

-- Crosses this bridge without a fall.
function runs.cross()
    for _ = 1, #state.panes do
        runs.jump(true)
    end
    runs.reach("Win")
end

function runs.lose()
    for _ = 1, state.lives do
        runs.jump(false)
    end
    runs.reach("Lost")
end

-- Goes to a later bridge as if those before it had paid nothing.
function runs.skip_to(number)
    runs.cross()
    state.run.bridge, state.run.crossed = number - 1, number - 1
    sim.tap("confirm")
end

return runs
