local army = require("dragon.army")
local helpers = require("helpers")
local life = require("dragon.life")

local function kill(...)
    for _, selector in ipairs({ ... }) do
        life.hurt(world.first(selector), 1000)
    end
    sim.tick(60)
end

describe("the battle", function()
    before_each(helpers.truce)

    it("goes on while the dragon, the princess and a soldier live", function()
        sim.tick(60)
        assert.is_nil(world.outcome())
    end)

    it("is won when the dragon dies, whoever dies with it", function()
        kill("soldier", "princess", "dragon")
        assert.equal("win", world.outcome())
        assert.is_true(sim.shows("The dragon is dead."))
    end)

    it("is otherwise lost when the princess dies", function()
        kill("soldier", "princess")
        assert.equal("loss", world.outcome())
        assert.is_true(sim.shows("The princess is dead."))
    end)

    it("is otherwise lost when no soldier is left", function()
        kill("soldier")
        assert.equal("loss", world.outcome())
        assert.is_true(sim.shows("No soldier is left."))
        assert.is_true(sim.shows(content.levels.meadow.hint))
    end)

    it("leaves nothing to fly, step or fire once it is over", function()
        local dragon = world.first("dragon")
        dragon.step_ticks, dragon.shot_ticks = nil, nil
        helpers.rouse(dragon)
        kill("soldier")
        assert.same({ 0, "J5" }, { world.count("shot"), helpers.cell(dragon) })
    end)

    it("shows the points left, both lives and each unit's figures, also at its end", function()
        life.hurt(world.first("dragon"), 15)
        life.hurt(world.first("princess"), 100)
        for _ = 1, 2 do
            for _, text in ipairs({ "Points left", "985 / 1000", "200 / 300", "Catapult", "Rate", "Damage" }) do
                assert.is_true(sim.shows(text), text)
            end
            world.first("soldier"):remove()
            sim.tick(60)
            world.spawn("archer", 0, 0)
        end
    end)

    it("can be played again, with the same army ready to change", function()
        kill("princess")
        sim.click_text("Play again")
        assert.is_nil(world.outcome())
        assert.same({ "placing", 95 }, { state.screen, state.points })
        assert.same({ 1000, 300 }, { world.first("dragon").life, world.first("princess").life })
        assert.is_nil(army.remove("E16"))
    end)

    it("can be left for the placing screen, with no outcome", function()
        sim.tap("back")
        assert.equal("placing", state.screen)
        assert.is_nil(world.outcome())
    end)
end)
