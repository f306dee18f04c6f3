-- With game: crates
local rules = require("crates.rules")

it("looks at 100,000 positions", function()
    sim.board([[
        ##########
        #    #  .#
        # $  #   #
        #  #   $ #
        #  #@ ## #
        # $      #
        #   ## $ #
        #.   #   #
        #.      .#
        ##########
    ]])
    local _, reason = sim.solve({ actions = { "up", "down", "left", "right" }, goal = rules.solved, limit = 100000 })
    assert.equal("limit", reason)
end)
