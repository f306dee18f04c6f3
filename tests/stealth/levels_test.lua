local helpers = require("helpers")

local function solve(number)
    helpers.enter(number)
    helpers.play(content.levels[number].solution)
end

-- Plays a level's solution with one part of it changed.
local function vary(number, from, to)
    local route, changes = content.levels[number].solution:gsub(from, to)
    assert.is_true(changes > 0)
    helpers.enter(number)
    helpers.attempt(route)
end

for number = 1, 6 do
    describe("level " .. number, function()
        it("is won within par by its solution, and only the last ends the game", function()
            solve(number)
            assert.equal("escaped", state.screen)
            assert.is_true(state.turns <= content.levels[number].par_turns)
            assert.equal(number == #content.levels and "win" or nil, world.outcome())
            assert.equal(number == 6, #sim.events("spotted") > 0)
        end)

        it("is lost by running straight at the prize", function()
            helpers.enter(number)
            helpers.run_straight()
            assert.same({ "loss", "caught" }, { world.outcome(), state.screen })
        end)
    end)
end

describe("the lesson", function()
    it("of level 1 is that sneaking and waiting are enough", function()
        helpers.enter(1)
        helpers.play("ddddsssdddddddwwwddda....aawwwaaaaaaasssaaaa")
        assert.same({ "escaped", 0 }, { state.screen, #sim.events("spotted") })
    end)

    it("of level 2 is that one sneak on gravel is heard five cells away", function()
        helpers.enter(2)
        helpers.play("dd")
        assert.equal("step", world.first("guard").sounds[1].data.type)
    end)

    it("of level 3 is that the gravel is heard unless the door is shut", function()
        vary(3, "%+w.*", "+wdDD")
        assert.equal("patrol", world.first("guard").mode)
        vary(3, "%+w.*", ".dDD")
        assert.is_true(world.first("guard").mode ~= "patrol")
    end)

    it("of level 4 is that the same moves fail without the curtains", function()
        helpers.enter(4)
        for _, curtain in ipairs(world.all("curtain")) do
            curtain:remove()
        end
        helpers.attempt(content.levels[4].solution:sub(1, 12))
        assert.truthy(sim.events("spotted")[1])
    end)

    it("of level 5 is that the same moves fail without the stones", function()
        vary(5, "%*%a", ".")
        assert.equal("loss", world.outcome())
    end)

    it("of level 6 is that a shout through the glass draws the sentry, and not the far guard", function()
        helpers.enter(6)
        helpers.play("WwDD")
        local _, sentry, far = unpack(world.all("guard"))
        assert.same({ "chase", 5, 2 }, { sentry.mode, sentry.goal_x, sentry.goal_y })
        assert.equal("patrol", far.mode)
    end)
end)
