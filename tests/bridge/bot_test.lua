describe("the bot", function()
    it("wins exactly 16 of the 32 bridges: those with at most two right-hand panes", function()
        local wins = 0
        sim.seat("bot")
        for bridge = 0, 31 do
            sim.tap("restart")
            local wrong_guesses = 0
            for row = 1, 5 do
                state.panes[row] = bit32.extract(bridge, row - 1)
                wrong_guesses = wrong_guesses + state.panes[row]
            end
            while not world.outcome() do
                sim.tick(100)
            end
            assert.equal(wrong_guesses <= 2 and "win" or "loss", world.outcome())
            assert.equal(math.max(0, 3 - wrong_guesses), state.lives)
            wins = wins + (world.outcome() == "win" and 1 or 0)
        end
        assert.equal(16, wins)
    end)

    it("tries left first and forgets nothing", function()
        sim.restart({ bots = true })
        state.panes = { 1, 0, 1, 0, 0 }
        sim.tick_until(world.outcome, 5000)
        local sides = ""
        for _, jump in ipairs(sim.events("jumped")) do
            sides = sides .. jump.side
        end
        assert.equal("0" .. "100" .. "10100", sides)
    end)
end)
