local helpers = require("helpers")
local runs = require("runs")

describe("the picture", function()
    before_each(function()
        helpers.bridge()
    end)

    it("of the first choice is as accepted", function()
        assert.picture("choice")
    end)

    it("of a win is as accepted", function()
        helpers.win()
        sim.tick(30)
        assert.picture("win")
    end)

    it("of a loss, which shows the way, is as accepted", function()
        helpers.lose()
        sim.tick(180)
        assert.picture("loss")
    end)
end)

it("shows the modes with their records", function()
    local best = { { score = 7030, bridges = 8 }, { score = 1400, bridges = 4 }, { score = 100, bridges = 1 } }
    sim.restart({ profile = { bank = 8530, best_lightning = best } })
    sim.tap("modes")
    sim.tap("right")
    assert.picture("modes")
end)

it("shows a flash on the longest bridge", function()
    runs.start("lightning")
    runs.skip_to(10)
    sim.tick(310)
    assert.picture("lightning_flash")
end)

it("shows the offer of another bridge", function()
    runs.start("lightning")
    runs.cross()
    sim.tick(90)
    assert.picture("lightning_offer")
end)

it("shows the last riddle, with pencil marks", function()
    runs.start("riddles")
    runs.skip_to(8)
    runs.jump(true)
    runs.ready()
    for _, action in ipairs({ "up", "left", "up", "right" }) do
        sim.tap(action)
    end
    assert.picture("riddles")
end)
