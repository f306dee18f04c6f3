local helpers = require("helpers")

describe("an energizer", function()
    local blinky

    before_each(function()
        helpers.play()
        helpers.peace()
        blinky = world.first("blinky")
    end)

    it("frightens for the seconds that its level says", function()
        local seconds = { 6, 5, 4, 3, 2, 5, 2, 2, 1, 5, 2, 1, 1, 3, 1, 1, 0, 1, 0, 0 }
        helpers.only("blinky")
        for level, length in ipairs(seconds) do
            state.level = level
            world.spawn("energizer", 1, 1)
            helpers.feed("energizer")
            local ticks = 0
            while blinky.frightened do
                sim.tick()
                ticks = ticks + 1
            end
            assert.equal(length * 60, ticks, "level " .. level)
        end
    end)

    for level, flashes in pairs({ [1] = 5, [5] = 5, [9] = 3 }) do
        it(("makes ghosts flash %d times on level %d"):format(flashes, level), function()
            state.level = level
            helpers.feed("energizer")
            local count, was = 0, false
            while blinky.frightened do
                sim.tick()
                local pale = blinky.sprite == "ghosts.flashing"
                count, was = count + (pale and not was and 1 or 0), pale
            end
            assert.equal(flashes, count)
            assert.equal("ghosts.blinky", blinky.sprite)
        end)
    end

    for level, frightened in pairs({ [1] = true, [17] = false }) do
        it(frightened and "reverses the ghosts" or "only reverses the ghosts at 0 seconds", function()
            state.level = level
            helpers.send(blinky, 4, 32, "right")
            helpers.feed("energizer")
            sim.tick(15)
            assert.equal("left", blinky:going())
            assert.equal(frightened, blinky.frightened == true)
        end)
    end

    it("does not reverse them when it wears off", function()
        helpers.feed("energizer")
        sim.tick(358)
        helpers.send(blinky, 4, 32, "right")
        sim.tick(20)
        assert.is_nil(blinky.frightened)
        assert.equal("right", blinky:going())
    end)

    it("makes ghosts worth 200, 400, 800 and 1,600, and the next starts again at 200", function()
        helpers.feed("energizer")
        for index, points in ipairs({ 200, 400, 800, 1600 }) do
            local before = state.score
            helpers.meet(world.all("ghost")[index])
            assert.equal(points, state.score - before)
        end
        helpers.peace()
        helpers.ticks_to_status(blinky, "roaming")
        helpers.feed("energizer")
        helpers.meet(blinky)
        assert.equal(50 + 3000 + 50 + 200, state.score)
        assert.equal(3, state.lives)
    end)

    it("saves Pac-Man from a ghost that stands on it", function()
        helpers.send(world.first("pacman"), 1, 5, "down")
        blinky:place(1, 6)
        blinky:stop()
        sim.tick(5)
        assert.same({ 250, 3 }, { state.score, state.lives })
    end)

    it("makes ghosts turn at random, but never back", function()
        helpers.feed("energizer")
        blinky:place(6, 8)
        local taken = {}
        for _ = 1, 60 do
            taken[require("pacman.ghosts").choose(blinky, "right")] = true
        end
        assert.same({ up = true, down = true, right = true }, taken)
    end)
end)

describe("an eaten ghost", function()
    local blinky

    before_each(function()
        helpers.play()
        blinky = helpers.only("blinky")
        helpers.feed("energizer")
        helpers.meet(blinky)
    end)

    it("is harmless eyes, which aim for the cell above the door and ignore energizers", function()
        helpers.feed("energizer")
        sim.tick()
        assert.same({ 3, "ghosts.eyes" }, { state.lives, blinky.sprite })
        assert.same({ 13, 14 }, helpers.target(blinky))
    end)

    it("comes out whole and dangerous while the fright still lasts", function()
        helpers.peace()
        helpers.ticks_to_status(blinky, "leaving")
        assert.equal(17, blinky.y)
        helpers.ticks_to_status(blinky, "roaming")
        assert.is_true(require("pacman.fright").active())
        helpers.meet(blinky)
        assert.equal(2, state.lives)
    end)

    it("finds the door from every cell and heading", function()
        local directions, ghosts = require("lib.directions"), require("pacman.ghosts")
        local homeward = {}
        for _, cell in ipairs(world.distance_map(blinky, blinky):cells()) do
            for _, first_heading in ipairs(directions.four) do
                local x, y, heading, trail = cell.x, cell.y, first_heading, {}
                while not world.at(x, y + 1, "door") and not homeward[x .. heading .. y] do
                    assert.is_nil(trail[x .. heading .. y], "the eyes go round in a circle")
                    trail[x .. heading .. y] = true
                    blinky:place(x, y)
                    heading = ghosts.choose(blinky, heading)
                    x, y = directions.ahead(x, y, heading)
                    x = x % 28
                end
                for step in pairs(trail) do
                    homeward[step] = true
                end
            end
        end
    end)
end)
