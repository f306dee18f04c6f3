local grid = require("lib.grid")
local helpers = require("helpers")

describe("Pac-Man", function()
    local pacman

    before_each(function()
        pacman = helpers.play()
        helpers.only(nil)
    end)

    it("stops at a wall", function()
        sim.tick(100)
        assert.same({ 6, 26 }, { grid.position(pacman) })
    end)

    it("remembers a tap, and turns as soon as that way is open", function()
        sim.tap("down")
        sim.tick(70)
        assert.same({ 9, 29 }, { pacman.x, pacman.y })
    end)

    it("cuts a corner by up to 4 pixels", function()
        helpers.clear_row(26)
        helpers.clear_row(25)
        helpers.send(pacman, 13, 26, "left")
        sim.hold("up")
        sim.tick(4)
        assert.same({ 12.5, 26 }, { grid.position(pacman) })
        sim.tick(2)
        assert.same({ 12.25, 25.75 }, { grid.position(pacman) })
        sim.tick(2)
        assert.same({ 12, 25.5 }, { grid.position(pacman) })
    end)

    it("reverses between two cells", function()
        sim.tick(2)
        sim.tap("right")
        assert.same({ 13.375, 26 }, { grid.position(pacman) })
    end)

    it("reverses just after a corner", function()
        helpers.send(pacman, 1, 32, "up")
        sim.tick(2)
        sim.tap("down")
        assert.same({ 1, 31.875 }, { grid.position(pacman) })
    end)

    it("scores 10 for a dot and pauses one tick, about a tenth of his speed", function()
        helpers.send(pacman, 1, 32, "right")
        assert.equal(10 * (8 + 1), helpers.ticks_to(pacman, 11, 32))
        assert.equal(100, state.score)
    end)

    it("scores 50 for an energizer and pauses three ticks", function()
        helpers.send(pacman, 1, 5, "down")
        sim.tick(4)
        assert.equal(50, state.score)
        sim.tick(3)
        assert.same({ 1, 5.5 }, { grid.position(pacman) })
        sim.tick()
        assert.is_true(select(2, grid.position(pacman)) > 5.5)
    end)

    it("is steered by the four triangles between the screen's diagonals", function()
        local points = {
            { 112, 20, "up" },
            { 20, 144, "left" },
            { 112, 270, "down" },
            { 200, 144, "right" },
            { 56, 70, "up" },
            { 56, 74, "left" },
            { 168, 218, "down" },
            { 168, 214, "right" },
        }
        for _, point in ipairs(points) do
            sim.click(point[1], point[2])
            assert.equal(point[3], pacman.wanted)
        end
    end)

    it("follows a dragged finger, but not a pointer that only hovers", function()
        sim.point(200, 144, false)
        sim.tick()
        assert.equal("left", pacman:going())
        sim.point(20, 144, true)
        sim.tick()
        sim.point(200, 144, true)
        sim.tick()
        assert.equal("right", pacman:going())
    end)
end)
