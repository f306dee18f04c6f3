local grid = require("lib.grid")
local helpers = require("helpers")
local maze = require("pacman.maze")

describe("Minty", function()
    local minty

    before_each(function()
        helpers.play()
        minty = world.first("minty")
    end)

    it("joins the four, and sets off from above the house", function()
        assert.equal(5, world.count("ghost"))
        assert.same({ 13.5, 8 }, { grid.position(minty) })
        sim.tick(10)
        assert.equal(15, minty.x)
    end)

    it("scatters to the middle of the top", function()
        assert.same({ 13, 0 }, helpers.target(minty))
    end)

    it("guards the energizer nearest to Pac-Man", function()
        state.mode = "chase"
        helpers.park(21, 23)
        assert.same({ 26, 26 }, helpers.target(minty))
        world.at(26, 26, "energizer"):remove()
        assert.same({ 26, 6 }, helpers.target(minty))
    end)

    it("guards the nearest dot once the energizers are gone", function()
        state.mode = "chase"
        maze.remove_all("energizer")
        helpers.park(2, 17)
        assert.same({ 6, 17 }, helpers.target(minty))
    end)

    it("pounces from five cells and no farther", function()
        state.mode = "chase"
        helpers.park(6, 8)
        minty:place(11, 8)
        assert.same({ 6, 8 }, helpers.target(minty))
        minty:place(12, 8)
        assert.same({ 1, 6 }, helpers.target(minty))
    end)

    it("costs a life", function()
        helpers.meet(minty)
        assert.equal(2, state.lives)
    end)

    it("is worth 3,200 as the fifth of a meal, and comes back", function()
        helpers.feed("energizer")
        for _, ghost in ipairs(world.all("ghost")) do
            helpers.meet(ghost)
        end
        assert.equal(50 + 200 + 400 + 800 + 1600 + 3200, state.score)
        helpers.peace()
        helpers.ticks_to_status(minty, "roaming")
        assert.is_nil(minty.frightened)
    end)

    it("has a line in the overlay", function()
        sim.tap("targets")
        assert.is_true(sim.shows("MINTY SCATTER 13,0"))
    end)
end)
