local helpers = {}

-- Runs ticks until `state.phase` is this, and returns how many.
function helpers.reach(phase, limit)
    return sim.tick_until(function()
        return state.phase == phase
    end, limit or 600)
end

-- Waits for the first choice on a known bridge.
function helpers.bridge(panes)
    helpers.reach("Play")
    state.panes = panes or { 0, 1, 1, 0, 1 }
end

function helpers.jump(holds)
    helpers.reach("Play")
    sim.tap((state.panes[state.level + 1] == 0) == holds and "left" or "right")
end

function helpers.win()
    for _ = 1, #state.panes do
        helpers.jump(true)
    end
    helpers.reach("Win")
end

function helpers.lose()
    for _ = 1, 3 do
        helpers.jump(false)
    end
    helpers.reach("Lost")
end

return helpers
