local helpers = require("helpers")

local function kennel(text, x, y)
    return helpers.level(text, { guards = { { kind = "hound", route = { { x, y } }, facing = "left" } } })
end

describe("a hound", function()
    it("smells the thief three steps away, even behind him, and barks", function()
        kennel("=====T", 0, 0)
        helpers.play("a")
        assert.equal(0, #sim.events("spotted"))
        helpers.play("a")
        assert.truthy(sim.events("spotted")[1])
        assert.is_true(sim.shows("Woof!"))
    end)

    it("smells round a corner and into a curtain", function()
        kennel('..#\n#"T', 0, 0)
        helpers.play("a")
        assert.equal("loss", world.outcome())
    end)

    it("smells nothing through a shut door or a window", function()
        for _, row in ipairs({ ".+T", ".oT" }) do
            local _, hound = kennel(row, 0, 0)
            helpers.play("..")
            assert.equal("patrol", hound.mode)
        end
    end)

    it("brings a guard who is too far off to hear a shout", function()
        local _, guard = kennel("T...............G", 3, 0)
        helpers.play(".")
        assert.equal("chase", guard.mode)
    end)

    it("leaves a guard's eyes as they were", function()
        local _, guard = helpers.level("T\nG\n.")
        helpers.play(".")
        assert.equal("patrol", guard.mode)
    end)
end)

describe("the three new levels", function()
    it("are on the title's second page", function()
        sim.click_text("Page: 1")
        sim.click_text("9. Fetch")
        assert.equal(1, world.count("hound"))
    end)

    for number = 7, 9 do
        it("include level " .. number .. ", which its solution wins within par", function()
            helpers.enter(number)
            helpers.play(content.levels[number].solution)
            assert.equal("escaped", state.screen)
            assert.is_true(state.turns <= content.levels[number].par_turns)
        end)

        it("include level " .. number .. ", which a straight run loses", function()
            helpers.enter(number)
            helpers.run_straight()
            assert.equal("loss", world.outcome())
        end)
    end
end)
