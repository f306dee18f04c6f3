local helpers = require("helpers")
local notation = require("stealth.notation")
local planner = require("stealth.planner")

local function follow_hints()
    while state.screen == "play" do
        helpers.hint()
        local step = state.hint.step
        assert.equal(planner.situation(), step.situation)
        helpers.take(step.type, step.direction)
    end
end

describe("a hint", function()
    it("names and aims a move that wins", function()
        helpers.level("E$T")
        helpers.hint()
        assert.is_true(sim.shows("Hint: run left."))
        sim.tap("confirm")
        helpers.settle()
        assert.equal("escaped", state.screen)
    end)

    it("says so when there is no way", function()
        helpers.level("@#$")
        helpers.hint()
        assert.is_true(sim.shows("there is no way out"))
    end)

    it("comes from the level's solution while that still wins", function()
        helpers.level("E$T", { solution = ".aa" })
        helpers.hint()
        assert.is_true(sim.shows("Hint: wait."))
    end)

    it("passes over a solution that does not win", function()
        helpers.level("E$T.", { solution = "dd" })
        helpers.hint()
        assert.is_true(sim.shows("Hint: run left."))
    end)

    it("foresees doors, noise and guards, with no solution to go by", function()
        helpers.enter(3)
        state.solution = nil
        follow_hints()
        assert.equal("escaped", state.screen)
    end)

    it("is worked out over several ticks, leaves the doors alone, and is dropped by a move", function()
        helpers.enter(3)
        state.solution = nil
        local situation = planner.situation()
        sim.tap("hint")
        sim.tick()
        assert.is_true(sim.shows("Thinking"))
        assert.equal(situation, planner.situation())
        helpers.play("d")
        assert.same({}, { state.search, state.hint })
    end)

    it("gives up at its limit of positions", function()
        helpers.enter(4)
        state.solution = nil
        sim.tap("hint")
        sim.tick()
        state.search.tried = content.bot.planner.most_positions
        sim.tick()
        assert.is_true(sim.shows("no way out is in sight"))
    end)
end)

describe("the bot", function()
    it("skips the title, wins a level, goes on, and sets no record", function()
        sim.restart({ bots = true })
        sim.tick_until(function()
            return state.level == 2
        end, 1000)
        assert.same({ 1, 0 }, { #sim.events("escaped"), #sim.events("thief_caught") })
        assert.is_nil(profile.get("best_turns"))
    end)

    it("moves on where there is no way to win", function()
        helpers.level(". @#$ .")
        sim.seat("bot")
        sim.tick(300)
        assert.is_true(state.turns > 0)
    end)
end)

describe("written moves", function()
    it("are refused with the letter that is wrong", function()
        local read, message = pcall(notation.read, "dx")
        assert.is_false(read)
        assert.truthy(tostring(message):find('"x" in "dx" is no move', 1, true))
    end)
end)
