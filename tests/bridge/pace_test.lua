local helpers = require("helpers")

local function sides_jumped()
    local sides = ""
    for _, jump in ipairs(sim.events("jumped")) do
        sides = sides .. jump.side
    end
    return sides
end

before_each(function()
    sim.enforce("invariants_test.lua")
    helpers.bridge({ 0, 1, 1, 0, 1 })
end)

describe("a row that is known", function()
    before_each(function()
        helpers.jump(true)
        helpers.jump(false)
        helpers.reach("Play")
    end)

    it("is hurried through, whether it held or its other pane broke", function()
        for _ = 1, 2 do
            helpers.jump(true)
            assert.equal(26, helpers.reach("RestartForPlayer"))
        end
        helpers.jump(true)
        assert.equal(150, helpers.reach("RestartForPlayer"))
    end)

    it("still breaks, with the whole verdict, under a player who has forgotten it", function()
        helpers.jump(false)
        assert.equal(150, helpers.reach("Failed"))
    end)

    it("takes a string of quick presses, one for each row, up to the first guess", function()
        for _, action in ipairs({ "left", "right", "left", "right" }) do
            sim.tap(action)
            sim.tick()
        end
        sim.tick(400)
        assert.equal("00" .. "011", sides_jumped())
    end)

    it("is forgotten with the bridge", function()
        sim.tap("restart")
        helpers.jump(true)
        assert.equal(150, helpers.reach("RestartForPlayer"))
    end)
end)

describe("an early press", function()
    it("is kept once the pane has held, and jumps when the verdict is over", function()
        sim.tap("left")
        sim.tick(30)
        sim.tap("right")
        sim.tick(100)
        assert.equal("0", sides_jumped())
        sim.tick(25)
        assert.equal("01", sides_jumped())
    end)

    it("can be a click, and can be changed", function()
        sim.tap("left")
        sim.tick(30)
        sim.tap("left")
        sim.click(250, 128)
        sim.tick(400)
        assert.equal("01", sides_jumped())
    end)

    it("is not kept during a fall, but is on the way back", function()
        sim.tap("right")
        sim.tick(30)
        sim.tap("right")
        helpers.reach("ResetGame")
        sim.tap("left")
        sim.tick(400)
        assert.equal("10", sides_jumped())
    end)

    it("does not outlast a restart", function()
        sim.tap("left")
        sim.tick(30)
        sim.tap("right")
        sim.tap("restart")
        sim.tick(400)
        assert.equal("0", sides_jumped())
    end)
end)
