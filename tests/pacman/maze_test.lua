local grid = require("lib.grid")
local helpers = require("helpers")

describe("the maze", function()
    before_each(function()
        helpers.play()
    end)

    it("fills rows 3 to 33 of a screen of 28 by 36 cells of 8 pixels, at 60 ticks a second", function()
        assert.same({ 28, 36 }, { world.width(), world.height() })
        assert.same(
            { 224, 288, 8, 60 },
            { content.game.screen[1], content.game.screen[2], content.game.cell_pixels, content.game.ticks_per_second }
        )
        local walls = world.all("wall")
        assert.same({ 3, 33 }, { walls[1].y, walls[#walls].y })
    end)

    it("has 240 dots and 4 energizers, all within Pac-Man's reach", function()
        assert.equal(240, world.count("dot"))
        assert.equal(4, world.count("energizer"))
        local pacman = world.first("pacman")
        local steps = world.distance_map(pacman, pacman)
        for _, food in ipairs(world.all("food")) do
            assert.is_not_nil(steps:at(food.x, food.y))
        end
    end)

    it("is the same on the left and on the right", function()
        for _, selector in ipairs({ "wall", "door", "dot", "energizer" }) do
            for _, thing in ipairs(world.all(selector)) do
                assert.is_not_nil(world.at(27 - thing.x, thing.y, selector))
            end
        end
    end)

    it("starts everyone in their places", function()
        local starts = {
            pacman = { 13.5, 26 },
            blinky = { 13.5, 14 },
            pinky = { 13.5, 17 },
            inky = { 11.5, 17 },
            clyde = { 15.5, 17 },
        }
        for kind, start in pairs(starts) do
            assert.same(start, { grid.position(world.first(kind)) }, kind)
            assert.equal(kind ~= "pacman", world.first(kind):is("ghost"))
        end
        assert.equal("left", world.first("pacman"):going())
        assert.equal("left", world.first("blinky"):going())
    end)

    it("keeps Pac-Man out of the house", function()
        helpers.only(nil)
        local pacman = helpers.park(13, 14)
        sim.hold("down")
        sim.tick(20)
        assert.same({ 13, 14 }, { grid.position(pacman) })
    end)

    for _, kind in ipairs({ "pacman", "blinky" }) do
        it("wraps " .. kind .. " through the tunnel both ways", function()
            helpers.peace()
            local mover = helpers.send(world.first(kind), 0, 17, "left")
            sim.tick(16)
            assert.is_true(mover.x >= 26)
            helpers.send(mover, 27, 17, "right")
            sim.tick(16)
            assert.is_true(mover.x <= 1)
        end)
    end
end)
