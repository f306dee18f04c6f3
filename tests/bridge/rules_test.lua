local helpers = require("helpers")

local function phases_so_far()
    local names = {}
    for index, change in ipairs(sim.events("phase_changed")) do
        names[index] = change.to
    end
    return table.concat(names, " ")
end

describe("a new game", function()
    it("has five rows, three lives and level 0", function()
        assert.equal("StartGame", state.phase)
        assert.same({ 5, 3, 0 }, { #state.panes, state.lives, state.level })
    end)

    it("draws each row's pane at random, as 0 or 1", function()
        local seen = { {}, {}, {}, {}, {} }
        for _ = 1, 40 do
            sim.tap("restart")
            for row, side in ipairs(state.panes) do
                seen[row][side] = true
            end
        end
        for row = 1, 5 do
            assert.same({ [0] = true, [1] = true }, seen[row])
        end
    end)

    it("waits for a choice", function()
        sim.tick(1000)
        assert.equal("StartGame Play", phases_so_far())
    end)
end)

describe("the rules", function()
    before_each(function()
        helpers.bridge({ 0, 1, 1, 0, 1 })
    end)

    it("have eight states", function()
        assert.same(
            { "Failed", "Lost", "Play", "Played", "ResetGame", "RestartForPlayer", "StartGame", "Win" },
            require("lib.lists").keys(require("bridge.phases").states)
        )
    end)

    it("take 0 for left and 1 for right", function()
        sim.tap("left")
        helpers.reach("Play")
        sim.tap("right")
        helpers.reach("Play")
        assert.same({ 2, 3 }, { state.level, state.lives })
    end)

    it("show a right choice for 2.5 s and then move on a level", function()
        sim.tap("left")
        assert.equal(150, helpers.reach("RestartForPlayer"))
        helpers.reach("Play")
        assert.equal(1, state.level)
        assert.equal("StartGame Play Played RestartForPlayer Play", phases_so_far())
    end)

    it("show a wrong choice for 2.5 s and then take a life", function()
        sim.tap("right")
        assert.equal(3, state.lives)
        assert.equal(150, helpers.reach("Failed"))
        assert.equal(2, state.lives)
        helpers.reach("Play")
        assert.equal("StartGame Play Played Failed ResetGame Play", phases_so_far())
    end)

    it("return a fallen player to level 0 of the same bridge after 2 s", function()
        helpers.jump(true)
        helpers.jump(false)
        helpers.reach("ResetGame")
        assert.equal(120, helpers.reach("Play"))
        assert.equal(0, state.level)
        assert.same({ 0, 1, 1, 0, 1 }, state.panes)
    end)

    it("give the prize for passing level 4, and not before", function()
        for _ = 1, 4 do
            helpers.jump(true)
        end
        helpers.reach("Play")
        assert.equal(4, state.level)
        assert.is_nil(world.outcome())
        helpers.jump(true)
        helpers.reach("Win")
        assert.matches("Played RestartForPlayer Win$", phases_so_far())
        assert.equal("win", world.outcome())
    end)

    it("stay on the prize until New game is chosen", function()
        helpers.win()
        sim.tick(1000)
        assert.is_false(sim.closed())
        sim.click_text("New game")
        assert.same({ "StartGame", 0, 3 }, { state.phase, state.level, state.lives })
        assert.is_nil(world.outcome())
    end)

    it("show the end for 6 s after the last life, and then close", function()
        helpers.lose()
        assert.matches("Played Failed Lost$", phases_so_far())
        assert.equal("loss", world.outcome())
        assert.is_true(sim.shows("last life"))
        assert.equal(360, sim.tick_until(sim.closed, 400))
    end)
end)

local WAYS_IN = {
    StartGame = function()
        sim.tap("restart")
    end,
    Play = function() end,
    Played = function()
        helpers.jump(false)
    end,
    RestartForPlayer = function()
        helpers.jump(true)
    end,
    Failed = function()
        helpers.jump(false)
    end,
    ResetGame = function()
        helpers.jump(false)
    end,
    Win = helpers.win,
    Lost = helpers.lose,
}

for phase, way_in in pairs(WAYS_IN) do
    describe("in " .. phase, function()
        before_each(function()
            helpers.bridge()
            way_in()
            helpers.reach(phase)
        end)

        it(phase == "Play" and "a choice counts" or "a choice does not count", function()
            assert.equal(phase == "Play", require("bridge.phases").choose(0))
            assert.equal(phase == "Play" and "Played" or phase, state.phase)
        end)

        it("Restart starts a new game and cancels what was about to happen", function()
            local old, landings = state.panes, #sim.events("landed")
            sim.click_text("Restart (R)")
            assert.equal("StartGame", state.phase)
            sim.tick(400)
            assert.matches("StartGame Play$", phases_so_far())
            assert.same({ 3, 0, landings }, { state.lives, state.level, #sim.events("landed") })
            assert.is_not.equal(old, state.panes)
            assert.is_nil(state.choice)
            assert.is_nil(world.outcome())
            assert.is_false(sim.closed())
        end)

        it("the story is two white lines and the status two red ones", function()
            local texts = sim.texts()
            for line = 1, 2 do
                assert.equal(content.texts.story[line], texts[line].text)
                assert.matches("^#ffffff", texts[line].color)
                assert.matches("^#ff4040", texts[line + 2].color)
            end
            assert.matches("^Lives: " .. state.lives .. " +Level: ", texts[3].text)
        end)
    end)
end
