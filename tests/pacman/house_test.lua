local grid = require("lib.grid")
local helpers = require("helpers")

local LIMITS = {
    { first = { 30, 60, 90 }, after_loss = { 7, 17, 32 } },
    { first = { 15, 30, 50 }, after_loss = { 7, 17, 32 } },
    { first = { 5, 15, 25 }, after_loss = { 3, 8, 13 } },
    { first = { 0, 0, 0 }, after_loss = { 0, 0, 0 } },
    { first = { 0, 0, 0 }, after_loss = { 0, 0, 0 } },
}

describe("the house", function()
    for level, limits in ipairs(LIMITS) do
        it(
            ("lets Pinky, Inky and Clyde out at %s dots on level %d"):format(table.concat(limits.first, ", "), level),
            function()
                helpers.play(level)
                assert.same(limits.first, helpers.dots_to_release())
            end
        )

        it(
            ("counts afresh to %s after a lost life on level %d"):format(table.concat(limits.after_loss, ", "), level),
            function()
                helpers.play(level)
                helpers.feed("dot", 20)
                helpers.lose_life()
                assert.same(limits.after_loss, helpers.dots_to_release())
            end
        )
    end

    it("goes back to the level's own limits on the next level", function()
        helpers.play()
        helpers.lose_life()
        helpers.leave_dots(1)
        helpers.feed("food")
        helpers.reach("playing")
        assert.same({ 15, 30, 50 }, helpers.dots_to_release())
    end)

    it("lets the next ghost out after every 4 seconds with no dot", function()
        helpers.play()
        helpers.peace()
        sim.tick(200)
        helpers.feed("dot")
        for _, kind in ipairs({ "pinky", "inky", "clyde" }) do
            assert.equal(240, helpers.ticks_to_status(world.first(kind), "leaving"))
        end
    end)

    it("sends each ghost out through the door, facing left", function()
        helpers.play(4)
        helpers.peace()
        for _, kind in ipairs({ "pinky", "inky", "clyde" }) do
            local ghost = world.first(kind)
            if ghost.status ~= "roaming" then
                helpers.ticks_to_status(ghost, "roaming")
            end
            assert.near(13.5, grid.position(ghost), 0.15)
            assert.same({ 14, "left" }, { ghost.y, ghost:going() })
        end
    end)

    it("does not shield Pac-Man from a ghost that comes out under him", function()
        helpers.play(4)
        helpers.only("pinky")
        helpers.park(13, 14)
        sim.tick(60)
        assert.equal(2, state.lives)
    end)
end)

describe("a mod's own dot limit", function()
    it("is not halved after a lost life on level 4", function()
        helpers.play(4)
        local clyde = world.first("clyde")
        clyde.leave_dots, state.lost_life_in_level = { 20 }, true
        assert.equal(20, require("pacman.house").dot_limit(clyde))
    end)
end)
