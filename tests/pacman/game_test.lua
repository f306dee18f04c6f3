local grid = require("lib.grid")
local helpers = require("helpers")
local score = require("pacman.score")

describe("a game", function()
    it("has three lives, and one more at 10,000 points", function()
        helpers.play()
        score.add(9980)
        helpers.feed("dot")
        assert.equal(3, state.lives)
        helpers.feed("dot")
        assert.equal(4, state.lives)
        score.add(20000)
        assert.equal(4, state.lives)
    end)

    it("takes a life for sharing a cell with a ghost, lines everyone up, and leaves eaten dots eaten", function()
        helpers.play()
        helpers.feed("dot", 35)
        sim.tick(60)
        local left = world.count("food")
        helpers.lose_life()
        assert.equal(2, state.lives)
        assert.equal(left, world.count("food"))
        assert.near(13.5, grid.position(world.first("pacman")), 0.13)
        assert.near(13.5, grid.position(world.first("blinky")), 0.13)
        assert.same({ 13.5, 17 }, { grid.position(world.first("pinky")) })
    end)

    it("takes one life for two ghosts at once", function()
        helpers.play()
        helpers.send(world.first("pinky"), 10, 20, "left")
        helpers.lose_life()
        assert.equal(2, state.lives)
    end)

    it("lets him fall at the very edge of the tunnel", function()
        local pacman = helpers.play()
        pacman:stop()
        pacman:place(27, 17, 0.5, 0)
        helpers.send(world.first("blinky"), 27, 17, "right")
        helpers.reach("dying")
        assert.same({ 27.5, 17 }, { grid.position(world.first("fallen_pacman")) })
    end)

    it("never lets Pac-Man and a ghost pass through each other", function()
        helpers.play(5)
        for eighths = 0, 15 do
            state.lives = 3
            local pacman, blinky = helpers.send(world.first("pacman"), 10, 20, "right"), helpers.only("blinky")
            helpers.send(blinky, 12, 20, "left")
            grid.place(blinky, 12 + eighths / 8, 20)
            sim.tick(20)
            assert.equal(2, state.lives)
            -- Both finish the tick in which they meet, which is 2.5 pixels between them.
            assert.is_true(grid.position(pacman) - grid.position(blinky) < 2.5 / 8)
            require("pacman.game").line_up()
            require("pacman.game").phases.go("playing")
            helpers.deliver_events()
        end
    end)

    it("advances to the same maze, full again, when all 244 dots are eaten", function()
        helpers.play()
        helpers.feed("dot", 240)
        helpers.feed("energizer", 3)
        assert.equal("playing", state.phase)
        helpers.feed("energizer")
        helpers.reach("ready")
        assert.same({ 2, 2600, 244 }, { state.level, state.score, world.count("food") })
    end)

    it("is won by clearing level 256, and not before", function()
        helpers.play(255)
        for _, next_phase in ipairs({ "playing", "ended" }) do
            assert.is_nil(world.outcome())
            helpers.leave_dots(1)
            helpers.feed("food")
            helpers.reach(next_phase)
        end
        assert.same({ "win", "closing" }, { world.outcome(), state.screen })
        assert.is_true(sim.shows("YOU WIN"))
    end)

    it("is lost with the last life", function()
        helpers.play()
        helpers.lose_life()
        helpers.lose_life()
        assert.is_nil(world.outcome())
        helpers.meet(world.first("blinky"))
        helpers.reach("ended")
        assert.same({ "loss", "closing" }, { world.outcome(), state.screen })
    end)
end)

describe("fruit", function()
    it("appears at (13.5, 20) after 70 dots and after 170, and stays 9 seconds", function()
        helpers.play()
        helpers.only(nil)
        helpers.peace()
        for _, dots in ipairs({ 70, 100 }) do
            helpers.feed("dot", dots - 1)
            assert.is_nil(world.first("fruit"))
            helpers.feed("dot")
            assert.is_not_nil(world.at(13, 20, "fruit"))
            assert.is_not_nil(world.at(14, 20, "fruit"))
            sim.tick(539)
            assert.is_not_nil(world.first("fruit"))
            sim.tick()
            assert.is_nil(world.first("fruit"))
        end
    end)

    it("is worth what its level says", function()
        local points = { 100, 300, 500, 500, 700, 700, 1000, 1000, 2000, 2000, 3000, 3000, 5000, 5000 }
        local names = {
            [100] = "cherry",
            [300] = "strawberry",
            [500] = "peach",
            [700] = "apple",
            [1000] = "melon",
            [2000] = "flagship",
            [3000] = "bell",
            [5000] = "key",
        }
        local pacman = helpers.play()
        helpers.only(nil)
        for level, worth in ipairs(points) do
            state.level, state.score = level, 0
            require("pacman.fruit").appear()
            assert.equal("fruit." .. names[worth], world.first("fruit").sprite)
            helpers.send(pacman, 12, 20, "right")
            sim.tick(20)
            assert.equal(worth, state.score)
        end
    end)

    it("goes with a lost life", function()
        helpers.play()
        helpers.feed("dot", 70)
        helpers.lose_life()
        assert.is_nil(world.first("fruit"))
    end)
end)
