local rules = require("crates.rules")

local MOVES = { "up", "down", "left", "right" }

describe("the solver", function()
    for number, level in ipairs(content.levels) do
        it("finds a way through level " .. number, function()
            world.load(level)
            local way = assert(sim.solve({ actions = MOVES, goal = rules.solved }))
            for _, move in ipairs(way) do
                sim.tap(move)
            end
            assert.equal(1, #sim.events("solved"))
        end)
    end

    it("proves that a crate in a corner is lost", function()
        sim.board([[
            #####
            #$ .#
            # @ #
            #####
        ]])
        local way, reason = sim.solve({ actions = MOVES, goal = rules.solved })
        assert.is_nil(way)
        assert.equal("unsolvable", reason)
    end)
end)
