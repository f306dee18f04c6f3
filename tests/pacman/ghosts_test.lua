local ghosts = require("pacman.ghosts")
local helpers = require("helpers")

describe("a ghost", function()
    local blinky

    local function way(x, y, heading, target_x, target_y)
        blinky:place(x, y)
        blinky.scatter_target = { x = target_x, y = target_y }
        return ghosts.choose(blinky, heading)
    end

    before_each(function()
        helpers.play()
        blinky = world.first("blinky")
    end)

    it("takes the open way whose next cell is nearest its target, but never goes back", function()
        assert.equal("down", way(6, 8, "right", 7, 20))
        assert.equal("right", way(6, 8, "right", 20, 9))
        assert.equal("down", way(6, 8, "right", 0, 9))
    end)

    it("breaks ties up, left, down, right", function()
        assert.equal("up", way(6, 8, "left", 6, 8))
        assert.equal("left", way(6, 8, "down", 6, 8))
        assert.equal("down", way(6, 8, "right", 9, 11))
    end)

    it("may not turn up at four cells unless it is frightened or eaten", function()
        for _, cell in ipairs({ { 12, 14 }, { 15, 14 }, { 12, 26 }, { 15, 26 } }) do
            blinky.status, blinky.frightened = "roaming", nil
            assert.equal("left", way(cell[1], cell[2], "left", cell[1], 0))
            blinky.frightened = true
            assert.same({ "up", "left" }, ghosts.ways(blinky, "left"))
            blinky.status, blinky.frightened = "returning", nil
            assert.same({ "up", "left" }, ghosts.ways(blinky, "left"))
        end
    end)

    it("scatters to its own corner", function()
        for kind, corner in pairs({ blinky = { 25, 0 }, pinky = { 2, 0 }, inky = { 27, 34 }, clyde = { 0, 34 } }) do
            assert.same(corner, helpers.target(helpers.send(world.first(kind), 6, 8, "left")))
        end
    end)
end)

describe("in a chase", function()
    local function target(kind, facing, x, y)
        helpers.park(6, 23, facing)
        return helpers.target(helpers.send(world.first(kind), x or 21, y or 8, "left"))
    end

    before_each(function()
        helpers.play()
        state.mode = "chase"
    end)

    it("Blinky aims at Pac-Man's cell", function()
        assert.same({ 6, 23 }, target("blinky", "up"))
    end)

    it("Pinky aims four cells ahead, and four to the left too when Pac-Man faces up", function()
        assert.same({ 2, 23 }, target("pinky", "left"))
        assert.same({ 10, 23 }, target("pinky", "right"))
        assert.same({ 6, 27 }, target("pinky", "down"))
        assert.same({ 2, 19 }, target("pinky", "up"))
    end)

    it("Inky aims at the end of a line from Blinky through two cells ahead of Pac-Man", function()
        world.first("blinky"):place(9, 20)
        assert.same({ 7, 26 }, target("inky", "right"))
        assert.same({ 3, 30 }, target("inky", "down"))
        assert.same({ -1, 22 }, target("inky", "up"))
    end)

    it("Clyde aims at Pac-Man from 8 cells or more, and else at his corner", function()
        assert.same({ 6, 23 }, target("clyde", "left", 6, 15))
        assert.same({ 0, 34 }, target("clyde", "left", 6, 16))
        assert.same({ 0, 34 }, target("clyde", "left", 12, 26))
    end)

    it("a mod steers a ghost by overriding one function", function()
        override("pacman.targeting", "blinky", function()
            return 6, 34
        end)
        local blinky = helpers.send(world.first("blinky"), 7, 8, "left")
        sim.tick(12)
        assert.equal("down", blinky:going())
    end)
end)

describe("Blinky's boosts", function()
    it("come when the level's number of dots is left, and at half of that", function()
        local modes = require("pacman.modes")
        local firsts = { 20, 30, 40, 40, 40, 50, 50, 50, 60, 60, 60, 80, 80, 80, 100, 100, 100, 100, 120, 120 }
        helpers.play()
        for left = 121, 9, -1 do
            helpers.leave_dots(left)
            for level, first in ipairs(firsts) do
                state.level = level
                local expected = (left <= first and 1 or 0) + (left * 2 <= first and 1 or 0)
                assert.equal(expected, modes.boost(world.first("blinky")))
            end
        end
    end)

    it("make him chase during scatter", function()
        helpers.play()
        helpers.park(6, 23)
        helpers.leave_dots(21)
        assert.same({ 25, 0 }, helpers.target(world.first("blinky")))
        helpers.leave_dots(20)
        assert.same({ 6, 23 }, helpers.target(world.first("blinky")))
    end)
end)
