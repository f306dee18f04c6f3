local helpers = require("helpers")
local runs = require("runs")

describe("the menu of modes", function()
    before_each(function()
        sim.enforce("invariants_test.lua")
        helpers.bridge()
    end)

    it("starts a mode by keys", function()
        sim.tap("modes")
        sim.tap("right")
        sim.tap("confirm")
        assert.same({ "lightning", "flash_tune" }, { state.mode, sim.music() })
        assert.same({}, sim.events("jumped"))
    end)

    it("starts a mode by clicks, and Restart then stays in it", function()
        sim.click_text("Modes (M)")
        sim.click_text("Riddles")
        sim.tap("restart")
        assert.same({ "riddles", "notes_tune" }, { state.mode, sim.music() })
    end)

    it("holds a jump until it is left", function()
        sim.tap("left")
        sim.tap("modes")
        sim.tick(400)
        assert.same({}, sim.events("landed"))
        sim.tap("modes")
        helpers.reach("Play")
        assert.equal(1, state.level)
    end)

    it("keeps a lost game from closing", function()
        helpers.lose()
        sim.tap("modes")
        sim.tick(400)
        sim.click_text("Lightning")
        sim.tick(400)
        assert.is_false(sim.closed())
    end)

    it("holds a flash", function()
        runs.start("lightning")
        sim.tap("modes")
        sim.tick(400)
        assert.same({}, sim.events("row_lit"))
    end)

    it("shows the records and the way to the next rank", function()
        sim.restart({ profile = { bank = 2500, best_riddles = { { score = 2500, bridges = 4 } } } })
        sim.tap("modes")
        assert.is_true(sim.shows("4 bridges"))
        assert.is_true(sim.shows("Win $7,500 more to be a Glazier"))
    end)
end)

it("names the modes when asked for one that there is not", function()
    assert.matches("has classic, lightning, riddles", select(2, pcall(runs.start, "riddle")))
end)

it("names the buttons of a pad to one who plays with it", function()
    sim.seat("gamepad")
    sim.tick()
    assert.is_true(sim.shows("Restart (Select)"))
end)

it("has a tune of a minute or more for each mode, whose voices end together", function()
    for _, mode in pairs(content.modes) do
        local tune, lengths = content.sounds[mode.tune], {}
        for index, voice in ipairs(tune.voices) do
            lengths[index] = 0
            for note in voice.notes:gmatch("[^%s|]+") do
                lengths[index] = lengths[index] + (tonumber(note:match(":(.+)")) or 1)
            end
            assert.equal(lengths[1], lengths[index])
        end
        assert.is_true(lengths[1] >= tune.beats_per_minute)
    end
end)
