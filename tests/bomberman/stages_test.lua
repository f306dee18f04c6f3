local health = require("bomberman.health")
local helpers = require("helpers")
local stages = require("bomberman.stages")

describe("the stages", function()
    it("are six, with passages and five sorts of monster", function()
        helpers.stages()
        local sorts, passages = {}, 0
        for number = 1, #content.stages do
            stages.load(number)
            passages = passages + world.count("passage")
            for _, monster in ipairs(world.all("monster")) do
                sorts[monster.kind] = true
            end
        end
        assert.equal(6, #content.stages)
        assert.is_true(sorts.slime and sorts.beetle and sorts.bat and sorts.ghost and sorts.golem and passages > 0)
    end)

    it("hide the exit under a soft block, and flames leave it whole", function()
        helpers.stages()
        local exit = world.first("exit")
        assert.is_true(exit.hidden and world.at(exit.x, exit.y, "soft_block") ~= nil)
        helpers.blast(exit.x, exit.y, 1)
        helpers.blast(exit.x, exit.y, 1)
        assert.is_true(exit.alive and not exit.hidden)
    end)

    it("keep the exit shut until the monsters are gone", function()
        helpers.stages()
        local exit = world.first("exit")
        world.at(exit.x, exit.y, "soft_block"):remove()
        helpers.bomber(1):place(exit.x, exit.y)
        sim.tick(5)
        assert.equal("play", state.screen)
        helpers.destroy_all("monster")
        assert.equal("stage_clear", state.screen)
    end)

    it("keep it shut while its block stands", function()
        helpers.stages()
        local exit = world.first("exit")
        helpers.bomber(1):place(exit.x, exit.y)
        helpers.destroy_all("monster")
        assert.equal("play", state.screen)
    end)

    it("carry power-ups, tries and score to the next", function()
        helpers.stages()
        for _, kind in ipairs({ "kick", "life_up", "block_pass" }) do
            helpers.give(helpers.bomber(1), kind)
        end
        helpers.clear_stage()
        helpers.reach("play")
        local bomber = helpers.bomber(1)
        assert.same({ 2, true, 4, 90 }, { state.stage, bomber.can_kick, bomber.tries, state.players[1].score })
        assert.same({ "hard_block", "grounded_bomb" }, bomber.blocked_by)
    end)

    it("are won after the last", function()
        helpers.stages()
        for _ = 1, 6 do
            assert.is_nil(world.outcome())
            helpers.reach("play")
            helpers.clear_stage()
        end
        assert.equal("win", world.outcome())
    end)

    it("are lost when both players are out of tries", function()
        helpers.stages({ "player", "player" })
        for seat = 1, 2 do
            assert.is_nil(world.outcome())
            helpers.bomber(seat).tries = 1
            health.destroy(helpers.bomber(seat))
            sim.tick(50)
        end
        assert.equal("loss", world.outcome())
    end)

    it("bring a partner who was waiting to return along to the next, once", function()
        helpers.stages({ "player", "player" })
        health.destroy(helpers.bomber(2))
        helpers.clear_stage()
        helpers.reach("play")
        assert.same({ 2, 2 }, { world.count("bomber"), helpers.bomber(2).tries })
    end)

    it("let a second player in by the bomb key", function()
        helpers.stages()
        sim.tap("bomb", 2)
        assert.equal(2, world.count("bomber"))
    end)
end)
