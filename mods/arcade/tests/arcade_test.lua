local helpers = require("helpers")

describe("the arcade mod", function()
    for level, seconds in pairs({
        [1] = { 7, 20, 7, 20, 5, 20, 5 },
        [2] = { 7, 20, 7, 20, 5, 1033, 1 / 60 },
        [5] = { 5, 20, 5, 20, 5, 1037, 1 / 60 },
    }) do
        it("has chases of 20 seconds on level " .. level, function()
            helpers.play(level)
            helpers.assert_waves(seconds)
        end)
    end

    for level, limits in ipairs({ { 0, 30, 90 }, { 0, 0, 50 }, { 0, 0, 0 }, { 0, 0, 0 } }) do
        it(("lets ghosts out at %s dots on level %d"):format(table.concat(limits, ", "), level), function()
            helpers.play(level)
            assert.same(limits, helpers.dots_to_release())
        end)

        it("lets ghosts out at 7, 17, 32 dots after a lost life on level " .. level, function()
            helpers.play(level)
            helpers.lose_life()
            assert.same({ 7, 17, 32 }, helpers.dots_to_release())
        end)
    end

    for level, seconds in pairs({ [4] = 4, [5] = 3 }) do
        it(("lets a ghost out after %d seconds with no dot on level %d"):format(seconds, level), function()
            helpers.play(level)
            helpers.lose_life()
            helpers.peace()
            assert.equal(seconds * 60, helpers.ticks_to_status(world.first("pinky"), "leaving"))
        end)
    end

    it("keeps fruit for 9 to 10 seconds", function()
        helpers.play()
        local shortest, longest = math.huge, 0
        for _ = 1, 500 do
            require("pacman.fruit").appear()
            local ticks = world.first("fruit"):ticks_left("fruit_spoiled")
            shortest, longest = math.min(shortest, ticks), math.max(longest, ticks)
        end
        assert.same({ 540, 600 }, { shortest, longest })
    end)
end)
