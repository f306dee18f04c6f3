local helpers = require("helpers")

local SCHEDULES = {
    { levels = { 1 }, seconds = { 7, 30, 7, 30, 5, 30, 5 } },
    { levels = { 2, 4 }, seconds = { 7, 30, 7, 30, 5, 1033, 1 / 60 } },
    { levels = { 5, 256 }, seconds = { 5, 30, 5, 30, 5, 1037, 1 / 60 } },
}

describe("the clock of modes", function()
    for _, schedule in ipairs(SCHEDULES) do
        for _, level in ipairs(schedule.levels) do
            it("alternates scatter and chase, then chases for ever, on level " .. level, function()
                helpers.play(level)
                helpers.assert_waves(schedule.seconds)
            end)
        end
    end

    it("reverses the ghosts when the mode changes", function()
        helpers.play()
        helpers.peace()
        sim.tick(419)
        assert.equal("scatter", state.mode)
        local blinky = helpers.send(world.first("blinky"), 4, 32, "right")
        sim.tick()
        assert.equal("chase", state.mode)
        sim.tick(10)
        assert.equal("left", blinky:going())
    end)

    it("stops during fright", function()
        helpers.play()
        helpers.peace()
        helpers.feed("energizer")
        local ticks = sim.tick_until(function()
            return state.mode == "chase"
        end, 1000)
        assert.equal((6 + 7) * 60, ticks)
    end)

    it("restarts with each life and each level, even out of a fright", function()
        helpers.play()
        require("pacman.modes").start_wave(2)
        helpers.lose_life()
        assert.same({ "scatter", 420 }, { state.mode, ticks_left("wave_ended") })
        require("pacman.modes").start_wave(2)
        helpers.feed("energizer")
        helpers.leave_dots(1)
        helpers.feed("food")
        helpers.reach("playing")
        sim.tick(20)
        assert.same({ "scatter", 400 }, { state.mode, ticks_left("wave_ended") })
    end)
end)
