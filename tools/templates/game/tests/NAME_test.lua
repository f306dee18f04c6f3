describe("the hero", function()
    it("wins by gathering every coin", function()
        sim.board([[
            #@oo#
        ]])
        sim.hold("right")
        sim.tick(16) -- two cells at an eighth of a cell a tick
        assert.board([[
            #  @#
        ]])
        assert.equal(20, state.score)
        assert.equal("win", world.outcome())
    end)
end)
