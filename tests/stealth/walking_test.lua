local helpers = require("helpers")

local function walk_to(x, y)
    sim.click_cell(x, y)
    sim.tick(200)
end

describe("a click", function()
    it("walks round a wall and through a door to its cell", function()
        local thief = helpers.level("T#. .#. .+.")
        walk_to(2, 0)
        assert.same({ 2, 0, 7 }, { thief.x, thief.y, state.turns })
    end)

    it("walks round gravel", function()
        helpers.level("T:. ...")
        walk_to(2, 0)
        assert.equal(4, state.turns)
    end)

    it("walks up to a wall that was clicked", function()
        local thief = helpers.level("T..#")
        walk_to(3, 0)
        assert.same({ 2, 2 }, { thief.x, state.turns })
    end)

    it("stops before a step that would be heard, and says so", function()
        local thief = helpers.level("T..:...%G")
        walk_to(6, 0)
        assert.equal(2, thief.x)
        assert.is_true(sim.shows("you would be heard"))
    end)

    it("stops before a cell on which the light is about to fall", function()
        local route = { { 11, 0 }, { 0, 0 } }
        local thief = helpers.level("T...........", { guards = { { route = route, facing = "left" } } })
        walk_to(9, 0)
        assert.same({ 2, 0 }, { thief.x, #sim.events("spotted") })
    end)

    it("beside the thief is obeyed whatever comes of it", function()
        local thief = helpers.level("T:....G")
        walk_to(1, 0)
        assert.equal(1, thief.x)
    end)
end)

describe("a walk", function()
    for action, x in pairs({ wait = 1, back = 0 }) do
        it("is ended by the key for " .. action, function()
            local thief = helpers.level("T.......")
            sim.click_cell(7, 0)
            sim.tap(action)
            sim.tick(200)
            assert.equal(x, thief.x)
        end)
    end
end)
