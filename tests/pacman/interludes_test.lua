local helpers = require("helpers")

local function clear(level)
    helpers.play(level)
    helpers.leave_dots(1)
    helpers.feed("food")
    sim.tick(content.rules.cleared_ticks)
end

describe("an interlude", function()
    it("follows levels 2, 5, 9, 13 and 17, and no others", function()
        local levels = {}
        for level = 1, 21 do
            clear(level)
            levels[#levels + 1] = state.phase == "interlude" and level or nil
        end
        assert.same({ 2, 5, 9, 13, 17 }, levels)
    end)

    it("lasts ten seconds, and leads to the next level with the score and the lives", function()
        clear(2)
        assert.equal(600, helpers.reach("ready"))
        assert.same({ 3, 10, 3, 244 }, { state.level, state.score, state.lives, world.count("food") })
    end)

    it("leaves the board as it was, and covers what a mod draws", function()
        on("draw", function()
            draw.rect(0, 0, 224, 288, "#ff00ff")
        end)
        clear(2)
        sim.tick(400)
        assert.same({ "interlude", 1, 2 }, { state.phase, world.count("pacman"), world.count("door") })
        assert.picture("interlude_1")
    end)

    it("is skipped by a key, or by a tap that does not steer", function()
        clear(2)
        sim.tap("confirm")
        assert.same({ "ready", 3 }, { state.phase, state.level })
        clear(5)
        sim.click(112, 260)
        assert.same({ "ready", 6 }, { state.phase, state.level })
        assert.is_nil(world.first("pacman").wanted)
    end)

    for act, moment in ipairs({ { 2, 400 }, { 5, 240 }, { 9, 300 } }) do
        it("shows act " .. act .. " as accepted", function()
            clear(moment[1])
            sim.tick(moment[2])
            assert.picture("interlude_" .. act)
        end)
    end
end)
