local helpers = require("helpers")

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
