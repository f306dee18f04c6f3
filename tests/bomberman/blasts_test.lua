local helpers = require("helpers")

local function open_board(width, height)
    helpers.board((("."):rep(width) .. "\n"):rep(height))
end

describe("a blast", function()
    it("lights its own cell in the tick in which it is created", function()
        open_board(3, 1)
        helpers.blast(1, 0, 3)
        assert.board(".*.")
    end)

    it("spreads four ways", function()
        open_board(7, 7)
        helpers.blast(3, 3, 3)
        sim.tick(12)
        assert.board([[
            .......
            ...*...
            ...*...
            .*****.
            ...*...
            ...*...
            .......
        ]])
    end)

    it("keeps a vertical arm vertical", function()
        helpers.board("#.#\n...\n...\n...")
        helpers.blast(1, 0, 4)
        sim.tick(12)
        assert.board("#*#\n.*.\n.*.\n.*.")
        assert.equal("down", world.at(1, 3).direction)
    end)

    it("keeps a horizontal arm horizontal", function()
        helpers.board("...#\n....\n...#")
        helpers.blast(3, 1, 4)
        sim.tick(12)
        assert.board("...#\n****\n...#")
        assert.equal("left", world.at(0, 1).direction)
    end)

    it("lights the cell at distance d after 3d ticks, with d less power", function()
        open_board(5, 1)
        helpers.blast(0, 0, 4)
        for distance = 1, 3 do
            sim.tick(2)
            assert.is_nil(world.at(distance, 0))
            sim.tick()
            assert.equal(4 - distance, world.at(distance, 0, "flame").power)
        end
    end)

    it("of range 5 covers five cells, counting the centre", function()
        open_board(7, 1)
        helpers.blast(0, 0, 5)
        sim.tick(16)
        assert.board("*****..")
    end)

    it("lasts 16 ticks", function()
        open_board(1, 1)
        helpers.blast(0, 0, 1)
        sim.tick(16)
        assert.equal(1, world.count("flame"))
    end)

    it("is gone at 17", function()
        open_board(1, 1)
        helpers.blast(0, 0, 1)
        sim.tick(17)
        assert.equal(0, world.count("flame"))
    end)

    for name, blocker in pairs({ ["a hard block"] = "#", ["a bridge"] = "=", stairs = "H", water = "~" }) do
        it("is blocked by " .. name, function()
            helpers.board(".." .. blocker .. "..")
            helpers.blast(0, 0, 5)
            sim.tick(15)
            assert.board("**" .. blocker .. "..")
        end)
    end

    it("ends at the edge", function()
        open_board(4, 1)
        helpers.blast(0, 0, 2)
        sim.tick(9)
        assert.board("**..")
    end)

    it("is stopped by a soft block, which burns", function()
        helpers.always_drop(nil)
        helpers.board("..++.")
        helpers.blast(0, 0, 5)
        sim.tick(15)
        assert.board("***+.")
    end)

    it("reports a soft block as caught, and then as destroyed", function()
        helpers.board(".+")
        local block = world.first("soft_block")
        helpers.blast(0, 0, 2)
        sim.tick(3)
        assert.equal(block, sim.events("caught")[1].first)
        assert.equal(block, sim.events("destroyed")[1].first)
    end)

    it("is stopped by a power-up, which burns", function()
        open_board(4, 1)
        world.spawn("kick", 1, 0)
        helpers.blast(0, 0, 4)
        sim.tick(12)
        assert.board("**..")
    end)

    it("sees the board as it is when an arm gets there", function()
        helpers.board("..#...")
        helpers.blast(0, 0, 6)
        world.first("hard_block"):remove()
        world.spawn("hard_block", 4, 0)
        sim.tick(15)
        assert.board("****#.")
    end)

    it("catches whoever enters a burning cell", function()
        local bomber = helpers.board("@.")
        helpers.blast(1, 0, 1)
        helpers.walk("right", 3)
        assert.is_true(bomber.alive)
        helpers.walk("right", 1)
        assert.is_false(bomber.alive)
    end)

    it("has flames that know who made them", function()
        local bomber = helpers.board("@..")
        sim.tap("bomb")
        sim.tick(96)
        assert.equal(bomber, world.at(2, 0, "flame").owner)
    end)
end)
