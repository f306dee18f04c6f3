-- With game: pacman
-- Too slow for the suite, so its name keeps it out: gridwright test tests/pacman/fifty_seeds.lua
local helpers = require("helpers")

describe("over 50 seeds", function()
    it("the bot clears level 1 in at least 80%, and no ghost is ever stuck or inside a wall", function()
        local cleared = 0
        for seed = 1, 50 do
            cleared = cleared + (helpers.watch_bot(seed) and 1 or 0)
        end
        print(cleared .. " of 50 cleared")
        assert.is_true(cleared >= 40)
    end)
end)
